#include "surefoot/mover/batch.hpp"

#include <atomic>

#include "base/random.hpp"
#include "mover/course.hpp"
#include "surefoot/mover/movement_mode.hpp"

namespace surefoot {
namespace {

/// Counts the steps that are really taken.
struct StepCounter : MovementMode {
    [[nodiscard]] std::string_view name() const override { return "counter"; }
    bool step(Motor& /*motor*/, MoverInput& /*input*/, std::span<std::byte> /*state*/) const override {
        ++steps;
        return false;
    }
    mutable std::atomic<int> steps{0};
};

struct Squad {
    Squad(CollisionWorld& world, const Mover& itsMover, std::span<const Vec3> places, bool solid)
        : mover(&itsMover), inputs(places.size()), caches(places.size()), reports(places.size()) {
        for (const Vec3& place : places) {
            states.push_back({.position = place});
            if (solid)
                capsules.push_back(
                    *world.add(Capsule{0.4, 0.5}, {.kind = SurfaceKind::character, .owner = states.size()}));
        }
    }
    [[nodiscard]] MoverBatch batch() { return {{&mover, 1}, states, inputs, caches, reports, capsules}; }

    const Mover* mover;
    std::vector<MoverState> states;
    std::vector<MoverInput> inputs;
    std::vector<MoverCache> caches;
    std::vector<MoverReport> reports;
    std::vector<SurfaceId> capsules;
};

std::vector<Vec3> placesOnAGrid(int count, int inARow, double spacing, const Vec3& corner) {
    std::vector<Vec3> places;
    for (int row = 0; std::ssize(places) < count; ++row) {
        for (int column = 0; column < inARow; ++column)
            places.push_back(corner + Vec3{-row * spacing, 0.91, column * spacing});
    }
    return places;
}

}  // namespace

class Batches : public Course {};

TEST_F(Batches, GiveEachCharacterTheBitsOfItsOwnSteps) {
    floor();
    stairs(8, 0.2, 0.3);
    const SurfaceId lift = block({-8, -0.3, -4}, {-3, 0.1, 4}, SurfaceKind::moving);
    const SurfaceId door = block({-12, 0, -6}, {-11.9, 3, 6}, SurfaceKind::moving);
    settings.feel = Feel::platformer();
    const Mover shared = mover();
    Squad squad(world, shared, placesOnAGrid(144, 12, 1, {-1, 0.2, -6}), false);
    std::vector<MoverState> alone = squad.states;
    const auto threads = makeThreadPool(3);
    BatchStepper stepper(threads.get());
    Random random(1);
    SurfaceId crate{};
    for (int tick = 0; tick < 400; ++tick) {
        // Everything stands still now and then, so that characters come to rest.
        const double speed = tick % 160 < 100 ? 0 : tick < 200 ? 1 : -1;
        for (const auto& [id, velocity] : {std::pair{lift, Vec3{0, speed, 0}}, {door, Vec3{8 * speed, 0, 0}}}) {
            world.move(id, {world.find(id)->pose.position + velocity * dt}).orAbort();
            world.setMotion(id, {velocity}, dt).orAbort();
        }
        if (tick == 60) crate = world.add(Box{{1, 0.1, 1}}, {.pose = {{-10, 0.1, 0}}}).value();
        if (tick == 90) world.remove(crate);
        for (size_t i = 0; i < alone.size(); ++i) {
            MoverInput& wish = squad.inputs[i];
            if (random.chance(0.02))
                wish = {
                    random.chance(0.3) ? 1.0 : 0, 0, random.between(-3, 3), {}, {}, false, false, random.chance(0.2)};
            wish.jump = random.chance(0.002);
            if (random.chance(0.001)) squad.states[i].momentum = alone[i].momentum = {2, 1};
        }
        ASSERT_TRUE(succeeds(stepper.step(squad.batch(), world, dt)));
        for (size_t i = 0; i < alone.size(); ++i) {
            const MoverReport report = shared.step(alone[i], squad.inputs[i], world, dt, scratch);
            const MoverReport& batched = squad.reports[i];
            ASSERT_EQ(squad.states[i], alone[i]) << tick << " " << i;
            ASSERT_TRUE(batched.landed == report.landed && batched.crushed == report.crushed &&
                        batched.stepRise == report.stepRise);
            ASSERT_TRUE(
                std::ranges::equal(batched.contacts, report.contacts, {}, &MoverContact::point, &MoverContact::point));
        }
    }
}

TEST_F(Batches, AChangeFarAwayCostsAnIdleCharacterNoStep) {
    floor();
    const StepCounter counter;
    const Mover counted = *Mover::create(settings, {}, std::array<const MovementMode*, 1>{&counter});
    std::vector<Vec3> places = placesOnAGrid(20, 5, 2, {});
    places.push_back({30, 0.91, 30});
    Squad squad(world, counted, places, true);
    BatchStepper stepper;
    for (int tick = 0; tick < 25; ++tick) {
        if (tick == 5) counter.steps = 0;
        squad.inputs.back().crouch = tick % 2 == 1;
        world.remove(world.add(Box{}, {.pose = {{-30, 1, -30}}}).value());
        stepper.step(squad.batch(), world, dt).orAbort();
    }
    EXPECT_EQ(counter.steps, 20) << "only the one that crouches";
    EXPECT_EQ(std::get<Capsule>(*world.shapeOf(squad.capsules.back())).halfHeight, 0.5);

    world.remove(SurfaceId{1});
    stepper.step(squad.batch(), world, dt).orAbort();
    EXPECT_TRUE(std::ranges::all_of(squad.reports, &MoverReport::leftGround));
}

TEST_F(Batches, CharactersOnOneSpotPartAndAreNeverCrushed) {
    floor();
    const Mover shared = mover();
    Squad squad(world, shared, std::vector<Vec3>(64, {0, 0.91, 0}), true);
    BatchStepper stepper;
    for (int tick = 0; tick < 240; ++tick) {
        stepper.step(squad.batch(), world, dt).orAbort();
        ASSERT_TRUE(std::ranges::none_of(squad.reports, &MoverReport::crushed));
    }
    for (size_t i = 0; i < 64; ++i) {
        EXPECT_NEAR(squad.states[i].position.y, 0.91, 1e-4);
        for (size_t j = 0; j < i; ++j) EXPECT_GT(length(squad.states[i].position - squad.states[j].position), 0.79);
    }
}

TEST_F(Batches, TheHeavierOfTwoGivesWayLess) {
    floor();
    block({-9, 0, 0.42}, {20, 2, 1});
    block({-9, 0, -1}, {20, 2, -0.42});
    const Mover pusher = *Mover::create(settings, {.characterPush = 1});
    for (const double mass : {80.0, 240.0}) {
        const Mover pushed = *Mover::create(settings, {.pushMass = mass});
        Squad pair(world, pusher, std::array{Vec3{0, 0.91, 0}, Vec3{0.82, 0.91, 0}}, true);
        pair.inputs[0].right = 1;
        const std::array movers{&pusher, &pushed};
        MoverBatch batch = pair.batch();
        batch.movers = movers;
        BatchStepper stepper;
        for (int tick = 0; tick < 120; ++tick) stepper.step(batch, world, dt).orAbort();
        EXPECT_NEAR(pair.states[1].position.x - 0.82, 2 * 3 * 80 / (80 + mass), 0.15);
        for (const SurfaceId capsule : pair.capsules) world.remove(capsule);
    }
}

TEST_F(Batches, TwoHundredAllGetThroughADoorWhateverTheThreads) {
    std::vector<std::vector<MoverState>> early;
    const auto through = [&](size_t threadCount) {
        world = {};
        floor();
        block({-0.2, 0, 0.75}, {0.2, 3, 30});
        block({-0.2, 0, -30}, {0.2, 3, -0.75});
        const Mover shared = *Mover::create(settings, {.characterPush = 1});
        Squad squad(world, shared, placesOnAGrid(200, 20, 1, {-2, 0, -9.43}), true);
        const auto threads = makeThreadPool(threadCount);
        BatchStepper stepper(threads.get());
        const auto isThrough = [](const MoverState& each) { return each.position.x > 1; };
        for (int tick = 0; tick < (threadCount == 1 ? 5400 : 300) && !std::ranges::all_of(squad.states, isThrough);
             ++tick) {
            for (size_t i = 0; i < 200; ++i) {
                const Vec3& place = squad.states[i].position;
                // Once through, they fan out and walk on.
                const double fan = static_cast<double>(i) / 100 - 1;
                const Vec3 way =
                    normalized(place.x < 0 ? Vec3{0.5 - place.x, 0, -place.z} : Vec3{1, 0, place.x > 1 ? fan : 0});
                squad.inputs[i] = place.x < 25 ? MoverInput{.forward = -way.z, .right = way.x} : MoverInput{};
            }
            stepper.step(squad.batch(), world, dt).orAbort();
            if (tick == 299) early.push_back(squad.states);
        }
        return std::ranges::count_if(squad.states, isThrough);
    };
    EXPECT_EQ(through(1), 200);
    through(3);
    ASSERT_EQ(early.size(), 2U);
    EXPECT_TRUE(early[0] == early[1]);
}

TEST_F(Batches, BadArraysAreRefusedByNameAndChangeNothing) {
    const SurfaceId level = floor();
    const Mover shared = mover();
    Squad squad(world, shared, placesOnAGrid(3, 3, 2, {0, 1, 0}), true);
    const std::vector<MoverState> before = squad.states;
    BatchStepper stepper;
    EXPECT_TRUE(refuses(stepper.step(squad.batch(), world, 0), "dt"));
    MoverBatch batch = squad.batch();
    batch.caches = batch.caches.first(2);
    EXPECT_TRUE(refuses(stepper.step(batch, world, dt), "caches"));
    squad.capsules[1] = level;
    EXPECT_TRUE(refuses(stepper.step(squad.batch(), world, dt), "capsules[1]"));
    squad.capsules[1] = squad.capsules[0];
    EXPECT_TRUE(refuses(stepper.step(squad.batch(), world, dt), "same owner"));
    squad.mover = nullptr;
    EXPECT_TRUE(refuses(stepper.step(squad.batch(), world, dt), "movers"));
    EXPECT_EQ(squad.states, before);
}

}  // namespace surefoot
