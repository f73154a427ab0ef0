#include <new>

#include "objects.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_history : Object<Tag::history> {
    std::optional<SurfaceHistory> core;
};

namespace {

using MaybeHit = std::optional<SurfaceHit>;

/// Runs `cast(query)`. Only a query with a callback pins what it reads, so that threads share nothing otherwise.
template <class Cast>
sf_status withQuery(const sf_world* world, const ObjectHeader* alsoRead, const sf_query* given, const Cast& cast) {
    SF_USE(world);
    SurfaceQuery query;
    SF_TRY(readQuery("query", given, query));
    const Pin worldPin(query.predicate ? world : nullptr), otherPin(query.predicate ? alsoRead : nullptr);
    return cast(query);
}

sf_status giveHit(const Result<MaybeHit>& found, sf_hit* hit) {
    SF_TRY(found);
    SF_NEED(hit);
    *hit = toC(*found);
    return ok;
}

/// Gives the list that `find(found, query)` makes.
template <class Find>
sf_status giveHits(const sf_world* world, const ObjectHeader* alsoRead, const sf_query* given, sf_hit* hits,
                   uint32_t capacity, uint32_t* count, const Find& find) {
    SF_NEED_ARRAY(hits, capacity);
    SF_NEED(count);
    return withQuery(world, alsoRead, given, [&](const SurfaceQuery& query) {
        std::vector<SurfaceHit> found;
        SF_TRY(find(found, query));
        return giveList(found, hits, capacity, count, eachToC);
    });
}

/// Runs `cast(hits, queries, executor)` for an array of rays or sweeps.
template <class Path, class Cast>
sf_status castMany(const sf_world* world, std::span<const Path> paths, const sf_query* queries, uint32_t queryCount,
                   sf_executor* executor, sf_hit* hits, const Cast& cast) {
    SF_USE(world);
    if (executor != nullptr) SF_USE(executor);
    SF_NEED_ARRAY(hits, paths.size());
    if (overlap(std::as_bytes(paths), bytesAt(hits, paths.size() * sizeof(sf_hit))))
        return refuse("hits", "overlaps the casts");
    if (queryCount > 1 && queryCount != paths.size())
        return refuseValue("query_count", "0, 1 or the number of casts", queryCount);
    std::vector<SurfaceQuery> read;
    read.reserve(queryCount);
    SF_TRY(readEach("queries", queries, queryCount, [&](std::string_view name, const sf_query* query) {
        return readQuery(name, query, read.emplace_back());
    }));

    // The C++ hits are made in the caller's array, and converted where they lie.
    static_assert(sizeof(MaybeHit) <= sizeof(sf_hit) && std::is_trivially_destructible_v<MaybeHit>);
    auto* found = reinterpret_cast<MaybeHit*>(hits);
    std::uninitialized_default_construct_n(found, paths.size());
    const Pin worldPin(world), executorPin(executor);
    SF_TRY(cast({found, paths.size()}, read, executor != nullptr ? executor->shared.get() : nullptr));
    for (size_t i = paths.size(); i-- > 0;) {
        MaybeHit hit;
        std::memcpy(&hit, &found[i], sizeof hit);
        hits[i] = toC(hit);
    }
    return ok;
}

}  // namespace

sf_status sf_query_init(sf_query* query, uint32_t size) {
    return guarded([&] { return giveStruct("query", query, size, {.groups = UINT32_MAX, .mask = UINT32_MAX}); });
}

sf_status sf_cast_ray(const sf_world* world, const sf_ray* ray, const sf_query* query, sf_hit* hit) {
    return guarded([&] {
        SF_NEED(ray);
        return withQuery(world, nullptr, query, [&](const SurfaceQuery& read) {
            return giveHit(castRay(world->core, fromC(*ray), read), hit);
        });
    });
}

sf_status sf_cast_shape(const sf_world* world, const sf_shape* shape, const sf_sweep* sweep, const sf_query* query,
                        sf_hit* hit) {
    return guarded([&] {
        SF_USE(shape);
        SF_NEED(sweep);
        return withQuery(world, shape, query, [&](const SurfaceQuery& read) {
            return giveHit(castShape(world->core, *shape->shared, fromC(*sweep), read), hit);
        });
    });
}

sf_status sf_cast_rays(const sf_world* world, const sf_ray* rays, uint32_t count, const sf_query* queries,
                       uint32_t queryCount, sf_executor* executor, sf_hit* hits) {
    return guarded([&] {
        SF_NEED_ARRAY(rays, count);
        const std::span paths(reinterpret_cast<const Ray*>(rays), count);
        return castMany(world, paths, queries, queryCount, executor, hits,
                        [&](std::span<MaybeHit> found, std::span<const SurfaceQuery> read, Executor* threads) {
                            return castRays(world->core, paths, found, read, threads);
                        });
    });
}

