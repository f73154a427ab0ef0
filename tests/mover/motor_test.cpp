#include "mover/course.hpp"
#include "surefoot/mover/movement_mode.hpp"
#include "surefoot/mover/prediction.hpp"

namespace surefoot {

class Driving : public Course {
protected:
    MoverReport drive(FunctionRef<void(Motor&)> move) { return mover().drive(state, move, world, dt, scratch); }
    /// Keeps a velocity of its own for a while, under gravity.
    Vec3 coast(double seconds, Vec3 velocity, const MoveOptions& options = {}) {
        for (long i = std::lround(seconds / dt); i > 0; --i) {
            drive([&](Motor& motor) { velocity = motor.move(velocity + Vec3{0, -9.81 * dt, 0}, options); });
            EXPECT_GT(gap(), 0);
        }
        return velocity;
    }
};

TEST_F(Driving, AGameGetsItsVelocityBackClipped) {
    floor();
    block({2, 0, -30}, {3, 9, 30});
    spawn(0);
    EXPECT_TRUE(isNear(coast(0.1, {4, 5, 1}), {4, 5 - 0.981, 1}, 1e-9));
    EXPECT_TRUE(isNear(coast(2, state.velocity()), {0, 0, 1}, 1e-9));
    EXPECT_TRUE(state.grounded);
    EXPECT_TRUE(isNear(state.position, {2 - reach(), 0.5 + reach(), 2.1}, 1e-5));
}

TEST_F(Driving, SteppingAndSnappingCanBeLeftOut) {
    settings.radius = 0.1;
    floor();
    block({1, 0, -9}, {3, 0.25, 9});
    block({-3, 0, -9}, {-1, 0.09, 9});
    for (const bool on : {true, false}) {
        spawn(0);
        coast(1, {2, 0, 0}, {.steps = on});
        EXPECT_NEAR(state.position.x, on ? 2 : 1 - reach(), 1e-3);
        spawn(-1.2, 0.09);
        EXPECT_EQ(drive([&](Motor& motor) { motor.move({30, 0, 0}, {.snaps = on}); }).leftGround, !on);
    }
}

TEST_F(Driving, WithoutLandingASlopeTurnsTheVelocity) {
    profile({{-9, 0}, {1, 0}, {11, 10}});
    place(0, 0.5);
    Vec3 velocity{4, 0, 0};
    for (int i = 0; i < 60; ++i) drive([&](Motor& motor) { velocity = motor.move(velocity, {.lands = false}); });
    EXPECT_TRUE(isNear(velocity, {2, 2, 0}, 1e-5));
    EXPECT_FALSE(state.grounded);
}

TEST_F(Driving, ProbesFindWallsAndLedgesAndChangeNothing) {
    floor();
    const SurfaceId wall = block({2, 0, -9}, {5, 1.5, 0.9});
    block({2, 0, 1}, {5, 1.5, 9});
    block({2, 2.5, 1}, {5, 3, 9});
    spawn(0);
    const MoverState before = state;
    drive([&](Motor& motor) {
        const auto hit = motor.probe({3, 0, -3});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->surface, wall);
        EXPECT_NEAR(hit->distance, (2 - reach()) * std::sqrt(2), 4e-4);
        EXPECT_TRUE(isNear(hit->normal, {-1, 0, 0}, 1e-6));
        EXPECT_FALSE(motor.probe({-9, 0, 0}));
        EXPECT_NEAR(motor.probe({0, -1, 0})->distance, 0, 4e-4);
        EXPECT_FALSE(motor.findWall(1.5));
        EXPECT_NEAR(motor.findWall(1.7)->distance, 2 - reach(), 1e-6);
    });
    EXPECT_EQ(state, before);

    spawn(2 - reach());
    drive([&](Motor& motor) {
        EXPECT_FALSE(motor.findLedge({1, 0, 0}, 0.8, 1.4));
        EXPECT_FALSE(motor.findLedge({-1, 0, 0}, 0.8, 2) && motor.findLedge({-1, 0, 0}, 0.8, 2)->height > 0.01);
        const auto ledge = motor.findLedge({1, 0, 0}, 0.8, 1.6);
        ASSERT_TRUE(ledge);
        EXPECT_NEAR(ledge->height, 1.5, 1e-5);
        EXPECT_TRUE(isNear(ledge->position, {2.8 - reach(), 2 + reach(), 0}, 1e-5));
    });
    spawn(2 - reach(), 0, 5);
    drive([&](Motor& motor) { EXPECT_FALSE(motor.findLedge({1, 0, 0}, 0.8, 1.6)) << "there is no room on top"; });
}

TEST_F(Driving, ResizingKeepsTheFeetAndNeedsRoom) {
    floor();
    block({-1, 2.5, -1}, {1, 3, 1});
    spawn(0);
    drive([&](Motor& motor) {
        EXPECT_FALSE(motor.resize(0.9));
        EXPECT_TRUE(motor.resize(0.8));
    });
    expectAtRest();
    EXPECT_NEAR(state.position.y, 0.8 + reach(), 1e-6);
    drive([&](Motor& motor) { EXPECT_TRUE(motor.resize(0)); });
    EXPECT_NEAR(state.position.y, 0.5 + reach(), 1e-6);
}

