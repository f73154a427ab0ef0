#include "physics/joint_rows.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

/// A row whose inverse mass is less than this share of the bodies' own is only rounding.
constexpr double leastMobility = 1e-11;
/// In metres or radians. The solver's floats cannot close a joint further.
constexpr double jointSlop = 1e-5;
/// In radians. A correction is worked out for straight lines, so it must not turn a body far.
constexpr double greatestCorrectingTurn = 0.2;

Vec3 rotationVectorOf(const Quat& q) {
    const Vec3 axis = Vec3{q.x, q.y, q.z} * (q.w < 0 ? -1 : 1);
    const double sine = length(axis);
    return sine > 0 ? axis * (2 * math::atan2(sine, std::abs(q.w)) / sine) : Vec3{};
}

double wrappedAngle(double angle) { return std::remainder(angle, 2 * math::pi); }

void addScaled(JointRows::Velocities& velocities, const JointRows::Velocities& change, double factor) {
    for (size_t end = 0; end < 2; ++end) {
        velocities[end].linear += change[end].linear * factor;
        velocities[end].angular += change[end].angular * factor;
    }
}

}  // namespace

struct JointRows::Geometry {
    Geometry(const SolverJoint& itsJoint, const std::array<JointBody, 2>& itsBodies)
        : joint(itsJoint),
          bodies(itsBodies),
          frames{bodies[0].pose * bodies[0].frame, bodies[1].pose * bodies[1].frame},
          axes{rotate(frames[0].rotation, {1, 0, 0}), rotate(frames[0].rotation, {0, 1, 0}),
               rotate(frames[0].rotation, {0, 0, 1})},
          ownAxis(rotate(frames[1].rotation, {1, 0, 0})),
          gap(frames[1].position - frames[0].position) {}

    /// Of the joint's own anchor, against the point of the connected body that is at `against`.
    [[nodiscard]] Direction along(const Vec3& way, const Vec3& against) const {
        return {
            way,
            {cross(way, against - bodies[0].pose.position), cross(frames[1].position - bodies[1].pose.position, way)}};
    }
    [[nodiscard]] static Direction about(const Vec3& axis) { return {{}, {-axis, axis}}; }
    /// The unit vector about which the own axis has tilted from the connected one, and how far.
    [[nodiscard]] std::pair<Vec3, double> swing() const {
        const Vec3 across = cross(axes[0], ownAxis);
        const double sine = length(across);
        return {sine > 1e-9 ? across / sine : axes[1], math::atan2(sine, dot(axes[0], ownAxis))};
    }

    const SolverJoint& joint;
    const std::array<JointBody, 2>& bodies;
    std::array<Pose, 2> frames;
    std::array<Vec3, 3> axes;  ///< Of the connected frame.
    Vec3 ownAxis, gap;
};

double JointRows::Direction::speedOf(const Velocities& velocities) const {
    return dot(linear, velocities[1].linear - velocities[0].linear) + dot(angular[0], velocities[0].angular) +
           dot(angular[1], velocities[1].angular);
}

void JointRows::add(const Geometry& at, Row row) {
    Direction& direction = row.direction;
    row.force = direction.linear;
    if (direction.linear == Vec3{}) row.torque = direction.angular[1];
    double scale = 0;
    for (size_t end = 0; end < 2; ++end) {
        const InverseMass& inverse = at.bodies[end].inverseMass;
        scale += inverse.linear * lengthSquared(direction.linear) +
                 (inverse.angular.x + inverse.angular.y + inverse.angular.z) * lengthSquared(direction.angular[end]);
    }
    for (size_t index = 0; index < equalityCount_; ++index) {
        const Row& equality = rows_[index];
        const double part = row.parts[index] = direction.speedOf(equality.response) / equality.inverseMass;
        direction.linear -= equality.direction.linear * part;
        for (size_t end = 0; end < 2; ++end) direction.angular[end] -= equality.direction.angular[end] * part;
        row.error -= equality.error * part;
    }
    for (size_t end = 0; end < 2; ++end) {
        const JointBody& body = at.bodies[end];
        row.response[end] = {direction.linear * (end == 0 ? -body.inverseMass.linear : body.inverseMass.linear),
                             body.inverseMass.spinFrom(direction.angular[end], body.pose.rotation)};
    }
    row.inverseMass = direction.speedOf(row.response);
    if (!(row.inverseMass > leastMobility * scale)) return;

    row.impulse = std::clamp(at.joint.impulses[row.slot], row.least, row.most);
    for (size_t index = 0; index < equalityCount_; ++index) rows_[index].impulse += row.parts[index] * row.impulse;
    assert(count_ < rows_.size() && (row.role != Role::equality || count_ == equalityCount_));
    rows_[count_++] = row;
    if (row.role == Role::equality) ++equalityCount_;
}

