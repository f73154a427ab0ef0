#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "character/camera_guard_system.hpp"
#include "physics/world_core.hpp"
#include "simulation/parts.hpp"
#include "surefoot/motion/systems.hpp"
#include "surefoot/physics/serializers.hpp"

namespace surefoot {

const Serializers& builtInSerializers() {
    static const Serializers all = [] {
        Serializers serializers;
        addMotionSerializers(serializers).orAbort();
        addPhysicsSerializers(serializers).orAbort();
        addCharacterSerializers(serializers).orAbort();
        addCameraGuardSerializer(serializers).orAbort();
        return serializers;
    }();
    return all;
}

detail::SimulationParts::SimulationParts(Scene taken, const SimulationDef& def)
    : ownExecutor(def.executor == nullptr && def.threads != 1 ? makeThreadPool(def.threads) : nullptr),
      executor(ownExecutor ? ownExecutor.get() : def.executor),
      scene(std::move(taken)),
      characters(def.simd, def.fastPaths),
      serializers(def.serializers != nullptr ? *def.serializers : builtInSerializers()),
      dt(def.dt) {
    for (const Serializers* list : {&builtInSerializers(), &std::as_const(serializers)}) {
        for (const detail::Serializer& entry : list->entries()) entry.registerWith(scene);
    }
}

Status detail::SimulationParts::refresh() {
    SUREFOOT_TRY(world->refresh());
    return characters.bind(scene, &*world);
}

void detail::SimulationParts::capturePoses() {
    const auto rows = scene.components<SweptCharacter>();
    for (size_t row = 0; row < rows.size(); ++row) {
        if (std::exchange(rows.caches[row].teleported, false)) poses.forget(rows.hosts[row]);
    }
    poses.capture(scene);
}

Result<Simulation> Simulation::create(Scene scene, const SimulationDef& def) {
    SUREFOOT_TRY(requirePositive("dt", def.dt));
    SUREFOOT_TRY(requireWithin("threads", static_cast<double>(def.threads), 0, 1024));
    const StandardFloatMode floatMode;
    auto parts = std::make_unique<detail::SimulationParts>(std::move(scene), def);
    if (parts->ownExecutor && parts->ownExecutor->concurrency() < def.threads) {
        return Error{"threads", "is " + std::to_string(def.threads) + ", but the system lets only " +
                                    std::to_string(parts->ownExecutor->concurrency()) + " run"};
    }
    Result<PhysicsWorld> world = PhysicsWorld::create(parts->scene, def.physics);
    if (!world) return world.error();
    parts->world = *std::move(world);
    parts->participants.emplace("physics", &parts->world->core());
    parts->participants.emplace(detail::charactersParticipant, &parts->characters.participant());
    SUREFOOT_TRY(parts->characters.setModes(def.modes));
    addMotionSystems(parts->schedule);
    parts->characters.addSystems(parts->schedule);
    parts->world->addSystems(parts->schedule);
    addCameraGuardSystem(parts->schedule, *parts->world);

    Simulation simulation(std::move(parts));
    SUREFOOT_TRY(simulation.refresh());
    return simulation;
}

Simulation::Simulation(std::unique_ptr<detail::SimulationParts> parts) : parts_(std::move(parts)) {
    *parts_->owner = this;
}

Simulation::Simulation(Simulation&& other) noexcept { *this = std::move(other); }

Simulation& Simulation::operator=(Simulation&& other) noexcept {
    parts_ = std::move(other.parts_);
    if (parts_) *parts_->owner = this;
    return *this;
}

Simulation::~Simulation() = default;

std::shared_ptr<Simulation* const> Simulation::address() const { return parts_->owner; }

Scene& Simulation::scene() const { return parts_->scene; }
PhysicsWorld& Simulation::world() const { return *parts_->world; }
const CharacterSystem& Simulation::characters() const { return parts_->characters; }
Schedule& Simulation::schedule() const { return parts_->schedule; }
const Serializers& Simulation::serializers() const { return parts_->serializers; }
uint64_t Simulation::stepNumber() const { return parts_->stepNumber; }
double Simulation::time() const { return parts_->time; }
double Simulation::dt() const { return parts_->dt; }
FrameClock& Simulation::clock() const { return parts_->clock; }

Status Simulation::refresh() {
    const StandardFloatMode floatMode;
    return parts_->refresh();
}

Status Simulation::step() {
    detail::SimulationParts& parts = *parts_;
    const StandardFloatMode floatMode;
    if (!parts.schedule.running()) {
        ++parts.stepNumber;
        parts.time += parts.dt;
    }
    return parts.schedule.run({parts.scene, parts.dt, parts.stepNumber, parts.executor});
}

Result<uint32_t> Simulation::advance(double elapsed) {
    if (schedule().running()) return step().error();
    return parts_->clock.advance(elapsed, dt(), [&]() -> Status {
        // Before as well as after, so that a node that was put somewhere between steps is not drawn gliding there.
        parts_->capturePoses();
        SUREFOOT_TRY(step());
        parts_->capturePoses();
        return {};
    });
}

Pose Simulation::renderPose(Node node) const { return parts_->poses.renderPose(node, clock().alpha()); }
Mat4 Simulation::renderMatrix(Node node) const { return parts_->poses.renderMatrix(node, clock().alpha()); }

void Simulation::onCommand(std::string name, CommandHandler handler) {
    parts_->commands[std::move(name)] = std::move(handler);
}

Status Simulation::trackData(detail::TrackedData data) {
    if (parts_->tracked.contains(data.name)) return Error{"name", "\"" + data.name + "\" is tracked already"};
    std::string name = data.name;
    parts_->tracked.emplace(std::move(name), std::move(data));
    return {};
}

Status Simulation::addParticipant(std::string name, SnapshotParticipant& participant) {
    if (parts_->participants.contains(name)) return Error{"name", "\"" + name + "\" is a participant already"};
    parts_->participants.emplace(std::move(name), &participant);
    return {};
}

}  // namespace surefoot
