// A simulation, a batch and a predicting client all take the same step.

#include "base/random.hpp"
#include "character/yard.hpp"
#include "mover/state_fields.hpp"
#include "surefoot/mover/movement_mode.hpp"
#include "surefoot/mover/prediction.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot {

class OneStep : public Yard {
protected:
    /// Stairs, a lift, a turntable and a sweeping wall, all within a few metres of the origin.
    void buildFairground() {
        for (int i = 0; i < 6; ++i)
            addBox({4.0 + 0.3 * i, 0.1 * (i + 1), 0}, {1, 0.1 * (i + 1), 6}, {.type = BodyType::fixed});
        addBox({-4, -0.4, 0}, {2, 0.5, 2}, {.type = BodyType::kinematicVelocity, .linearVelocity = {0.1, 0.15, 0}});
        addBox({0, 0, 4}, {2, 0.15, 2}, {.type = BodyType::kinematicVelocity, .angularVelocity = {0, 0.8, 0}});
        addBox({0, 1.6, -14}, {3, 1.5, 0.05}, {.type = BodyType::kinematicVelocity, .linearVelocity = {0, 0, 14}});
    }
    /// Gives `copy` the simulation's surfaces, or only the present poses and motions of those that are no characters.
    void copySurfacesTo(CollisionWorld& copy) const {
        const CollisionWorld& surfaces = simulation->world().surfaces();
        surfaces.forEachSurface(surfaces.bounds(), [&](const SurfaceDef& surface) {
            if (copy.find(surface.id) == nullptr) copy.add(*surfaces.shapeOf(surface.id), surface).value();
            if (surface.kind != SurfaceKind::moving) return;
            const RigidBody body = *simulation->world().colliderOf(surface.id)->body();
            copy.move(surface.id, surface.pose).orAbort();
            copy.setMotion(surface.id, {body.linearVelocity(), body.angularVelocity()}, dt).orAbort();
        });
    }
    static std::string differingFields(const MoverState& one, const MoverState& other) {
        std::string names;
        detail::forEachField(&one, [&](const char* name, auto member, detail::InDocument) {
            if (one.*member != other.*member)
                names += std::string(name) + " " + testing::PrintToString(one.*member) + " " +
                         testing::PrintToString(other.*member);
        });
        return names;
    }
    static void wander(MoverInput& input, const Vec3& position, Random& random) {
        if (random.chance(0.04)) {
            input.forward = random.chance(0.8) ? 1.5 : 0;
            input.yaw = length(position) > 5 ? math::atan2(position.x, position.z) : random.between(-3, 3);
            input.crouch = random.chance(0.15);
        }
        input.jump = random.chance(0.02);
        input.jumpReleased = random.chance(0.1);
        input.launch = random.chance(0.004) ? Vec3{1, 5, -1} : Vec3{};
    }
};

TEST_F(OneStep, ASimulationAndABatchHaveTheSameBitsInEveryStep) {
    buildFairground();
    std::vector<SweptCharacter> characters;
    for (int i = 0; i < 30; ++i) {
        characters.push_back(addSolidCharacter(i % 6 * 1.7 - 5, (i - i % 6) * 0.28 - 2));
        SweptCharacterDef def = characters.back().def();
        def.mover.feel = i % 2 == 0 ? Feel::platformer() : Feel{};
        def.push.characterPush = i % 3 == 0 ? 1 : 0;
        characters.back().configure(def).orAbort();
    }
    run(2);
    CollisionWorld world;
    copySurfacesTo(world);
    std::vector<const Mover*> movers;
    std::vector<MoverState> states;
    std::vector<SurfaceId> capsules;
    for (const SweptCharacter& character : characters) {
        movers.push_back(&character.mover());
        states.push_back(character.moverState());
        capsules.push_back(SurfaceId{character.host().handle().bits()});
    }
    std::vector<MoverInput> inputs(states.size());
    std::vector<MoverCache> caches(states.size());
    const MoverBatch batch{movers, states, inputs, caches, {}, capsules};
    BatchStepper stepper;
    Random random(1);
    std::set<SurfaceId> grounds;
    for (int tick = 0; tick < 600; ++tick) {
        for (size_t i = 0; i < states.size(); ++i) {
            wander(inputs[i], states[i].position, random);
            characters[i].setInput(inputs[i]).orAbort();
        }
        run(1);
        stepper.walk(batch, world, dt).orAbort();
        copySurfacesTo(world);
        stepper.ride(batch, world, dt).orAbort();
        for (size_t i = 0; i < states.size(); ++i) {
            ASSERT_EQ(differingFields(states[i], characters[i].moverState()), "")
                << "tick " << tick << ", character " << i;
            grounds.insert(states[i].ground);
        }
    }
    EXPECT_GE(grounds.size(), 9U) << "they have stood on the stairs, the lift and the turntable";
}

