#include <algorithm>

#include "harness.hpp"
#include "runners.hpp"

namespace surefoot::bench {
namespace {

constexpr double mostPercentApart = 10;
/// The share of a target that is asked of characters that turn in every step.
constexpr double turningShare = 0.7;

double percentApart(double ours, double theirs) { return 100 * std::abs(ours / theirs - 1); }

std::vector<double> raceCoaches(std::vector<Coach>& sides, int ticks, int warmUp) {
    std::vector<std::function<void()>> steps;
    steps.reserve(sides.size());
    for (const Coach& side : sides) steps.emplace_back([&runners = side.runners()] { runners.step(); });
    return race(steps, ticks, warmUp, [&](size_t side) { sides[side].instruct(); });
}

/// The fastest of those with which Jolt's characters get as far, and stay on the ground as much, as with its defaults.
JoltTuning tuneJolt(const Workload& workload) {
    const std::vector<JoltTuning> tunings{
        {}, {0.02F, 0.1F, true}, {0.01F, 0.1F}, {0.02F, 0.05F}, {0.02F, 0.02F}, {0.01F, 0.02F}, {0.05F, 0.02F}};
    std::vector<Coach> sides;
    sides.reserve(tunings.size());
    for (const JoltTuning& tuning : tunings) sides.emplace_back(workload, makeJoltRunners(workload, tuning));
    const std::vector<double> seconds = raceCoaches(sides, 30, 20);
    size_t best = 0;
    for (size_t i = 1; i < sides.size(); ++i) {
        const double apart = std::max(percentApart(sides[i].meanSpeed(), sides[0].meanSpeed()),
                                      percentApart(sides[i].groundedShare(), sides[0].groundedShare()));
        if (apart < mostPercentApart / 2 && seconds[i] < seconds[best]) best = i;
    }
    return tunings[best];
}

void raceOneWay(Report& report, const Workload& workload, const JoltTuning& tuning, double target) {
    std::vector<Coach> sides;
    sides.reserve(3);
    sides.emplace_back(workload, makeOurRunners(workload));
    sides.emplace_back(workload, makeJoltRunners(workload, tuning));
    sides.emplace_back(workload, makeOurRunners(workload, 1, FastPaths::off));
    const std::vector<double> seconds = raceCoaches(sides, 120, 60);

    const double perCharacter = 1e6 / static_cast<double>(workload.starts.size());
    const std::string& name = workload.name;
    report.figure(name + ": Surefoot", seconds[0] * perCharacter, "us a character-step");
    report.figure(name + ": Jolt", seconds[1] * perCharacter, "us a character-step");
    report.figure(name + ": gain from the fast paths", seconds[2] / seconds[0], "times");
    if (workload.turns && workload.feel == Feel{})
        report.races.push_back({name, seconds[0] * perCharacter, seconds[1] * perCharacter});
    report.atLeast(name + ": faster than Jolt", seconds[1] / seconds[0], "times", target);
    report.atMost(name + ": distance covered differs by", percentApart(sides[0].meanSpeed(), sides[1].meanSpeed()), "%",
                  mostPercentApart);
    report.atMost(name + ": time on the ground differs by",
                  percentApart(sides[0].groundedShare(), sides[1].groundedShare()), "%", mostPercentApart);
}

void raceAgainstJolt(Report& report, Workload workload, double target) {
    const JoltTuning tuning = tuneJolt(workload);
    const std::string name = workload.name;
    report.figure(name + ": Jolt's best padding", tuning.padding, "m");
    report.figure(name + ": Jolt's best predictive distance", tuning.predictiveDistance, "m");
    raceOneWay(report, workload, tuning, target);
    workload.turns = true;
    workload.name = name + ", turning";
    raceOneWay(report, workload, tuning, turningShare * target);
    workload.feel = Feel::shooter();
    workload.name = name + ", shooter";
    raceOneWay(report, workload, tuning, turningShare * target);
}

void raceInLevels(Report& report) {
    for (const std::string& file : report.levelFiles()) {
        const Workload level = levelWorkload(file).value();
        raceAgainstJolt(report, level, level.name == "dungeon.obj" ? 20 : 10);
    }
}

void raceInCrowds(Report& report) {
    raceAgainstJolt(report, crowdWorkload(Crowding::spreadOverHills), 7);
    raceAgainstJolt(report, crowdWorkload(Crowding::packedOnHills), 6);
    raceAgainstJolt(report, crowdWorkload(Crowding::packedOnAFloor), 4);
}

const Benchmark flatRace("flat", "1,000 characters on one box, beside Jolt",
                         [](Report& report) { raceAgainstJolt(report, flatWorkload(), 12); });
const Benchmark terrainRace("terrain", "1,000 characters on hills of 131,072 triangles, beside Jolt",
                            [](Report& report) { raceAgainstJolt(report, terrainWorkload(), 40); });
const Benchmark fieldRace("field", "the same hills as a height field, beside Jolt",
                          [](Report& report) { raceAgainstJolt(report, heightFieldWorkload(), 60); });
const Benchmark townRace("town", "1,000 characters among 3,073 boxes, beside Jolt",
                         [](Report& report) { raceAgainstJolt(report, townWorkload(), 10); });
const Benchmark denseRace("dense", "1,000 characters on rough hills of 320,000 triangles, beside Jolt",
                          [](Report& report) { raceAgainstJolt(report, denseWorkload(), 65); });
const Benchmark crowdRace("crowd", "2,000 solid characters and 200 crates, beside Jolt", raceInCrowds);
const Benchmark levelRace("levels", "1,000 characters in each level file that is named, beside Jolt", raceInLevels);

}  // namespace
}  // namespace surefoot::bench
