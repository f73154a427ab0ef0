#include "physics/jolt/rolling_friction.hpp"

#include <cassert>

#include "physics/jolt/streams.hpp"

namespace surefoot::jolt {
namespace {

class NoSettings final : public JPH::TwoBodyConstraintSettings {
    JPH::TwoBodyConstraint* Create(JPH::Body& /*one*/, JPH::Body& /*two*/) const override { return nullptr; }
};

/// Brakes the turning of two bodies against each other, about a normal and across it, each up to an angular impulse.
class TurningBrake final : public JPH::TwoBodyConstraint {
public:
    TurningBrake() : TwoBodyConstraint(JPH::Body::sFixedToWorld, JPH::Body::sFixedToWorld, NoSettings()) {}

    void aim(JPH::Body& one, JPH::Body& two, JPH::Vec3Arg normal, float rollLimit, float spinLimit) {
        mBody1 = &one;
        mBody2 = &two;
        normal_ = normal;
        roll_ = {rollLimit};
        spin_ = {spinLimit};
    }

    void SetupVelocityConstraint(float /*dt*/) override {
        inverseInertia1_ = mBody1->IsDynamic() ? mBody1->GetInverseInertia() : JPH::Mat44::sZero();
        inverseInertia2_ = mBody2->IsDynamic() ? mBody2->GetInverseInertia() : JPH::Mat44::sZero();
    }
    bool SolveVelocityConstraint(float /*dt*/) override {
        const JPH::Vec3 turning = relativeTurning();
        const bool rolled = brake(roll_, turning - normal_ * turning.Dot(normal_));
        return brake(spin_, normal_ * relativeTurning().Dot(normal_)) || rolled;
    }

    // NOLINTBEGIN(readability-named-parameter)
    [[nodiscard]] JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User1; }
    void NotifyShapeChanged(const JPH::BodyID&, JPH::Vec3Arg) override {}
    void ResetWarmStart() override {}
    void WarmStartVelocityConstraint(float) override {}
    bool SolvePositionConstraint(float, float) override { return false; }
    [[nodiscard]] JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override { return new NoSettings; }
    [[nodiscard]] JPH::Mat44 GetConstraintToBody1Matrix() const override { return JPH::Mat44::sIdentity(); }
    [[nodiscard]] JPH::Mat44 GetConstraintToBody2Matrix() const override { return JPH::Mat44::sIdentity(); }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer*) const override {}
#endif
    // NOLINTEND(readability-named-parameter)

private:
    struct Row {
        float limit = 0;
        JPH::Vec3 applied = JPH::Vec3::sZero();
    };

    [[nodiscard]] JPH::Vec3 relativeTurning() const {
        return mBody2->GetAngularVelocity() - mBody1->GetAngularVelocity();
    }

    bool brake(Row& row, JPH::Vec3Arg turning) {
        const float speedSquared = turning.LengthSq();
        const float response = turning.Dot((inverseInertia1_ + inverseInertia2_).Multiply3x3(turning));
        if (row.limit == 0 || speedSquared < 1e-16F || !(response > 0)) return false;
        JPH::Vec3 total = row.applied + turning * (speedSquared / response);
        if (const float size = total.Length(); size > row.limit) total *= row.limit / size;
        const JPH::Vec3 impulse = total - std::exchange(row.applied, total);
        if (mBody1->IsDynamic())
            mBody1->GetMotionProperties()->AddAngularVelocityStep(inverseInertia1_.Multiply3x3(impulse));
        if (mBody2->IsDynamic())
            mBody2->GetMotionProperties()->SubAngularVelocityStep(inverseInertia2_.Multiply3x3(impulse));
        return true;
    }

    JPH::Vec3 normal_ = JPH::Vec3::sZero();
    JPH::Mat44 inverseInertia1_ = JPH::Mat44::sZero(), inverseInertia2_ = JPH::Mat44::sZero();
    Row roll_, spin_;
};

class ResistingPairs final : public JPH::StateRecorderFilter {
public:
    explicit ResistingPairs(std::span<const BodyEntry> entries) : entries_(entries) {}

    [[nodiscard]] bool ShouldSaveContact(const JPH::BodyID& first, const JPH::BodyID& second) const override {
        if (std::max(first.GetIndex(), second.GetIndex()) >= entries_.size()) return false;
        const BodyEntry& one = entries_[first.GetIndex()];
        const BodyEntry& two = entries_[second.GetIndex()];
        const auto isAsItWas = [](const BodyEntry& entry) { return entry.body != nullptr && !entry.forgetful; };
        return (one.resistsTurning || two.resistsTurning) && isAsItWas(one) && isAsItWas(two);
    }

private:
    std::span<const BodyEntry> entries_;
};

template <class Plain>
Plain readField(StateReader& reader) {
    Plain value{};
    reader.Read(value);
    return value;
}

}  // namespace

// Jolt shows the impulses that it applied only in its saved state, whose layout is read here.
void RollingFriction::begin(JPH::PhysicsSystem& system) {
    if (bodyCount_ == 0) return;
    {
        StateWriter writer(contacts_);
        const ResistingPairs filter(entries_);
        system.SaveState(writer, JPH::EStateRecorderState::Contacts, &filter);
    }
    StateReader reader(contacts_);
    reader.skip(sizeof(JPH::EStateRecorderState));
    for (auto pairs = readField<uint32_t>(reader); pairs > 0; --pairs) {
        reader.skip(2 * sizeof(JPH::BodyID) + 2 * sizeof(JPH::Float3));  // The bodies, and their relative pose.
        for (auto manifolds = readField<uint32_t>(reader); manifolds > 0; --manifolds) {
            const auto contact = readField<JPH::SubShapeIDPair>(reader);
            auto points = readField<uint16_t>(reader);
            const auto normal = readField<JPH::Float3>(reader);
            float impulse = 0;
            for (; points > 0; --points) {
                reader.skip(2 * sizeof(JPH::Float3));  // The point on each body.
                impulse += readField<float>(reader);
                reader.skip(2 * sizeof(float));  // The impulses of friction.
            }
            if (impulse > 0) add(system, contact, JPH::Vec3(normal), impulse);
        }
    }
    [[maybe_unused]] const auto sweptContacts = readField<uint32_t>(reader);
    assert(!reader.IsFailed() && reader.rest().size() == sweptContacts * sizeof(JPH::SubShapeIDPair));
}

void RollingFriction::add(JPH::PhysicsSystem& system, const JPH::SubShapeIDPair& contact, JPH::Vec3Arg normalOnSecond,
                          float impulse) {
    const BodyEntry& one = entries_[contact.GetBody1ID().GetIndex()];
    const BodyEntry& two = entries_[contact.GetBody2ID().GetIndex()];
    const PartSurface& first = one.partAt(contact.GetSubShapeID1());
    const PartSurface& second = two.partAt(contact.GetSubShapeID2());
    if (used_ == constraints_.size()) constraints_.emplace_back(new TurningBrake);
    auto* brake = static_cast<TurningBrake*>(constraints_[used_++].GetPtr());
    brake->aim(*one.body, *two.body, two.body->GetRotation() * normalOnSecond,
               impulse * std::max(first.rollingFriction, second.rollingFriction),
               impulse * std::max(first.spinningFriction, second.spinningFriction));
    system.AddConstraint(brake);
}

void RollingFriction::end(JPH::PhysicsSystem& system) {
    while (used_ > 0) system.RemoveConstraint(constraints_[--used_]);
}

}  // namespace surefoot::jolt
