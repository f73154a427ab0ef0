#pragma once

#include "geometry/world/surface.hpp"

namespace surefoot::detail {

/// The axis of an upright capsule.
struct Axis {
    Vec3 centre;
    double halfLength = 0;

    [[nodiscard]] Bounds boundsWithin(double reach) const {
        return boundsAround(centre, {reach, reach + halfLength, reach});
    }

    static Axis between(const Vec3& bottom, double topY) {
        return {{bottom.x, (bottom.y + topY) / 2, bottom.z}, (topY - bottom.y) / 2};
    }
};

/// From an obstacle to an axis.
struct Proximity {
    double distance = 0;  ///< Negative if the axis passes through or lies inside.
    Vec3 normal;          ///< The direction in which to move the axis to get away.
    Vec3 point;           ///< On the obstacle.
    bool flat = false;    ///< The normal is a face's own, so it stays the same nearby.
};

/// One convex piece of the surroundings: a triangle, a round shape, or the whole of a box or hull.
struct Obstacle {
    static constexpr uint64_t wholeSurface = UINT64_MAX;

    const Surface* surface = nullptr;  ///< Null for a triangle of a `GeometrySource`.
    SurfaceId id = SurfaceId::none;
    uint64_t part = wholeSurface;  ///< Which of the surface's triangles.
    Triangle triangle;

    static Obstacle whole(const Surface& itsSurface) { return {&itsSurface, itsSurface.def.id}; }

    [[nodiscard]] SurfaceKind kind() const { return surface != nullptr ? surface->def.kind : SurfaceKind::fixed; }
    [[nodiscard]] bool isSameAs(const Obstacle& other) const { return id == other.id && part == other.part; }
    /// In doubles. For the whole of a box or hull it is measured to the face that offers the shortest way out.
    [[nodiscard]] Proximity measure(const Axis& axis) const;
};

/// A quick test, which may answer yes wrongly but never no.
bool mayBeWithin(const Surface& surface, const Axis& axis, double reach);

Proximity measureRound(const Surface& surface, const Axis& axis);

/// Where a sphere coming straight down from `start`, as far as `lowestY`, first touches a round surface. The result's
/// `distance` is the centre's height. Nothing if it misses, or touches at the start.
std::optional<Proximity> castOnRound(const Surface& surface, const Vec3& start, double radius, double lowestY);

}  // namespace surefoot::detail
