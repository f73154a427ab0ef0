#include <ctime>

#include "harness.hpp"
#include "process_memory.hpp"
#include "support/blocks.hpp"
#include "surefoot/audit/audit.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/simulation/open_scene.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::bench {
namespace {

constexpr double fieldSide = 1000;
constexpr Bounds fieldHole{{980, 0, 980}, {990, 0, 990}};

Level flatField() {
    Level level;
    addRoom(level, {0, 0, 0}, {fieldSide, 3, fieldSide}, fieldHole);
    return level;
}

/// Hills up to 8 m from trough to crest, in squares of 5 m.
Level rollingField() {
    constexpr uint32_t squares = 200;
    constexpr double square = fieldSide / squares;
    Level level{{{"Hills"}}};
    TriangleMesh& mesh = level.parts[0].mesh;
    for (uint32_t i = 0; i <= squares; ++i) {
        for (uint32_t j = 0; j <= squares; ++j) {
            const double x = i * square, z = j * square;
            mesh.vertices.push_back({x, 2 * math::sin(x / 23) + 2 * math::sin(z / 17) - 4, z});
            const Vec3 middle{x + square / 2, 0, z + square / 2};
            if (i == squares || j == squares || contains(fieldHole, {middle, middle})) continue;
            const uint32_t here = i * (squares + 1) + j, next = here + squares + 1;
            mesh.indices.insert(mesh.indices.end(), {here, here + 1, next, next, here + 1, next + 1});
        }
    }
    addWallsAround(level, {0, -9, 0}, {fieldSide, 3, fieldSide});
    return level;
}

void auditField(Report& report, const std::string& name, const Level& level, double speed) {
    resetPeakMemory();
    Simulation simulation = *Simulation::create(*sceneOfLevel(level, HeroDef{Vec3{20, 1, 20}, speed}));
    const std::unique_ptr<Executor> threads = makeThreadPool(2);
    AuditReport found;
    const std::clock_t before = std::clock();
    const double seconds = wallSeconds([&] { found = *auditLevel(simulation, {.executor = threads.get()}); });
    report.figure(name + ": processor time, both threads", static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC,
                  "s");
    report.atMost(name + ": audit on two threads", seconds, "s", 60);
    report.atMost(name + ": peak memory", processMemory("VmHWM:") / 1e6, "MB", 500);
    report.atLeast(name + ": coverage", 100 * found.coverage(), "%", 99.9);
    const bool onlyTheHole = found.end == AuditEnd::complete && found.numbered().size() == 1 &&
                             found.faultCount() == 1 && length(found.findings[0].site - centreOf(fieldHole)) < 12;
    report.atLeast(name + ": complete, with the hole and nothing else", onlyTheHole ? 1 : 0, "", 1);
}

void measureOpenGround(Report& report) {
    auditField(report, "flat, at 1 m/s", flatField(), 1);
    auditField(report, "flat, at 5 m/s", flatField(), 5);
    auditField(report, "hills, at 5 m/s", rollingField(), 5);
}

const Benchmark openGroundBenchmark("open-ground", "auditing a fenced field of 1 km, with one hole in a far corner",
                                    measureOpenGround);

}  // namespace
}  // namespace surefoot::bench
