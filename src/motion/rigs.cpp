#include "surefoot/motion/rigs.hpp"

#include "motion/rig_parts.hpp"
#include "motion/stepping.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot {

// Outside the anonymous namespace, where `Fields` would not find it.
static void describe(Fields& fields, FollowSpring& spring) {
    fields("stiffness", spring.stiffness);
    fields("damping", spring.damping);
}

namespace {

/// Takes a vector from a rig's `frame` to the world's axes.
Vec3 alongWorldAxes(const auto& def, const Vec3& vector, Node host) {
    const Node target = def.frame == FollowFrame::target ? targetNodeOf(def.target, host) : Node{};
    if (!target) return vector;
    const Mat4 axes = target.worldMatrix();
    return normalized(axes.column(0)) * vector.x + normalized(axes.column(1)) * vector.y +
           normalized(axes.column(2)) * vector.z;
}

Status requireFrame(FollowFrame frame) {
    return frame <= FollowFrame::target ? Status() : Error{"frame", "must be world or target"};
}

/// The two decaying solutions of a spring: one that starts at 1, and one that starts at 0 with slope 1.
struct SpringModes {
    double even, odd;
};

SpringModes springModesAfter(const FollowSpring& spring, double dt) {
    const double decay = spring.damping / 2;
    const double excess = decay * decay - spring.stiffness;
    const double rate = std::sqrt(std::abs(excess));
    const double envelope = math::exp(-decay * dt);
    // Near critical damping both closed forms divide by almost nothing.
    if (rate * dt < 1e-4) return {envelope * (1 + excess * dt * dt / 2), envelope * dt * (1 + excess * dt * dt / 6)};
    if (excess < 0) {
        const math::SinCos wave = math::sinCos(rate * dt);
        return {envelope * wave.cos, envelope * wave.sin / rate};
    }
    const double slow = math::exp(-spring.stiffness / (decay + rate) * dt);
    const double fast = math::exp(-(decay + rate) * dt);
    return {(slow + fast) / 2, (slow - fast) / (2 * rate)};
}

void advanceSpring(const FollowSpring& spring, Vec3& offset, Vec3& velocity, double dt) {
    const auto [even, odd] = springModesAfter(spring, dt);
    const double drag = spring.damping / 2 * odd;
    const Vec3 start = offset;
    offset = start * (even + drag) + velocity * odd;
    velocity = velocity * (even - drag) - start * (spring.stiffness * odd);
}

Quat turnedAtMost(const Quat& from, const Quat& to, double maxAngle) {
    const Quat between = inverse(from) * to;
    const double angle = 2 * math::atan2(length({between.x, between.y, between.z}), std::abs(between.w));
    return angle > maxAngle ? slerp(from, to, maxAngle / angle) : to;
}

}  // namespace

std::optional<Vec3> detail::positionOf(const RigTarget& target, Node host) {
    if (const Vec3* point = std::get_if<Vec3>(&target)) return *point;
    if (const Node node = targetNodeOf(target, host)) return node.worldMatrix().column(3);
    return std::nullopt;
}

void detail::describe(Fields& fields, OrbitRigState& state) {
    fields("yaw", state.def.yaw);
    fields("pitch", state.def.pitch);
    fields("distance", state.def.distance);
    fields("minPitch", state.def.minPitch);
    fields("maxPitch", state.def.maxPitch);
    fields("minDistance", state.def.minDistance);
    fields("maxDistance", state.def.maxDistance);
    fields("target", state.def.target);
    fields("frame", state.def.frame);
    fields("pitchLimitHits", state.pitchLimitHits);
    fields("skippedSteps", state.skippedSteps);
}

Result<OrbitRig::Parts> OrbitRig::make(const Def& def) {
    SUREFOOT_TRY(requireFinite("yaw", def.yaw));
    SUREFOOT_TRY(requireFrame(def.frame));
    SUREFOOT_TRY(requirePitchWithinLimits(def));
    SUREFOOT_TRY(requirePositive("minDistance", def.minDistance));
    if (!(def.maxDistance >= def.minDistance)) {
        return outOfRange("maxDistance", "at least minDistance, " + numberText(def.minDistance), def.maxDistance);
    }
    SUREFOOT_TRY(requirePositive("distance", def.distance));
    SUREFOOT_TRY(requireWithin("distance", def.distance, def.minDistance, def.maxDistance));
    SUREFOOT_TRY(requireTarget(def.target));
    return Parts{{def}};
}

