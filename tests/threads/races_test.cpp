// What the manual lets threads do at once. Each test checks results, and `./dev races` watches the same for data races.
// Jolt is not built for ThreadSanitizer, so no world here gives it threads.

#include <thread>

#include "support/busy_game.hpp"
#include "surefoot/geometry/queries.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot {
namespace {

constexpr size_t threadCount = 4;

/// Runs `work` on several threads at once, and expects from each what it gives alone.
void expectTheSameOnEveryThread(const auto& work) {
    std::array<decltype(work()), threadCount> results;
    std::vector<std::thread> threads;
    threads.reserve(threadCount);
    for (auto& result : results) threads.emplace_back([&] { result = work(); });
    for (std::thread& thread : threads) thread.join();
    EXPECT_THAT(results, testing::Each(work()));
}

TEST(Threads, ShareAWorldAndAMoverWhileNothingChangesThem) {
    CollisionWorld world;
    world.add(triangulate(Box{{20, 0.5, 20}}), {.pose = {{0, -0.5, 0}}}).value();
    for (int index = 0; index < 30; ++index) {
        const SurfaceKind kind = index % 2 == 0 ? SurfaceKind::fixed : SurfaceKind::moving;
        world.add(Cylinder{0.5, 0.1}, {.pose = {{index % 3 - 1.0, 0, -0.5 * index}}, .kind = kind}).value();
    }
    const Mover mover = *Mover::create({.moveSpeed = 5});
    // The world has not been searched yet, so the threads also meet in whatever it puts off until then.
    expectTheSameOnEveryThread([&] {
        MoverScratch scratch;
        MoverState state{.position = {0, 1.5, 2}};
        double seen = 0;
        for (int step = 0; step < 120; ++step) {
            mover.step(state, {.forward = 1}, world, 1.0 / 60, scratch);
            seen += castRay(world, {state.position, {0, -1, 0}}).value()->distance;
        }
        return std::pair(state, seen);
    });
}

TEST(Threads, StepACrowdAsOneThreadDoes) {
    std::string nodes = busy::blockJson("floor", {0, -0.5, 0}, {30, 0.5, 30}) + "," +
                        busy::blockJson("zone", {0, 1, 0}, {3, 1, 3}, R"(,"sensor":true)") + "," +
                        nodeJson("turntable", {0, 0.1, 0}, "kinematic",
                                 R"({"type":"motion","data":{"angularVelocity":{"x":0,"y":1,"z":0}}},)" +
                                     busy::bodyEntry("kinematic-position") + "," + busy::boxEntry({5, 0.1, 5}));
    constexpr int side = 20;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            nodes += "," + busy::characterJson(std::to_string(row * side + column), {row - 10.0, 1.1, column - 10.0},
                                               column % 2 == 0);
        }
    }
    const auto checksumWith = [&](size_t threads) {
        Simulation crowd = simulationOf(nodes, {.threads = threads});
        Random random(7);
        for (int index = 0; index < side * side; ++index) {
            crowd.apply({std::to_string(index), input::Move{random.between(-1, 1), random.between(-1, 1)}}).orAbort();
        }
        takeSteps(crowd, 40);
        return crowd.checksum();
    };
    EXPECT_EQ(checksumWith(threadCount), checksumWith(1));
}

TEST(Threads, EachStepASimulationFromOneSnapshot) {
    Simulation source = busy::yard();
    takeSteps(source, 5);
    const Snapshot shared = snapshotOf(source);
    expectTheSameOnEveryThread([&] {
        Simulation own = simulationOf("");
        own.restore(shared).orAbort();
        takeSteps(own, 30);
        return std::pair(own.checksum(), shared.toBytes().size());
    });
}

}  // namespace
}  // namespace surefoot
