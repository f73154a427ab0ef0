// clang-format off
#include "rivals/jolt_world.hpp"
// clang-format on
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

#include "runners.hpp"

namespace surefoot::bench {
namespace {

class JoltRunners final : public Runners {
public:
    JoltRunners(const Workload& workload, const JoltTuning& tuning)
        : world_(static_cast<uint32_t>(workload.pieces.size() + workload.crates.size() + workload.starts.size())),
          feel_(workload.feel),
          hasBodies_(!workload.crates.empty()) {
        for (const auto& [shape, pose] : workload.pieces) world_.addFixed(*shape, pose);
        for (const Vec3& place : workload.crates) world_.addCrate(crateShape, {place}, crateMass);

        JPH::CharacterVirtualSettings settings;
        settings.mShape =
            new JPH::CapsuleShape(static_cast<float>(runner.halfHeight), static_cast<float>(runner.radius));
        settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), static_cast<float>(runner.halfHeight));
        settings.mMaxSlopeAngle = static_cast<float>(runner.slopeLimit);
        settings.mCharacterPadding = tuning.padding;
        settings.mPredictiveContactDistance = tuning.predictiveDistance;
        settings.mEnhancedInternalEdgeRemoval = tuning.enhancedEdgeRemoval;
        settings.mMass = 80;
        settings.mMaxStrength = 2000;  // Its default cannot shift a crate of this weight.
        if (workload.solid) settings.mInnerBodyShape = settings.mShape;
        settings.mInnerBodyLayer = JoltWorld::movingLayer;
        for (const Vec3& place : workload.starts) {
            members_.push_back(
                {new JPH::CharacterVirtual(&settings, toJolt(place), JPH::Quat::sIdentity(), &world_.system())});
        }
        update_.mStickToFloorStepDown = toJolt({0, -runner.groundSnapDistance, 0});
        update_.mWalkStairsStepUp = toJolt({0, runner.stepHeight, 0});
        world_.system().OptimizeBroadPhase();
    }

    [[nodiscard]] Vec3 position(size_t index) const override {
        const JPH::RVec3 place = members_[index].character->GetPosition();
        return {place.GetX(), place.GetY(), place.GetZ()};
    }
    [[nodiscard]] bool grounded(size_t index) const override {
        return members_[index].character->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    }
    void head(size_t index, double yaw) override {
        members_[index].intent = toJolt(Vec3{-std::sin(yaw), 0, -std::cos(yaw)} * runner.moveSpeed);
    }
    void jump(size_t index) override { members_[index].jumps = grounded(index); }
    void teleport(size_t index, const Vec3& position) override {
        members_[index].character->SetPosition(toJolt(position));
        members_[index].character->SetLinearVelocity(JPH::Vec3::sZero());
    }

    void step() override {
        constexpr auto dt = static_cast<float>(stepSeconds);
        const JPH::Vec3 gravity = toJolt({0, runner.gravity, 0});
        for (size_t i = 0; i < members_.size(); ++i) {
            Member& member = members_[i];
            steer(member, grounded(i) ? feel_.acceleration : feel_.airAcceleration);
            float rise = member.character->GetLinearVelocity().GetY();
            if (grounded(i) && rise < 0.1F) rise = 0;
            if (std::exchange(member.jumps, false)) rise = static_cast<float>(runner.jumpSpeed);
            member.character->SetLinearVelocity(member.run + JPH::Vec3(0, rise, 0) + gravity * dt);
            member.character->ExtendedUpdate(dt, gravity, update_, {}, {}, {}, {}, world_.allocator());
        }
        if (hasBodies_) world_.step(stepSeconds);
    }

private:
    struct Member {
        JPH::Ref<JPH::CharacterVirtual> character;
        JPH::Vec3 intent = JPH::Vec3::sZero();
        JPH::Vec3 run = JPH::Vec3::sZero();
        bool jumps = false;
    };

    /// Jolt leaves inertia to the game. This is the least of it.
    static void steer(Member& member, double acceleration) {
        if (acceleration == infinity) {
            member.run = member.intent;
            return;
        }
        const JPH::Vec3 gap = member.intent - member.run;
        const auto most = static_cast<float>(acceleration * stepSeconds);
        member.run += gap.LengthSq() > most * most ? gap.Normalized() * most : gap;
    }

    JoltWorld world_;
    std::vector<Member> members_;
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    Feel feel_;
    bool hasBodies_;
};

}  // namespace

std::unique_ptr<Runners> makeJoltRunners(const Workload& workload, const JoltTuning& tuning) {
    return std::make_unique<JoltRunners>(workload, tuning);
}

}  // namespace surefoot::bench
