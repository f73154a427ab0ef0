#include "physics/jolt/constraint.hpp"

namespace surefoot::jolt {
namespace {

class JointSettings final : public JPH::TwoBodyConstraintSettings {
public:
    explicit JointSettings(uint32_t iterations) {
        mNumVelocityStepsOverride = iterations;
        mNumPositionStepsOverride = 2 + iterations / 3;
    }
    JPH::TwoBodyConstraint* Create(JPH::Body& /*first*/, JPH::Body& /*second*/) const override { return nullptr; }
};

JointBody jointBodyOf(const JPH::Body& body, const Pose& frame) {
    JointBody end{{fromJolt(body.GetCenterOfMassPosition()), normalized(fromJolt(body.GetRotation()))},
                  {frame.position - fromJolt(body.GetShape()->GetCenterOfMass()), frame.rotation}};
    if (!body.IsDynamic()) return end;
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    end.inverseMass = {motion.GetInverseMass(), normalized(fromJolt(motion.GetInertiaRotation())),
                       fromJolt(motion.GetInverseInertiaDiagonal())};
    return end;
}

}  // namespace

JointConstraint::JointConstraint(SolverJoint& joint, JPH::Body& connected, JPH::Body& own)
    : TwoBodyConstraint(connected, own, JointSettings(joint.iterations)), joint_(joint) {
    SetEmbedded();
}

std::array<JointBody, 2> JointConstraint::bodiesNow() const {
    return {jointBodyOf(*mBody1, joint_.connected.frame), jointBodyOf(*mBody2, joint_.own.frame)};
}

JointRows::Velocities JointConstraint::velocities() const {
    return {{{fromJolt(mBody1->GetLinearVelocity()), fromJolt(mBody1->GetAngularVelocity())},
             {fromJolt(mBody2->GetLinearVelocity()), fromJolt(mBody2->GetAngularVelocity())}}};
}

void JointConstraint::setVelocities(const JointRows::Velocities& velocities) const {
    const Velocity* velocity = velocities.data();
    for (JPH::Body* body : {mBody1, mBody2}) {
        if (body->IsDynamic()) {
            body->SetLinearVelocityClamped(toJolt(velocity->linear));
            body->SetAngularVelocityClamped(toJolt(velocity->angular));
        }
        ++velocity;
    }
}

void JointConstraint::SetupVelocityConstraint(float dt) { rows_.setUp(joint_, bodiesNow(), dt); }

void JointConstraint::WarmStartVelocityConstraint(float share) {
    JointRows::Velocities both = velocities();
    rows_.warmStart(share, both);
    setVelocities(both);
}

bool JointConstraint::SolveVelocityConstraint(float /*dt*/) {
    JointRows::Velocities both = velocities();
    if (!rows_.solve(both)) return false;
    setVelocities(both);
    return true;
}

// The whole of the correction, where Jolt offers a share: contacts must not prise a joint open.
bool JointConstraint::SolvePositionConstraint(float dt, float /*share*/) {
    if (joint_.kind == SolverJoint::Kind::spring) return false;
    JointRows moved;
    moved.setUp(joint_, bodiesNow(), dt);
    const std::optional<JointRows::Velocities> correction = moved.correction();
    if (!correction) return false;
    const Velocity* change = correction->data();
    for (JPH::Body* body : {mBody1, mBody2}) {
        if (body->IsDynamic()) {
            body->AddPositionStep(toJolt(change->linear));
            body->AddRotationStep(toJolt(change->angular));
        }
        ++change;
    }
    return true;
}

}  // namespace surefoot::jolt
