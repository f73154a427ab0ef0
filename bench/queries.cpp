#include <algorithm>

#include "base/random.hpp"
#include "harness.hpp"
#include "rivals/jolt_rays.hpp"
#include "surefoot/base/executor.hpp"
#include "surefoot/geometry/surface_history.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::bench {
namespace {

/// Each call of a turn makes other casts, so that no cache or branch predictor can learn them.
constexpr size_t castsInCall = 1000, castsInTurn = 10 * castsInCall;
constexpr double microsecondsEach = 1e6 / castsInCall;

Workload hillsForQueries() {
    HeightField field{317, 317, {}, {316, 1, 316}};
    for (uint32_t column = 0; column < field.columns; ++column) {
        for (uint32_t row = 0; row < field.rows; ++row) {
            field.heights.push_back(2 * math::sin(column * 0.11) * math::cos(row * 0.07));
        }
    }
    Workload hills{"hills", {{std::make_shared<Shape>(triangulate(field))}}};
    Random random(1);
    while (hills.starts.size() < castsInTurn)
        hills.starts.push_back({random.between(-140, 140), 2.5, random.between(-140, 140)});
    return hills;
}

CollisionWorld worldForQueries(const Workload& workload) {
    CollisionWorld world;
    for (const Workload::Piece& piece : workload.pieces) world.add(piece.shape, {.pose = piece.pose}).value();
    return world;
}

/// From the eyes of the workload's characters, in any heading, and level or somewhat down.
std::vector<Ray> sightLines(const Workload& workload) {
    Random random(2);
    std::vector<Ray> rays(castsInTurn);
    for (Ray& ray : rays) {
        const Vec3 direction{random.between(-1, 1), random.between(-0.3, 0), random.between(-1, 1)};
        ray = {workload.starts[random.below(workload.starts.size())] + Vec3{0, 0.5, 0}, normalized(direction), 100};
    }
    return rays;
}

/// Casts along each path, and stores how far it came.
using Caster = std::function<void(std::span<const Ray> paths, std::span<double> distances)>;

Caster oneByOne(auto cast) {
    return [cast](std::span<const Ray> paths, std::span<double> distances) {
        for (size_t i = 0; i < paths.size(); ++i) {
            const Result<std::optional<SurfaceHit>> hit = cast(paths[i]);
            distances[i] = hit->has_value() ? (*hit)->distance : infinity;
        }
    };
}

/// The first caster is ours. It is measured against the fastest of the others.
void raceCasters(Report& report, const std::string& name, std::span<const Ray> paths,
                 const std::vector<Caster>& casters, double target) {
    std::vector<std::vector<double>> distances(casters.size(), std::vector<double>(paths.size()));
    std::vector<std::function<void()>> contenders;
    contenders.reserve(casters.size());
    for (size_t i = 0; i < casters.size(); ++i) {
        contenders.emplace_back([&, i, first = size_t{0}]() mutable {
            casters[i](paths.subspan(first, castsInCall), std::span(distances[i]).subspan(first, castsInCall));
            first = (first + castsInCall) % paths.size();
        });
    }
    const std::vector<double> seconds = race(contenders, 40, 10);
    const auto fastest = static_cast<size_t>(std::min_element(seconds.begin() + 1, seconds.end()) - seconds.begin());
    double agreed = 0;
    for (size_t i = 0; i < paths.size(); ++i) {
        const double ours = distances[0][i], theirs = distances[fastest][i];
        agreed += ours == theirs || std::abs(ours - theirs) < 0.05 ? 1 : 0;
    }
    report.figure(name, seconds[0] * microsecondsEach, "us");
    report.atLeast("  faster than Jolt", seconds[fastest] / seconds[0], "times", target);
    report.atLeast("  ending within 5 cm of Jolt's", 100 * agreed / static_cast<double>(paths.size()), "%", 99);
}

void raceCasts(Report& report, const Workload& workload) {
    const CollisionWorld world = worldForQueries(workload);
    const JoltCaster jolt(workload.pieces);
    const std::vector<Ray> paths = sightLines(workload);
    raceCasters(report, workload.name + ": ray", paths,
                {oneByOne([&](const Ray& ray) { return castRay(world, ray); }),
                 [&](auto rays, auto distances) { jolt.castRays(rays, distances); }},
                1.5);
    const auto raceShape = [&](const std::string& name, const Shape& shape, double target) {
        const auto cast = [&](const Ray& path) {
            return castShape(world, shape, {{path.origin}, path.direction, path.maxDistance});
        };
        raceCasters(report, workload.name + ": " + name, paths,
                    {oneByOne(cast), [&](auto some, auto distances) { jolt.castShapes(shape, false, some, distances); },
                     [&](auto some, auto distances) { jolt.castShapes(shape, true, some, distances); }},
                    target);
    };
    raceShape("sphere cast", Sphere{runner.radius}, 3);
    raceShape("capsule cast", Capsule{runner.radius, runner.halfHeight}, 2);
}

void measureBatches(Report& report, const Workload& workload) {
    const CollisionWorld world = worldForQueries(workload);
    const std::vector<Ray> rays = sightLines(workload);
    std::vector<std::optional<SurfaceHit>> hits(rays.size());
    const std::unique_ptr<Executor> pool = makeThreadPool(2);
    const auto singly = [&] {
        for (size_t i = 0; i < rays.size(); ++i) hits[i] = *castRay(world, rays[i]);
    };
    const auto together = [&] { castRays(world, rays, hits).orAbort(); };
    const std::vector<double> alone = race({singly, together}, 20, 0);
    const std::vector<double> shared =
        race({together, [&] { castRays(world, rays, hits, {}, pool.get()).orAbort(); }}, 20, 0, {}, wallSeconds);
    report.atMost("10,000 rays in one call, against a call for each", alone[1] / alone[0], "times", 1.1);
    report.figure("  two threads against one, by the wall clock", shared[0] / shared[1], "times");
}

void measureHistory(Report& report, const Workload& workload) {
    CollisionWorld crowded = worldForQueries(workload);
    for (const Vec3& place : std::span(workload.starts).last(1000))
        crowded.add(Capsule{}, {.pose = {place + Vec3{2, 0.5, 0}}, .kind = SurfaceKind::character}).value();
    SurfaceHistory history = *SurfaceHistory::create();
    history.record(0, crowded).orAbort();
    const std::vector<Ray> rays = sightLines(workload);
    const auto castIntoThePast = [&] {
        for (const Ray& ray : std::span(rays).first(castsInCall))
            history.castRay(crowded, ray, {history.oldestTick(), 0.5}).value();
    };
    const std::vector<double> seconds =
        race({[&] { history.record(history.newestTick() + 1, crowded).orAbort(); }, castIntoThePast}, 30, 10);
    report.figure("recording 1,000 characters", seconds[0] * 1e6, "us");
    report.figure("ray into their past", seconds[1] * microsecondsEach, "us");
}

void measureQueries(Report& report) {
    for (const std::string& file : report.levelFiles()) raceCasts(report, levelWorkload(file).value());
    const Workload hills = hillsForQueries();
    raceCasts(report, hills);
    raceCasts(report, townWorkload());
    measureBatches(report, hills);
    measureHistory(report, hills);
}

const Benchmark queryBenchmark("queries", "casts of 100 m on hills, in town and in each level file, beside Jolt",
                               measureQueries);

}  // namespace
}  // namespace surefoot::bench
