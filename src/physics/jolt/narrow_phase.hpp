#pragma once

#include "physics/jolt/prediction.hpp"
#include "physics/jolt/system.hpp"

#include <Jolt/Physics/Collision/SimShapeFilter.h>

namespace surefoot::jolt {

/// Finds the contacts of each pair of bodies for Jolt, and says which pairs it sweeps. Jolt calls it from any thread.
class NarrowPhase final : private JPH::SimShapeFilter {
public:
    explicit NarrowPhase(std::vector<BodyEntry>& entries) : entries_(entries) {}

    /// For each body as it comes and goes.
    void enrol(const BodyEntry& entry) { count(entry, 1); }
    void withdraw(const BodyEntry& entry) { count(entry, -1); }
    /// Triangles have no inside to push a body back out of, so while there are any, every body is swept against them.
    [[nodiscard]] bool hasTriangles() const { return triangleBodies_ > 0; }

    /// Before each update, once bodies have their velocities.
    void begin(System& system, float dt);
    void end();

private:
    void count(const BodyEntry& entry, int change);
    void lookAhead(System& system, BodyEntry& entry);

    void collide(const BodyEntry& one, const BodyEntry& two, JPH::CollideShapeCollector& collector) const;
    void predict(const BodyEntry& one, const BodyEntry& two, JPH::CollideShapeCollector& collector) const;
    bool ShouldCollide(const JPH::Body& one, const JPH::Shape* shapeOfOne, const JPH::SubShapeID& onOne,
                       const JPH::Body& two, const JPH::Shape* shapeOfTwo, const JPH::SubShapeID& onTwo) const override;
    [[nodiscard]] JPH::BodyID firstSceneryInPath(const BodyEntry& entry) const;

    [[nodiscard]] const BodyEntry& entryOf(const JPH::Body& body) const { return entries_[body.GetID().GetIndex()]; }
    [[nodiscard]] Surroundings around(const BodyEntry& entry) const {
        return {*system_, entries_, entry, kinematicBodies_ > 0};
    }

    std::vector<BodyEntry>& entries_;
    const JPH::PhysicsSystem* system_ = nullptr;
    float dt_ = 0;
    uint64_t update_ = 0;  ///< No other update has it, in any world.
    int triangleBodies_ = 0, kinematicBodies_ = 0, speculativeBodies_ = 0;
    std::vector<JPH::BodyID> predicting_;
};

}  // namespace surefoot::jolt
