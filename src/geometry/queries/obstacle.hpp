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

/// What a surface is to one character. It decides how deep the character may be in it.
enum class Layer : uint8_t {
    level,      ///< Fixed geometry.
    heavy,      ///< What moves and shoves: platforms, bodies heavier than the character, and whatever it stands on.
    light,      ///< Bodies lighter than the character. They block it, but only their impulses move it.
    character,  ///< Other characters beside it.
};

/// One convex piece of the surroundings: a triangle, a round shape, or the whole of a box or hull.
struct Obstacle {
    static constexpr uint64_t wholeSurface = UINT64_MAX;

    const Surface* surface = nullptr;  ///< Null for a triangle of a `GeometrySource`.
    SurfaceId id = SurfaceId::none;
    uint64_t part = wholeSurface;  ///< Which of the surface's triangles.
    Triangle triangle;
    Layer layer = Layer::level;
    uint8_t suppliedMaterial = 0;  ///< For a triangle of a `GeometrySource`.
    bool walkable = true;          ///< By its material.

    static Obstacle whole(const Surface& itsSurface, Layer itsLayer) {
        return {&itsSurface,
                itsSurface.def.id,
                wholeSurface,
                {},
                itsLayer,
                0,
                !itsSurface.traits || itsSurface.material(0).walkable};
    }

    [[nodiscard]] SurfaceKind kind() const { return surface != nullptr ? surface->def.kind : SurfaceKind::fixed; }
    /// Its index in the surface's mesh or height field.
    [[nodiscard]] uint32_t sourceTriangle() const {
        if (surface == nullptr || !surface->triangles || part == wholeSurface) return noTriangle;
        return surface->mesh->sourceIndex(part / packSize, part % packSize);
    }
    /// The index of its material, for one that has a surface.
    [[nodiscard]] uint8_t ownMaterial() const {
        const uint32_t index = surface->traits ? sourceTriangle() : noTriangle;
        return index != noTriangle ? surface->materialOfTriangle(index) : 0;
    }
    [[nodiscard]] bool isSameAs(const Obstacle& other) const {
        return surface == other.surface && id == other.id && part == other.part;
    }
};

// These work in doubles, on a surface that stands at `pose`.

Proximity measureTriangle(const Triangle& triangle, const Axis& axis);
/// For a box or hull: to the face that offers the shortest way out.
Proximity measureSolid(const Surface& surface, const Pose& pose, const Axis& axis);
Proximity measureRound(const RoundShape& round, const Pose& pose, const Axis& axis);

/// A quick test, which may answer yes wrongly but never no.
bool mayBeWithin(const Surface& surface, const Axis& axis, double reach);

/// Where a sphere coming straight down from `start`, as far as `lowestY`, first touches a round surface. The result's
/// `distance` is the centre's height. Nothing if it misses, or touches at the start.
std::optional<Proximity> castOnRound(const RoundShape& round, const Pose& pose, const Vec3& start, double radius,
                                     double lowestY);

}  // namespace surefoot::detail
