#include "geometry/world/surface_store.hpp"
#include "objects.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

sf_status refuseId() { return refuse("id", "names no surface"); }

}  // namespace

sf_status sf_surface_init(sf_surface* surface, uint32_t size) {
    return guarded([&] { return giveStruct("surface", surface, size, toC(SurfaceDef{})); });
}

sf_status sf_motion_init(sf_motion* motion, uint32_t size) {
    return guarded([&] { return giveStruct("motion", motion, size, toC(SurfaceMotion{})); });
}

sf_status sf_material_init(sf_material* material, uint32_t size) {
    return guarded([&] { return giveStruct("material", material, size, toC(SurfaceMaterial{})); });
}

sf_status sf_world_create(sf_world** world) {
    return create("world", world, [](sf_world& made) {
        // Otherwise the first step would do this, and two steppers could not share a new world.
        made.core.store().changes().watch();
        return ok;
    });
}

sf_status sf_world_destroy(sf_world* world) { return destroy("world", world); }

sf_status sf_world_add(sf_world* world, const sf_shape* shape, const sf_surface* surface, sf_surface_id* id) {
    return guarded([&] {
        SF_CHANGE(world);
        SF_USE(shape);
        SF_MAY_HAVE(id);
        SurfaceDef def;
        if (surface != nullptr) SF_TRY(readSurface("surface", surface, def));
        const Result<SurfaceId> added = world->core.add(shape->shared, def);
        SF_TRY(added);
        return give(id, toC(*added));
    });
}

sf_status sf_world_remove(sf_world* world, sf_surface_id id) {
    return guarded([&] {
        SF_CHANGE(world);
        return world->core.remove(SurfaceId{id}) ? ok : refuseId();
    });
}

sf_status sf_world_move(sf_world* world, sf_surface_id id, const sf_pose* pose) {
    return guarded([&] {
        SF_CHANGE(world);
        SF_NEED(pose);
        return statusOf(world->core.move(SurfaceId{id}, fromC(*pose)));
    });
}

sf_status sf_world_set_motion(sf_world* world, sf_surface_id id, const sf_motion* motion, double dt) {
    return guarded([&] {
        SF_CHANGE(world);
        SurfaceMotion read;
        SF_TRY(readMotion(motion, read));
        return statusOf(world->core.setMotion(SurfaceId{id}, read, dt));
    });
}

sf_status sf_world_set_materials(sf_world* world, sf_surface_id id, const sf_material* materials,
                                 uint32_t materialCount, const uint8_t* indices, uint32_t indexCount) {
    return guarded([&] {
        SF_CHANGE(world);
        SF_NEED_ARRAY(indices, indexCount);
        std::vector<SurfaceMaterial> list;
        SF_TRY(readMaterials(materials, materialCount, list));
        if (list.empty() && indexCount > 0) return refuse("indices", "are given, but there are no materials");
        auto shared = list.empty() ? nullptr : shareMaterials(std::move(list), {indices, indices + indexCount});
        return statusOf(world->core.setMaterials(SurfaceId{id}, std::move(shared)));
    });
}

sf_status sf_world_set_volume(sf_world* world, sf_surface_id id, uint32_t kind, const sf_vec3* current) {
    return guarded([&] {
        SF_CHANGE(world);
        SF_MAY_HAVE(current);
        std::optional<MovementVolumeDef> volume;
        if (kind != SF_VOLUME_NONE) {
            volume = MovementVolumeDef{.current = current != nullptr ? fromC(*current) : Vec3{}};
            SF_TRY(readVolumeKind(kind, volume->kind));
        }
        return statusOf(setMovementVolume(world->core, SurfaceId{id}, volume));
    });
}

