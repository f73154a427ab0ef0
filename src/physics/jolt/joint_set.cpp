#include "physics/jolt/joint_set.hpp"

#include <cassert>

namespace surefoot::jolt {
namespace {

constexpr uint32_t noGroup = UINT32_MAX;
/// In metres a step. What creeps up more slowly cannot knock a joint apart, and must not keep its neighbours awake.
constexpr float leastDisturbingTravel = 0.001F;
/// Jolt makes contacts this early, in metres.
constexpr float earlyContactMargin = 0.02F;
/// A chain parts at its most loaded link, which takes an update to find. After this many, all that are overloaded
/// break.
constexpr size_t mostSingleBreaks = 3;

class BodyVisitor final : public JPH::CollideShapeBodyCollector {
public:
    explicit BodyVisitor(FunctionRef<void(uint32_t slot)> visit) : visit_(visit) {}
    void AddHit(const JPH::BodyID& id) override { visit_(id.GetIndex()); }

private:
    FunctionRef<void(uint32_t)> visit_;
};

double overloadOf(const JointConstraint& constraint) {
    const SolverJoint& joint = constraint.joint();
    if (joint.breakForce == infinity && joint.breakTorque == infinity) return 0;
    const JointRows::Load load = constraint.rows().load();
    return std::max(load.force / joint.breakForce, load.torque / joint.breakTorque);
}

void reportLoad(const JointConstraint& constraint) {
    const JointRows::Load load = constraint.rows().load();
    // What is not finite would come back in every later step.
    const bool sound = std::isfinite(load.force + load.torque);
    SolverJoint& joint = constraint.joint();
    joint.force = sound ? load.force : 0;
    joint.torque = sound ? load.torque : 0;
    joint.impulses = sound ? constraint.rows().impulses() : SolverJoint::Impulses{};
}

}  // namespace

bool JointSet::Exclusions::CanCollide(const JPH::CollisionGroup& one, const JPH::CollisionGroup& two) const {
    const uint32_t first = one.GetSubGroupID(), second = two.GetSubGroupID();
    return !std::ranges::binary_search(pairs, std::pair(std::min(first, second), std::max(first, second)));
}

JointSet::JointSet(const std::vector<BodyEntry>& entries) : entries_(entries) { exclusions_.SetEmbedded(); }

void JointSet::begin(std::span<SolverJoint> joints, float dt) {
    joints_ = joints;
    dt_ = dt;
    breakRounds_ = 0;
}

JPH::Body* JointSet::bodyIn(uint32_t slot) const { return slot < entries_.size() ? entries_[slot].body : nullptr; }

JPH::Body& JointSet::heldBody(const SolverJoint::End& end) const {
    assert(end.still || bodyIn(end.slot) != nullptr);
    return end.still ? JPH::Body::sFixedToWorld : *entries_[end.slot].body;
}

uint32_t JointSet::groupOf(uint32_t slot) {
    while (groupLinks_[slot] != slot) slot = groupLinks_[slot] = groupLinks_[groupLinks_[slot]];
    return slot;
}

void JointSet::groupBodies() {
    for (const uint32_t slot : members_) groupLinks_[slot] = noGroup;
    members_.clear();
    groupLinks_.resize(entries_.size(), noGroup);
    groupMoves_.resize(entries_.size());
    for (const SolverJoint& joint : joints_) {
        const bool moves = heldBody(joint.own).IsActive() || heldBody(joint.connected).IsActive();
        uint32_t group = noGroup;
        for (const SolverJoint::End* end : {&joint.own, &joint.connected}) {
            if (!heldBody(*end).IsDynamic()) continue;
            if (groupLinks_[end->slot] == noGroup) {
                groupLinks_[end->slot] = members_.emplace_back(end->slot);
                groupMoves_[end->slot] = 0;
            }
            const uint32_t found = groupOf(end->slot);
            if (group == noGroup) group = found;
            groupLinks_[found] = group;
            groupMoves_[group] = moves || groupMoves_[group] != 0 || groupMoves_[found] != 0 ? 1 : 0;
        }
    }
}

void JointSet::markGroupsAboutToBeHit(System& system) {
    if (std::ranges::all_of(members_, [&](uint32_t slot) { return groupMoves_[groupOf(slot)] != 0; })) return;
    for (const JPH::BodyID& id : system.awakeBodies()) {
        const JPH::Body& body = *entries_[id.GetIndex()].body;
        JPH::AABox reach = body.GetWorldSpaceBounds();
        const float speed =
            body.GetLinearVelocity().Length() + body.GetAngularVelocity().Length() * reach.GetExtent().Length();
        if (!(speed * dt_ > leastDisturbingTravel)) continue;
        reach.ExpandBy(JPH::Vec3::sReplicate(speed * dt_ + earlyContactMargin));
        // The tree's own boxes depend on its past, so they must not decide.
        const auto mark = [&](uint32_t slot) {
            if (groupLinks_[slot] != noGroup && reach.Overlaps(entries_[slot].body->GetWorldSpaceBounds()))
                groupMoves_[groupOf(slot)] = 1;
        };
        BodyVisitor visitor(mark);
        system.physics().GetBroadPhaseQuery().CollideAABox(reach, visitor);
    }
}

// Jolt chooses the constraints of an update before it finds contacts. A sleeping door would be hit as if it had no
// hinge, and a sleeping chain would wake by one link in each step.
void JointSet::wakeGroups(System& system) {
    groupBodies();
    markGroupsAboutToBeHit(system);
    for (const uint32_t slot : members_) {
        if (groupMoves_[groupOf(slot)] != 0 && !entries_[slot].body->IsActive())
            system.physics().GetBodyInterfaceNoLock().ActivateBody(JPH::BodyID(slot));
    }
}

void JointSet::exclude(uint32_t one, uint32_t two) {
    if (bodyIn(one) == nullptr || bodyIn(two) == nullptr) return;
    exclusions_.pairs.emplace_back(std::min(one, two), std::max(one, two));
    for (const uint32_t slot : {one, two}) bodyIn(slot)->SetCollisionGroup({&exclusions_, 0, slot});
}

void JointSet::attach(System& system) {
    attached_.clear();
    exclusions_.pairs.clear();
    if (joints_.empty() || system.awakeBodies().empty()) return;
    wakeGroups(system);
    for (SolverJoint& joint : joints_) {
        if (joint.broken) continue;
        if (!joint.collides) {
            exclude(joint.own.slot, joint.connected.slot);
            for (const NodeId collider : joint.own.colliders) exclude(collider.index, joint.connected.slot);
            for (const NodeId collider : joint.connected.colliders) exclude(joint.own.slot, collider.index);
        }
        JPH::Body &own = heldBody(joint.own), &connected = heldBody(joint.connected);
        if (!own.IsActive() && !connected.IsActive()) continue;
        if (constraints_.size() == attached_.size()) constraints_.emplace_back();
        attached_.push_back(&constraints_[attached_.size()].emplace(joint, connected, own));
    }
    std::ranges::sort(exclusions_.pairs);
    system.physics().AddConstraints(attached_.data(), static_cast<int>(attached_.size()));
}

void JointSet::detach(System& system) {
    if (!attached_.empty()) system.physics().RemoveConstraints(attached_.data(), static_cast<int>(attached_.size()));
    for (const auto& [one, two] : exclusions_.pairs) {
        for (const uint32_t slot : {one, two}) bodyIn(slot)->SetCollisionGroup({});
    }
}

bool JointSet::breakOverloaded() {
    double greatest = 1;
    for (size_t index = 0; index < attached_.size(); ++index)
        greatest = std::max(greatest, overloadOf(*constraints_[index]));
    if (greatest == 1) return false;
    const bool onlyOne = breakRounds_++ < mostSingleBreaks;
    for (size_t index = 0; index < attached_.size(); ++index) {
        const JointConstraint& constraint = *constraints_[index];
        if (!(onlyOne ? overloadOf(constraint) == greatest : overloadOf(constraint) > 1)) continue;
        reportLoad(constraint);
        constraint.joint().broken = true;
        if (onlyOne) break;
    }
    return true;
}

void JointSet::finish(bool updated) {
    if (updated) {
        for (size_t index = 0; index < attached_.size(); ++index) reportLoad(*constraints_[index]);
    } else {
        for (SolverJoint& joint : joints_) joint.broken = false;
    }
}

}  // namespace surefoot::jolt
