#include "base/checks.hpp"
#include "objects.hpp"

using namespace surefoot;
using namespace surefoot::c;

/// Each callback's sink takes just one kind of answer.
struct sf_sink : Object<Tag::sink> {
    TriangleSink* triangles = nullptr;
    const FunctionRef<void(SurfaceId)>* names = nullptr;
    std::optional<SourceSurface>* description = nullptr;
    SurfaceId described = SurfaceId::none;
};

namespace {

void askForRegion(sf_collect_fn callback, void* user, const SourceQuery& query, sf_sink& sink) {
    if (callback == nullptr) return;
    const sf_region region{sizeof(sf_region), 0,          toC(query.region), query.filter.groups,
                           query.filter.mask, query.self, query.dt};
    callback(user, &region, &sink);
    if (sink.broken) rethrowLastFailure();
}

}  // namespace

void CallbackSource::collectFiltered(const SourceQuery& query, TriangleSink& sink) const {
    sf_sink handle;
    handle.triangles = &sink;
    askForRegion(onCollect, user, query, handle);
}

void CallbackSource::findSurfaces(const SourceQuery& query, FunctionRef<void(SurfaceId)> found) const {
    sf_sink handle;
    handle.names = &found;
    askForRegion(onFind, user, query, handle);
}

std::optional<SourceSurface> CallbackSource::describeSurface(SurfaceId surface) const {
    std::optional<SourceSurface> description;
    sf_sink handle;
    handle.description = &description;
    handle.described = surface;
    if (onDescribe != nullptr) onDescribe(user, toC(surface), &handle);
    if (handle.broken) rethrowLastFailure();
    return description;
}

void CallbackSource::surfaceRefused(SurfaceId surface, const Error& error) const {
    if (onRefused != nullptr) onRefused(user, toC(surface), error.describe().c_str());
}

std::span<const SurfaceMaterial> CallbackSource::materials(SurfaceId surface) const {
    const auto found = materialsById.find(surface);
    return found != materialsById.end() ? found->second : std::span<const SurfaceMaterial>();
}

sf_status sf_source_create(sf_collect_fn collect, void* user, sf_source** source) {
    return create("source", source, [&](sf_source& made) {
        SF_NEED_FUNCTION(collect);
        made.core.onCollect = collect;
        made.core.user = user;
        return ok;
    });
}

sf_status sf_source_create_with_shapes(sf_collect_fn collect, sf_find_fn find, sf_describe_fn describe,
                                       sf_refused_fn refused, void* user, sf_source** source) {
    return create("source", source, [&](sf_source& made) {
        SF_NEED_FUNCTION(find);
        SF_NEED_FUNCTION(describe);
        made.core.onCollect = collect;
        made.core.onFind = find;
        made.core.onDescribe = describe;
        made.core.onRefused = refused;
        made.core.user = user;
        return ok;
    });
}

sf_status sf_source_destroy(sf_source* source) { return destroy("source", source); }

sf_status sf_source_set_materials(sf_source* source, sf_surface_id id, const sf_material* materials,
                                  uint32_t materialCount) {
    return guarded([&] {
        SF_CHANGE(source);
        if (id == 0) return refuse("id", "must not be 0");
        std::vector<SurfaceMaterial> list;
        SF_TRY(readMaterials(materials, materialCount, list));
        if (list.empty())
            source->core.materialsById.erase(SurfaceId{id});
        else
            source->core.materialsById[SurfaceId{id}] = std::move(list);
        return ok;
    });
}

sf_status sf_sink_add_triangles(sf_sink* sink, const sf_vec3* corners, uint32_t triangleCount, sf_surface_id id,
                                uint32_t material) {
    return guarded([&] {
        SF_CHANGE(sink);
        if (sink->triangles == nullptr) return refuse("sink", "takes triangles only in an sf_collect_fn");
        SF_NEED_ARRAY(corners, uint64_t{triangleCount} * 3);
        if (id == 0) return refuse("id", "must not be 0");
        SF_TRY(requireAtMost("material", material, UINT8_MAX));
        const size_t count = size_t{triangleCount} * 3;
        for (size_t i = 0; i < count; ++i) {
            if (!isFinite(fromC(corners[i]))) return refuse(elementName("corners", i), "must hold only finite numbers");
        }
        for (size_t i = 0; i < count; i += 3) {
            sink->triangles->addWithMaterial(fromC(corners[i]), fromC(corners[i + 1]), fromC(corners[i + 2]),
                                             SurfaceId{id}, static_cast<uint8_t>(material));
        }
        return ok;
    });
}

sf_status sf_sink_name_surface(sf_sink* sink, sf_surface_id id) {
    return guarded([&] {
        SF_CHANGE(sink);
        if (sink->names == nullptr) return refuse("sink", "takes names only in an sf_find_fn");
        if (id == 0) return refuse("id", "must not be 0");
        (*sink->names)(SurfaceId{id});
        return ok;
    });
}

sf_status sf_sink_describe_surface(sf_sink* sink, const sf_shape* shape, const sf_surface* surface,
                                   const sf_motion* motion) {
    return guarded([&] {
        SF_CHANGE(sink);
        if (sink->description == nullptr) return refuse("sink", "takes a shape only in an sf_describe_fn");
        if (sink->description->has_value()) return refuse("sink", "has been given its shape already");
        SF_USE(shape);
        SurfaceDef def;
        SF_TRY(readSurface("surface", surface, def));
        if (def.sensor) return refuse("surface.sensor", "must be 0 in a source");
        if (def.id != SurfaceId::none && def.id != sink->described)
            return refuse("surface.id", "must be 0 or the one that was asked for");
        SourceSurface described{shape->shared, def.pose, def.kind, def.filter, def.owner};
        if (motion != nullptr) SF_TRY(readMotion(motion, described.motion.emplace()));
        *sink->description = std::move(described);
        return ok;
    });
}
