#include "base/random.hpp"
#include "character/yard.hpp"
#include "surefoot/geometry/queries.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot {

class Mass : public Yard {
protected:
    SweptCharacter addHero(const Vec3& position, const PushSettings& push = {}, const Feel& feel = {}) {
        const SweptCharacter hero = addSolidCharacter(position.x, position.z);
        hero.configure({.mover = {.moveSpeed = 5, .feel = feel}, .push = push}).orAbort();
        hero.teleport(position).orAbort();
        return hero;
    }
    Node addBall(const Vec3& centre, double radius, const RigidBodyDef& body) {
        const Node node = *root().createChild({.position = centre, .authority = Authority::physics});
        node.add<RigidBody>(body).value();
        node.add<Collider>({.shape = shareShape(Sphere{radius})}).value();
        return node;
    }
    double highestWithin(int steps, const SweptCharacter& hero) {
        double highest = 0;
        for (; steps > 0; --steps) {
            run(1);
            highest = std::max(highest, hero.host().position().y - standingY);
        }
        return highest;
    }
    double distancePushed(double mass, int rate, const PushSettings& push, const Feel& feel) {
        restart({.dt = 1.0 / rate});
        const Node crate = addBox({2, 0.5, 0}, {1, 0.5, 1}, {.mass = mass});
        head(addHero({0, standingY, 0}, push, feel), eastward);
        run(3 * rate);
        return crate.position().x - 2;
    }
};

TEST_F(Mass, APushIsAsStrongAtEveryStepRate) {
    for (const auto& [mass, feel] :
         {std::pair{200.0, Feel{}}, {2000, Feel{}}, {4000, Feel{}}, {200, Feel::shooter()}}) {
        const double at60 = distancePushed(mass, 60, {}, feel);
        if (mass == 2000) {
            EXPECT_NEAR(at60, 7.1, 0.1);
        }
        for (const int rate : {30, 144})
            EXPECT_NEAR(distancePushed(mass, rate, {}, feel), at60, 0.1 * at60) << mass << " " << rate;
    }
}

TEST_F(Mass, ALimitedPushAcceleratesACrateByWhatFrictionLeaves) {
    for (const int rate : {30, 60, 144}) {
        const double acceleration = 2200.0 / 400 - 0.5 * 9.81, time = 3 - 0.59 / 5;
        EXPECT_NEAR(distancePushed(400, rate, {.maxPushForce = 2200}, {}), acceleration * time * time / 2, 0.15);
    }
}

TEST_F(Mass, ALightCrateBouncesOffAndATruckSweepsItAlong) {
    for (const bool solid : {true, false}) {
        for (const double mass : {1.0, 5000.0}) {
            restart({});
            events.clear();
            const Node crate = addBox({-3, 0.5, 0}, {0.5, 0.5, 0.5}, {.linearVelocity = {20, 0, 0}, .mass = mass});
            const SweptCharacter hero = solid ? addSolidCharacter(0, 0) : addCharacter();
            run(30);
            const auto hit = std::ranges::find(events, CharacterEventKind::hit, &CharacterEvent::kind);
            ASSERT_NE(hit, events.end());
            EXPECT_EQ(hit->body, crate.handle());
            EXPECT_EQ(hit->amount, length(hit->impulse));
            EXPECT_LT(crate.position().x, hero.host().position().x - 0.85);
            if (mass == 1) {
                EXPECT_NEAR(hit->impulse.x, 1.3 * 19.5, 3);
                EXPECT_LT(hero.host().position().x, 0.01);
            } else {
                EXPECT_NEAR(hit->impulse.x, 80 * 19.2, 40);
                EXPECT_NEAR(crate.get<RigidBody>()->linearVelocity().x, 20 - 0.5 * 0.5 * 9.81 - 0.45, 0.2);
            }
        }
    }
}

TEST_F(Mass, ALightBallIsKickedAsideAndIsNoKerb) {
    for (const double radius : {0.05, 0.12, 0.2}) {
        restart({});
        const Node ball = addBall({2, radius, 0}, radius, {.mass = 0.4});
        const SweptCharacter hero = addHero({0, standingY, 0});
        head(hero, eastward);
        EXPECT_LT(highestWithin(90, hero), 1e-4);
        EXPECT_NEAR(hero.host().position().x, 7.5, 0.1);
        EXPECT_GT(ball.position().x, 7.5);
    }
}

