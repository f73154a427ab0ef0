#include "surefoot/physics/world.hpp"

#include <climits>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "physics/poses.hpp"
#include "physics/world_core.hpp"
#include "surefoot/physics/pose_target.hpp"

namespace surefoot {
namespace {

Status checkGravity(const Vec3& gravity, Dimension dimension) {
    SUREFOOT_TRY(requireWithin("gravity", length(gravity), 0, 1e9));
    return dimension == Dimension::two ? requireInPlane("gravity", gravity) : Status();
}

void rememberPoseTargets(const Step& step) {
    for (detail::PoseTargetState& target : step.scene.components<PoseTarget>().states) target.previous = target.pose;
}

}  // namespace

Result<PhysicsWorld> PhysicsWorld::create(Scene& scene, const PhysicsSettings& settings) {
    SUREFOOT_TRY(checkGravity(settings.gravity, settings.dimension));
    SUREFOOT_TRY(requireNonNegative("sleepSpeed", settings.sleepSpeed));
    SUREFOOT_TRY(requireNonNegative("sleepTime", settings.sleepTime));
    for (const detail::WorldLink& link : scene.components<RigidBody>().caches) {
        if (link.registry != nullptr) return Error{"scene", "has a physics world already"};
    }
    scene.registerComponent<PoseTarget>();
    PhysicsWorld world(std::make_unique<detail::WorldCore>(scene, settings));
    SUREFOOT_TRY(world.refresh());
    return world;
}

PhysicsWorld::PhysicsWorld(std::unique_ptr<detail::WorldCore> core) : core_(std::move(core)) {}
PhysicsWorld::~PhysicsWorld() = default;
PhysicsWorld::PhysicsWorld(PhysicsWorld&& other) noexcept = default;
PhysicsWorld& PhysicsWorld::operator=(PhysicsWorld&& other) noexcept = default;

void PhysicsWorld::addSystems(Schedule& schedule) {
    detail::WorldCore* core = core_.get();
    const auto catchUp = [core](const Step& /*step*/) { core->catchUp(); };
    // Events are not in snapshots, so no step may see those of the one before it.
    schedule.add(INT_MIN, [core](const Step& /*step*/) {
        core->log.clear();
        core->catchUp();
    });
    schedule.add(priority::poseTargets, rememberPoseTargets);
    schedule.add(priority::movement - 1, catchUp);
    schedule.add(priority::physics, [core](const Step& step) { core->step(step); });
    schedule.add(INT_MAX, catchUp);
}

Status PhysicsWorld::refresh() {
    static_cast<void>(core_->registry.scene().nodeStates());
    Status refreshed = core_->registry.refresh();
    core_->volumes.refresh();
    const Status joined = core_->joints.checkNew();
    return refreshed ? joined : refreshed;
}

Status PhysicsWorld::prepareSolver() {
    SUREFOOT_TRY(refresh());
    SUREFOOT_TRY(Solver::checkLibrary());
    const StandardFloatMode floatMode;
    core_->dynamics.prepare();
    return {};
}

const PhysicsSettings& PhysicsWorld::settings() const { return core_->settings; }

Status PhysicsWorld::setGravity(const Vec3& gravity) {
    SUREFOOT_TRY(checkGravity(gravity, core_->settings.dimension));
    core_->settings.gravity = gravity;
    detail::Registry& registry = core_->registry;
    for (const uint32_t slot : registry.store.dynamics()) registry.pending.commandFor(registry.store.body(slot).node);
    return {};
}

uint64_t PhysicsWorld::skippedSteps() const { return core_->registry.skippedSteps(); }

std::span<const PhysicsEvent> PhysicsWorld::events() const { return core_->log.events(); }

const CollisionWorld& PhysicsWorld::surfaces() const {
    core_->registry.settle();
    core_->volumes.refresh();
    return core_->registry.store.surfaces();
}

const SurfaceMaterial& PhysicsWorld::material(const BodyHit& hit) const {
    return surfaces().material(surfaceIdOf(hit.collider), hit.material);
}

std::optional<Collider> PhysicsWorld::colliderOf(SurfaceId id) const {
    const ColliderRecord* record = core_->registry.store.findCollider(colliderIdOf(id));
    return record != nullptr ? core_->registry.scene().node(record->node).get<Collider>() : std::nullopt;
}

}  // namespace surefoot
