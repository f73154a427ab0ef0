#include "physics/cautions.hpp"

#include "geometry/queries/surface_queries.hpp"
#include "geometry/world/surface_store.hpp"

namespace surefoot::detail {

void Cautions::warn(Caution kind, NodeId node, std::string_view message) {
    if (given_[static_cast<size_t>(kind)]) return;
    given_.set(static_cast<size_t>(kind));
    scene_.warnOnce(node, message);
}

void Cautions::inspect(const BodyRecord& body) {
    if (length(body.pose.position) <= 1e5) return;
    warn(Caution::far, body.node,
         "has a body more than 100 km from the origin, where dynamic bodies cannot meet it properly");
}

void Cautions::inspect(const PlacedCollider& placed, double reach, bool dynamic) {
    const Node host = placed.collider.host();
    if (placed.scaled) {
        warn(Caution::scale, host.handle(), "is scaled, but its collider keeps the size that its shape states");
    }
    if (const double extent = 2 * reach; dynamic && (extent < 0.01 || extent > 1000)) {
        warn(Caution::size, host.handle(),
             "has a dynamic shape under 1 cm or over 1 km across, which the solver handles poorly");
    }
}

void Cautions::inspectMass(NodeId body, double mass) {
    lightest_ = std::min(lightest_, mass);
    heaviest_ = std::max(heaviest_, mass);
    if (heaviest_ <= 1000 * lightest_) return;
    warn(Caution::massRatio, body,
         "has a mass more than 1000 times apart from another body's; the heavier can crush the lighter into things");
}

// Bodies are always swept against triangles, so only solids are looked at.
void Cautions::inspectPath(const BodyStore& store, const BodyRecord& body, const Pose& end) {
    if (given_[static_cast<size_t>(Caution::tunnelling)] || body.colliders.empty()) return;
    const ColliderRecord& collider = store.collider(body.colliders[0].index);
    if (collider.sensor || store.defOf(body.node).ccdMode == CcdMode::swept) return;
    const Vec3 centre = body.colliders.size() == 1 ? store.mass(body.node.index).properties.centerOfMass
                                                   : collider.state.placement.position;
    const Vec3 from = body.pose * centre, way = end * centre - from;
    const double reach = length(way);
    if (reach == 0) return;
    const UnitRay ray{from, way / reach};
    NodeId passed;
    store.surfaces().store().fixed().search(cullingPath({from, from}, ray.direction, reach), [&](const Surface& solid) {
        if (solid.triangles || solid.def.sensor || !solid.def.filter.meets(collider.filter)) return;
        const std::optional<Impact> entry = rayImpact(ray, reach, solid, solid.def.pose);
        // From less than halfway through, it is pushed back out.
        if (entry && entry->distance > 0 &&
            !solid.encloses(solid.def.pose, from + ray.direction * (2 * reach - entry->distance)))
            passed = colliderIdOf(solid.def.id);
    });
    if (!passed) return;
    warn(Caution::tunnelling, body.node,
         "went so far in one step that it passed through \"" + scene_.node(passed).id() +
             "\"; give it the ccdMode \"swept\", or take shorter steps");
}

}  // namespace surefoot::detail
