#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Geometry/Plane.h>
#include <Jolt/Physics/Collision/CollideShape.h>

#include <optional>
#include <vector>

#include "physics/jolt/scenery.hpp"

namespace surefoot::jolt {

/// What stands out from a face by no more than this is flush with it.
inline constexpr float flushHeight = 0.002F;
/// The cosine of 2 degrees: normals nearer than that count as the same.
inline constexpr float sameNormal = 0.9994F;

/// Of length 1, and on the side of `direction`. Nothing for an edge or a point.
[[nodiscard]] std::optional<JPH::Vec3> normalOf(const JPH::Shape::SupportingFace& face, JPH::Vec3Arg direction);

/// Where one convex piece of a dynamic body touches, or nearly touches, one triangle or convex piece of scenery.
struct SceneryHit {
    PlacedConvex body;
    uint32_t slot = 0;    ///< Of the scenery.
    PlacedConvex convex;  ///< It has the id in either case, but for a triangle no shape.
    Facet facet;          ///< Of a triangle. Its normal is on the side of the body's centre.

    JPH::Vec3 onBody = JPH::Vec3::sZero(), onScenery = JPH::Vec3::sZero();
    JPH::Vec3 normal = JPH::Vec3::sZero();  ///< Of length 1, towards the body.
    float depth = 0;                        ///< Below 0 while they are apart.

    // For `removeGhosts`.
    std::optional<JPH::Plane> face;  ///< If the body is on a face of the scenery, and not on an edge or a corner.
    bool buried = false;

    /// The face of the scenery that looks most nearly along `direction`.
    [[nodiscard]] JPH::Shape::SupportingFace sceneryFace(JPH::Vec3Arg direction) const;
    /// Makes it the deepest point at which two faces overlap, seen along `direction`, which becomes its normal. False
    /// if they do not overlap within `margin`.
    bool takeOverlap(const JPH::Shape::SupportingFace& ofBody, const JPH::Shape::SupportingFace& ofScenery,
                     JPH::Vec3Arg direction, float margin);
    [[nodiscard]] JPH::CollideShapeResult forJolt() const;
};

/// Appends the hits within `margin` on a piece that stands at `at` in the same frame as `body`, in rising order of id.
void findHits(const PlacedConvex& body, uint32_t slot, const SceneryPiece& piece, const Pose& at, float margin,
              std::vector<SceneryHit>& hits);

/// Takes the hits from `first` on, which are all those of one piece of a body, and mends or drops those that are on a
/// seam, or on anything else that a face of the scenery covers.
void removeGhosts(std::vector<SceneryHit>& hits, size_t first);

}  // namespace surefoot::jolt
