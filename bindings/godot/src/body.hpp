#pragma once

#include <optional>
#include <vector>

#include "slide_collision.hpp"
#include "world.hpp"

namespace surefoot::godot {

/// A character's capsule, as the scene mirror has found it.
struct CapsuleFit {
    sf_surface_id id = 0;
    bool isGiven = false;  ///< It comes from a collision shape, whose sizes then replace those of the settings.
    double radius = 0, halfHeight = 0;
    Vec3 centre;  ///< While it stands, in the node's frame.
    bool isSolid = false;
};

/// Signals wait until a call has done all its work, since their handlers may move or free any character.
struct PendingSignal {
    uint64_t sender;
    std::vector<Variant> nameAndArguments;
};
using PendingSignals = std::vector<PendingSignal>;

/// The node that takes the place of `CharacterBody3D`. To Godot's own physics it is a kinematic body.
class Body {
public:
    static constexpr const char *className = "SurefootBody3D", *baseName = "AnimatableBody3D";
    static void registerClass();

    explicit Body(Object self);

    // For its world.

    [[nodiscard]] sf_surface_id surfaceId() const { return fit_.id; }
    void fit(const CapsuleFit& capsule);
    /// Adds, moves or removes the surface by which other characters meet it.
    void placeCapsule();
    /// Around all that it could meet in a tick.
    [[nodiscard]] sf_bounds surroundings() const;
    /// Keeps up with a node that has not been moved by us since this was last called.
    void noticeIfIdle();

private:
    /// Who last gave `velocity_` its value.
    enum class VelocitySource : uint8_t { none, state, script };
    /// How it was before a move.
    struct Start {
        Quat frame;
        Vec3 standingCentre;
    };
    /// What the capsule's surface was added with.
    struct Presence {
        double radius, halfHeight;
        uint32_t layer;
        friend bool operator==(const Presence&, const Presence&) = default;
    };

    // body_node.cpp: keeping the node and the state in step.

    void notified(int32_t what);
    void enterWorld();
    void leaveWorld();
    /// Takes in what scripts have done to the node and the settings. Returns whether it has a mover.
    bool readNode();
    void takePlace(const Transform3D& transform);
    /// Also turns the node upright, if its up has changed and that is not left to the script.
    void writeNode(const Quat& frameBefore);
    [[nodiscard]] sf_settings settingsInForce() const;
    void fail(const std::string& message) const;
    [[nodiscard]] Vec3 up() const { return rotate(exact(state_.frame), {0, 1, 0}); }
    [[nodiscard]] double halfHeight() const;
    /// How far crouching has lowered the capsule's centre.
    [[nodiscard]] double capsuleDrop() const { return mover_ ? inForce_.half_height - halfHeight() : 0; }
    /// The node follows this, so that crouching leaves a model's feet on the floor.
    [[nodiscard]] Vec3 standingCentre() const {
        const double drop = capsuleDrop();
        return drop == 0 ? exact(state_.position) : exact(state_.position) + up() * drop;
    }

    // body_moves.cpp

    bool moveAndSlide();
    bool moveAndSlideFor(double delta);
    void moveByIntent(double delta);
    static void moveManyByIntent(const Array& bodies, double delta);
    static void stepTogether(std::span<Body* const> bodies, double delta);
    void syncScene();
    void refreshCollision(Object node);
    /// Gives an error, unless it is in a world and on the main thread.
    [[nodiscard]] bool isUsable(const char* call) const;
    /// Also brings the world and the state up to date, and returns whether it has a mover.
    bool prepare(const char* call);
    [[nodiscard]] bool acceptsDelta(const char* call, double delta) const;
    /// Zero unless its up is ours to give.
    [[nodiscard]] Vec3 wantedUp() const;
    [[nodiscard]] sf_input takeIntent();
    [[nodiscard]] Start start() const { return {exact(state_.frame), standingCentre()}; }
    [[nodiscard]] sf_batch batchOfOne(sf_report& report);
    bool slide(double delta);
    /// Takes in the report, and returns whether there was a step.
    bool finishMove(const Start& start, const sf_report& report, double delta, PendingSignals& signals);
    void noteContacts(const sf_report& report);
    void giveImpulses(const sf_report& report, PendingSignals& signals) const;
    void noteSignals(const sf_report& report, PendingSignals& signals) const;

    // body_state.cpp: what scripts read, and the byte form.

