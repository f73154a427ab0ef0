#include <random>
#include <set>

#include "surefoot/physics/volumes.hpp"
#include "yard.hpp"

namespace surefoot {
namespace {

/// A tower with a ladder on its west face and a ledge beside it, and a tank of water to the west.
class ModesInScenes : public Yard {
protected:
    ModesInScenes() {
        addBox({3, 3, 0}, {2, 3, 12}, {.type = BodyType::fixed});
        addBox({-1, 0.8, -8}, {2, 0.8, 2}, {.type = BodyType::fixed});
        addVolume({0.9, 3, 0}, {0.1, 3, 0.5}, VolumeKind::ladder);
        addVolume({-20, 2, 0}, {5, 2, 5}, VolumeKind::water);
    }
    void addVolume(const Vec3& centre, const Vec3& half, VolumeKind kind) {
        const Node node = *root().createChild({.position = centre});
        node.add<RigidBody>({.type = BodyType::fixed}).value();
        node.add<Collider>({.shape = shareShape(Box{half}), .sensor = true}).value();
        node.add<MovementVolume>({.kind = kind}).value();
    }
    SweptCharacter addAthlete(const Vec3& position, const Feel& feel = {}) {
        const Abilities all{.swimSpeed = 2,
                            .climbSpeed = 2,
                            .flySpeed = 5,
                            .mantleHeight = 1.2,
                            .wallRunTime = 1,
                            .wallJumpSpeed = 3,
                            .slideStartSpeed = 4};
        return addCharacterTo(root(), position,
                              {.mover = {.moveSpeed = 5, .feel = feel, .jumpHeight = 1, .abilities = all}});
    }

    struct Start {
        ModeId mode;
        Vec3 position;
        MoverInput input;
    };
    const std::vector<Start> starts{
        {ModeId::swimming, {-20, 6, 0}, {.forward = 1, .rise = -0.3}},
        {ModeId::climbing, {0, standingY, 0}, {.forward = 1, .yaw = eastward}},
        {ModeId::flying, {-5, 2, 5}, {.forward = 1, .yaw = eastward, .rise = 0.5, .fly = true}},
        {ModeId::noclip, {-1, 2, 5}, {.forward = 1, .yaw = eastward, .noclip = true}},
        {ModeId::mantling, {-3.5, 1.5, -8}, {.forward = 1, .yaw = eastward}},
        {ModeId::wallRunning, {0.55, 4, 11}, {.forward = 1}},
        {ModeId::sliding, {-8, standingY, 20}, {.forward = 1, .launch = {0, 0, -5}, .crouch = true}},
    };
};

TEST_F(ModesInScenes, EachIsAnEventAndResumesExactlyFromADocument) {
    for (const Feel& feel : {Feel{}, Feel::shooter(), Feel::arena()}) {
        for (const Start& start : starts) {
            SCOPED_TRACE(static_cast<int>(start.mode));
            const SweptCharacter hero = addAthlete(start.position, feel);
            ASSERT_TRUE(hero.setInput(start.input));
            events.clear();
            for (int step = 0; step < 120 && hero.moverState().mode != start.mode; ++step) run(1);
            run(5);
            ASSERT_EQ(hero.moverState().mode, start.mode);
            EXPECT_TRUE(std::ranges::any_of(events, [&](const CharacterEvent& event) {
                return event.kind == CharacterEventKind::modeChanged && event.amount == static_cast<double>(start.mode);
            }));

            Simulation reloaded = *Simulation::create(*parseScene(savedText(), builtInSerializers()));
            const SweptCharacter twin = *reloaded.scene().findWith<SweptCharacter>().get<SweptCharacter>();
            ASSERT_TRUE(twin.setInput(hero.input()));
            for (int step = 0; step < 200; ++step) {
                run(1);
                takeSteps(reloaded, 1);
                ASSERT_EQ(twin.host().position(), hero.host().position()) << step;
            }
            ASSERT_TRUE(succeeds(simulation->apply({hero.host().id(), input::Remove{}})));
        }
    }
}

TEST_F(ModesInScenes, ARewindRepeatsEveryOne) {
    std::vector<SweptCharacter> crowd;
    for (const Start& start : starts) {
        crowd.push_back(addAthlete(start.position, crowd.size() % 2 == 0 ? Feel::shooter() : Feel{}));
        ASSERT_TRUE(crowd.back().setInput(start.input));
    }
    std::set<ModeId> seen;
    const auto play = [&](uint32_t seed) {
        std::mt19937 random(seed);
        for (int step = 0; step < 20; ++step) {
            run(1);
            for (const SweptCharacter& each : crowd) {
                seen.insert(each.moverState().mode);
                const std::array<input::Action, 5> actions{input::Jump{}, input::Turn{0.4}, input::Rise{-0.5},
                                                           input::Sprint{}, input::Crouch{seed % 2 == 0}};
                const size_t pick = random() % 150;
                if (pick < actions.size()) simulation->apply({each.host().id(), actions[pick]}).orAbort();
            }
        }
        return simulation->checksum();
    };
    for (uint32_t seed = 1; seed <= 15; ++seed) {
        const Snapshot before = snapshotOf(*simulation);
        const uint64_t first = play(seed);
        ASSERT_TRUE(succeeds(simulation->restore(*simulation->readSnapshot(before.toBytes()))));
        ASSERT_EQ(play(seed), first) << seed;
    }
    for (const Start& start : starts) EXPECT_TRUE(seen.contains(start.mode)) << static_cast<int>(start.mode);
}

TEST_F(ModesInScenes, WaterThatArrivesWakesOneAtRest) {
    const SweptCharacter hero = addAthlete({-40, standingY, 40});
    run(30);
    addVolume({-40, 2, 40}, {3, 2, 3}, VolumeKind::water);
    run(2);
    EXPECT_EQ(hero.moverState().mode, ModeId::swimming);
    run(600);
    const double afloat = hero.host().position().y;
    ASSERT_TRUE(succeeds(simulation->apply({hero.host().id(), input::Rise{-1}})));
    run(30);
    EXPECT_LT(hero.host().position().y, afloat - 0.5);
}

TEST_F(ModesInScenes, AJumpAtAWallSparesTheAirJump) {
    const SweptCharacter hero = addAthlete({0.55, 4, 5}, Feel::platformer());
    run(2);
    hero.jump();
    run(1);
    EXPECT_THAT(eventKinds(), testing::ElementsAre(CharacterEventKind::jumped));
    EXPECT_NEAR(hero.moverState().velocity().x, -3, 1e-6);
    EXPECT_EQ(hero.moverState().airJumpsUsed, 0);
}

}  // namespace
}  // namespace surefoot
