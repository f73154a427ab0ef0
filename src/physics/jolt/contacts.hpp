#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/ContactListener.h>

#include <mutex>

#include "physics/jolt/conveyor.hpp"
#include "physics/jolt/headroom.hpp"
#include "physics/jolt/shapes.hpp"

namespace surefoot::jolt {

/// What Jolt keeps for a whole body, and we for each collider.
struct PartSurface {
    SurfaceId id = SurfaceId::none;
    CollisionFilter filter;
    float friction = 0;
    float restitution = 0;
    float rollingFriction = 0;
    float spinningFriction = 0;
    std::shared_ptr<const Conveyor> conveyor;
};

/// Our side of a Jolt body.
struct BodyEntry {
    JPH::Body* body = nullptr;
    SolverRole role = SolverRole::fixed;
    bool reportsContacts = false;
    bool swept = false;
    bool resistsTurning = false;  ///< One of its parts has rolling or spinning friction.
    bool forgetful = false;       ///< Until the end of the next step, its remembered contacts are out of date.
    bool predicting = false;      ///< In the present update, it goes far enough to need speculative contacts.
    float predictionDistance = 0;
    PartSurface firstPart;  ///< Apart from the rest, since most bodies have no other.
    BodyShape shape;
    std::vector<PartSurface> furtherParts;
    double linearDamping = 0;
    double angularDamping = 0;
    Pose pose;  ///< Unless it is dynamic: Jolt's, before rounding to floats.

    [[nodiscard]] const PartSurface& partAt(const JPH::SubShapeID& id) const {
        const uint32_t index = furtherParts.empty() ? 0 : shape.partAt(id);
        return index == 0 ? firstPart : furtherParts[index - 1];
    }
};

/// Whether parts of two bodies can have a contact at all.
[[nodiscard]] inline bool mayMeet(const BodyEntry& one, const JPH::SubShapeID& onOne, const BodyEntry& two,
                                  const JPH::SubShapeID& onTwo) {
    return one.partAt(onOne).filter.meets(two.partAt(onTwo).filter) &&
           one.body->GetCollisionGroup().CanCollide(two.body->GetCollisionGroup());
}

/// Applies our filters and materials to Jolt's contacts, and notes those that are wanted. Jolt calls it from any thread
/// and in no fixed order.
class ContactRules final : public JPH::ContactListener {
public:
    ContactRules(const std::vector<BodyEntry>& entries, Headroom& headroom, bool flat)
        : entries_(entries), headroom_(headroom), flat_(flat) {}

    /// For each body as it comes and goes.
    void enrol(const BodyEntry& entry);
    void withdraw(const BodyEntry& entry);

    /// Before each update.
    void begin(JPH::PhysicsSystem& system, float dt);
    /// Puts what was noted in a fixed order.
    void finish();

    [[nodiscard]] std::span<const SolverContact> contacts() const { return contacts_; }
    /// Dynamic bodies that rest against a character, in no fixed order.
    [[nodiscard]] std::span<const JPH::BodyID> leaning() const { return leaning_; }

private:
    static const ContactRules& rulesOf(const JPH::Body& body);
    static float combinedFriction(const JPH::Body& one, const JPH::SubShapeID& onOne, const JPH::Body& two,
                                  const JPH::SubShapeID& onTwo);
    static float combinedRestitution(const JPH::Body& one, const JPH::SubShapeID& onOne, const JPH::Body& two,
                                     const JPH::SubShapeID& onTwo);
    /// Friction and restitution.
    [[nodiscard]] std::pair<float, float> surfaceAt(const JPH::Body& body, const JPH::SubShapeID& id) const;

    JPH::ValidateResult OnContactValidate(const JPH::Body& one, const JPH::Body& two, JPH::RVec3Arg baseOffset,
                                          const JPH::CollideShapeResult& hit) override;
    void OnContactAdded(const JPH::Body& one, const JPH::Body& two, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& one, const JPH::Body& two, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(one, two, manifold, settings);
    }
    void note(const BodyEntry& one, const BodyEntry& two, const JPH::ContactManifold& manifold,
              const JPH::ContactSettings& settings);
    [[nodiscard]] const BodyEntry& entryOf(const JPH::Body& body) const { return entries_[body.GetID().GetIndex()]; }

    const std::vector<BodyEntry>& entries_;
    Headroom& headroom_;
    bool flat_;
    float dt_ = 0;
    size_t attentionCount_ = 0;  ///< Bodies whose contacts must be filtered or noted.
    std::mutex mutex_;
    std::vector<SolverContact> contacts_;
    std::vector<JPH::BodyID> leaning_;
};

}  // namespace surefoot::jolt
