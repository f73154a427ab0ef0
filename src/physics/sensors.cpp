#include "physics/touches.hpp"

namespace surefoot::detail {
namespace {

Touch touchOf(const ColliderRecord& sensor, const ColliderRecord& other) {
    return {sensor.node, other.node, sensor.state.body, other.state.body};
}

Bounds reachAround(const Vec3& centre, double reach) { return grown({centre, centre}, reach + 0.01); }

}  // namespace

void SensorSearch::update(const std::vector<Touch>& before, const Dynamics& dynamics, std::vector<Touch>& now) {
    store_.takeShifted(shifted_);
    for (const uint32_t slot : crossers_) shifted_.add(slot);
    crossers_.clear();
    chooseSensors(before);
    now.clear();
    for (const Touch& touch : before) {
        // A character with no collider is looked for afresh in each step.
        if (!touch.colliderB) continue;
        const ColliderRecord* sensor = store_.findCollider(touch.colliderA);
        if (sensor != nullptr && sensor->sensor && !chosen_.contains(touch.colliderA.index)) now.push_back(touch);
    }
    for (const uint32_t slot : chosen_) search(store_.collider(slot), now);
    for (const auto& [slot, start] : dynamics.sweeps()) searchPath(store_.body(slot), start, now);
    for (const CharacterPath& path : paths_) searchPath(path, before, now);
    paths_.clear();
    sortAndMergeEqual(now);
}

// Choosing too many costs only time: a sensor's overlaps follow from where things are now.
void SensorSearch::chooseSensors(const std::vector<Touch>& before) {
    chosen_.clear();
    if (std::exchange(everything_, false) || shifted_.slots().size() >= store_.sensors().size()) {
        for (const uint32_t slot : store_.sensors()) chosen_.add(slot);
        return;
    }
    for (const Touch& touch : before) {
        const ColliderRecord* sensor = store_.findCollider(touch.colliderA);
        if (sensor != nullptr && sensor->sensor && shifted_.contains(touch.bodyB.index))
            chosen_.add(touch.colliderA.index);
    }
    for (const uint32_t slot : shifted_) {
        const BodyRecord& body = store_.body(slot);
        if (!body.node) continue;
        store_.surfaces().forEachSurface(reachAround(body.pose.position, body.reach), [&](const SurfaceDef& surface) {
            if (surface.sensor) chosen_.add(colliderIdOf(surface.id).index);
        });
    }
}

void SensorSearch::search(const ColliderRecord& sensor, std::vector<Touch>& found) {
    const CollisionWorld& surfaces = store_.surfaces();
    const SurfaceDef* own = surfaces.find(surfaceIdOf(sensor.node));
    if (own == nullptr) return;
    SurfaceQuery query{.filter = sensor.filter, .ignoreOwners = {&own->owner, 1}, .includeSensors = true};
    if (isConvex(*sensor.solid)) {
        if (!overlapShape(surfaces, *sensor.solid, own->pose, hits_, query)) return;
        for (const SurfaceHit& hit : hits_)
            found.push_back(touchOf(sensor, store_.collider(colliderIdOf(hit.surface).index)));
        return;
    }
    // Only a convex shape can ask, so the others ask about a mesh.
    const SurfaceQuery onlySensor{.includeSensors = true,
                                  .predicate = [own](const SurfaceDef& each) { return each.id == own->id; }};
    surfaces.forEachSurface(reachAround(own->pose.position, sensor.reach), [&](const SurfaceDef& surface) {
        const ColliderRecord& other = store_.collider(colliderIdOf(surface.id).index);
        if (!query.accepts(surface) || !isConvex(*other.solid)) return;
        if (overlapShape(surfaces, *other.solid, surface.pose, hits_, onlySensor) && !hits_.empty()) {
            found.push_back(touchOf(sensor, other));
        }
    });
}

}  // namespace surefoot::detail
