#pragma once

#include <optional>

#include "surefoot/geometry/queries.hpp"
#include "surefoot/motion/rigs.hpp"

namespace surefoot {

/// A camera that is nearer to its target than it was put.
struct CameraHold {
    Vec3 wanted;          ///< Where it was put, in its parent's frame.
    Vec3 placed;          ///< Where it is held, in its parent's frame.
    double distance = 0;  ///< From the target to there, in metres.
};

/// What a `CameraGuard` is made from, and saved as.
struct CameraGuardDef {
    double radius = 0.2;             ///< Of the room kept around the camera, in metres, above 0. Cover the near plane.
    double minDistance = 0;          ///< It is never pulled nearer to the target than this, in metres.
    double returnSpeed = infinity;   ///< How fast it goes back out, in m/s, above 0. It always comes in at once.
    CollisionFilter filter;          ///< Which colliders stop the camera.
    RigTarget target;                ///< What must stay in view.
    std::optional<CameraHold> hold;  ///< The guard's own, while it holds the camera in.
};

namespace detail {
struct CameraGuardState {
    CameraGuardDef def;
    uint64_t skippedSteps = 0;
};
void describe(Fields& fields, CameraGuardState& state);
}  // namespace detail

/// How far a ball of `radius` gets on the way from `from` to `to`, in metres. Characters and sensors do not stop it.
/// Refuses what `castShape` refuses.
[[nodiscard]] Result<double> cameraClearance(const CollisionWorld& world, const Vec3& from, const Vec3& to,
                                             double radius, SurfaceQuery query = {});

/// Keeps a third-person camera out of walls: after the rigs have placed its node, it pulls the node towards the target
/// until nothing is between them. The bodies of the node and of the target do not count.
class CameraGuard : public Rig<CameraGuard, detail::CameraGuardState> {
public:
    static constexpr std::string_view typeName = "camera-guard";
    using Rig::Rig;
    static Result<Parts> make(const Def& def);

    /// Whether the camera is nearer than it was put.
    [[nodiscard]] bool holding() const { return state().def.hold.has_value(); }
    /// Advances `dt` seconds among a physics world's `surfaces`, whatever the authority. Returns whether it wrote.
    bool step(double dt, const CollisionWorld& surfaces) const;
};

}  // namespace surefoot
