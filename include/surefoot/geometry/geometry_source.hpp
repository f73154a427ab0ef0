#pragma once

#include <memory>
#include <optional>
#include <span>

#include "surefoot/geometry/collision_world.hpp"

namespace surefoot {

/// Takes the triangles that a `GeometrySource` finds.
class TriangleSink {
public:
    /// A triangle in world space, solid from both sides. `surface` comes back in reports and must not be `none`.
    virtual void add(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface) = 0;
    /// The same, made of one of the source's `materials` for that surface. `add` gives it the first.
    virtual void addWithMaterial(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface, uint8_t /*material*/) {
        add(a, b, c, surface);
    }

protected:
    ~TriangleSink() = default;
};

/// What one character asks of a `GeometrySource`.
struct SourceQuery {
    Bounds region;           ///< In the world's frame.
    CollisionFilter filter;  ///< The character's own groups and mask.
    uint64_t self = 0;       ///< `Surroundings::self`, or in a batch the `owner` of the character's capsule.
    double dt = 0;           ///< The length of the step, in seconds.
};

/// A whole shape that a `GeometrySource` gives. Characters treat it as they would in a `CollisionWorld`.
struct SourceSurface {
    /// Any 3D shape. Keep a mesh or height field and give the same pointer again, or it is prepared afresh each time.
    std::shared_ptr<const Shape> shape;
    Pose pose;  ///< In the world's frame.
    SurfaceKind kind = SurfaceKind::fixed;
    CollisionFilter filter;
    uint64_t owner = 0;  ///< As in a `SurfaceDef`. Give the parts of one body the same.
    /// As for `CollisionWorld::setMotion`, over the step's `dt`. Not for a fixed surface.
    std::optional<SurfaceMotion> motion;
};

/// Lets characters move among geometry that you keep yourself, such as voxels or your own physics world. It can give
/// loose triangles that stand still, whole shapes that may move, or both. Its answers must not change during a step.
class GeometrySource {
public:
    virtual ~GeometrySource() = default;

    /// Gives `sink` at least every triangle that touches `region`. For the same bits on every run, give the same
    /// triangles in the same order whenever the region is the same.
    virtual void collect(const Bounds& /*region*/, TriangleSink& /*sink*/) const {}
    /// Override this instead of `collect` if the triangles depend on who asks.
    virtual void collectFiltered(const SourceQuery& query, TriangleSink& sink) const { collect(query.region, sink); }

    /// Names, in any order, at least every whole shape that touches the region, or that its motion takes there within
    /// `dt` before or after now. Those that the filter or `self` rules out may be named too, and are ignored.
    virtual void findSurfaces(const SourceQuery& /*query*/, FunctionRef<void(SurfaceId)> /*found*/) const {}
    /// One whole shape as it is now, wherever that is. Nothing if it has gone, or if the id is one of loose triangles.
    /// No shape may share its id with a surface of a `CollisionWorld` that is used beside the source.
    [[nodiscard]] virtual std::optional<SourceSurface> describeSurface(SurfaceId /*surface*/) const { return {}; }
    /// Tells you why a step is `skipped`: a `CollisionWorld` would have refused what was said of this surface.
    virtual void surfaceRefused(SurfaceId /*surface*/, const Error& /*error*/) const {}

    /// The materials of one of its surfaces. A triangle whose index is not among them has the default material, and a
    /// whole shape has the first. Velocities are in the world's frame for triangles, and in its own for a shape.
    [[nodiscard]] virtual std::span<const SurfaceMaterial> materials(SurfaceId /*surface*/) const { return {}; }
};

}  // namespace surefoot
