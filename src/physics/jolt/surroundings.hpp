#pragma once

#include "physics/jolt/contacts.hpp"
#include "physics/jolt/scenery_hits.hpp"

#include <Jolt/Physics/Collision/ShapeCast.h>

namespace surefoot::jolt {

/// Searches all the scenery around one dynamic body together, during an update. Jolt takes bodies two at a time, which
/// hides the seams between them, and in an order that depends on the past. Places are relative to the body's centre of
/// mass.
class Surroundings {
public:
    /// With `kinematic` false, only static bodies are found.
    Surroundings(const JPH::PhysicsSystem& system, std::span<const BodyEntry> entries, const BodyEntry& body,
                 bool kinematic)
        : system_(system), entries_(entries), body_(body), kinematic_(kinematic) {}

    /// Appends the hits within `margin` that the body would have if it were moved by `offset`, without ghosts.
    void touch(JPH::Vec3Arg offset, float margin, std::vector<SceneryHit>& hits) const;
    /// Sweeps the body from `offset` along `travel`, and visits its first hit on each piece in a fixed order. Unless
    /// `exact`, it finds only the triangles that the body would pass through.
    void sweep(JPH::Vec3Arg offset, JPH::Vec3Arg travel, bool exact,
               FunctionRef<void(const JPH::ShapeCastResult&)> visit) const;

private:
    /// In rising order of slot. It lasts until the thread's next call.
    [[nodiscard]] std::span<const BodyEntry* const> sceneryNear(JPH::AABox region) const;

    const JPH::PhysicsSystem& system_;
    std::span<const BodyEntry> entries_;
    const BodyEntry& body_;
    bool kinematic_;
};

/// Sweeps `mover`, placed as `Surroundings` does, against one body. Visits the hits on colliders that it may meet.
void sweepAgainst(const BodyEntry& mover, JPH::Vec3Arg offset, JPH::Vec3Arg travel, const BodyEntry& other, bool exact,
                  FunctionRef<void(const JPH::ShapeCastResult&)> visit);

}  // namespace surefoot::jolt
