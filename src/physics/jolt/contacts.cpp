#include "physics/jolt/contacts.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/EstimateCollisionResponse.h>

#include <bit>
#include <tuple>

namespace surefoot::jolt {
namespace {

/// Jolt reports contacts up to 2 cm early. This much is near enough, and is less than a character's usual skin.
constexpr double touchingGap = 0.005;

/// A character is carried by what it stands on only after the step. Until then it must not hold that down.
bool standsOn(const BodyEntry& entry, JPH::Vec3Arg towardsIt) {
    return entry.role == SolverRole::character && towardsIt.GetY() > 0.7F * towardsIt.Length();
}

bool needsAttention(const BodyEntry& entry) {
    const auto hasRules = [](const PartSurface& part) { return part.filter != CollisionFilter{} || part.conveyor; };
    return entry.reportsContacts || entry.role == SolverRole::character || hasRules(entry.firstPart) ||
           std::ranges::any_of(entry.furtherParts, hasRules);
}

/// In the world's frame.
JPH::Vec3 beltVelocityAt(const BodyEntry& entry, const JPH::SubShapeID& id) {
    const Conveyor* conveyor = entry.partAt(id).conveyor.get();
    if (conveyor == nullptr) return JPH::Vec3::sZero();
    return entry.body->GetRotation() * toJolt(conveyor->velocityAt(entry.shape, id));
}

SolverContact swapped(const SolverContact& c) {
    return {c.b, c.a, c.pointOnB, c.pointOnA, -c.normal, -c.relativeVelocity, c.separation, c.impulse};
}

bool comesBefore(const SolverContact& first, const SolverContact& second) {
    const auto key = [](const SolverContact& c) {
        return std::tie(c.a, c.b, c.pointOnA.x, c.pointOnA.y, c.pointOnA.z, c.pointOnB.x, c.pointOnB.y, c.pointOnB.z,
                        c.normal.x, c.normal.y, c.normal.z, c.impulse, c.relativeVelocity.x, c.relativeVelocity.y,
                        c.relativeVelocity.z, c.separation);
    };
    return key(first) < key(second);
}

}  // namespace

void ContactRules::begin(JPH::PhysicsSystem& system, float dt) {
    // With a listener Jolt does more for every contact, whatever the listener does.
    system.SetContactListener(attentionCount_ > 0 ? this : nullptr);
    system.SetCombineFriction(combinedFriction);
    system.SetCombineRestitution(combinedRestitution);
    dt_ = dt;
    contacts_.clear();
    leaning_.clear();
}

void ContactRules::enrol(const BodyEntry& entry) {
    entry.body->SetUserData(reinterpret_cast<uintptr_t>(this));
    attentionCount_ += needsAttention(entry) ? 1 : 0;
}

void ContactRules::withdraw(const BodyEntry& entry) { attentionCount_ -= needsAttention(entry) ? 1 : 0; }

const ContactRules& ContactRules::rulesOf(const JPH::Body& body) {
    return *std::bit_cast<const ContactRules*>(static_cast<uintptr_t>(body.GetUserData()));
}

// Jolt asks this once for each manifold.
float ContactRules::combinedFriction(const JPH::Body& one, const JPH::SubShapeID& onOne, const JPH::Body& two,
                                     const JPH::SubShapeID& onTwo) {
    const ContactRules& rules = rulesOf(one);
    rules.headroom_.countManifold();
    return (rules.surfaceAt(one, onOne).first + rules.surfaceAt(two, onTwo).first) / 2;
}

float ContactRules::combinedRestitution(const JPH::Body& one, const JPH::SubShapeID& onOne, const JPH::Body& two,
                                        const JPH::SubShapeID& onTwo) {
    const ContactRules& rules = rulesOf(one);
    return std::max(rules.surfaceAt(one, onOne).second, rules.surfaceAt(two, onTwo).second);
}

std::pair<float, float> ContactRules::surfaceAt(const JPH::Body& body, const JPH::SubShapeID& id) const {
    // Only bodies of one part merge their manifolds, and those hold its values themselves.
    if (body.GetUseManifoldReduction()) return {body.GetFriction(), body.GetRestitution()};
    const PartSurface& part = entryOf(body).partAt(id);
    return {part.friction, part.restitution};
}

void ContactRules::finish() { std::ranges::sort(contacts_, comesBefore); }

JPH::ValidateResult ContactRules::OnContactValidate(const JPH::Body& one, const JPH::Body& two,
                                                    JPH::RVec3Arg /*baseOffset*/, const JPH::CollideShapeResult& hit) {
    using enum JPH::ValidateResult;
    const BodyEntry& first = entryOf(one);
    const BodyEntry& second = entryOf(two);
    if (standsOn(second, hit.mPenetrationAxis) || standsOn(first, -hit.mPenetrationAxis)) return RejectContact;
    const bool meet = mayMeet(first, hit.mSubShapeID1, second, hit.mSubShapeID2);
    if (!meet && first.furtherParts.empty() && second.furtherParts.empty()) return RejectAllContactsForThisBodyPair;
    return meet ? AcceptContact : RejectContact;
}

void ContactRules::OnContactAdded(const JPH::Body& one, const JPH::Body& two, const JPH::ContactManifold& manifold,
                                  JPH::ContactSettings& settings) {
    const BodyEntry& first = entryOf(one);
    const BodyEntry& second = entryOf(two);
    settings.mRelativeLinearSurfaceVelocity =
        beltVelocityAt(second, manifold.mSubShapeID2) - beltVelocityAt(first, manifold.mSubShapeID1);
    if (first.reportsContacts || second.reportsContacts) note(first, second, manifold, settings);
    const bool withCharacter = first.role == SolverRole::character || second.role == SolverRole::character;
    if (withCharacter && manifold.mPenetrationDepth > -touchingGap) {
        const std::lock_guard lock(mutex_);
        leaning_.push_back(one.IsDynamic() ? one.GetID() : two.GetID());
    }
}

void ContactRules::note(const BodyEntry& one, const BodyEntry& two, const JPH::ContactManifold& manifold,
                        const JPH::ContactSettings& settings) {
    JPH::CollisionEstimationResult estimate;
    JPH::EstimateCollisionResponse(*one.body, *two.body, manifold, estimate, settings.mCombinedFriction,
                                   settings.mCombinedRestitution);
    SolverContact contact{one.partAt(manifold.mSubShapeID1).id, two.partAt(manifold.mSubShapeID2).id};
    contact.normal = fromJolt(manifold.mWorldSpaceNormal);
    const std::lock_guard lock(mutex_);
    for (JPH::uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); ++i) {
        const JPH::Vec3 onOne = manifold.GetWorldSpaceContactPointOn1(i);
        const JPH::Vec3 onTwo = manifold.GetWorldSpaceContactPointOn2(i);
        contact.pointOnA = fromJolt(onOne);
        contact.pointOnB = fromJolt(onTwo);
        if (flat_) contact.pointOnA.z = contact.pointOnB.z = contact.normal.z = 0;
        contact.relativeVelocity = fromJolt(one.body->GetPointVelocity(onOne) - two.body->GetPointVelocity(onTwo));
        contact.separation = dot(contact.pointOnB - contact.pointOnA, contact.normal);
        contact.impulse = estimate.mImpulses[i].mContactImpulse;
        // A body bounces in the step in which it would have arrived, so it is never seen at the surface.
        const double closing = std::max(0.0, dot(contact.relativeVelocity, contact.normal)) * dt_;
        if (!(contact.separation <= touchingGap + closing) || !std::isfinite(contact.impulse)) continue;
        contacts_.push_back(contact.a < contact.b ? contact : swapped(contact));
    }
}

}  // namespace surefoot::jolt
