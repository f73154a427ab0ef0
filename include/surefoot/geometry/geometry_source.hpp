#pragma once

#include "surefoot/geometry/collision_world.hpp"

namespace surefoot {

/// Takes the triangles that a `GeometrySource` finds.
class TriangleSink {
public:
    /// A triangle in world space, solid from both sides. `surface` comes back in reports and must not be `none`.
    virtual void add(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface) = 0;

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
};

}  // namespace surefoot
