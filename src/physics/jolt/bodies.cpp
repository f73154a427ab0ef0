#include "physics/jolt/backend.hpp"

#include <bit>

namespace surefoot {
namespace {

JPH::BodyCreationSettings creationSettingsOf(const SolverBody& body, const JPH::Shape* shape, bool flat,
                                             bool sweepsAll) {
    using enum JPH::EMotionType;
    const bool dynamic = body.role == SolverRole::dynamic;
    const JPH::EMotionType moving = dynamic ? Dynamic : Kinematic;
    JPH::BodyCreationSettings settings(shape, jolt::toJolt(body.pose.position), jolt::toJolt(body.pose.rotation),
                                       body.role == SolverRole::fixed ? Static : moving, jolt::layerOf(body.role));
    if (flat && dynamic) settings.mAllowedDOFs = JPH::EAllowedDOFs::Plane2D;
    if (dynamic && (body.swept || sweepsAll)) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    // Merged contacts would lose which collider they were on.
    settings.mUseManifoldReduction = body.parts.size() <= 1;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mMaxLinearVelocity = static_cast<float>(greatestSpeed);
    settings.mMaxAngularVelocity = static_cast<float>(greatestSpin);
    settings.mGravityFactor = jolt::toFloat(body.gravityScale, 1e6);
    // The true values are set afterwards: on this way in, Jolt would replace a small inertia by a large one.
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = 1;
    settings.mMassPropertiesOverride.mInertia = JPH::Mat44::sIdentity();
    return settings;
}

jolt::PartSurface partSurfaceOf(const SolverPart& part) {
    return {part.id,
            part.filter,
            jolt::toFloat(part.friction, 1e6),
            jolt::toFloat(part.restitution, 1e3),
            jolt::toFloat(part.rollingFriction, 1e6),
            jolt::toFloat(part.spinningFriction, 1e6),
            jolt::Conveyor::of(part)};
}

bool resistsTurning(const SolverPart& part) { return part.rollingFriction > 0 || part.spinningFriction > 0; }

}  // namespace

JPH::BodyInterface& Solver::Backend::bodies() {
    system_->add(unadded_);
    return system_->physics().GetBodyInterfaceNoLock();
}

void Solver::Backend::makeRoom(uint32_t slot) {
    if (jolt::Capacity capacity = system_->capacity(); slot >= capacity.bodies / 2 && capacity.bodies < slotLimit) {
        capacity.bodies = std::min(2 * std::bit_ceil(slot + 1), slotLimit);
        grow(capacity);
    }
}

void Solver::Backend::put(uint32_t slot, const SolverBody& body) {
    remove(slot);
    makeRoom(slot);
    if (slot < entries_.size()) system_->physics().GetBodyInterfaceNoLock().DestroyBody(JPH::BodyID(slot));
    for (auto empty = static_cast<uint32_t>(entries_.size()); empty < slot; ++empty) fillEmptySlot(empty);
    if (slot >= entries_.size()) entries_.resize(slot + 1);

    jolt::BodyEntry& entry = entries_[slot];
    entry = {.role = body.role,
             .reportsContacts = body.reportsContacts,
             .swept = body.swept,
             .resistsTurning = std::ranges::any_of(body.parts, resistsTurning),
             .predictionDistance = jolt::toFloat(body.predictionDistance, 1e6),
             .shape = shapes_.make(body),
             .pose = body.pose};
    if (!body.parts.empty()) entry.firstPart = partSurfaceOf(body.parts[0]);
    for (size_t i = 1; i < body.parts.size(); ++i) entry.furtherParts.push_back(partSurfaceOf(body.parts[i]));
    entry.body = system_->physics().GetBodyInterfaceNoLock().CreateBodyWithID(
        JPH::BodyID(slot), creationSettingsOf(body, entry.shape.whole, settings_.flat, sweepsAll_));
    if (entry.firstPart.conveyor && entry.firstPart.conveyor->varies()) entry.body->SetUseManifoldReduction(false);
    entry.body->SetFriction(entry.firstPart.friction);
    entry.body->SetRestitution(entry.firstPart.restitution);
    rules_.enrol(entry);
    narrowPhase_.enrol(entry);
    rollingFriction_.enrol(entry);
    moving_.set(slot, body.role != SolverRole::fixed);
    sweptCount_ += entry.swept ? 1 : 0;
    unadded_.emplace_back(slot);
    if (body.role != SolverRole::dynamic) return;

    JPH::MotionProperties& motion = *entry.body->GetMotionProperties();
    motion.SetInverseMass(static_cast<float>(body.inverseMass.linear));
    motion.SetInverseInertia(jolt::toJolt(body.inverseMass.angular), jolt::toJolt(body.inverseMass.axes));
    entry.linearDamping = body.linearDamping;
    entry.angularDamping = body.angularDamping;
    applyDamping(entry);
}

// Jolt scales a velocity by 1 - c * dt, where we promise to divide it by 1 + c * dt.
void Solver::Backend::applyDamping(const jolt::BodyEntry& entry) const {
    const auto converted = [&](double damping) {
        return damping > 0 ? jolt::toFloat(1 / (1 / damping + dt_), 1e30) : 0;
    };
    entry.body->GetMotionProperties()->SetLinearDamping(converted(entry.linearDamping));
    entry.body->GetMotionProperties()->SetAngularDamping(converted(entry.angularDamping));
}

void Solver::Backend::remove(uint32_t slot) {
    if (slot >= entries_.size() || entries_[slot].body == nullptr) return;
    if (!entries_[slot].body->IsInBroadPhase()) system_->add(unadded_);
    JPH::BodyInterface& interface = system_->physics().GetBodyInterfaceNoLock();
    rules_.withdraw(entries_[slot]);
    narrowPhase_.withdraw(entries_[slot]);
    rollingFriction_.withdraw(entries_[slot]);
    moving_.set(slot, false);
    sweptCount_ -= entries_[slot].swept ? 1 : 0;
    interface.RemoveBody(JPH::BodyID(slot));
    interface.DestroyBody(JPH::BodyID(slot));
    entries_[slot] = {};
    fillEmptySlot(slot);
}

void Solver::Backend::fillEmptySlot(uint32_t slot) {
    system_->physics().GetBodyInterfaceNoLock().CreateBodyWithID(JPH::BodyID(slot), filler_);
}

void Solver::Backend::place(uint32_t slot, const Pose& pose) {
    entries_[slot].pose = pose;
    system_->physics().GetBodyInterfaceNoLock().SetPositionAndRotation(
        JPH::BodyID(slot), jolt::toJolt(pose.position), jolt::toJolt(pose.rotation), JPH::EActivation::DontActivate);
}

void Solver::Backend::wake(uint32_t slot, const Velocity& velocity) {
    bodies().ActivateBody(JPH::BodyID(slot));
    entries_[slot].body->SetLinearVelocityClamped(jolt::toJolt(velocity.linear));
    entries_[slot].body->SetAngularVelocityClamped(jolt::toJolt(velocity.angular));
}

}  // namespace surefoot
