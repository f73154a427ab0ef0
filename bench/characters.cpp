#include <algorithm>
#include <cstdio>

#include "harness.hpp"
#include "runners.hpp"

namespace surefoot::bench {
namespace {

void raceAgainstJolt(Report& report, const Workload& workload, double target) {
    std::array<Coach, 3> sides{Coach(workload, makeOurRunners(workload)),
                               Coach(workload, makeJoltRunners(workload, false)),
                               Coach(workload, makeJoltRunners(workload, true))};
    const auto tickOf = [&](size_t side) { return [&runners = sides[side].runners()] { runners.step(); }; };
    const std::vector<double> seconds =
        race({tickOf(0), tickOf(1), tickOf(2)}, 120, 60, [&](size_t side) { sides[side].instruct(); });

    const size_t faster = seconds[1] <= seconds[2] ? 1 : 2;
    const double perCharacter = 1e6 / static_cast<double>(workload.starts.size());
    const auto percentApart = [](double ours, double theirs) { return 100 * std::abs(ours / theirs - 1); };
    const std::string& name = workload.name;
    report.figure(name + ": Surefoot", seconds[0] * perCharacter, "us a character-step");
    report.figure(name + ": Jolt", seconds[faster] * perCharacter, "us a character-step");
    report.races.push_back({name, seconds[0] * perCharacter, seconds[faster] * perCharacter});
    report.atLeast(name + ": faster than Jolt", seconds[faster] / seconds[0], "times", target);
    report.atMost(name + ": difference in distance covered",
                  percentApart(sides[0].meanSpeed(), sides[faster].meanSpeed()), "%", 10);
    report.atMost(name + ": difference in time on the ground",
                  percentApart(sides[0].groundedShare(), sides[faster].groundedShare()), "%", 10);
}

const Benchmark terrainRace("terrain", "1,000 characters on hills of 131,072 triangles, beside Jolt",
                            [](Report& report) { raceAgainstJolt(report, terrainWorkload(), 10); });
const Benchmark townRace("town", "1,000 characters among 3,073 boxes, beside Jolt",
                         [](Report& report) { raceAgainstJolt(report, townWorkload(), 4); });
const Benchmark denseRace("dense", "1,000 characters on rough hills of 320,000 triangles, beside Jolt",
                          [](Report& report) { raceAgainstJolt(report, denseWorkload(), 20); });
const Benchmark crowdRace("crowd", "2,000 solid characters and 200 crates, beside Jolt", [](Report& report) {
    for (const Crowding crowding : {Crowding::spreadOverHills, Crowding::packedOnHills, Crowding::packedOnAFloor})
        raceAgainstJolt(report, crowdWorkload(crowding), 5);
});
const Benchmark levelRace("levels", "1,000 characters in each level file that is named, beside Jolt",
                          [](Report& report) {
                              for (const std::string& file : report.levelFiles())
                                  raceAgainstJolt(report, levelWorkload(file).value(), 5);
                          });

}  // namespace
}  // namespace surefoot::bench
