#include "physics/volume_links.hpp"

#include "geometry/world/surface_store.hpp"
#include "surefoot/physics/volumes.hpp"

namespace surefoot::detail {
namespace {

template <class Role>
std::optional<typename Role::Def> roleOn(Node node) {
    const std::optional<Role> role = node ? node.get<Role>() : std::nullopt;
    return role ? std::optional(role->def()) : std::nullopt;
}

void warnOfIdleRole(Node node, std::string_view type, const Error& why) {
    node.scene().warnOnce(node.handle(), "its " + std::string(type) + " does nothing: " + why.describe());
}

}  // namespace

VolumeLinks::VolumeLinks(BodyStore& store)
    : store_(store),
      volumes_(store.scene().core().provideTable(MovementVolume::componentType())),
      zones_(store.scene().core().provideTable(GravityZone::componentType())) {}

VolumeLinks::Stamps VolumeLinks::stamps() const {
    return {volumes_.revision, zones_.revision, store_.colliderTable().revision,
            store_.surfaces().store().membershipStamp()};
}

void VolumeLinks::relink() {
    const Scene& scene = store_.scene();
    for (const NodeId id : linked_) {
        const Node node = scene.node(id);
        if (node && !node.has<MovementVolume>() && !node.has<GravityZone>()) link(node);
    }
    linked_.clear();
    for (const auto hosts : {scene.components<MovementVolume>().hosts, scene.components<GravityZone>().hosts}) {
        std::ranges::copy_if(hosts, std::back_inserter(linked_), [](NodeId id) { return static_cast<bool>(id); });
    }
    for (const NodeId id : linked_) link(scene.node(id));
    stamps_ = stamps();
}

void VolumeLinks::link(Node node) {
    const std::optional<MovementVolumeDef> volume = roleOn<MovementVolume>(node);
    const std::optional<GravityZoneDef> zone = roleOn<GravityZone>(node);
    if (store_.findCollider(node.handle()) == nullptr) {
        const Error why{"collider", "must be on the same node, and belong to a body"};
        if (volume) warnOfIdleRole(node, MovementVolume::typeName, why);
        if (zone) warnOfIdleRole(node, GravityZone::typeName, why);
        return;
    }
    const SurfaceId id = surfaceIdOf(node.handle());
    const Pose& offset = store_.colliderOn(node.handle()).def().offset;
    const Pose nodeFrame = inverse(Pose{offset.position, normalized(offset.rotation)});
    if (const Status set = setMovementVolume(store_.surfacesToLink(), id, volume); !set)
        warnOfIdleRole(node, MovementVolume::typeName, set.error());
    if (const Status set = setGravityZone(store_.surfacesToLink(), id, zone, nodeFrame); !set)
        warnOfIdleRole(node, GravityZone::typeName, set.error());
}

void VolumeLinks::disturbChangedZones(PendingWork& pending) const {
    if (zones_.hosts.empty()) return;
    const ComponentArrays<GravityZone> rows = store_.scene().components<GravityZone>();
    for (size_t row = 0; row < rows.size(); ++row) {
        const Surface* surface = store_.surfaces().store().find(surfaceIdOf(rows.hosts[row]));
        GravityZoneState now;
        if (surface != nullptr && surface->traits && surface->traits->zone) {
            now = {surface->bounds, surface->def.pose * surface->traits->zoneFrame, surface->def.filter,
                   rows.settings[row]};
        }
        if (now == rows.states[row]) continue;
        pending.disturb(rows.states[row].bounds);
        pending.disturb(now.bounds);
        rows.states[row] = now;
    }
}

}  // namespace surefoot::detail
