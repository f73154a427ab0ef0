#include "geometry/queries/cast_batches.hpp"

#include <algorithm>
#include <atomic>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "geometry/queries/surface_queries.hpp"

namespace surefoot {

Status runCasts(const CastBatch& batch, Executor* executor, FunctionRef<Status(size_t)> check,
                FunctionRef<void(size_t)> cast) {
    const StandardFloatMode floatMode;
    const auto wrongLength = [&](const char* field, std::string_view rule, size_t length) {
        return Error{field, "must have " + std::string(rule) + " for each of the " + std::to_string(batch.casts) + " " +
                                std::string(batch.field) + ", but has " + std::to_string(length)};
    };
    if (batch.hits != batch.casts) return wrongLength("hits", "one entry", batch.hits);
    if (batch.queries > 1 && batch.queries != batch.casts)
        return wrongLength("queries", "no entry, one for all, or one", batch.queries);
    for (size_t index = 0; index < batch.casts; ++index) {
        if (const Status valid = check(index); !valid)
            return valid.error().within(std::string(batch.field) + "[" + std::to_string(index) + "]");
    }

    // Casts differ in cost, so each thread takes a few more whenever it is done.
    constexpr size_t castsInTurn = 64;
    std::atomic<size_t> next{0};
    const auto work = [&](size_t /*task*/) {
        for (size_t first = next.fetch_add(castsInTurn); first < batch.casts; first = next.fetch_add(castsInTurn)) {
            for (size_t index = first; index < std::min(first + castsInTurn, batch.casts); ++index) cast(index);
        }
    };
    const size_t turns = (batch.casts + castsInTurn - 1) / castsInTurn;
    const size_t tasks = executor != nullptr ? std::min(executor->concurrency(), turns) : 1;
    tasks > 1 ? executor->run(tasks, work) : work(0);
    return {};
}

Status castRays(const CollisionWorld& world, std::span<const Ray> rays, std::span<std::optional<SurfaceHit>> hits,
                std::span<const SurfaceQuery> queries, Executor* executor) {
    return runCasts(
        {"rays", rays.size(), hits.size(), queries.size()}, executor, [&](size_t i) { return checkRay(rays[i]); },
        [&](size_t i) { hits[i] = *castRay(world, rays[i], queryOfCast(queries, i)); });
}

Status castShapes(const CollisionWorld& world, const Shape& shape, std::span<const Sweep> sweeps,
                  std::span<std::optional<SurfaceHit>> hits, std::span<const SurfaceQuery> queries,
                  Executor* executor) {
    SUREFOOT_TRY(checkQueryShape(shape));
    return runCasts(
        {"sweeps", sweeps.size(), hits.size(), queries.size()}, executor,
        [&](size_t i) { return checkSweep(shape, sweeps[i]); },
        [&](size_t i) { hits[i] = *castShape(world, shape, sweeps[i], queryOfCast(queries, i)); });
}

}  // namespace surefoot