TEST_F(Mass, AJumpLiftsALightBoxOnItsHead) {
    for (const double half : {0.15, 0.3}) {
        restart({});
        const SweptCharacter hero = addHero({0, standingY, 0});
        const Node box = addBox({0, 1.82 + half, 0}, {half, half, half}, {.mass = 1});
        run(20);
        hero.jump();
        EXPECT_NEAR(highestWithin(25, hero), 0.78, 0.04);
        EXPECT_GT(box.position().y, hero.host().position().y + 0.85 + half);
    }
}

TEST_F(Mass, ALightThingThatItLandsOnDoesNotCarryItOff) {
    addBox({-1, 0.1, 0}, {2, 0.1, 1}, {.linearVelocity = {10, 0, 0}, .mass = 1});
    const SweptCharacter hero = addHero({0, standingY + 0.25, 0});
    run(60);
    EXPECT_TRUE(hero.groundBody() && hero.groundBody()->type() == BodyType::dynamic);
    EXPECT_LT(std::abs(hero.host().position().x), 0.1);
}

TEST_F(Mass, OneOnItsHeadNeitherPinsItNorStopsAJump) {
    for (const double offset : {0.0, 0.1, 0.25}) {
        for (const double yaw : {0.0, eastward, -eastward}) {
            restart({});
            const SweptCharacter upper = addHero({offset, 3.5, 0}), lower = addHero({0, standingY, 0});
            run(60);
            const Vec3 apart = upper.host().position() - lower.host().position();
            head(lower, yaw);
            run(60);
            EXPECT_NEAR(length(lower.host().position() - Vec3{0, standingY, 0}), 5, 1e-6);
            EXPECT_TRUE(isNear(upper.host().position() - lower.host().position(), apart, 1e-3));
            lower.jump();
            EXPECT_NEAR(highestWithin(60, lower), 0.78, 0.01);
            EXPECT_EQ(upper.yaw(), 0);
        }
    }
}

TEST_F(Mass, AWeightTipsASeesawAgainstALesserOneAndComesToRest) {
    for (const int rate : {30, 60, 144}) {
        for (const double weight : {20.0, 80.0}) {
            restart({.dt = 1.0 / rate});
            addBox({0, 0.15, 0}, {0.1, 0.15, 1}, {.type = BodyType::fixed});
            const Node plank = addBox({0, 0.35, 0}, {2.5, 0.05, 0.6}, {.mass = 30});
            addBox({-2, 0.6, 0}, {0.2, 0.2, 0.4}, {.mass = 40});
            const SweptCharacter hero = addHero({2, 0.4 + standingY, 0}, {.weight = weight});
            run(3 * rate);
            const Vec3 resting = hero.host().position();
            run(rate);
            EXPECT_LT((plank.pose() * Vec3{weight > 40 ? 2.5 : -2.5, -0.05, 0}).y, 0.03) << rate << " " << weight;
            EXPECT_TRUE(isNear(hero.host().position(), resting, 0.005)) << rate << " " << weight;
        }
    }
}

TEST_F(Mass, ACrushNamesTheBodySoThatADoorCanReopen) {
    addBox({2, 2, 0}, {0.5, 2, 5}, {.type = BodyType::fixed});
    const Node door =
        addBox({-2, 2.05, 0}, {0.5, 2, 5}, {.type = BodyType::kinematicVelocity, .linearVelocity = {2, 0, 0}});
    addHero({0, standingY, 0});
    for (int i = 0; i < 200 && (events.empty() || events.back().kind != CharacterEventKind::crushed); ++i) run(1);
    EXPECT_EQ(events.back().body, door.handle());
    EXPECT_NEAR(1.5 - (door.position().x + 0.5), 0.8, 0.04);
}

class Mayhem : public Mass, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Seeds, Mayhem, testing::Range(1, 13));

