#include "surefoot/audit/audit.hpp"

#include <ctime>

#include "harness.hpp"
#include "support/keep.hpp"
#include "surefoot/simulation/open_scene.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "workloads.hpp"

namespace surefoot::bench {
namespace {

/// The hero walks at its default of 1 m/s, which takes the most steps. Returns the seconds taken on two threads.
double timeAudit(Report& report, const std::string& name, const Level& level, const HeroDef& hero, size_t planted = 0) {
    Simulation simulation = *Simulation::create(*sceneOfLevel(level, hero));
    const std::unique_ptr<Executor> threads = makeThreadPool(2);
    AuditReport found;
    const std::clock_t before = std::clock();
    const double seconds = wallSeconds([&] { found = *auditLevel(simulation, {.executor = threads.get()}); });
    report.figure(name + ": processor time, both threads", static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC,
                  "s");
    report.figure(name + ": size", static_cast<double>(level.triangleCount()), "triangles");
    report.figure(name + ": floor reached", found.reachedArea, "m2");
    report.figure(name + ": played", found.playedSeconds / 3600, "h");
    report.atLeast(name + ": searches completed", found.end == AuditEnd::complete ? 1 : 0, "", 1);
    report.atLeast(name + ": falls and traps", static_cast<double>(found.faultCount()), "",
                   static_cast<double>(planted));
    return seconds;
}

void measureAudits(Report& report) {
    const Keep keep({.columns = 9, .rows = 5});
    const double seconds = timeAudit(report, "keep", keep.level, {keep.spawn}, keep.holes.size() + keep.pits.size());
    report.atMost("keep: audit on two threads", seconds, "s", 10);
    for (const std::string& file : report.levelFiles()) {
        report.figure(file + ": audit on two threads", timeAudit(report, file, *loadNamedLevel(file), {}), "s");
    }
}

const Benchmark auditBenchmark("audit", "exploring a building of 90 rooms, and each level file, to the end",
                               measureAudits);

}  // namespace
}  // namespace surefoot::bench
