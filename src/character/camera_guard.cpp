#include "surefoot/character/camera_guard.hpp"

#include "character/camera_guard_system.hpp"
#include "motion/rig_parts.hpp"
#include "motion/stepping.hpp"
#include "surefoot/document/serializers.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot {

// Outside the anonymous namespace, where `Fields` would not find it.
static void describe(Fields& fields, CameraHold& hold) {
    fields("wanted", hold.wanted);
    fields("placed", hold.placed);
    fields("distance", hold.distance);
}

namespace {

/// The body that a node belongs to, as surfaces name their owner; 0 for none.
uint64_t bodyAround(Node node) {
    while (node && !node.has<RigidBody>()) node = node.parent();
    return node ? node.handle().bits() : 0;
}

void holdPayload(Payload& payload, CameraHold& hold) {
    payload.required("wanted", hold.wanted);
    payload.required("placed", hold.placed);
    payload.required("distance", hold.distance);
}

void guardPayload(Payload& payload, CameraGuardDef& def) {
    payload.field("radius", def.radius);
    payload.unlessDefault("minDistance", def.minDistance, 0);
    payload.unlessDefault("returnSpeed", def.returnSpeed, infinity);
    payload.unlessDefault("collisionGroups", def.filter.groups, UINT32_MAX);
    payload.unlessDefault("collisionMask", def.filter.mask, UINT32_MAX);
    targetKeys(payload, def.target);
    payload.optional("hold", def.hold, holdPayload);
}

}  // namespace

Result<double> cameraClearance(const CollisionWorld& world, const Vec3& from, const Vec3& to, double radius,
                               SurfaceQuery query) {
    const double whole = length(to - from);
    if (whole == 0) return 0.0;
    query.predicate = [given = std::move(query.predicate)](const SurfaceDef& surface) {
        return surface.kind != SurfaceKind::character && (!given || given(surface));
    };
    const Result<std::optional<SurfaceHit>> hit = castShape(world, Sphere{radius}, {{from}, to - from, whole}, query);
    SUREFOOT_TRY(hit);
    return *hit ? (*hit)->distance : whole;
}

void detail::describe(Fields& fields, CameraGuardState& state) {
    fields("radius", state.def.radius);
    fields("minDistance", state.def.minDistance);
    fields("returnSpeed", state.def.returnSpeed);
    fields("collisionGroups", state.def.filter.groups);
    fields("collisionMask", state.def.filter.mask);
    fields("target", state.def.target);
    fields("hold", state.def.hold);
    fields("skippedSteps", state.skippedSteps);
}

Result<CameraGuard::Parts> CameraGuard::make(const Def& def) {
    SUREFOOT_TRY(requirePositive("radius", def.radius));
    SUREFOOT_TRY(requireNonNegative("minDistance", def.minDistance));
    if (def.returnSpeed != infinity) SUREFOOT_TRY(requirePositive("returnSpeed", def.returnSpeed));
    SUREFOOT_TRY(requireTarget(def.target));
    if (def.hold) {
        SUREFOOT_TRY(requireFinite("hold.wanted", def.hold->wanted));
        SUREFOOT_TRY(requireFinite("hold.placed", def.hold->placed));
        SUREFOOT_TRY(requireNonNegative("hold.distance", def.hold->distance));
    }
    return Parts{{def}};
}

bool CameraGuard::step(double dt, const CollisionWorld& surfaces) const {
    const std::optional<Vec3> centre = targetPosition();
    if (!centre) return false;
    const Def now = def();
    const Node node = host();
    // A camera that nothing has moved since it was held still wants the place that it had before.
    const Vec3 wanted = now.hold && now.hold->placed == node.position() ? now.hold->wanted : node.position();
    const Vec3 goal = node.worldMatrix().column(3) + transformDirection(node.parentMatrix(), wanted - node.position());
    const std::array ownBodies{bodyAround(node), bodyAround(targetNodeOf(now.target, node))};
    const Result<double> clear =
        cameraClearance(surfaces, *centre, goal, now.radius, {.filter = now.filter, .ignoreOwners = ownBodies});
    if (!clear) return writeOrSkip(node, std::nullopt, state().skippedSteps);

    const double eased = now.hold && now.returnSpeed != infinity ? now.hold->distance + now.returnSpeed * dt : infinity;
    const double distance = std::max(std::min(*clear, eased), now.minDistance);
    if (distance >= length(goal - *centre)) {
        state().def.hold.reset();
        return wanted != node.position() && node.setPosition(wanted).ok();
    }
    const Vec3 place = *centre + normalized(goal - *centre) * distance;
    if (!writeOrSkip(node, poseAtWorldPoint(node, place), state().skippedSteps)) return false;
    state().def.hold = CameraHold{wanted, node.position(), distance};
    return true;
}

void addCameraGuardSystem(Schedule& schedule, const PhysicsWorld& world) {
    schedule.add(priority::constraints, [&world](const Step& step) {
        step.scene.forEach<CameraGuard>([&](const CameraGuard& guard) {
            const Node node = guard.host();
            if (!node.enabled() || !guard.active()) return;
            if (step.scene.mayWrite(node.handle(), Authority::constraint, CameraGuard::typeName)) {
                guard.step(step.dt, world.surfaces());
            }
        });
    });
}

Status addCameraGuardSerializer(Serializers& serializers) {
    return serializers.add<CameraGuard>({guardPayload, [](CameraGuard guard) { return guard.def(); },
                                         [](CameraGuard guard, const CameraGuardDef& def,
                                            const json::Value& /*changes*/) { return guard.configure(def); }});
}

}  // namespace surefoot