void JointRows::addLocks(const Geometry& at, bool alongAxis) {
    // A slider's rail is wherever the anchor has got to.
    const Vec3& against = at.frames[alongAxis ? 0 : 1].position;
    for (size_t index = alongAxis ? 0 : 1; index < 3; ++index) {
        const Vec3& axis = at.axes[index];
        add(at,
            {static_cast<uint8_t>(linearSlots + index), Role::equality, at.along(axis, against), dot(at.gap, axis)});
    }
}

void JointRows::addRotationLocks(const Geometry& at, bool aboutAxis) {
    Vec3 error;
    if (aboutAxis) {
        error = rotationVectorOf(at.frames[1].rotation * inverse(at.frames[0].rotation));
    } else {
        const auto [way, angle] = at.swing();
        error = way * angle;
    }
    for (size_t index = aboutAxis ? 0 : 1; index < 3; ++index) {
        const Vec3& axis = at.axes[index];
        add(at, {static_cast<uint8_t>(angularSlots + index), Role::equality, Geometry::about(axis), dot(error, axis)});
    }
}

// A limit lets a step use up the room that is left and no more, so it is not overshot.
void JointRows::addLimit(const Geometry& at, uint8_t slot, const Direction& direction, double room) {
    if (room != infinity) add(at, {slot, Role::limit, direction, room, -std::max(room, 0.0) / dt_, 0});
}

void JointRows::addTravel(const Geometry& at, const Direction& direction, double roomBelow, double roomAbove,
                          double toTarget) {
    if (const auto& motor = at.joint.motor) {
        const double wanted = motor->target ? std::clamp(toTarget / dt_, -motor->speed, motor->speed) : motor->speed;
        // Pressing on a limit, it would build up any impulse that it is allowed.
        const double speed = std::clamp(wanted, -std::max(roomBelow, 0.0) / dt_, std::max(roomAbove, 0.0) / dt_);
        add(at, {motorSlot, Role::drive, direction, 0, speed, -motor->maxForce * dt_, motor->maxForce * dt_});
    }
    addLimit(at, lowerSlot, direction, roomBelow);
    addLimit(at, upperSlot, -direction, roomAbove);
}

void JointRows::addTwist(const Geometry& at) {
    const SolverJoint& joint = at.joint;
    const bool limited = joint.lower != -infinity || joint.upper != infinity;
    // With the axes opposed there is no telling the twist.
    const double alignment = 1 + dot(at.axes[0], at.ownAxis);
    if ((!limited && !joint.motor) || alignment < 1e-3) return;
    const Direction direction = Geometry::about((at.axes[0] + at.ownAxis) / alignment);
    const Quat turn = inverse(at.frames[0].rotation) * at.frames[1].rotation;
    const double target = joint.motor ? joint.motor->target.value_or(0) : 0, twist = 2 * math::atan2(turn.x, turn.w);
    if (!limited) return addTravel(at, direction, infinity, infinity, wrappedAngle(target - twist));
    // An angle outside the limits counts as beyond the nearer one.
    const double lower = std::max(joint.lower, -math::pi), upper = std::min(joint.upper, math::pi);
    const double middle = (lower + upper) / 2, angle = middle + wrappedAngle(twist - middle);
    addTravel(at, direction, angle - lower, upper - angle, target - angle);
}