TEST_F(OneStep, AClientThatWalksFirstIsNeverCorrectedOnPlatforms) {
    buildFairground();
    const SweptCharacter hero =
        addCharacterTo(root(), {0.5, 1.1, 4}, {.mover = {.moveSpeed = 2, .feel = Feel::shooter()}});
    run(1);
    constexpr uint64_t ticks = 600;
    std::vector<MoverInput> inputs;
    std::vector<MoverState> states{hero.moverState()};
    std::vector<CollisionWorld> worlds(ticks + 1);
    copySurfacesTo(worlds[0]);
    MoverInput input;
    Random random(2);
    for (uint64_t tick = 0; tick < ticks; ++tick) {
        wander(input, states.back().position, random);
        inputs.push_back(input);
        hero.setInput(input).orAbort();
        run(1);
        states.push_back(hero.moverState());
        copySurfacesTo(worlds[tick + 1]);
    }
    EXPECT_GT(std::ranges::count_if(states, &MoverState::riding), 30);

    CollisionWorld world;
    copySurfacesTo(world);
    const auto placeWorld = [&](uint64_t tick) {
        worlds[tick].forEachSurface(worlds[tick].bounds(), [&](const SurfaceDef& surface) {
            if (surface.kind != SurfaceKind::moving) return;
            world.move(surface.id, surface.pose).orAbort();
            world.setMotion(surface.id, *worlds[tick].motionOf(surface.id), dt).orAbort();
        });
    };
    PredictedCharacter client = *PredictedCharacter::create(hero.mover(), states[0], 0, {.walksFirst = true});
    MoverScratch scratch;
    for (uint64_t tick = 0; tick < ticks; ++tick) {
        client.advance(inputs[tick], world, scratch, placeWorld);
        if (tick <= 6) continue;
        ASSERT_EQ(client.reconcile(tick - 6, states[tick - 6], world, scratch, placeWorld)->outcome,
                  Reconciliation::Outcome::agreed)
            << tick;
    }
}

TEST_F(OneStep, ACharacterTakesAWholeStateWithItsGround) {
    addBox({0, 0.5, 0}, {3, 0.5, 3}, {.type = BodyType::kinematicVelocity, .angularVelocity = {0, 1, 0}});
    const SweptCharacter rider = addCharacterTo(root(), {2, 1 + standingY, 0}), twin = addCharacter(20);
    run(10);
    twin.setMoverState(rider.moverState()).orAbort();
    run(10);
    EXPECT_EQ(twin.moverState(), rider.moverState());
    EXPECT_TRUE(refuses(twin.setMoverState({.groundNormal = {}}), "groundNormal"));
    EXPECT_TRUE(refuses(twin.setInput({.yaw = infinity}), "yaw"));
}

TEST_F(OneStep, AJumpFromALiftResumesFromASaveMadeBeforeOrDuringIt) {
    addBox({0, 0.5, 0}, {3, 0.5, 3}, {.type = BodyType::kinematicVelocity, .linearVelocity = {0, 3, 0}});
    const SweptCharacter hero = addCharacterTo(root(), {0, 1 + standingY, 0}, {.mover = {.feel = {.jumpCut = 0.4}}});
    run(10);
    const auto reloaded = [&] { return *Simulation::create(*parseScene(savedText(), builtInSerializers())); };
    const auto heroOf = [](const Simulation& other) {
        return *other.scene().findWith<SweptCharacter>().get<SweptCharacter>();
    };
    const Simulation before = reloaded();
    ASSERT_TRUE(hero.jump() && heroOf(before).jump());
    EXPECT_EQ(heroOf(before).verticalVelocity(), hero.verticalVelocity());
    run(5);
    Simulation during = reloaded();
    hero.releaseJump();
    heroOf(during).releaseJump();
    run(1);
    during.step().orAbort();
    EXPECT_NEAR(hero.verticalVelocity(), 3 + 0.4 * (4 - 5 * 9.81 * dt) - 9.81 * dt, 1e-9);
    EXPECT_EQ(heroOf(during).verticalVelocity(), hero.verticalVelocity());
}

TEST_F(OneStep, ATeleportIsACutWithNoLandingAndNoPendingMove) {
    const SweptCharacter hero = addCharacter();
    simulation->schedule().add(priority::events, [&](const Step& step) {
        if (step.number != 10) return;
        hero.translate({3, 0, 0}).orAbort();
        hero.teleport({10, standingY, 0}).orAbort();
    });
    for (int frame = 0; frame < 60; ++frame) {
        simulation->advance(dt / 4).value();
        EXPECT_EQ(simulation->renderPose(hero.host()).position.x, simulation->stepNumber() < 10 ? 0 : 10);
        EXPECT_TRUE(simulation->stepNumber() < 2 || simulation->characters().events().empty());
    }
    EXPECT_TRUE(hero.grounded());
}

