#include <malloc.h>

#include "harness.hpp"
#include "runners.hpp"

namespace surefoot::bench {
namespace {

double heapBytes() {
    // The older call is the one that every supported C library has. Its counters wrap at 4 GiB, far above these.
    const auto info = mallinfo();
    return static_cast<unsigned>(info.uordblks) + static_cast<unsigned>(info.hblkhd);
}

std::function<void()> stepOf(const Coach& coach) {
    return [&runners = coach.runners()] { runners.step(); };
}

void measureGrowth(Report& report) {
    const Workload few = terrainWorkload(1000);
    const Workload many = terrainWorkload(100000);
    std::array<Coach, 2> crowds{Coach(few, makeOurRunners(few)), Coach(many, makeOurRunners(many))};
    const auto seconds =
        race({stepOf(crowds[0]), stepOf(crowds[1])}, 120, 60, [&](size_t side) { crowds[side].instruct(); });
    report.figure("1,000 characters", seconds[0] * 1e6 / 1000, "us a character-step");
    report.figure("100,000 characters, on 13 million triangles", seconds[1] * 1e6 / 100000, "us a character-step");
    report.atMost("growth in the cost of each", seconds[1] / seconds[0] / 100, "times", 1.5);
}

void measureThreads(Report& report) {
    const Workload workload = terrainWorkload(10000);
    std::array<Coach, 2> crowds{Coach(workload, makeOurRunners(workload, 1)),
                                Coach(workload, makeOurRunners(workload, 2))};
    const auto seconds = race(
        {stepOf(crowds[0]), stepOf(crowds[1])}, 240, 60, [&](size_t side) { crowds[side].instruct(); }, wallSeconds);
    report.atLeast("10,000 characters, two threads against one, by the wall clock", seconds[0] / seconds[1], "times",
                   1.7);
}

void measureIdling(Report& report) {
    const Workload workload = terrainWorkload(1000);
    std::array<Coach, 2> crowds{Coach(workload, makeOurRunners(workload)), Coach(workload, makeOurRunners(workload))};
    const auto seconds = race({stepOf(crowds[0]), stepOf(crowds[1])}, 240, 60, [&](size_t side) {
        if (side == 0) crowds[0].instruct();
    });
    report.atMost("an idle character, as a share of a walking one", 100 * seconds[1] / seconds[0], "%", 5);
}

void measureEvenness(Report& report) {
    for (const Workload& workload : {terrainWorkload(), townWorkload(), crowdWorkload(Crowding::packedOnAFloor)}) {
        Coach coach(workload, makeOurRunners(workload));
        std::vector<double> samples;
        for (int tick = -60; tick < 1000; ++tick) {
            coach.instruct();
            const double seconds = cpuSeconds(stepOf(coach));
            if (tick >= 0) samples.push_back(seconds);
        }
        report.atMost(workload.name + ": slowest of 1,000 steps, against the median",
                      quantile(samples, 1) / quantile(samples, 0.5), "times", 3);
    }
}

void measureCharacterMemory(Report& report) {
    const auto bytesOf = [](const Workload& workload) {
        const double before = heapBytes();
        Coach coach(workload, makeOurRunners(workload));
        for (int tick = 0; tick < 30; ++tick) {
            coach.instruct();
            coach.runners().step();
        }
        return heapBytes() - before;
    };
    Workload workload = terrainWorkload(10000);
    const double withCharacters = bytesOf(workload);
    workload.starts.clear();
    const double levelAlone = bytesOf(workload);
    const auto triangles = static_cast<double>(std::get<TriangleMesh>(*workload.pieces[0].shape).indices.size()) / 3;
    report.atMost("heap for a character with its node", (withCharacters - levelAlone) / 10000, "bytes", 1000);
    report.atMost("heap for a triangle in a simulation with nothing dynamic", levelAlone / triangles, "bytes", 100);
}

void measureTreeBuilding(Report& report) {
    const auto secondsEach = [](uint32_t cells) {
        const auto mesh = std::make_shared<const Shape>(hills(cells, 0.5));
        return race({[&] { CollisionWorld().add(mesh).value(); }}, 3, 0)[0] / (2.0 * cells * cells);
    };
    const double small = secondsEach(316);
    const double large = secondsEach(1000);
    report.figure("building a tree of 200,000 triangles", small * 1e6, "us a triangle");
    report.figure("building a tree of 2,000,000 triangles", large * 1e6, "us a triangle");
    report.atMost("growth in the cost of each (n log n is 1.19)", large / small, "times", 1.5);
}

const Benchmark growthScale("growth", "from 1,000 to 100,000 characters at equal density", measureGrowth);
const Benchmark threadScale("threads", "characters on two threads", measureThreads);
const Benchmark idleScale("idle", "characters that stand on still ground", measureIdling);
const Benchmark evenScale("evenness", "the slowest steps", measureEvenness);
const Benchmark memoryScale("memory", "bytes for characters and triangles", measureCharacterMemory);
const Benchmark treeScale("trees", "preparing a level", measureTreeBuilding);

}  // namespace
}  // namespace surefoot::bench
