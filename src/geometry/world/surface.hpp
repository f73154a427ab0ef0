#pragma once

#include <memory>
#include <vector>

#include "geometry/bvh/packed_mesh.hpp"
#include "geometry/shapes/round_shape.hpp"
#include "geometry/world/surface_motion.hpp"
#include "geometry/world/surface_traits.hpp"
#include "surefoot/geometry/collision_world.hpp"

namespace surefoot::detail {

/// The points p with dot(normal, p) >= offset are outside.
struct Plane {
    Vec3 normal;
    double offset = 0;
};

/// Near enough that a surface takes the pose as it is.
inline bool hasUnitRotation(const Pose& pose) { return std::abs(dot(pose.rotation, pose.rotation) - 1) < 1e-12; }
inline Pose withUnitRotation(const Pose& pose) {
    return hasUnitRotation(pose) ? pose : Pose{pose.position, normalized(pose.rotation)};
}

/// The box around `bounds` once it has been moved to `pose`.
Bounds boundsAtPose(const Bounds& bounds, const Pose& pose);

/// One shape of a `CollisionWorld`, prepared for searches.
struct Surface {
    /// `itsShape` must be valid and 3D, and the pose's rotation of length 1. `itsTriangles` only saves finding them.
    Surface(std::shared_ptr<const Shape> itsShape, const SurfaceDef& itsDef,
            std::shared_ptr<const SurfaceTraits> itsTraits = nullptr,
            std::shared_ptr<const PackedMesh> itsTriangles = nullptr);
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;

    [[nodiscard]] Bounds boundsAt(const Pose& pose) const;
    /// Around all that it covers in the step before its present pose and in the step after.
    [[nodiscard]] Bounds sweptBounds() const { return travel > 0 ? grown(bounds, travel) : bounds; }
    /// Whether `point` is inside a box or hull that stands at `pose`.
    [[nodiscard]] bool encloses(const Pose& pose, const Vec3& point) const;
    [[nodiscard]] bool hasMotion() const { return motion && motion->dt > 0; }
    [[nodiscard]] double inverseMass() const { return motion ? motion->given.inverseMass : 0; }
    /// What `travel` should be, for one that is not fixed.
    [[nodiscard]] double travelByMotion() const {
        const Bounds own = round ? boundsAt({}) : mesh->bounds();
        const Vec3& centre = motion->given.centre;
        return motion->travelWithin(length(componentMax(centre - own.low, own.high - centre)));
    }
    [[nodiscard]] bool isUprightCapsule() const { return round && round->isUprightCapsuleAt(def.pose); }
    [[nodiscard]] size_t memoryUse() const;

    /// Null if it has none.
    [[nodiscard]] const SurfaceMaterials* materials() const { return traits ? traits->materials.get() : nullptr; }
    /// The default one if it has no such material.
    [[nodiscard]] const SurfaceMaterial& material(uint32_t index) const {
        const SurfaceMaterials* all = materials();
        return all != nullptr && index < all->list.size() ? all->list[index] : defaultMaterial();
    }
    /// The index of the material of a triangle of its shape.
    [[nodiscard]] uint8_t materialOfTriangle(uint32_t triangle) const {
        const SurfaceMaterials* all = materials();
        if (all == nullptr || all->indices.empty()) return 0;
        return all->indices[std::holds_alternative<HeightField>(*shape) ? triangle / 2 : triangle];
    }
    [[nodiscard]] SurfaceTraits traitsOrNone() const { return traits ? *traits : SurfaceTraits{}; }
    /// Its bounds may change by rounding, so it must be in no index.
    void setTraits(std::shared_ptr<const SurfaceTraits> newTraits);

    // What a move reads and writes comes first, in few cache lines.
    SurfaceDef def;
    Bounds bounds;                        ///< In the world.
    std::optional<RoundShape> round;      ///< In its own frame. A round shape has no triangles.
    uint64_t lastMove = 0;                ///< The store's `moveCount` just after it last moved.
    std::unique_ptr<KnownMotion> motion;  ///< Null if it is fixed.
    double travel = 0;                    ///< No point of it moves further in a step, as far as `motion` tells.
    bool hasExactPlanes = false;          ///< No part of it is in front of any of them.
    uint32_t slot = 0;                    ///< Its place in the `SurfaceIndex` that holds it.
    std::unique_ptr<PackedMesh> mesh;     ///< Where it stands if fixed, else in its own frame; then null if round.
    std::vector<Plane> planes;            ///< Of a box or a hull with volume, in its own frame; otherwise empty.
    std::shared_ptr<const Shape> shape;
    /// Of a mesh or height field, in its own frame. `mesh` shares parts of it.
    std::shared_ptr<const PackedMesh> triangles;
    std::shared_ptr<const SurfaceTraits> traits;  ///< Null for most.

private:
    /// The `face` bits of each triangle, or one for all, or none if no face has any.
    [[nodiscard]] std::vector<uint8_t> faceFlags() const;
    void prepare();
};

}  // namespace surefoot::detail
