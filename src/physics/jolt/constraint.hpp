#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include "physics/joint_rows.hpp"

namespace surefoot::jolt {

/// Lets Jolt's solver work on a joint's rows, along with the contacts, for one update.
class JointConstraint final : public JPH::TwoBodyConstraint {
public:
    JointConstraint(SolverJoint& joint, JPH::Body& connected, JPH::Body& own);

    [[nodiscard]] SolverJoint& joint() const { return joint_; }
    [[nodiscard]] const JointRows& rows() const { return rows_; }

private:
    void SetupVelocityConstraint(float dt) override;
    void WarmStartVelocityConstraint(float share) override;
    bool SolveVelocityConstraint(float dt) override;
    bool SolvePositionConstraint(float dt, float share) override;

    // Jolt asks for these only to change, store or draw constraints that last.
    [[nodiscard]] JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User2; }
    void NotifyShapeChanged(const JPH::BodyID& /*body*/, JPH::Vec3Arg /*shift*/) override {}
    void ResetWarmStart() override {}
    [[nodiscard]] JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override { return nullptr; }
    [[nodiscard]] JPH::Mat44 GetConstraintToBody1Matrix() const override { return JPH::Mat44::sIdentity(); }
    [[nodiscard]] JPH::Mat44 GetConstraintToBody2Matrix() const override { return JPH::Mat44::sIdentity(); }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer* /*renderer*/) const override {}
#endif

    [[nodiscard]] std::array<JointBody, 2> bodiesNow() const;
    [[nodiscard]] JointRows::Velocities velocities() const;
    void setVelocities(const JointRows::Velocities& velocities) const;

    SolverJoint& joint_;
    JointRows rows_;
};

}  // namespace surefoot::jolt
