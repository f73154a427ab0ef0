#include "audit/placing.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/motion/kinematic_controller.hpp"
#include "surefoot/physics/collider.hpp"

namespace surefoot::audit {
namespace {

Result<std::vector<Node>> nodesCalled(const Scene& scene, const std::string& name) {
    if (const Node node = scene.find(name)) return std::vector{node};
    std::vector<Node> nodes;
    scene.traverse([&](Node each) {
        if (each.name() == name) nodes.push_back(each);
    });
    if (nodes.empty()) return Error{"node", "there is no node with the id or the name " + json::toText(name)};
    return nodes;
}

Status addZone(const Simulation& simulation, Zone zone, const MarkRegion& region, double pointRadius, Zones& zones) {
    zone.isBox = region.node.empty();
    const ZoneId id = zones.add(std::move(zone));
    if (region.node.empty()) {
        return zones.addShape(id, Box{(region.box.high - region.box.low) / 2}, {centreOf(region.box)}, false);
    }
    const Result<std::vector<Node>> nodes = nodesCalled(simulation.scene(), region.node);
    SUREFOOT_TRY(nodes);
    const CollisionWorld& world = simulation.world().surfaces();
    for (const Node node : *nodes) {
        std::vector<const SurfaceDef*> surfaces;
        node.traverse([&](Node each) {
            if (const SurfaceDef* surface = world.find(SurfaceId{each.handle().bits()})) surfaces.push_back(surface);
        });
        if (surfaces.empty()) SUREFOOT_TRY(zones.addShape(id, Sphere{pointRadius}, {node.worldPose().position}, false));
        for (const SurfaceDef* surface : surfaces) {
            SUREFOOT_TRY(zones.addShape(id, *world.shapeOf(surface->id), surface->pose, !surface->sensor));
        }
    }
    return {};
}

json::Value waypointValue(double time, const Vec3& at) {
    const json::Value position = json::Value::object({{"x", at.x}, {"y", at.y}, {"z", at.z}});
    return json::Value::object({{"time", time}, {"position", position}});
}

Status addLift(const Scene& scene, const LiftMark& lift, std::vector<Input>& inputs) {
    Result<std::vector<Node>> nodes = nodesCalled(scene, lift.node);
    SUREFOOT_TRY(nodes);
    std::erase_if(*nodes, [](Node node) { return !node.has<RigidBody>(); });
    if (nodes->empty()) return Error{"node", json::toText(lift.node) + " has no body of its own to move"};
    const std::string controller(KinematicController::typeName);
    for (const Node node : *nodes) {
        const std::optional<Pose> far = node.poseFromWorld({node.worldPose().position + lift.travel});
        if (!far) return Error{"node", json::toText(lift.node) + " has a parent that flattens space"};
        if (std::ranges::count(inputs, node.id(), &Input::node) > 0) return Error{"node", "is another lift already"};
        const double half = lift.wait + lift.seconds;
        const json::Value waypoints = json::Value::array(
            {waypointValue(lift.wait, node.position()), waypointValue(half, far->position),
             waypointValue(half + lift.wait, far->position), waypointValue(2 * half, node.position())});
        const json::Value path = json::Value::object({{"loop", true}, {"waypoints", waypoints}});
        if (node.has<KinematicController>()) inputs.push_back({node.id(), input::Detach{controller}});
        inputs.push_back({node.id(), input::Set{"transformAuthority", "kinematic"}});
        inputs.push_back({node.id(), input::Set{std::string(RigidBody::typeName),
                                                json::Value::object({{"type", "kinematic-position"}})}});
        inputs.push_back({node.id(), input::Attach{controller, json::Value::object({{"path", path}})}});
    }
    return {};
}

Status placeEach(const std::string& key, const auto& list, const auto& place) {
    for (size_t i = 0; i < list.size(); ++i) {
        if (const Status placed = place(list[i]); !placed)
            return placed.error().within(key + '[' + std::to_string(i) + ']');
    }
    return {};
}

}  // namespace

Status placeMarks(const Simulation& simulation, const AuditMarks& marks, double pointRadius, Zones& zones,
                  std::vector<Input>& lifts) {
    const auto add = [&](Zone zone, const MarkRegion& region) {
        return addZone(simulation, std::move(zone), region, pointRadius, zones);
    };
    // These come first, so that a zone's number is the mark's index.
    SUREFOOT_TRY(placeEach("reach", marks.reach, [&](const ReachMark& mark) {
        Zone zone{.kind = Zone::Kind::reach, .name = mark.name};
        const auto earlier = std::ranges::find(marks.reach, mark.after, &ReachMark::name);
        if (earlier != marks.reach.end()) zone.after = static_cast<ZoneId>(earlier - marks.reach.begin());
        return add(std::move(zone), mark.region);
    }));
    SUREFOOT_TRY(placeEach("avoid", marks.avoid, [&](const AvoidMark& mark) {
        return add({.kind = Zone::Kind::avoid, .name = mark.name}, mark.region);
    }));
    SUREFOOT_TRY(placeEach("teleporters", marks.teleporters, [&](const Teleporter& teleporter) {
        return add({.kind = Zone::Kind::teleporter, .vector = teleporter.to}, teleporter.region);
    }));
    SUREFOOT_TRY(placeEach("jumpPads", marks.jumpPads, [&](const JumpPad& pad) {
        return add({.kind = Zone::Kind::jumpPad, .vector = pad.velocity}, pad.region);
    }));
    return placeEach("lifts", marks.lifts,
                     [&](const LiftMark& lift) { return addLift(simulation.scene(), lift, lifts); });
}

}  // namespace surefoot::audit