sf_status sf_cast_shapes(const sf_world* world, const sf_shape* shape, const sf_sweep* sweeps, uint32_t count,
                         const sf_query* queries, uint32_t queryCount, sf_executor* executor, sf_hit* hits) {
    return guarded([&] {
        SF_USE(shape);
        SF_NEED_ARRAY(sweeps, count);
        const Pin shapePin(shape);
        const std::span paths(reinterpret_cast<const Sweep*>(sweeps), count);
        return castMany(world, paths, queries, queryCount, executor, hits,
                        [&](std::span<MaybeHit> found, std::span<const SurfaceQuery> read, Executor* threads) {
                            return castShapes(world->core, *shape->shared, paths, found, read, threads);
                        });
    });
}

sf_status sf_cast_ray_at_surface(const sf_world* world, const sf_ray* ray, sf_surface_id id, const sf_pose* pose,
                                 sf_hit* hit) {
    return guarded([&] {
        SF_USE(world);
        SF_NEED(ray);
        SF_NEED(pose);
        return giveHit(castRayAt(world->core, fromC(*ray), SurfaceId{id}, fromC(*pose)), hit);
    });
}

sf_status sf_cast_ray_at_shape(const sf_shape* shape, const sf_ray* ray, const sf_pose* pose, sf_hit* hit) {
    return guarded([&] {
        SF_USE(shape);
        SF_NEED(ray);
        SF_NEED(pose);
        return giveHit(castRayAt(fromC(*ray), *shape->shared, fromC(*pose)), hit);
    });
}

sf_status sf_cast_ray_all(const sf_world* world, const sf_ray* ray, const sf_query* query, sf_hit* hits,
                          uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        SF_NEED(ray);
        return giveHits(world, nullptr, query, hits, capacity, count, [&](auto& found, const SurfaceQuery& read) {
            return castRayAll(world->core, fromC(*ray), found, read);
        });
    });
}

sf_status sf_overlap_shape(const sf_world* world, const sf_shape* shape, const sf_pose* pose, const sf_query* query,
                           sf_hit* hits, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        SF_USE(shape);
        SF_NEED(pose);
        return giveHits(world, shape, query, hits, capacity, count, [&](auto& found, const SurfaceQuery& read) {
            return overlapShape(world->core, *shape->shared, fromC(*pose), found, read);
        });
    });
}

sf_status sf_overlap_point(const sf_world* world, const sf_vec3* point, const sf_query* query, sf_hit* hits,
                           uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        SF_NEED(point);
        return giveHits(world, nullptr, query, hits, capacity, count, [&](auto& found, const SurfaceQuery& read) {
            return overlapPoint(world->core, fromC(*point), found, read);
        });
    });
}

sf_status sf_history_create(uint32_t ticks, double teleportDistance, sf_history** history) {
    return create("history", history,
                  [&](sf_history& made) { return keep(SurfaceHistory::create({ticks, teleportDistance}), made.core); });
}

sf_status sf_history_destroy(sf_history* history) { return destroy("history", history); }

sf_status sf_history_record(sf_history* history, uint64_t tick, const sf_world* world,
                            const sf_shape* const* extraShapes, const sf_surface* extraSurfaces, uint32_t extraCount) {
    return guarded([&] {
        SF_CHANGE(history);
        SF_USE(world);
        SF_NEED_ARRAY(extraShapes, extraCount);
        std::vector<HitShape> extras;
        SF_TRY(
            readEach("extra_surfaces", extraSurfaces, extraCount, [&](std::string_view name, const sf_surface* each) {
                return readSurface(name, each, extras.emplace_back().def);
            }));
        for (uint32_t i = 0; i < extraCount; ++i) {
            if (requireObject("", extraShapes[i]) != ok)
                return requireObject(elementName("extra_shapes", i), extraShapes[i]);
            extras[i].shape = extraShapes[i]->shared;
        }
        return statusOf(history->core->record(tick, world->core, extras));
    });
}

sf_status sf_history_get_ticks(const sf_history* history, uint64_t* oldest, uint32_t* count) {
    return guarded([&] {
        SF_USE(history);
        SF_MAY_HAVE(oldest);
        SF_MAY_HAVE(count);
        const SurfaceHistory& core = *history->core;
        give(oldest, core.oldestTick());
        return give(count, core.empty() ? 0 : static_cast<uint32_t>(core.newestTick() - core.oldestTick() + 1));
    });
}

sf_status sf_history_cast_ray(const sf_history* history, const sf_world* world, const sf_ray* ray,
                              const sf_past_time* time, const sf_query* query, sf_hit* hit) {
    return guarded([&] {
        SF_USE(history);
        SF_NEED(ray);
        SF_NEED(time);
        return withQuery(world, history, query, [&](const SurfaceQuery& read) {
            return giveHit(history->core->castRay(world->core, fromC(*ray), fromC(*time), read), hit);
        });
    });
}

sf_status sf_history_cast_ray_all(const sf_history* history, const sf_world* world, const sf_ray* ray,
                                  const sf_past_time* time, const sf_query* query, sf_hit* hits, uint32_t capacity,
                                  uint32_t* count) {
    return guarded([&] {
        SF_USE(history);
        SF_NEED(ray);
        SF_NEED(time);
        return giveHits(world, history, query, hits, capacity, count, [&](auto& found, const SurfaceQuery& read) {
            return history->core->castRayAll(world->core, fromC(*ray), fromC(*time), found, read);
        });
    });
}
