#include "character/parent_frame.hpp"

#include "surefoot/physics/rigid_body.hpp"

namespace surefoot::detail {

std::optional<ParentFrame> ParentFrame::of(Node parent) {
    ParentFrame frame{parent.worldMatrix()};
    Node platform = parent;
    while (platform && !platform.has<RigidBody>()) platform = platform.parent();
    if (platform) {
        frame.platform = platform.handle();
        // A node that leads its body has moved already, while the surface to walk on follows in the world's step.
        const RigidBody body = *platform.get<RigidBody>();
        const Pose ahead = poseOf(platform.worldMatrix());
        if (body.type() == BodyType::kinematicPosition && platform.authority() != Authority::blended) {
            const Pose lag = body.pose() * inverse(ahead);
            const bool lags = length(body.pose().position - ahead.position) +
                                  length({lag.rotation.x, lag.rotation.y, lag.rotation.z}) >
                              1e-9;
            if (lags) frame.toWorld = composeMatrix(lag) * frame.toWorld;
        }
    }
    const std::optional<Mat4> toLocal = inverse(frame.toWorld);
    if (!toLocal) return std::nullopt;
    frame.toLocal = *toLocal;
    frame.rotation = poseOf(frame.toWorld).rotation;
    frame.heading = headingOf(frame.rotation);
    return frame;
}

Quat ParentFrame::standing(const Quat& own, double yaw, bool isAboutOwnUp) const {
    const auto turn = [](double angle) {
        const math::SinCos half = math::sinCos(angle / 2);
        return Quat{0, half.sin, 0, half.cos};
    };
    if (own != Quat{})
        return normalized(inverse(rotation) * own *
                          turn((isAboutOwnUp ? headingOf(inverse(own) * rotation) : heading) + yaw));
    return rotation.x == 0 && rotation.z == 0 ? turn(yaw) : inverse(rotation) * turn(heading + yaw);
}

}  // namespace surefoot::detail