void JointRows::addSpan(const Geometry& at) {
    const SolverJoint& joint = at.joint;
    const double distance = length(at.gap), stretch = distance - joint.upper;
    const Direction apart = at.along(distance > 1e-9 ? at.gap / distance : at.axes[0], at.frames[0].position);
    if (joint.kind == SolverJoint::Kind::rope) return addLimit(at, upperSlot, -apart, -stretch);
    // An implicit spring is stable however stiff it is. That alone damps it by stiffness * dt.
    const double damping = std::max(joint.damping, joint.stiffness * dt_);
    add(at, {motorSlot, Role::drive, apart, 0, -stretch * joint.stiffness / damping, -infinity, infinity,
             1 / (damping * dt_)});
}

void JointRows::setUp(const SolverJoint& joint, const std::array<JointBody, 2>& bodies, double dt) {
    using enum SolverJoint::Kind;
    const Geometry at(joint, bodies);
    count_ = equalityCount_ = 0;
    dt_ = dt;
    if (joint.kind == spring || (joint.kind == rope && joint.upper > 0)) return addSpan(at);
    addLocks(at, joint.kind != slider);
    if (joint.kind == fixed || joint.kind == slider) addRotationLocks(at, true);
    if (joint.kind == hinge || joint.swing == 0) addRotationLocks(at, false);
    if (joint.kind == hinge || joint.kind == spherical) addTwist(at);
    if (joint.kind == slider) {
        const double travel = dot(at.gap, at.axes[0]), target = joint.motor ? joint.motor->target.value_or(0) : 0;
        addTravel(at, at.along(at.axes[0], at.frames[1].position), travel - joint.lower, joint.upper - travel,
                  target - travel);
    }
    if (joint.swing > 0 && joint.swing != infinity) {
        const auto [way, angle] = at.swing();
        addLimit(at, swingSlot, Geometry::about(-way), joint.swing - angle);
    }
}

void JointRows::warmStart(double share, Velocities& velocities) {
    for (Row& row : std::span(rows_).first(count_)) addScaled(velocities, row.response, row.impulse *= share);
}

bool JointRows::solve(Velocities& velocities) {
    bool changed = false;
    for (Row& row : std::span(rows_).first(count_)) {
        const double lack = row.speed - row.direction.speedOf(velocities) - row.softness * row.impulse;
        const double impulse = std::clamp(row.impulse + lack / (row.inverseMass + row.softness), row.least, row.most);
        if (impulse == row.impulse) continue;
        addScaled(velocities, row.response, impulse - std::exchange(row.impulse, impulse));
        changed = true;
    }
    return changed;
}

std::optional<JointRows::Velocities> JointRows::correction() const {
    Velocities change{};
    bool open = false;
    for (const Row& row : std::span(rows_).first(count_)) {
        const double error = row.error + row.direction.speedOf(change);
        if (row.role == Role::drive || (row.role == Role::limit && error >= 0)) continue;
        addScaled(change, row.response, -error / row.inverseMass);
        open = open || std::abs(error) > jointSlop;
    }
    if (!open) return std::nullopt;
    const double turn = std::max(length(change[0].angular), length(change[1].angular));
    Velocities limited{};
    addScaled(limited, change, std::min(1.0, greatestCorrectingTurn / turn));
    return limited;
}

SolverJoint::Impulses JointRows::impulses() const {
    SolverJoint::Impulses plain{};
    for (size_t index = count_; index-- > 0;) {
        const Row& row = rows_[index];
        plain[row.slot] += row.impulse;
        for (size_t earlier = 0; earlier < std::min(index, equalityCount_); ++earlier)
            plain[rows_[earlier].slot] -= row.parts[earlier] * plain[row.slot];
    }
    return plain;
}

JointRows::Load JointRows::load() const {
    const SolverJoint::Impulses plain = impulses();
    Vec3 force, torque;
    for (const Row& row : std::span(rows_).first(count_)) {
        force += row.force * plain[row.slot];
        torque += row.torque * plain[row.slot];
    }
    return {length(force) / dt_, length(torque) / dt_};
}

}  // namespace surefoot
