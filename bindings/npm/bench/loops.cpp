// The benchmark's array calls through the C++ library, with no C API and no JavaScript. See arrays.js.

#include <surefoot/geometry/queries.hpp>
#include <surefoot/mover/batch.hpp>

namespace {

using namespace surefoot;

constexpr uint32_t characterCount = 200, rayCount = 1000;

struct Hills {
    CollisionWorld world;
    Mover mover;
    BatchStepper stepper;
    std::array<MoverState, characterCount> states;
    std::array<MoverInput, characterCount> inputs;
    std::array<MoverCache, characterCount> caches;
    std::array<MoverReport, characterCount> reports;
    std::array<Ray, rayCount> rays;
    std::array<std::optional<SurfaceHit>, rayCount> hits;
    uint32_t step = 0;
};

std::unique_ptr<Hills> hills;

void steer() {
    for (uint32_t i = 0; i < characterCount; ++i) {
        hills->inputs[i].forward = 1;
        hills->inputs[i].yaw = (i * 32 + hills->step) / 256.0;
        hills->inputs[i].jump = (i + hills->step) % 200 == 0;
    }
}

}  // namespace

[[clang::export_name("prepare")]] void prepare(const float* vertices, uint32_t vertexCount, const uint32_t* indices,
                                               uint32_t indexCount) {
    hills = std::make_unique<Hills>();
    TriangleMesh mesh{{}, {indices, indices + indexCount}};
    for (size_t i = 0; i < vertexCount; ++i)
        mesh.vertices.push_back({vertices[3 * i], vertices[3 * i + 1], vertices[3 * i + 2]});
    static_cast<void>(*hills->world.add(std::move(mesh)));
    hills->mover = *Mover::create({.moveSpeed = 4});
}

[[clang::export_name("placeCharacter")]] void placeCharacter(uint32_t index, double x, double y, double z) {
    hills->states[index] = {.position = {x, y, z}};
}

[[clang::export_name("placeRay")]] void placeRay(uint32_t index, double x, double y, double z, double towardsX,
                                                 double towardsY, double towardsZ) {
    hills->rays[index] = {{x, y, z}, {towardsX, towardsY, towardsZ}};
}

/// Returns the sum of the characters' heights, to compare with the package's.
[[clang::export_name("step")]] double step(uint32_t steps, uint32_t stepsPerInput) {
    const std::array<const Mover*, 1> movers{&hills->mover};
    const MoverBatch batch{movers, hills->states, hills->inputs, hills->caches, hills->reports, {}};
    for (const uint32_t end = hills->step + steps; hills->step < end; ++hills->step) {
        if (hills->step % stepsPerInput == 0) steer();
        hills->stepper.step(batch, hills->world, 1.0 / 60).orAbort();
    }
    double sum = 0;
    for (const MoverState& state : hills->states) sum += state.position.y;
    return sum;
}

/// Returns the sum of the distances.
[[clang::export_name("cast")]] double cast(uint32_t repeats) {
    for (uint32_t i = 0; i < repeats; ++i) castRays(hills->world, hills->rays, hills->hits).orAbort();
    double sum = 0;
    for (const std::optional<SurfaceHit>& hit : hills->hits) sum += hit ? hit->distance : 0;
    return sum;
}