Status OrbitRig::orbit(double yawChange, double pitchChange) const {
    SUREFOOT_TRY(requireFinite("yaw", yaw() + yawChange));
    SUREFOOT_TRY(setClampedPitch(state(), pitch() + pitchChange));
    state().def.yaw += yawChange;
    return {};
}

Status OrbitRig::dolly(double distanceChange) const {
    Def& now = state().def;
    SUREFOOT_TRY(requireFinite("distance", now.distance + distanceChange));
    now.distance = std::clamp(now.distance + distanceChange, now.minDistance, now.maxDistance);
    return {};
}

bool OrbitRig::step(double /*dt*/) const {
    const std::optional<Vec3> centre = targetPosition();
    if (!centre) return false;
    const math::SinCos around = math::sinCos(yaw());
    const math::SinCos above = math::sinCos(pitch());
    const Vec3 place =
        *centre +
        alongWorldAxes(def(), Vec3{above.cos * around.sin, above.sin, above.cos * around.cos} * distance(), host());
    return writeOrSkip(host(), poseAtWorldPoint(host(), place), state().skippedSteps);
}

void detail::describe(Fields& fields, FollowRigState& state) {
    fields("offset", state.def.offset);
    fields("frame", state.def.frame);
    fields("spring", state.def.spring);
    fields("target", state.def.target);
    fields("springPosition", state.springPosition);
    fields("springVelocity", state.springVelocity);
    fields("skippedSteps", state.skippedSteps);
}

Result<FollowRig::Parts> FollowRig::make(const Def& def) {
    SUREFOOT_TRY(requireFinite("offset", def.offset));
    SUREFOOT_TRY(requireFrame(def.frame));
    if (def.spring) {
        SUREFOOT_TRY(requirePositive("spring.stiffness", def.spring->stiffness));
        SUREFOOT_TRY(requireNonNegative("spring.damping", def.spring->damping));
    }
    SUREFOOT_TRY(requireTarget(def.target));
    return Parts{{def}};
}

void FollowRig::resetSmoothing() const {
    state().springPosition.reset();
    state().springVelocity = {};
}

bool FollowRig::step(double dt) const {
    const std::optional<Vec3> followed = targetPosition();
    if (!followed) return false;
    const State now = state();
    const Vec3 goal = *followed + alongWorldAxes(now.def, now.def.offset, host());
    if (!now.def.spring) {
        resetSmoothing();
        return writeOrSkip(host(), poseAtWorldPoint(host(), goal), state().skippedSteps);
    }
    Vec3 offset = now.springPosition.value_or(host().worldMatrix().column(3)) - goal;
    Vec3 velocity = now.springVelocity;
    advanceSpring(*now.def.spring, offset, velocity, dt);
    const auto pose = isFinite(velocity) ? poseAtWorldPoint(host(), goal + offset) : std::nullopt;
    if (!writeOrSkip(host(), pose, state().skippedSteps)) return false;
    state().springPosition = goal + offset;
    state().springVelocity = velocity;
    return true;
}

void detail::describe(Fields& fields, LookAtConstraintState& state) {
    fields("up", state.def.up);
    fields("frame", state.def.frame);
    fields("maxAngularSpeed", state.def.maxAngularSpeed);
    fields("target", state.def.target);
    fields("skippedSteps", state.skippedSteps);
}

Result<LookAtConstraint::Parts> LookAtConstraint::make(const Def& def) {
    SUREFOOT_TRY(requireFinite("up", def.up));
    SUREFOOT_TRY(requireFrame(def.frame));
    if (def.up == Vec3{}) return Error{"up", "must not be zero"};
    if (def.maxAngularSpeed != infinity) SUREFOOT_TRY(requirePositive("maxAngularSpeed", def.maxAngularSpeed));
    SUREFOOT_TRY(requireTarget(def.target));
    return Parts{{def}};
}

bool LookAtConstraint::step(double dt) const {
    const std::optional<Vec3> point = targetPosition();
    if (!point) return false;
    const Def now = def();
    std::optional<Pose> pose;
    if (const Result<Quat> aim = host().rotationToward(*point, alongWorldAxes(now, now.up, host()))) {
        pose = {host().position(), turnedAtMost(normalized(host().rotation()), *aim, now.maxAngularSpeed * dt)};
    }
    return writeOrSkip(host(), pose, state().skippedSteps);
}

}  // namespace surefoot
