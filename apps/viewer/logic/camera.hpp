#pragma once

#include "logic/session.hpp"

namespace surefoot::viewer {

/// What a frame is seen from.
struct View {
    Pose pose;            ///< It looks along its -Z.
    Vec3 focus;           ///< What shadows should be sharp around.
    double reach = 0;     ///< From the camera to the focus, in metres.
    bool inHero = false;  ///< The hero would fill the picture.
};

/// Follows the hero in first or third person, or flies if it is free or there is no hero. It moves in every frame and
/// is no part of the simulation, so that looking around is immediate even while paused.
class Camera {
public:
    double yaw = 0, pitch = -0.35;  ///< In radians, left of -Z and above level.
    double distance = 6;            ///< In third person, where no wall is in the way.
    bool firstPerson = false;
    bool free = false;  ///< It leaves the hero, from where it was, and passes through walls.

    /// Faces the way that the hero does, or moves to the middle of the level.
    void aimAt(const Session& session);
    void turn(const Wish& wish);
    [[nodiscard]] View follow(const Session& session, const Wish& wish, double elapsed);

private:
    [[nodiscard]] Quat rotation() const;
    [[nodiscard]] View fly(const Wish& wish, double elapsed);
    [[nodiscard]] View flyFreely(const Wish& wish, double elapsed);
    [[nodiscard]] View watch(const Session& session, const Wish& wish, double elapsed);

    std::optional<Vec3> position_;  ///< In the last frame.
    std::optional<Quat> frame_;     ///< Follows the hero's, from which the yaw and the pitch are measured.
    Vec3 flyingFocus_;
    double reach_ = infinity;
};

}  // namespace surefoot::viewer