    [[nodiscard]] Vector3 stateVelocity() const;
    Vector3 velocity();
    void setVelocity(const Vector3& velocity);
    [[nodiscard]] Vector3 upDirection() const { return upDirection_; }
    void setUpDirection(const Vector3& direction);
    [[nodiscard]] int64_t motionMode() const { return isFloating_ ? 1 : 0; }
    void setMotionMode(int64_t mode);
    [[nodiscard]] bool isOnFloor() const { return state_.grounded != 0; }
    [[nodiscard]] bool isOnWall() const { return wallNormal_ != Vector3{}; }
    [[nodiscard]] bool isOnCeiling() const { return isOnCeiling_; }
    [[nodiscard]] bool isOnFloorOnly() const { return isOnFloor() && !isOnWall() && !isOnCeiling(); }
    [[nodiscard]] bool isOnWallOnly() const { return !isOnFloor() && isOnWall() && !isOnCeiling(); }
    [[nodiscard]] bool isOnCeilingOnly() const { return !isOnFloor() && !isOnWall() && isOnCeiling(); }
    [[nodiscard]] bool isCrouched() const { return state_.crouched != 0; }
    [[nodiscard]] int64_t mode() const { return state_.mode; }
    [[nodiscard]] Vector3 floorNormal() const { return isOnFloor() ? rounded(state_.ground_face_normal) : Vector3{}; }
    [[nodiscard]] double floorAngle() const;
    [[nodiscard]] Object floorCollider() const { return colliderOf(state_.ground); }
    [[nodiscard]] Vector3 wallNormal() const { return wallNormal_; }
    [[nodiscard]] Vector3 positionDelta() const { return rounded(travel_); }
    [[nodiscard]] Vector3 realVelocity() const { return rounded(travel_ / lastDelta_); }
    [[nodiscard]] Vector3 platformVelocity() const { return isOnFloor() ? rounded(state_.ground_velocity) : Vector3{}; }
    [[nodiscard]] double platformTurn() const { return platformTurn_; }
    [[nodiscard]] Quaternion frame() const;
    Vector3 eyePosition();
    PackedFloat64Array exactCentre();
    [[nodiscard]] int64_t slideCollisionCount() const { return std::ssize(contacts_) + (isOnFloor() ? 1 : 0); }
    [[nodiscard]] Reference<SlideCollision> slideCollision(int64_t index) const;
    [[nodiscard]] Reference<SlideCollision> lastSlideCollision() const;
    [[nodiscard]] Object colliderOf(sf_surface_id surface) const;
    [[nodiscard]] sf_view view() const;
    PackedByteArray saveState();
    bool loadState(const PackedByteArray& saved);

    // body_properties.cpp: the settings and the intent.

    static void registerSettings(const Class<Body>& body);
    static void registerIntent(const Class<Body>& body);
    template <class Value>
    [[nodiscard]] Value setting(int64_t index) const;
    template <class Value>
    void setSetting(int64_t index, Value value);
    void applyPreset(int64_t preset);
    /// Why the settings are refused, in the terms of the properties; or nothing.
    [[nodiscard]] std::string settingsProblem() const;
    template <class Value>
    [[nodiscard]] Value intent(int64_t index) const;
    template <class Value>
    void setIntent(int64_t index, Value value);

    Object self_;
    World* world_ = nullptr;
    bool needsMover_ = true, hasMoved_ = false, isFloating_ = false, isOnCeiling_ = false;
    bool turnsNode_ = true;  ///< In its last move, keeping the node upright was not left to the script.
    uint64_t listedInCall_ = 0;
    VelocitySource velocitySource_ = VelocitySource::none;
    uint32_t layer_ = 0, mask_ = 0;
    Vector3 velocity_, wallNormal_, upDirection_{0, 1, 0};
    std::optional<Transform3D> seen_;  ///< The node's, when it last agreed with the state.
    double shownDrop_ = 0, lastDelta_ = 1.0 / 60, platformTurn_ = 0;
    Vec3 travel_;
    std::shared_ptr<const sf_mover> mover_;
    CapsuleFit fit_;
    std::optional<Presence> presence_;
    std::vector<sf_contact> contacts_;
    sf_input input_{};
    sf_state state_{};
    sf_settings inForce_{};   ///< Those of `mover_`.
    sf_settings settings_{};  ///< As the properties give them.
    Variant mirror_;          ///< Keeps `world_` alive.
};

}  // namespace surefoot::godot
