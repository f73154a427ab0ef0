#include "base/random.hpp"
#include "harness.hpp"
#include "rivals/jolt_rays.hpp"
#include "surefoot/geometry/surface_history.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::bench {
namespace {

constexpr size_t queriesPerCall = 1000;

TriangleMesh hillsForQueries() {
    HeightField field{317, 317, {}, {316, 1, 316}};
    for (uint32_t column = 0; column < field.columns; ++column) {
        for (uint32_t row = 0; row < field.rows; ++row) {
            field.heights.push_back(2 * math::sin(column * 0.11) * math::cos(row * 0.07));
        }
    }
    return triangulate(field);
}

Vec3 placeOverHills(Random& random) { return {random.between(-140, 140), 3, random.between(-140, 140)}; }

void measureQueries(Report& report) {
    Random random(1);
    const TriangleMesh hills = hillsForQueries();
    CollisionWorld world, crowded;
    world.add(hills).value();
    crowded.add(hills).value();
    for (int i = 0; i < 1000; ++i) {
        crowded.add(Capsule{}, {.pose = {placeOverHills(random)}, .kind = SurfaceKind::character}).value();
    }
    SurfaceHistory history = *SurfaceHistory::create();
    history.record(0, crowded).orAbort();

    std::vector<Ray> rays(queriesPerCall);
    for (Ray& ray : rays) {
        const Vec3 direction{random.between(-1, 1), random.between(-0.3, 0), random.between(-1, 1)};
        ray = {placeOverHills(random), normalized(direction), 100};
    }
    const std::function<size_t()> castInJolt = joltRayCaster(hills, rays);
    size_t hits = 0, joltHits = 0;
    const auto forEachRay = [&](auto cast) {
        return [&rays, cast] {
            for (const Ray& ray : rays) cast(ray);
        };
    };
    const std::vector<double> seconds = race(
        {forEachRay([&](const Ray& ray) { hits += castRay(world, ray)->has_value(); }),
         [&] { joltHits += castInJolt(); },
         forEachRay([&](const Ray& ray) { castShape(world, Sphere{0.3}, {{ray.origin}, ray.direction, 100}).value(); }),
         [&] { history.record(history.newestTick() + 1, crowded).orAbort(); },
         forEachRay([&](const Ray& ray) { history.castRay(crowded, ray, {history.oldestTick(), 0.5}).value(); })},
        30, 10);

    constexpr double microsecondsEach = 1e6 / queriesPerCall;
    report.figure("ray", seconds[0] * microsecondsEach, "us");
    report.figure("ray, Jolt", seconds[1] * microsecondsEach, "us");
    report.atLeast("rays that hit, of Jolt's", static_cast<double>(hits) / static_cast<double>(joltHits), "times",
                   0.99);
    report.figure("sphere cast", seconds[2] * microsecondsEach, "us");
    report.figure("recording 1,000 characters", seconds[3] * 1e6, "us");
    report.figure("ray into their past", seconds[4] * microsecondsEach, "us");
}

const Benchmark queryBenchmark("queries", "rays and sweeps of 100 m over 200,000 triangles", measureQueries);

}  // namespace
}  // namespace surefoot::bench
