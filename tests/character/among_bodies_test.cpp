#include "base/random.hpp"
#include "character/yard.hpp"
#include "support/allocation_count.hpp"

namespace surefoot {

class AmongBodies : public Yard {
protected:
    /// A crowd that presses in on one spot, round a crate and a turning bar.
    std::vector<SweptCharacter> addThrong(int count) {
        addBox({0, 0.5, 0}, {0.5, 0.5, 0.5}, {.mass = 30});
        addBox({9, 0.1, 0}, {2, 0.1, 0.5}, {.type = BodyType::kinematicVelocity, .angularVelocity = {0, 1, 0}});
        std::vector<SweptCharacter> throng;
        for (int i = 0; i < count; ++i) {
            const double angle = 2.4 * i;
            const double distance = 2 + 0.7 * std::sqrt(i);
            throng.push_back(addSolidCharacter(distance * math::sin(angle), distance * math::cos(angle)));
            if (i % 5 != 0) head(throng.back(), angle);
        }
        return throng;
    }
};

TEST_F(AmongBodies, ALiftCarriesAnIdleRiderWithinTheStepAndATurntableTurnsIt) {
    const Node lift = addBox({0, 1.8, 0}, {3, 0.2, 3}, {.type = BodyType::kinematicVelocity});
    const SweptCharacter rider = addCharacterTo(root(), {1, 2 + standingY, 0});
    run(10);
    ASSERT_TRUE(lift.get<RigidBody>()->setLinearVelocity({1, 2, 0}));
    ASSERT_TRUE(lift.get<RigidBody>()->setAngularVelocity({0, 0.5, 0}));
    for (int step = 0; step < 60; ++step) {
        run(1);
        ASSERT_TRUE(isNear(toLocal(lift.pose(), rider.host().position()), {1, 0.2 + standingY, 0}, 1e-4));
    }
    EXPECT_NEAR(rider.yaw(), 0.5, 1e-4);
    ASSERT_TRUE(lift.get<RigidBody>()->setLinearVelocity({}));
    ASSERT_TRUE(lift.get<RigidBody>()->setAngularVelocity({}));
    run(5);
    ASSERT_TRUE(rider.jump());
    EXPECT_EQ(rider.verticalVelocity(), 4);
}

TEST_F(AmongBodies, AChildOfItsPlatformIsCarriedOnce) {
    for (const BodyType type : {BodyType::kinematicVelocity, BodyType::kinematicPosition}) {
        restart({});
        const Vec3 velocity{2, 9, 0};
        const Node lift = addBox({0, 1.8, 0}, {3, 0.2, 3}, {.type = type});
        const SweptCharacter rider = addCharacterTo(lift, {1, 0.2 + standingY, 0});
        run(3);
        if (type == BodyType::kinematicVelocity) lift.get<RigidBody>()->setLinearVelocity(velocity).orAbort();
        for (int step = 0; step < 90; ++step) {
            if (type == BodyType::kinematicPosition) lift.setPosition(lift.position() + velocity * dt).orAbort();
            if (step == 30) rider.jump();
            run(1);
            ASSERT_EQ(rider.grounded(), step < 30 || step >= 77) << step;
            ASSERT_NEAR(rider.host().position().x, 1, 1e-6);
        }
        EXPECT_NEAR(rider.host().position().y, 0.2 + standingY, 1e-5);
    }
}

TEST_F(AmongBodies, APressShovesAnIdleCharacterAndThenReportsCrushingIt) {
    addBox({2, 1, 0}, {0.5, 1, 9}, {.type = BodyType::fixed});
    const SweptCharacter hero = addCharacter();
    run(10);
    addBox({-2, 1.1, 0}, {0.5, 1, 3}, {.type = BodyType::kinematicVelocity, .linearVelocity = {2, 0, 0}});
    events.clear();
    run(60);
    EXPECT_NEAR(hero.host().position().x, 0.91, 1e-3);
    EXPECT_TRUE(events.empty());
    run(12);
    EXPECT_THAT(eventKinds(),
                testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(CharacterEventKind::crushed)));
    EXPECT_NEAR(hero.host().position().x, 1.09, 5e-3);
}

TEST_F(AmongBodies, APushIsAnInelasticCollisionWithPushMass) {
    const auto speedAfterFirstPush = [&](double mass, const PushSettings& push) {
        restart({.physics = {.gravity = {}}});
        const RigidBody crate = *addBox({1, 0.8, 0}, {0.5, 0.5, 0.5}, {.mass = mass}).get<RigidBody>();
        head(addCharacterTo(root(), {0, standingY, 0}, {.mover = {.moveSpeed = 3}, .push = push}), eastward);
        for (int step = 0; step < 10 && crate.linearVelocity().x == 0; ++step) run(1);
        return crate.linearVelocity().x;
    };
    EXPECT_NEAR(speedAfterFirstPush(20, {}), 3.0 * 80 / 100, 0.15);
    EXPECT_NEAR(speedAfterFirstPush(0.01, {}), 3, 0.2);
    EXPECT_NEAR(speedAfterFirstPush(20, {.pushMass = 20, .pushImpulseScale = 0.5}), 0.75, 0.05);
    EXPECT_EQ(speedAfterFirstPush(20, {.pushDynamics = false}), 0);
}