sf_status sf_world_set_gravity_zone(sf_world* world, sf_surface_id id, uint32_t pull, int32_t priority,
                                    const sf_pose* frame) {
    return guarded([&] {
        SF_CHANGE(world);
        SF_MAY_HAVE(frame);
        if (pull > SF_PULL_DOWN) return refuseValue("pull", "an sf_gravity_pull", pull);
        std::optional<GravityZoneDef> zone;
        if (pull != SF_PULL_NONE) zone = {pull == SF_PULL_CENTRE ? GravityPull::centre : GravityPull::down, priority};
        return statusOf(setGravityZone(world->core, SurfaceId{id}, zone, frame != nullptr ? fromC(*frame) : Pose{}));
    });
}

sf_status sf_world_get_surface(const sf_world* world, sf_surface_id id, sf_surface* surface) {
    return guarded([&] {
        SF_USE(world);
        const SurfaceDef* def = world->core.find(SurfaceId{id});
        return def != nullptr ? giveStruct("surface", surface, toC(*def)) : refuseId();
    });
}

sf_status sf_world_get_motion(const sf_world* world, sf_surface_id id, sf_motion* motion) {
    return guarded([&] {
        SF_USE(world);
        if (world->core.find(SurfaceId{id}) == nullptr) return refuseId();
        const SurfaceMotion* given = world->core.motionOf(SurfaceId{id});
        return giveStruct("motion", motion, toC(given != nullptr ? *given : SurfaceMotion{}));
    });
}

sf_status sf_world_get_material(const sf_world* world, sf_surface_id id, uint32_t index, sf_material* material) {
    return guarded([&] {
        SF_USE(world);
        return giveStruct("material", material, toC(world->core.material(SurfaceId{id}, index)));
    });
}

sf_status sf_world_list_surfaces(const sf_world* world, const sf_bounds* region, sf_surface_id* ids, uint32_t capacity,
                                 uint32_t* count) {
    return guarded([&] {
        SF_USE(world);
        SF_MAY_HAVE(region);
        SF_NEED_ARRAY(ids, capacity);
        SF_NEED(count);
        const Bounds within = region != nullptr ? fromC(*region) : boundsAround({}, {infinity, infinity, infinity});
        if (within != Bounds(within)) return refuse("region", "must not hold NaN");
        std::vector<SurfaceId> found;
        world->core.forEachSurface(within, [&](const SurfaceDef& surface) { found.push_back(surface.id); });
        std::ranges::sort(found);
        return giveList(found, ids, capacity, count, eachToC);
    });
}

sf_status sf_world_measure(const sf_world* world, uint32_t* surfaceCount, sf_bounds* bounds, uint64_t* bytes) {
    return guarded([&] {
        SF_USE(world);
        SF_MAY_HAVE(surfaceCount);
        SF_MAY_HAVE(bounds);
        SF_MAY_HAVE(bytes);
        if (bounds != nullptr) *bounds = toC(world->core.bounds());
        if (bytes != nullptr) *bytes = world->core.memoryUse();
        return give(surfaceCount, static_cast<uint32_t>(world->core.surfaceCount()));
    });
}

sf_status sf_find_volume(const sf_world* world, uint32_t kind, const sf_probe* probe, uint32_t groups, uint32_t mask,
                         uint64_t self, sf_surface_id* surface, sf_vec3* current) {
    return guarded([&] {
        SF_USE(world);
        SF_NEED(probe);
        SF_NEED(surface);
        SF_MAY_HAVE(current);
        VolumeKind wanted{};
        SF_TRY(readVolumeKind(kind, wanted));
        const VolumeHit hit =
            findVolume(world->core, wanted, fromC(*probe), {{groups, mask}, self}).value_or(VolumeHit{});
        *surface = toC(hit.surface);
        return give(current, toC(hit.current));
    });
}

sf_status sf_find_gravity(const sf_world* world, const sf_vec3* point, uint32_t groups, uint32_t mask, uint64_t self,
                          sf_vec3* direction) {
    return guarded([&] {
        SF_USE(world);
        SF_NEED(point);
        SF_NEED(direction);
        *direction = toC(gravityDirectionAt(world->core, fromC(*point), {{groups, mask}, self}).value_or(Vec3{}));
        return ok;
    });
}
