#pragma once

#include <vector>

#include "geometry/bvh/packed_mesh.hpp"

namespace surefoot::detail {

SUREFOOT_INLINE Vec3 magnitudesOf(const Vec3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
SUREFOOT_INLINE double largestOf(const Vec3& v) {
    const Vec3 each = magnitudesOf(v);
    const double level = each.x > each.z ? each.x : each.z;
    return level > each.y ? level : each.y;
}

/// The straight path of a point or a shape.
struct CastPath {
    Vec3 origin;
    Vec3 direction;  ///< Of length 1. In a search for surfaces it may be zero.
    double reach = infinity;
    Vec3 halfSize;  ///< Of a box around the shape.
    /// How far from the path the caller's own test may find a hit, through its tolerance and its rounding.
    double slack = 0;
    /// If set, the mesh whose corners the caller's own test will read. They are fetched meanwhile.
    const TriangleMesh* source = nullptr;
};

/// A capsule about the origin of a path. A sphere has an axis of zero.
struct CastCapsule {
    Vec3 halfAxis;
    double radius = 0;

    [[nodiscard]] SUREFOOT_INLINE Vec3 halfSize() const {
        return magnitudesOf(halfAxis) + Vec3{radius, radius, radius};
    }
};

/// Right-handed axes with Z along a path.
struct PathFrame {
    Vec3 x, y, z;

    /// X is level unless the path is steep, which makes boxes in this frame tight around upright things.
    SUREFOOT_INLINE static PathFrame along(const Vec3& direction) {
        const bool isSteep = std::abs(direction.y) > 0.9;
        const Vec3 aside = isSteep ? Vec3{0, -direction.z, direction.y} : Vec3{direction.z, 0, -direction.x};
        const Vec3 x = aside * (1 / length(aside));
        return {x, cross(direction, x), direction};
    }

    [[nodiscard]] SUREFOOT_INLINE Vec3 into(const Vec3& v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
    [[nodiscard]] SUREFOOT_INLINE Vec3 outOf(const Vec3& v) const { return x * v.x + y * v.y + z * v.z; }
};

/// Searches along a path, eight boxes or triangles at a time and roughly nearest first. They only cull: their floats
/// are given room for all rounding, so each visits at least what the path touches within its reach, and the visitor's
/// doubles decide. A visitor answers with how far to go on looking.
struct CastKernels {
    using VisitSurface = FunctionRef<double(const Surface& surface)>;
    using VisitTriangle = FunctionRef<double(uint32_t sourceIndex)>;

    /// The items of `tree`, which must not be empty, are indices of `surfaces`.
    void (*surfacesOnPath)(const Bvh& tree, const Surface* const* surfaces, const CastPath& path, VisitSurface visit);
    void (*trianglesOnRay)(const PackedMesh& mesh, const CastPath& path, VisitTriangle visit);
    void (*trianglesOnSweep)(const PackedMesh& mesh, const CastPath& path, const CastCapsule& capsule,
                             VisitTriangle visit);
};

const CastKernels& scalarCastKernels();
/// For the widest instruction set that the processor has.
const CastKernels& vectorCastKernels();
/// For every instruction set that the processor has, so that tests can compare them.
std::vector<const CastKernels*> allVectorCastKernels();

}  // namespace surefoot::detail
