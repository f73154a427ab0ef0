#pragma once

#include <optional>

#include "surefoot/geometry/volumes.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot {

namespace detail {
struct StepContext;
}

/// How one move treats the ground.
struct MoveOptions {
    bool steps = true;  ///< On the ground it walks onto ledges up to `stepHeight`.
    bool snaps = true;  ///< On the ground it is pulled down by up to `groundSnapDistance`.
    bool lands = true;  ///< Without it the character leaves the ground and slides along floors as along walls.
};

/// Something that a probe has found.
struct MotorHit {
    SurfaceId surface = SurfaceId::none;
    Vec3 point;             ///< On the surface.
    Vec3 normal;            ///< From the surface towards the capsule.
    double distance = 0;    ///< How far the capsule can go before its skin touches, in metres.
    Vec3 velocity;          ///< Of the surface at that point, if it has been given a motion.
    uint32_t material = 0;  ///< See `Motor::material`.
};

/// A top that the character could stand on.
struct Ledge {
    SurfaceId surface = SurfaceId::none;
    Vec3 position;      ///< Of the capsule's centre, standing there.
    double height = 0;  ///< Above where its feet are now, in metres.
};

/// Water or a ladder that a probe has found.
struct MotorVolume {
    SurfaceId surface = SurfaceId::none;
    Vec3 velocity;                 ///< Its current and its own motion together, in m/s.
    Vec3 centre;                   ///< Of the box around it.
    std::array<Vec3, 3> halfAxes;  ///< From there to three faces of that box, which turns with the volume.
};

/// Moves one character's capsule through the world during one step, and decides nothing about how it wants to move.
/// `Mover::drive` and `MovementMode::step` are given one. Walking is written on it too.
///
/// Every vector here, and in `state`, is in the character's own frame, so up is always +Y. For a character whose up is
/// the world's, that is the world's frame. For any other its origin moves from step to step: keep offsets, not places.
/// An argument that is not finite, or exceeds 1e15, makes the whole step `skipped`.
class Motor {
public:
    Motor(const Motor&) = delete;
    Motor& operator=(const Motor&) = delete;

    [[nodiscard]] const MoverSettings& settings() const { return settings_; }
    /// Writing its position moves the capsule through walls.
    [[nodiscard]] MoverState& state() const { return state_; }
    /// What has happened so far in this step.
    [[nodiscard]] MoverReport& report() const { return report_; }
    /// In seconds.
    [[nodiscard]] double dt() const { return dt_; }
    [[nodiscard]] double halfHeight() const;
    /// Whether a face with this normal is within the slope limit.
    [[nodiscard]] bool isWalkable(const Vec3& normal) const;
    /// The intent of `input` as a horizontal vector, of length `speed` at full intent.
    [[nodiscard]] Vec3 intent(const MoverInput& input, double speed = 1) const;

    // Velocity.

    /// Relative to the ground while it is grounded, and to the world in the air.
    [[nodiscard]] Vec3 velocity() const { return state_.velocity(); }
    /// In the same terms. An upward part takes it off the ground.
    void setVelocity(const Vec3& velocity);
    /// How fast the slope that it stands on is taking it up, in m/s. 0 in the air and on stairs.
    [[nodiscard]] double climbRate() const;
    /// Takes off with the ground's vertical velocity, and its horizontal one if `keepPlatformMomentum` is set.
    void leaveGround();
    /// As `Mover::jump`.
    bool jump();
    /// As `Mover::launch`.
    void launch(const Vec3& velocity);

    // Moving.

    /// Moves at `velocity` for the whole step, and returns it less what went into things.
    Vec3 move(const Vec3& velocity, const MoveOptions& options = {});
    /// Moves by `displacement`, and takes from the character's velocity what went into things. On the ground the
    /// vertical part is ignored. It may land or lose the ground.
    void moveBy(const Vec3& displacement, const MoveOptions& options = {});
    /// Gives the capsule another half height, with its feet kept in place, and returns whether there was room. 0 gives
    /// it back to the settings.
    bool resize(double halfHeight);
    /// Crouches, or stands if there is room, and returns whether it did.
    bool setCrouched(bool crouched);
    /// Pushes the bodies that this step's moves ran into, as one who is trying to go at `velocity`.
    void pushBodies(const Vec3& velocity);

    // Materials.

    /// Null in the air, and on ground that has none. If no step has found the ground yet, this does.
    [[nodiscard]] const SurfaceMaterial* groundMaterial();
    /// As `Surroundings::material`.
    [[nodiscard]] const SurfaceMaterial& material(SurfaceId surface, uint32_t index) const;
    /// Leaves a one-way platform downward. None holds it for the rest of the step.
    void dropThrough();

    // Probing. None of these changes anything.

    /// The first thing that the capsule would meet on its way, to within a thousandth of its radius. What it only
    /// slides along is not in the way.
    [[nodiscard]] std::optional<MotorHit> probe(const Vec3& displacement) const;
    /// The nearest face, edge or round shape within `distance` of the skin that is too steep to walk on and no ceiling.
    [[nodiscard]] std::optional<MotorHit> findWall(double distance) const;
    /// A walkable top `reach` metres ahead, at most `height` above the feet, that the capsule could get to by going
    /// straight up and then across. Only the horizontal part of `direction` counts.
    [[nodiscard]] std::optional<Ledge> findLedge(const Vec3& direction, double reach, double height) const;
    /// What a ball of `radius` would meet first, other than a character, if its bottom were lowered by `depth` from
    /// `from`. The normal is that of the face, even at its edge, and the distance is to the height of the point.
    [[nodiscard]] std::optional<MotorHit> findFloor(const Vec3& from, double depth, double radius) const;
    /// The volume of one kind that `probe` touches. Of several, the one with the lowest id.
    [[nodiscard]] std::optional<MotorVolume> findVolume(VolumeKind kind, const VolumeProbe& probe) const;

    // For dealing with the world, such as a grappling hook's anchor.

    [[nodiscard]] Vec3 pointToWorld(const Vec3& point) const;
    [[nodiscard]] Vec3 pointFromWorld(const Vec3& point) const;
    [[nodiscard]] Vec3 directionToWorld(const Vec3& direction) const;
    [[nodiscard]] Vec3 directionFromWorld(const Vec3& direction) const;

private:
    friend class detail::MoverStep;
    struct Heading {
        double yaw = 0, sin = 0, cos = 1;
    };
    Motor(detail::StepContext& context, const Heading& heading);
    [[nodiscard]] bool accepts(double magnitude) const;

    detail::StepContext& context_;
    const MoverSettings& settings_;
    MoverState& state_;
    MoverReport& report_;
    double dt_;
    Heading heading_;
};

}  // namespace surefoot