TEST_F(OneStep, SolidCharactersPutOnOneSpotPartFromThereAndNotFromWhereTheyWere) {
    const SweptCharacter first = addSolidCharacter(20, 0), second = addSolidCharacter(30, 0);
    for (const Vec3& spot : {Vec3{-20, standingY, 5}, {9, standingY, 9}}) {
        first.teleport(spot).orAbort();
        second.teleport(spot).orAbort();
        run(30);
        EXPECT_NEAR(length(first.host().position() - spot), 0.4, 0.15);
        EXPECT_NEAR(length(second.host().position() - first.host().position()), 0.81, 0.02);
    }
}

TEST_F(OneStep, AWallJumpFromTheLastStepsContactsSurvivesARewind) {
    addBox({3, 10, 0}, {0.5, 10, 5}, {.type = BodyType::fixed});
    const SweptCharacter hero = addCharacter();
    simulation->schedule().add(priority::commands, [&](const Step& step) {
        if (step.number == 5) hero.launch({8, 6, 0}).orAbort();
        for (const CharacterContact& each : simulation->characters().contacts())
            hero.launch(each.contact.normal * 8).orAbort();
    });
    Snapshot snapshot;
    for (int i = 0; i < 60; ++i) {
        simulation->save(snapshot).orAbort();
        run(1);
        const uint64_t checksum = simulation->checksum();
        if (i % 2 == 0) snapshot = *simulation->readSnapshot(snapshot.toBytes());
        simulation->restore(snapshot).orAbort();
        run(1);
        ASSERT_EQ(simulation->checksum(), checksum) << i;
    }
    EXPECT_LT(hero.host().position().x, -2);
}

namespace {

struct HoverTime {
    double used = 0;
};

struct Hover : StatefulMode<HoverTime> {
    [[nodiscard]] std::string_view name() const override { return "hover"; }
    bool step(Motor& motor, MoverInput& input, HoverTime& time) const override {
        if (input.buttons != 4 || time.used > 0.5) return false;
        time.used += motor.dt();
        motor.move({0, 10 * time.used, 0});
        return true;
    }
};

}  // namespace

TEST_F(OneStep, AGamesOwnModeIsToldAsAnEventAndResumesFromADocument) {
    const Hover hover;
    const SimulationDef def{.modes = {&hover}};
    restart(def);
    const SweptCharacter hero = addCharacterTo(root(), {0, standingY, 0}, {.modes = {"hover"}});
    run(5);
    events.clear();
    const Input press{hero.host().id(), input::Buttons{4}};
    simulation->apply(press).orAbort();
    run(15);
    EXPECT_THAT(eventKinds(), testing::ElementsAre(CharacterEventKind::leftGround, CharacterEventKind::modeChanged));
    EXPECT_EQ(events[1].amount, 32);

    EXPECT_TRUE(refuses(Simulation::create(*parseScene(savedText(), builtInSerializers())), "\"hover\""));
    Simulation loaded = *Simulation::create(*parseScene(savedText(), builtInSerializers()), def);
    loaded.apply(press).orAbort();
    for (int i = 0; i < 150; ++i) {
        run(1);
        loaded.step().orAbort();
        ASSERT_EQ(loaded.scene().find(press.node).position(), hero.host().position()) << i;
    }
    EXPECT_TRUE(hero.grounded());

    const SweptCharacter stranger = addCharacterTo(root(), {5, 3, 0}, {.modes = {"glide"}});
    run(3);
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("\"glide\"")));
    EXPECT_EQ(stranger.skippedSteps(), 3U);
}

using FastPathsInScenes = Yard;

TEST_F(FastPathsInScenes, ChangeNoChecksumThroughNewOrdersEditsAndRewinds) {
    const auto play = [&](FastPaths paths) {
        restart({.fastPaths = paths});
        const Node wall = addBox({3, 1, 0}, {0.2, 1, 9}, {.type = BodyType::fixed});
        addBox({0, 1, -3}, {9, 1, 0.2}, {.type = BodyType::fixed});
        addBox({1, 0, 0}, {0.5, 0.1, 9}, {.type = BodyType::fixed});
        const std::array crowd{addCharacter(0, 0), addCharacter(-1, 1), addSolidCharacter(1, 2),
                               addSolidCharacter(-2, -2)};
        for (const SweptCharacter& each : crowd) head(each, eastward / 2);
        Snapshot snapshot;
        std::vector<uint64_t> checksums;
        for (int tick = 0; tick < 520; ++tick) {
            // By each of these, they have been pressed into the corner for a while.
            if (tick == 20) simulation->save(snapshot).orAbort();
            if (tick == 180) head(crowd[0], 2);
            if (tick == 190) crowd[1].jump();
            if (tick == 280) crowd[1].host().setPosition({0, standingY, 0}).orAbort();
            if (tick == 300) simulation->restore(snapshot).orAbort();
            if (tick == 480) wall.setPosition({5, 1, 0}).orAbort();
            run(1);
            checksums.push_back(simulation->checksum());
        }
        EXPECT_GT(crowd[0].slideCount(), 100U);
        return checksums;
    };
    EXPECT_EQ(play(FastPaths::on), play(FastPaths::off));
}

}  // namespace surefoot
