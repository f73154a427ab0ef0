#include "base/checks.hpp"
#include "objects.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_sink : Object<Tag::sink> {
    TriangleSink* triangles = nullptr;
};

void CallbackSource::collect(const Bounds& region, TriangleSink& sink) const {
    const sf_region asked{.size = sizeof(sf_region), .bounds = toC(region), .groups = UINT32_MAX, .mask = UINT32_MAX};
    sf_sink handle;
    handle.triangles = &sink;
    collectTriangles(user, &asked, &handle);
    if (handle.broken) rethrowLastFailure();
}

std::span<const SurfaceMaterial> CallbackSource::materials(SurfaceId surface) const {
    const auto found = materialsById.find(surface);
    return found != materialsById.end() ? found->second : std::span<const SurfaceMaterial>();
}

sf_status sf_source_create(sf_collect_fn collect, void* user, sf_source** source) {
    return create("source", source, [&](sf_source& made) {
        SF_NEED_FUNCTION(collect);
        made.core.collectTriangles = collect;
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