// Each press spans the room and stops short of the far wall, so that passing it can only be a fault.
TEST_P(Mayhem, NobodyEntersTheLevelPassesAPressOrDiffersAfterARewind) {
    Random random(GetParam());
    const int rate = std::array{20, 60, 144}[GetParam() % 3];
    restart({.dt = 1.0 / rate, .threads = 2});
    for (const double side : {-1.0, 1.0}) {
        addBox({side * 8.1, 10, 0}, {0.1, 10, 8.2}, {.type = BodyType::fixed});
        addBox({0, 10, side * 8.1}, {8.2, 10, 0.1}, {.type = BodyType::fixed});
    }
    for (int i = 0; i < 3; ++i)
        addBox({random.between(-6, 6), 0, random.between(-6, 6)}, {1, random.between(0.05, 0.2), 1},
               {.type = BodyType::fixed});
    const RigidBodyDef driven{.type = BodyType::kinematicVelocity};
    const Node wall = addBox({-7.5, 10.22, 0}, {random.between(0.01, 0.3), 10, 8}, driven);
    const Node lid = addBox({0, 9, 0}, {8, random.between(0.01, 0.3), 8}, driven);
    const Node deck = addBox({0, 0, 0}, {1.5, 0.1, 1.5}, driven);
    for (int i = 0; i < 8; ++i) {
        const Vec3 thrown{random.between(-15, 15), 0, random.between(-15, 15)};
        addBox({i * 1.5 - 5, 4, random.between(-6, 6)}, {0.3, 0.3, 0.3},
               {.linearVelocity = thrown, .mass = math::exp(random.between(-1, 7))});
    }
    std::vector<SweptCharacter> crowd;
    for (int i = 0; i < 12; ++i) {
        const PushSettings push{
            .pushMass = random.between(40, 160), .weight = i % 2 * 80.0, .characterPush = i % 3 / 2.0};
        crowd.push_back(
            addHero({random.between(-2, 2), 1.2, random.between(-2, 2)}, push, i % 4 == 0 ? Feel::shooter() : Feel{}));
    }
    const double wallSpeed = random.between(3, 40), lidSpeed = random.between(2, 30);
    const auto shuttle = [&](Node node, const Vec3& axis, double low, double high, double speed, int tick) {
        const double gap = (tick / rate % 2 == 0 ? high : low) - dot(node.position(), axis);
        node.get<RigidBody>()->setLinearVelocity(axis * std::clamp(gap * rate, -speed, speed)).orAbort();
    };
    const auto play = [&](int tick) {
        shuttle(wall, {1, 0, 0}, -7.5, 7.3, wallSpeed, tick);
        shuttle(lid, {0, -1, 0}, -9, -1.5, lidSpeed, tick + rate / 2);
        shuttle(deck, {0, 0, 1}, -6, 6, wallSpeed, tick + rate / 3);
        deck.get<RigidBody>()->setAngularVelocity({0, 3, 0}).orAbort();
        for (size_t i = 0; i < crowd.size(); ++i) {
            Random choice(static_cast<uint64_t>(tick * 3 / rate) * 100 + i + 10000 * static_cast<uint64_t>(GetParam()));
            crowd[i]
                .setInput({.forward = choice.chance(0.7) ? 1.0 : 0,
                           .yaw = choice.between(-3, 3),
                           .jump = choice.chance(0.2),
                           .crouch = choice.chance(0.2)})
                .orAbort();
        }
        run(1);
    };

    Snapshot snapshot;
    std::vector<SurfaceHit> hits;
    const SurfaceQuery onlyLevel{.predicate = [](const SurfaceDef& each) { return each.kind == SurfaceKind::fixed; }};
    for (int tick = 0; tick < 4 * rate; ++tick) {
        if (tick % 10 == 0) simulation->save(snapshot).orAbort();
        play(tick);
        for (const SweptCharacter& each : crowd) {
            const MoverState state = each.moverState();
            const Capsule body{0.399, each.mover().halfHeight(state)};
            overlapShape(simulation->world().surfaces(), body, {state.position}, hits, onlyLevel).orAbort();
            ASSERT_TRUE(hits.empty() && std::abs(state.position.x) < 8 && std::abs(state.position.z) < 8) << tick;
            ASSERT_GT(state.position.x, wall.position().x) << tick;
            ASSERT_LT(state.position.y - body.halfHeight - 0.4, lid.position().y) << tick;
        }
        if (tick % 10 != 9) continue;
        const uint64_t checksum = simulation->checksum();
        simulation->restore(snapshot).orAbort();
        for (int again = tick - 9; again <= tick; ++again) play(again);
        ASSERT_EQ(simulation->checksum(), checksum) << tick;
    }
}

}  // namespace surefoot