TEST_F(AmongBodies, ASolidCharacterFiresSensorsAndWalksThroughThem) {
    const Node gate = *root().createChild({.position = {2, 1, 0}});
    gate.add<RigidBody>({.type = BodyType::fixed}).value();
    gate.add<Collider>({.shape = shareShape(Box{}), .sensor = true}).value();
    const SweptCharacter hero = addSolidCharacter(0, 0);
    head(hero, eastward);
    size_t reports = 0;
    for (int step = 0; step < 80; ++step) {
        run(1);
        reports += simulation->world().events().size();
    }
    EXPECT_EQ(reports, 2U);
    EXPECT_NEAR(hero.host().position().x, 4, 1e-6);
}

TEST_F(AmongBodies, PassengersOfAFastTrainDoNotJostleEachOther) {
    const Node train = addBox({0, 1, 0}, {5, 0.1, 2}, {.type = BodyType::kinematicVelocity});
    const std::array passengers{addSolidCharacter(0, 0), addSolidCharacter(0.82, 0), addSolidCharacter(-0.82, 0)};
    for (const SweptCharacter& each : passengers)
        each.host().setPosition(each.host().position() + Vec3{0, 1.1, 0}).orAbort();
    run(5);
    train.get<RigidBody>()->setLinearVelocity({20, 0, 0}).orAbort();
    run(30);
    EXPECT_NEAR(train.position().x, 10, 1e-3);
    EXPECT_NEAR(passengers[0].host().position().x - train.position().x, 0, 1e-4);
    EXPECT_NEAR(passengers[2].host().position().x - train.position().x, -0.82, 1e-4);
}

TEST_F(AmongBodies, AThrongRoundACrateNeitherOverlapsNorIsCrushed) {
    const std::vector<SweptCharacter> throng = addThrong(60);
    double nearest = infinity;
    for (int step = 0; step < 300; ++step) {
        run(1);
        std::vector<Vec3> places(throng.size());
        std::ranges::transform(throng, places.begin(),
                               [](const SweptCharacter& each) { return each.host().position(); });
        for (size_t i = 0; i < places.size(); ++i) {
            for (size_t j = 0; j < i; ++j) nearest = std::min(nearest, length(places[i] - places[j]));
        }
    }
    EXPECT_GT(nearest, 0.8 - 1e-3);
    EXPECT_LT(nearest, 0.82);
    EXPECT_THAT(eventKinds(), testing::Not(testing::Contains(CharacterEventKind::crushed)));
}

TEST_F(AmongBodies, ThreadsKernelsAndForgottenCachesLeaveTheBitsAlone) {
    const auto play = [&](const SimulationDef& def, bool restoreEachStep) {
        restart(def);
        const std::vector<SweptCharacter> throng = addThrong(200);
        for (int i = 0; i < 30; ++i) addCharacter(-40 + 2.5 * i, 30 - i);
        Random random(5);
        events.clear();
        for (int step = 0; step < 90; ++step) {
            const SweptCharacter& someone = throng[random.below(throng.size())];
            if (step % 2 == 0) someone.jump();
            if (step % 3 == 0) someone.setCrouch(true);
            if (restoreEachStep) simulation->restore(snapshotOf(*simulation)).orAbort();
            run(1);
        }
        return std::pair(simulation->checksum(), events);
    };
    const auto straight = play({}, false);
    EXPECT_TRUE(play({.threads = 3, .simd = Simd::scalar}, false) == straight);
    EXPECT_TRUE(play({}, true) == straight);
}

TEST_F(AmongBodies, SteadyStepsDoNotAllocate) {
    for (int i = 0; i < 10; ++i) addBox({4 + 0.3 * i, 0.1 + 0.2 * i, 0}, {0.15, 0.1, 9}, {.type = BodyType::fixed});
    addBox({0, 0.1, 3}, {2, 0.1, 0.5}, {.type = BodyType::kinematicVelocity, .angularVelocity = {0, 1, 0}});
    std::vector<SweptCharacter> runners;
    runners.reserve(100);
    for (int i = 0; i < 100; ++i)
        runners.push_back(i % 2 == 0 ? addCharacter(-0.1 * i, 0) : addSolidCharacter(i % 10 - 7, i / 10.0 * 2 - 9));
    Random random(6);
    const auto allocationsIn = [&](int steps) {
        const size_t before = allocationCount;
        for (; steps > 0; --steps) {
            head(runners[random.below(runners.size())], random.between(0, 7));
            runners[random.below(runners.size())].jump();
            simulation->step().orAbort();
        }
        return allocationCount - before;
    };
    EXPECT_GT(allocationsIn(200), 0U);
    EXPECT_EQ(allocationsIn(300), 0U);
}

}  // namespace surefoot
