#include "physics/dynamics.hpp"

#include "geometry/queries/obstacle.hpp"
#include "geometry/world/surface_store.hpp"
#include "physics/poses.hpp"

namespace surefoot::detail {
namespace {

/// Unless it is swept, a body gets no contact with what is further off than this at the start of a step.
constexpr double earlyContactGap = 0.025;

}  // namespace

void Dynamics::prepare() {
    provideSolver();
    solver_->settle();
}

void Dynamics::replaceStrandedSolver() {
    if (!solver_ || !solver_->stranded()) return;
    store_.scene().warnOnce({},
                            "Jolt's allocator was replaced while a world was using it, so that world's earlier "
                            "memory cannot be freed; set the allocator before the first dynamic body");
    const std::span<const std::byte> saved = save();
    solver_.reset();
    restore(saved);
}

void Dynamics::provideSolver() {
    replaceStrandedSolver();
    store_.takeRemade(remade_);
    if (!solver_) {
        solver_ = std::make_unique<Solver>(settings_);
        solver_->reserve(static_cast<uint32_t>(std::max(store_.bodies().size(), store_.colliders().size())));
        for (const BodyRecord& body : store_.bodies()) {
            if (body.node) remade_.add(body.node.index);
        }
        for (const ColliderRecord& collider : store_.colliders()) {
            if (collider.node && collider.kind == SurfaceKind::fixed) remade_.add(collider.node.index);
        }
    }
    for (const uint32_t slot : remade_) copyToSolver(slot);
}

void Dynamics::copyToSolver(uint32_t slot) {
    const SolverRole role = slot < store_.bodies().size() ? store_.body(slot).role : SolverRole::fixed;
    if (role == SolverRole::dynamic || role == SolverRole::driven) return put(store_.body(slot));
    const ColliderRecord* collider = slot < store_.colliders().size() ? &store_.collider(slot) : nullptr;
    if (collider != nullptr && collider->node && collider->kind == SurfaceKind::fixed && !collider->sensor)
        return putStatic(*collider);
    solver_->remove(slot);
}

SolverPart Dynamics::partOf(const ColliderRecord& collider) const {
    const Material material = materialOf(store_.colliderOn(collider.node).def());
    const SurfaceId id = surfaceIdOf(collider.node);
    const Surface& surface = *store_.surfaces().store().find(id);
    return {collider.solid,
            collider.state.placement,
            id,
            collider.filter,
            material.friction,
            material.restitution,
            material.rollingFriction.value_or(0),
            material.spinningFriction.value_or(0),
            surface.triangles,
            surface.traits ? surface.traits->materials : nullptr};
}

void Dynamics::putStatic(const ColliderRecord& collider) {
    const BodyRecord& body = store_.body(collider.state.body.index);
    SolverPart part = partOf(collider);
    const Pose pose = surfacePoseOf(body.pose, std::exchange(part.offset, {}));
    solver_->put(collider.node.index, {SolverRole::fixed, pose, {&part, 1}, body.reportsEvents});
}

void Dynamics::put(const BodyRecord& body) {
    assert(body.role != SolverRole::fixed);
    for (const NodeId id : body.colliders) {
        const ColliderRecord& collider = store_.collider(id.index);
        if (collider.node == id && collider.state.body == body.node && !collider.sensor)
            parts_.push_back(partOf(collider));
    }
    SolverBody copy{body.role, body.pose, parts_, body.reportsEvents};
    if (body.role == SolverRole::dynamic) {
        const RigidBodyDef& def = store_.defOf(body.node);
        copy.centerOfMass = store_.mass(body.node.index).properties.centerOfMass;
        copy.inverseMass = store_.mass(body.node.index).inverse;
        copy.linearDamping = def.linearDamping;
        copy.angularDamping = def.angularDamping;
        copy.gravityScale = def.gravityScale;
        copy.swept = def.ccdMode == CcdMode::swept;
        if (def.ccdMode == CcdMode::speculative) copy.predictionDistance = def.ccdPredictionDistance.value_or(1);
    }
    // A joint may hang on a driven body that has no collider.
    if (parts_.empty() && body.role != SolverRole::dynamic && body.role != SolverRole::driven) {
        solver_->remove(body.node.index);
    } else {
        solver_->put(body.node.index, copy);
    }
    parts_.clear();
}

void Dynamics::forEachSolverSlot(const BodyRecord& body, FunctionRef<void(uint32_t, const Pose&)> visit) const {
    if (body.role != SolverRole::fixed) return visit(body.node.index, body.pose);
    for (const NodeId id : body.colliders) {
        const ColliderRecord& collider = store_.collider(id.index);
        if (collider.state.body == body.node) visit(id.index, surfacePoseOf(body.pose, collider.state.placement));
    }
}

void Dynamics::place(const BodyRecord& body) {
    forEachSolverSlot(body, [this](uint32_t slot, const Pose& pose) {
        if (solver_->holds(slot)) solver_->place(slot, pose);
    });
}

void Dynamics::placeDisplaced() {
    store_.takeDisplaced(displaced_);
    for (const uint32_t slot : displaced_) {
        if (solver_ && !store_.isDynamic(slot)) place(store_.body(slot));
    }
}

bool Dynamics::begin() {
    replaceStrandedSolver();
    active_.clear();
    restChanged_.clear();
    sweeps_.clear();
    solved_ = false;
    placeDisplaced();
    if (store_.dynamics().empty()) {
        if (std::exchange(inUse_, false)) solver_->restore({}, {});
        return false;
    }
    inUse_ = true;
    provideSolver();
    for (const uint32_t slot : pending_.changed()) {
        if (store_.isDynamic(slot)) {
            if (!remade_.contains(slot)) put(store_.body(slot));
            pending_.commandFor(store_.body(slot).node);
        }
        solver_->forgetContacts(slot);
        if (slot < store_.bodies().size() && store_.body(slot).role == SolverRole::fixed)
            forEachSolverSlot(store_.body(slot), [this](uint32_t each, const Pose&) { solver_->forgetContacts(each); });
    }
    return true;
}

void Dynamics::follow(const BodyRecord& body, const Pose& start, const Velocity& velocity) {
    if (!solver_) return;
    if (!inUse_ || body.role != SolverRole::driven) return place(body);
    if (solver_->holds(body.node.index)) solver_->drive(body.node.index, limited(velocity), start, body.pose);
}

// Loads are turned into velocity here, in doubles, so the solver holds none between steps.
void Dynamics::applyCommand(const Command& command, double dt) {
    const BodyRecord* body = store_.find(command.body);
    if (body == nullptr || body->role != SolverRole::dynamic) return;
    const uint32_t slot = command.body.index;
    commanded_.add(slot);
    if (command.rest == Command::Rest::sleep) return solver_->sleep(slot);
    const RigidBodyState& state = store_.stateOf(command.body);
    const InverseMass& inverse = store_.mass(slot).inverse;
    const Velocity velocity{
        state.linearVelocity + (command.impulse + command.force * dt) * inverse.linear,
        state.angularVelocity + inverse.spinFrom(command.angularImpulse + command.torque * dt, state.pose.rotation)};
    const bool finite = isFinite(velocity.linear) && isFinite(velocity.angular);
    if (!finite) registry_.countSkippedStep();
    solver_->wake(slot, limited(finite ? velocity : Velocity{state.linearVelocity, state.angularVelocity}));
}

void Dynamics::turnGravityInZones(const Vec3& gravity) {
    solver_->forEachAwake([&](uint32_t slot) {
        if (!store_.isDynamic(slot)) return;
        const BodyRecord& body = store_.body(slot);
        VolumeFilter who{.self = body.node.bits()};
        if (!body.colliders.empty()) who.filter = {0, 0};
        for (const NodeId id : body.colliders) {
            who.filter.groups |= store_.collider(id.index).filter.groups;
            who.filter.mask |= store_.collider(id.index).filter.mask;
        }
        const Vec3 centre = body.pose * store_.mass(slot).properties.centerOfMass;
        const std::optional<Vec3> pull = gravityDirectionAt(store_.surfaces(), centre, who);
        if (pull) solver_->addGravity(slot, *pull * length(gravity) - gravity);
    });
}

void Dynamics::findNearbyCharacters(double dt) {
    nearCharacters_.clear();
    if (!store_.hasCharacters()) return;
    const SurfaceStore& store = store_.surfaces().store();
    const auto findIn = [&](const Bounds& region, const auto& matters) {
        store.characters().search(FloatBox::around(region), [&](const Surface& character) {
            if (overlaps(character.bounds, region) && matters(character))
                nearCharacters_.add(NodeId::fromBits(character.def.owner).index);
        });
    };
    solver_->forEachAwake([&](uint32_t slot) {
        const BodyRecord& body = store_.body(slot);
        if (body.soleSurface != nullptr && store_.defOf(body.node).ccdMode == CcdMode::disabled) {
            const Surface& surface = *body.soleSurface;
            return findIn(grown(surface.bounds, earlyContactGap), [&](const Surface& character) {
                return !character.isUprightCapsule() ||
                       mayBeWithin(surface, {character.def.pose.position, character.round->halfHeight},
                                   character.round->radius + earlyContactGap);
            });
        }
        // Enough for the solver's early contacts, and for what a step adds to the body's speed.
        constexpr double margin = 0.1;
        const Vec3 end = body.pose.position + solver_->motionOf(slot).velocity.linear * dt;
        findIn(grown(merged({body.pose.position, body.pose.position}, end), body.reach + margin),
               [](const Surface& /*character*/) { return true; });
    });
}

void Dynamics::placeNearbyCharacters(double dt) {
    const std::span<const BodyRecord> bodies = store_.bodies();
    findNearbyCharacters(dt);
    for (const uint32_t slot : characters_) {
        if (!nearCharacters_.contains(slot) && bodies[slot].role == SolverRole::character) solver_->remove(slot);
    }
    std::swap(characters_, nearCharacters_);
    for (const uint32_t slot : characters_) {
        const BodyRecord& body = bodies[slot];
        if (solver_->holds(slot)) {
            solver_->place(slot, body.pose);
        } else {
            put(body);
            if (!solver_->holds(slot)) continue;
            if (pending_.changed().contains(slot)) solver_->forgetContacts(slot);
        }
        const Vec3& carried = store_.stateOf(body.node).linearVelocity;
        if (carried != Vec3{}) solver_->drive(slot, limited({carried}), body.pose, body.pose);
    }
}

void Dynamics::solve(double dt, const Vec3& gravity, std::span<SolverJoint> joints, Executor* executor) {
    assert(inUse_);
    commanded_.clear();
    pending_.wakeDisturbed();
    for (const Command& command : pending_.commands()) applyCommand(command, dt);
    if (store_.surfaces().store().hasZones()) turnGravityInZones(gravity);
    placeNearbyCharacters(dt);
    solved_ = solver_->step(dt, gravity, joints, executor);
    if (!solved_) {
        registry_.countSkippedStep();
        registry_.cautions.warn(Caution::contacts, {},
                                "dynamic bodies stand still while they have over a million contacts");
    }
    active_.assign(solver_->active().begin(), solver_->active().end());
    if (!commanded_.slots().empty()) {
        active_.insert(active_.end(), commanded_.begin(), commanded_.end());
        sortAndMergeEqual(active_);
    }
    beganAwake_.resize(store_.bodies().size());
    size_t ahead = 4;
    store_.forEachToMove(active_, [&](uint32_t slot) {
        if (ahead < active_.size()) solver_->prefetchMotion(active_[ahead++]);
        readBack(slot);
    });
}

void Dynamics::readBack(uint32_t slot) {
    assert(store_.isDynamic(slot) && solver_->holds(slot));
    const BodyRecord& body = store_.body(slot);
    RigidBodyState& state = store_.stateOf(body.node);
    const Command* command = commanded_.contains(slot) ? pending_.findCommand(body.node) : nullptr;
    beganAwake_[slot] = command != nullptr ? command->rest == Command::Rest::wake : !state.sleeping;

    SolverMotion motion = solver_->motionOf(slot);
    if (!body.canStandAt(motion.pose) || !isFinite(motion.velocity.linear + motion.velocity.angular)) [[unlikely]] {
        registry_.countSkippedStep();
        put(body);
        motion = {body.pose};
    }
    if (lengthSquared(motion.pose.position) > 1e6) [[unlikely]] {
        registry_.cautions.warn(Caution::imprecise, body.node,
                                "has a dynamic body more than 1 km from the origin, where slow motion is imprecise");
    }
    // Only a body that outruns its own thickness can get its centre into anything.
    if (const double travel = lengthSquared(motion.pose.position - body.pose.position);
        travel > earlyContactGap * earlyContactGap && std::sqrt(travel) > solver_->innerRadiusOf(slot)) {
        registry_.cautions.inspectPath(store_, body, motion.pose);
    }
    if (body.reportsEvents && state.sleeping == motion.awake) restChanged_.push_back(slot);
    if (!store_.sensors().empty() && store_.defOf(body.node).ccdMode != CcdMode::disabled) {
        sweeps_.emplace_back(slot, body.pose);
    }
    state.linearVelocity = motion.velocity.linear;
    state.angularVelocity = motion.velocity.angular;
    state.sleeping = !motion.awake;
    store_.move(slot, state, {motion.pose.position, normalized(motion.pose.rotation)});
}

std::span<const SolverContact> Dynamics::contacts() const {
    return solved_ ? solver_->contacts() : std::span<const SolverContact>();
}

bool Dynamics::searchedAround(uint32_t slot) const {
    return solved_ && std::ranges::binary_search(active_, slot) && beganAwake_[slot] != 0;
}

std::span<const uint32_t> Dynamics::settledSlots() const {
    slots_.clear();
    for (const uint32_t slot : store_.dynamics()) {
        if (!pending_.changed().contains(slot)) slots_.push_back(slot);
    }
    return slots_;
}

std::span<const std::byte> Dynamics::save() const {
    if (!inUse_) return {};
    solver_->save(settledSlots(), bytes_);
    return bytes_;
}

void Dynamics::restore(std::span<const std::byte> bytes) {
    if (solver_ && solver_->stranded()) solver_.reset();
    inUse_ = !bytes.empty();
    solved_ = false;
    if (inUse_) provideSolver();
    placeDisplaced();
    if (solver_) solver_->restore(settledSlots(), bytes);
}

void Dynamics::rebuild() {
    restore({});
    if (store_.dynamics().empty()) return;
    inUse_ = true;
    provideSolver();
    for (const uint32_t slot : settledSlots()) {
        const BodyRecord& body = store_.bodies()[slot];
        const RigidBodyState& state = store_.stateOf(body.node);
        put(body);
        if (!state.sleeping) solver_->wake(slot, limited({state.linearVelocity, state.angularVelocity}));
    }
}

}  // namespace surefoot::detail
