#include "surefoot/motion/motion.hpp"

#include "motion/stepping.hpp"

namespace surefoot {
namespace {

Status requireSpeedLimit(std::string_view field, double limit) {
    return limit == infinity ? Status() : requireFinite(field, limit);
}

Vec3 advancedVelocity(const Vec3& velocity, const Vec3& acceleration, double damping, double maxSpeed, double dt) {
    const Vec3 damped = (velocity + acceleration * dt) * (1 / (1 + damping * dt));
    const double limit = std::max(maxSpeed, 0.0);
    const double speed = length(damped);
    return speed > limit ? damped * (limit / speed) : damped;
}

}  // namespace

void detail::describe(Fields& fields, MotionState& state) {
    fields("linearVelocity", state.def.linearVelocity);
    fields("angularVelocity", state.def.angularVelocity);
    fields("linearAcceleration", state.def.linearAcceleration);
    fields("angularAcceleration", state.def.angularAcceleration);
    fields("damping", state.def.damping);
    fields("angularDamping", state.def.angularDamping);
    fields("maxSpeed", state.def.maxSpeed);
    fields("maxAngularSpeed", state.def.maxAngularSpeed);
    fields("skippedSteps", state.skippedSteps);
}

Result<Motion::Parts> Motion::make(const Def& def) {
    SUREFOOT_TRY(requireFinite("linearVelocity", def.linearVelocity));
    SUREFOOT_TRY(requireFinite("angularVelocity", def.angularVelocity));
    SUREFOOT_TRY(requireFinite("linearAcceleration", def.linearAcceleration));
    SUREFOOT_TRY(requireFinite("angularAcceleration", def.angularAcceleration));
    SUREFOOT_TRY(requireFinite("damping", def.damping));
    SUREFOOT_TRY(requireFinite("angularDamping", def.angularDamping));
    SUREFOOT_TRY(requireSpeedLimit("maxSpeed", def.maxSpeed));
    SUREFOOT_TRY(requireSpeedLimit("maxAngularSpeed", def.maxAngularSpeed));
    return Parts{{def}};
}

Status Motion::configure(const Def& def) const {
    SUREFOOT_TRY(make(def));
    state().def = def;
    return {};
}

Status Motion::setLinearVelocity(const Vec3& velocity) const {
    SUREFOOT_TRY(requireFinite("linearVelocity", velocity));
    state().def.linearVelocity = velocity;
    return {};
}

Status Motion::setAngularVelocity(const Vec3& velocity) const {
    SUREFOOT_TRY(requireFinite("angularVelocity", velocity));
    state().def.angularVelocity = velocity;
    return {};
}

bool Motion::step(double dt) const {
    const Def now = def();
    const Vec3 linear = advancedVelocity(now.linearVelocity, now.linearAcceleration, now.damping, now.maxSpeed, dt);
    const Vec3 angular =
        advancedVelocity(now.angularVelocity, now.angularAcceleration, now.angularDamping, now.maxAngularSpeed, dt);
    const double spin = length(angular);
    std::optional<Pose> pose = host().pose();
    pose->position += linear * dt;
    if (!std::isfinite(spin * dt)) {
        pose.reset();
    } else if (spin > 0) {
        pose->rotation = normalized(rotationAbout(angular / spin, spin * dt) * pose->rotation);
    }
    if (!writeOrSkip(host(), pose, state().skippedSteps)) return false;
    state().def.linearVelocity = linear;
    state().def.angularVelocity = angular;
    return true;
}

}  // namespace surefoot