TEST_F(Driving, ABadArgumentSkipsTheWholeStep) {
    place(0, 5);
    const MoverState before = state;
    EXPECT_TRUE(drive([](Motor& motor) {
                    motor.move({1, 0, 0});
                    motor.move({std::nan(""), 0, 0});
                }).skipped);
    EXPECT_EQ(state, before);
}

namespace {

struct Fuel {
    double left = 0.5;
};

/// Rises at 2 m/s while a button is held and its fuel lasts.
struct Jetpack : StatefulMode<Fuel> {
    [[nodiscard]] std::string_view name() const override { return "jetpack"; }
    bool step(Motor& motor, MoverInput& input, Fuel& fuel) const override {
        if (input.buttons == 0 || fuel.left < motor.dt() / 2) return false;
        fuel.left -= motor.dt();
        motor.move({0, 2, 0});
        return true;
    }
};

struct Hoarder : StatefulMode<std::array<double, 8>> {
    [[nodiscard]] std::string_view name() const override { return "hoarder"; }
    bool step(Motor& /*motor*/, MoverInput& /*input*/, std::array<double, 8>& /*all*/) const override { return false; }
};

}  // namespace

TEST_F(Driving, AModesStateCanBeWrittenBetweenSteps) {
    floor();
    spawn(0);
    const Jetpack first, second, stranger;
    const Mover jets = *Mover::create(settings, {}, std::array<const MovementMode*, 2>{&first, &second});
    const double full = first.stateIn(jets, state).left;
    ASSERT_TRUE(second.setStateIn(jets, state, {.left = 7}));
    EXPECT_EQ(first.stateIn(jets, state).left, full);
    EXPECT_EQ(second.stateIn(jets, state).left, 7);

    const MoverState before = state;
    const Status refused = stranger.setStateIn(jets, state, {.left = 1});
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.error().field, "mover");
    EXPECT_EQ(state, before);
}

TEST_F(Driving, AMoveFromAVelocityOfZeroIsAllMomentum) {
    floor();
    for (const Feel& feel : {Feel{}, Feel::platformer()}) {
        spawn(0);
        const Mover runner = *Mover::create({.moveSpeed = 5, .feel = feel});
        for (int i = 0; i < 30; ++i) runner.step(state, {.forward = 1}, world, dt, scratch);
        ASSERT_EQ(state.velocity().z, -5);
        const auto fling = [](Motor& motor) {
            motor.setVelocity({});
            motor.move({0, 10, -8});
        };
        runner.drive(state, fling, world, dt, scratch);
        EXPECT_EQ(state.momentum, (Vec2{0, -8}));
        EXPECT_EQ(state.velocity().z, -8);
    }
}

TEST_F(Driving, ModesTakeTurnsEachWithItsOwnState) {
    floor();
    spawn(0);
    const Jetpack first, second;
    const Mover jets = *Mover::create(settings, {}, std::array<const MovementMode*, 2>{&first, &second});
    std::vector<int> modes;
    for (int i = 0; i < 180; ++i) {
        if (jets.step(state, {.buttons = 1}, world, dt, scratch).modeChanged)
            modes.push_back(static_cast<int>(state.mode));
        if (i == 44) {
            EXPECT_NEAR(second.stateIn(jets, state).left, 0.25, 1e-9);
        }
        if (i == 59) {
            EXPECT_NEAR(foot(), 2, 1e-6);
        }
    }
    EXPECT_THAT(modes, testing::ElementsAre(32, 33, 0));
    EXPECT_TRUE(state.grounded);

    const Hoarder hoarder;
    EXPECT_TRUE(refuses(Mover::create({}, {}, std::array<const MovementMode*, 2>{&first, &hoarder}), "hoarder"));
}

TEST_F(Driving, AModeIsPredictedAndOneShoveCostsOneCorrection) {
    floor();
    spawn(0);
    const Jetpack jetpack;
    const Mover jets = *Mover::create(settings, {}, std::array<const MovementMode*, 1>{&jetpack});
    PredictedCharacter client = *PredictedCharacter::create(jets, state);
    const auto inputAt = [](uint64_t tick) { return MoverInput{.forward = 1, .buttons = tick % 20 < 5}; };
    int corrections = 0;
    for (uint64_t tick = 0; tick < 200; ++tick) {
        while (client.tick() < tick + 6) client.advance(inputAt(client.tick()), world, scratch);
        if (tick == 47) jets.launch(state, {3, 0, 0}).orAbort();
        jets.step(state, inputAt(tick), world, dt, scratch);
        corrections += client.reconcile(tick + 1, state, world, scratch)->outcome != Reconciliation::Outcome::agreed;
    }
    EXPECT_EQ(corrections, 1);
}

}  // namespace surefoot
