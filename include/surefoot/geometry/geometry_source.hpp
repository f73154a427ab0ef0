#pragma once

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

/// Lets characters walk on still geometry that you keep yourself, such as voxels or your engine's own tree.
class GeometrySource {
public:
    virtual ~GeometrySource() = default;

    /// Gives `sink` at least every triangle that touches `region`. For the same bits on every run, give the same
    /// triangles in the same order whenever the region is the same.
    virtual void collect(const Bounds& region, TriangleSink& sink) const = 0;
    /// The materials of one of its surfaces, with velocities in the world's frame. They must not change during a step.
    /// A triangle whose index is not among them has the default material.
    [[nodiscard]] virtual std::span<const SurfaceMaterial> materials(SurfaceId /*surface*/) const { return {}; }
};

}  // namespace surefoot
