#pragma once

#include <span>
#include <vector>

#include "physics/solver.hpp"
#include "surefoot/physics/collider.hpp"

namespace surefoot {
namespace detail {
struct Surface;
}

/// A `CollisionWorld` takes nothing further from the origin.
inline constexpr double worldRadius = 1e9;

inline SurfaceId surfaceIdOf(NodeId collider) { return SurfaceId{collider.bits()}; }
inline NodeId colliderIdOf(SurfaceId surface) { return NodeId::fromBits(static_cast<uint64_t>(surface)); }

inline Pose surfacePoseOf(const Pose& body, const Pose& placement) {
    return placement == Pose{} ? body : body * placement;
}

/// Bits of `RigidBodyState::duties`: what must be done in every step, because the scene tells no one of its systems'
/// writes.
namespace duty {
inline constexpr uint8_t follow = 1;   ///< Work out the body's next pose.
inline constexpr uint8_t rewrite = 2;  ///< Write its node even if the body has not moved.
inline constexpr uint8_t review = 4;   ///< Look whether its colliders have moved within it.
}  // namespace duty

/// A registered collider. Like a `BodyRecord`, it holds nothing that cannot be made again from the components.
struct ColliderRecord {
    NodeId node;
    detail::ColliderState state;
    uint64_t revision = 0;
    std::shared_ptr<const Shape> authored;
    std::shared_ptr<const Shape> solid;  ///< The same, or its extrusion.
    double reach = 0;                    ///< Of `authored`.
    CollisionFilter filter;
    SurfaceKind kind = SurfaceKind::fixed;
    bool sensor = false;
};

struct BodyRecord {
    NodeId node;
    SolverRole role = SolverRole::fixed;
    bool reportsEvents = false;
    bool centred = false;  ///< Its only collider is on its own node, with no offset.
    uint8_t duties = 0;
    detail::Surface* soleSurface = nullptr;  ///< Of a centred body that is not fixed, until that collider goes.
    Pose pose;                               ///< That of its surfaces.
    double reach = 0;                        ///< From its origin, of all its surfaces.
    uint64_t revision = 0;
    std::vector<NodeId> colliders;  ///< In rising order. Until the next refresh, some may have left.

    [[nodiscard]] bool canStandAt(const Pose& place) const {
        const double room = worldRadius - reach;
        return lengthSquared(place.position) < room * room && isFinite(place.rotation);
    }
};

struct MassRecord {
    MassProperties properties;
    InverseMass inverse;
};

/// A collider, and where it would be in a body's frame.
struct PlacedCollider {
    Collider collider;
    Pose placement;
    bool scaled = false;  ///< Its node or an ancestor has a scale.
    bool loose = false;   ///< A system may move it within its body.
};

/// The authored position and rotation, with what is missing from `otherwise`.
[[nodiscard]] Pose startingPoseOf(const RigidBodyDef& def, const Pose& otherwise);
/// Each value from the collider if it has it, and otherwise from its material.
[[nodiscard]] Material materialOf(const ColliderDef& def);
/// What is authored, and the rest from the colliders.
[[nodiscard]] MassProperties massOf(const RigidBodyDef& def, std::span<const PlacedCollider> colliders, bool flat);
/// Refuses, by field, a body that a world cannot simulate at `pose`.
Status checkBody(const RigidBodyDef& def, const Pose& pose, std::span<const PlacedCollider> colliders, bool flat);
[[nodiscard]] bool isConvex(const Shape& shape);

}  // namespace surefoot
