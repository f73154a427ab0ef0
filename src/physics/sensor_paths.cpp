// What passes through a sensor within one step, and characters that have no collider for it to find.
#include "geometry/queries/surface_queries.hpp"
#include "geometry/world/surface_store.hpp"
#include "physics/touches.hpp"

namespace surefoot::detail {
namespace {

/// One straight move of a convex shape.
struct SensorSweep {
    ConvexSolid solid;  ///< At the start.
    Vec3 way;           ///< With none, it finds what it overlaps.
    CollisionFilter filter;
    NodeId owner;
    bool fixedOnly = false;
};

using SensorVisit = FunctionRef<void(const ColliderRecord& sensor, bool startsInside)>;

void forEachSensorOn(const BodyStore& bodies, const SensorSweep& sweep, bool onlyDetectors, SensorVisit visit) {
    const double distance = length(sweep.way);
    const Vec3 direction = distance > 0 ? sweep.way / distance : Vec3{};
    const BoxPath path = cullingPath(sweep.solid.bounds(), direction, distance);
    const auto test = [&](const Surface& surface) {
        const SurfaceDef& def = surface.def;
        if (!def.sensor || def.owner == sweep.owner.bits() || !sweep.filter.meets(def.filter)) return;
        const ColliderRecord& sensor = bodies.collider(colliderIdOf(def.id).index);
        if (onlyDetectors && !bodies.detectors().contains(sensor.node.index)) return;
        if (const auto impact = sweepImpact(sweep.solid, direction, distance, surface))
            visit(sensor, impact->distance == 0);
    };
    const SurfaceStore& store = bodies.surfaces().store();
    sweep.fixedOnly ? store.fixed().search(path, test) : store.search(path, test);
}

/// Between the two ends of a shorter move, a capsule can graze a sensor by at most 1/128 of its radius.
bool isWorthSweeping(const Vec3& way, const Capsule& capsule) { return length(way) > capsule.radius / 4; }

}  // namespace

// A sensor that a swept body has jumped over holds it for this one step.
void SensorSearch::searchPath(const BodyRecord& body, const Pose& start, std::vector<Touch>& found) {
    const Vec3 way = body.pose.position - start.position;
    for (const NodeId id : body.colliders) {
        const ColliderRecord& collider = store_.collider(id.index);
        const std::optional<ConvexSolid> solid = convexSolidOf(*collider.solid, start * collider.state.placement);
        if (length(way) < 0.1 * collider.reach || !solid) continue;
        const auto hold = [&](const ColliderRecord& sensor, bool startsInside) {
            if (startsInside) return;
            found.push_back({sensor.node, id, sensor.state.body, body.node});
            crossers_.push_back(body.node.index);
        };
        forEachSensorOn(store_, {*solid, way, collider.filter, body.node}, false, hold);
    }
}

void SensorSearch::searchPath(const CharacterPath& path, const std::vector<Touch>& before, std::vector<Touch>& found) {
    const Quat rotation = normalized(path.end.rotation);
    // Without a collider it stands for the character's own capsule.
    const auto sweepPart = [&](NodeId collider, ConvexSolid solid, const CollisionFilter& filter) {
        const Pose placement = solid.pose;
        const auto sweep = [&](const Vec3& from, const Vec3& to, bool fixedOnly) {
            solid.pose = Pose{from, rotation} * placement;
            const auto hold = [&](const ColliderRecord& sensor, bool startsInside) {
                const Touch touch{sensor.node, collider, sensor.state.body, path.node};
                if (from != to && startsInside && std::ranges::binary_search(before, touch)) return;
                found.push_back(touch);
                if (collider) crossers_.push_back(path.node.index);
            };
            forEachSensorOn(store_, {solid, to - from, filter, path.node, fixedOnly}, !collider, hold);
        };
        // A sensor that moves may have been carried along, as in a train.
        if (isWorthSweeping(path.start - path.carriedFrom, path.capsule)) sweep(path.carriedFrom, path.start, true);
        if (isWorthSweeping(path.end.position - path.start, path.capsule)) sweep(path.start, path.end.position, false);
        if (!collider) sweep(path.end.position, path.end.position, false);
    };

    bool isSolid = false;
    if (const BodyRecord* body = store_.find(path.node)) {
        for (const NodeId id : body->colliders) {
            const ColliderRecord& collider = store_.collider(id.index);
            isSolid = isSolid || !collider.sensor;
            const std::optional<ConvexSolid> solid = convexSolidOf(*collider.solid, collider.state.placement);
            if (solid && body->role == SolverRole::character) sweepPart(id, *solid, collider.filter);
        }
    }
    if (!isSolid && !store_.detectors().empty()) sweepPart({}, *convexSolidOf(path.capsule, {}), path.filter);
}

}  // namespace surefoot::detail
