// What a C++ program would do with the arrays that overhead.py gives to the Python package.

#include <vector>

#include "surefoot/geometry/queries.hpp"
#include "surefoot/mover/batch.hpp"

using namespace surefoot;

struct Baseline {
    CollisionWorld world;
    Mover mover = *Mover::create({.moveSpeed = 4, .feel = Feel::shooter()});
    BatchStepper stepper;
    std::vector<MoverCache> caches;
    std::vector<MoverReport> reports;
    std::vector<std::optional<SurfaceHit>> hits;
};

extern "C" {

Baseline* createBaseline(const Vec3* vertices, int vertexCount, const uint32_t* indices, int indexCount) {
    auto* made = new Baseline;
    made->world.add(TriangleMesh{{vertices, vertices + vertexCount}, {indices, indices + indexCount}}).value();
    return made;
}

void stepCharacters(Baseline* baseline, MoverState* states, const MoverInput* inputs, int count, int calls) {
    const auto size = static_cast<size_t>(count);
    baseline->caches.resize(size);
    baseline->reports.resize(size);
    const Mover* mover = &baseline->mover;
    const MoverBatch batch{{&mover, 1}, {states, size}, {inputs, size}, baseline->caches, baseline->reports};
    for (int i = 0; i < calls; ++i) baseline->stepper.step(batch, baseline->world, 1.0 / 60).orAbort();
}

void castAll(Baseline* baseline, const Ray* rays, int count, int calls) {
    baseline->hits.resize(static_cast<size_t>(count));
    for (int i = 0; i < calls; ++i) castRays(baseline->world, {rays, baseline->hits.size()}, baseline->hits).orAbort();
}

void copyDistances(const Baseline* baseline, double* distances) {
    for (const std::optional<SurfaceHit>& hit : baseline->hits) *distances++ = hit ? hit->distance : 0;
}
}
