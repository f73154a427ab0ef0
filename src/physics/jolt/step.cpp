#include "physics/jolt/backend.hpp"

namespace surefoot {

bool Solver::Backend::step(double dt, const Vec3& gravity, Executor* executor) {
    if (std::exchange(dt_, dt) != dt) {
        for (const jolt::BodyEntry& entry : entries_) {
            if (entry.role == SolverRole::dynamic) applyDamping(entry);
        }
    }
    system_->physics().SetGravity(jolt::toJolt(gravity));
    chooseSweptBodies();

    bool fitted = update(executor);
    while (!fitted || joints_.breakOverloaded()) {
        undoUpdate(!fitted);
        if (!fitted) {
            const jolt::Capacity wanted = headroom_.wanted();
            const jolt::Capacity larger = wanted != system_->capacity() ? wanted : wanted.doubled();
            if (larger == system_->capacity()) break;
            grow(larger);
        }
        fitted = update(executor);
    }
    endDrives();
    for (const uint32_t slot : forgetful_) entries_[slot].forgetful = false;
    forgetful_.clear();
    if (!fitted) return false;

    if (const jolt::Capacity wanted = headroom_.wanted(); wanted != system_->capacity()) grow(wanted);
    // A character is in the solver only near bodies that are awake, so it would walk away from under a sleeping one.
    for (const JPH::BodyID& id : rules_.leaning()) bodies().ActivateBody(id);
    if (!std::ranges::is_sorted(active_)) std::ranges::sort(active_);
    rules_.finish();
    return true;
}

void Solver::Backend::startDrives() {
    for (const Drive& drive : drives_) {
        const Vec3 arm =
            rotate(drive.start.rotation, jolt::fromJolt(entries_[drive.slot].shape.whole->GetCenterOfMass()));
        place(drive.slot, drive.start);
        wake(drive.slot, {drive.velocity.linear + cross(drive.velocity.angular, arm), drive.velocity.angular});
    }
}

// Jolt would keep a kinematic body going, and its floats would drift from the caller's doubles.
void Solver::Backend::endDrives() {
    for (const Drive& drive : drives_) {
        place(drive.slot, drive.end);
        bodies().DeactivateBody(JPH::BodyID(drive.slot));
    }
    drives_.clear();
}

void Solver::Backend::chooseSweptBodies() {
    if (std::exchange(sweepsAll_, narrowPhase_.hasTriangles()) == narrowPhase_.hasTriangles()) return;
    for (const uint32_t slot : moving_) {
        if (entries_[slot].role != SolverRole::dynamic || entries_[slot].swept) continue;
        bodies().SetMotionQuality(JPH::BodyID(slot),
                                  sweepsAll_ ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete);
    }
}

// A sweep skips bodies that stand beyond its nearest hit so far, though they may be coming nearer. What it hits then
// depends on the order of the tree, and that on the tree's past, which no saved state holds.
void Solver::Backend::steadySweeps() {
    if (sweptCount_ == 0 || system_->awakeBodies().empty()) return;
    replanted_.clear();
    for (const uint32_t slot : moving_) replanted_.emplace_back(slot);
    system_->replantMovingTree(replanted_);
}

bool Solver::Backend::update(Executor* executor) {
    JPH::PhysicsSystem& physics = system_->physics();
    system_->add(unadded_);
    startDrives();
    joints_.attach(*system_);
    steadySweeps();
    // An update with nothing awake forgets all contacts anyway, and must leave no marks for a restore to meet.
    for (const uint32_t slot : forgetful_) {
        if (entries_[slot].body != nullptr && !system_->awakeBodies().empty())
            bodies().InvalidateContactCache(JPH::BodyID(slot));
    }

    jolt::StateWriter writer(beforeUpdate_);
    undoWriter_ = &writer;
    physics.SaveState(writer, JPH::EStateRecorderState::Global);
    active_.clear();
    const std::span awake = system_->awakeBodies();
    for (size_t i = 0; i < awake.size(); ++i) {
        if (constexpr size_t ahead = 4; i + ahead < awake.size()) prefetchBody(awake[i + ahead].GetIndex());
        remember(bodyIn(awake[i].GetIndex()), true);
    }

    // Below this, handing out jobs costs more than they take.
    constexpr size_t fewestForThreads = 64;
    jobs_.use(awake.size() >= fewestForThreads ? executor : nullptr);
    const auto dt = static_cast<float>(dt_);
    headroom_.begin(physics, system_->capacity());
    rules_.begin(physics, dt);
    narrowPhase_.begin(*system_, dt);
    rollingFriction_.begin(physics);
    const JPH::EPhysicsUpdateError error = physics.Update(dt, 1, &system_->scratch(), &jobs_);
    rollingFriction_.end(physics);
    narrowPhase_.end();
    undoWriter_ = nullptr;
    joints_.detach(*system_);
    return error == JPH::EPhysicsUpdateError::None;
}

void Solver::Backend::remember(const JPH::Body& body, bool awake) {
    if (!body.IsDynamic()) return;
    active_.push_back(body.GetID().GetIndex());
    undoWriter_->Write(awake);
    body.SaveState(*undoWriter_);
}

// Jolt makes these calls one at a time, and before the woken body has moved.
void Solver::Backend::OnBodyActivated(const JPH::BodyID& id, JPH::uint64 /*userData*/) {
    if (undoWriter_ != nullptr) remember(*entries_[id.GetIndex()].body, false);
}

void Solver::Backend::undoUpdate(bool ranOutOfRoom) {
    if (!ranOutOfRoom) restoreContacts(noContacts_);
    JPH::PhysicsSystem& physics = system_->physics();
    jolt::StateReader reader(beforeUpdate_);
    physics.RestoreState(reader);
    for (const uint32_t slot : active_) {
        JPH::Body& body = *entries_[slot].body;
        physics.RestoreBodyState(body, reader);
        // A swept body strikes a sleeper first and wakes it afterwards.
        if (!body.IsActive()) body.ResetMotion();
    }
    if (ranOutOfRoom) restoreContacts(headroom_.earlierContacts());
    active_.clear();
}

}  // namespace surefoot
