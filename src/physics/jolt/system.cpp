#include "physics/jolt/system.hpp"

namespace surefoot::jolt {
namespace {

constexpr JPH::ObjectLayer fixedLayer = 0, drivenLayer = 1, dynamicLayer = 2;

/// Jolt sets aside scratch space for its whole capacity in each update, but touches only what it uses.
JPH::uint scratchSizeFor(const Capacity& capacity) {
    return (1U << 20) + 1024 * capacity.manifolds + 64 * capacity.bodies;
}

}  // namespace

JPH::ObjectLayer layerOf(SolverRole role) {
    if (role == SolverRole::fixed) return fixedLayer;
    return role == SolverRole::dynamic ? dynamicLayer : drivenLayer;
}

JPH::BroadPhaseLayer System::Layers::GetBroadPhaseLayer(JPH::ObjectLayer layer) const {
    return layer == fixedLayer ? fixedTree : movingTree;
}

bool System::Layers::ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const {
    return layer == dynamicLayer || tree == movingTree;
}

bool System::Layers::ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer two) const {
    if (one != dynamicLayer && two != dynamicLayer) return false;
    headroom_.countPair();
    return true;
}

System::System(const SolverSettings& settings, const Capacity& capacity, Headroom& headroom)
    : capacity_(capacity), layers_(headroom), scratch_(scratchSizeFor(capacity)) {
    physics_.Init(capacity.bodies, 0, capacity.pairs, capacity.manifolds, layers_, layers_, layers_);
    JPH::PhysicsSettings tuning;
    // Jolt's own 2 cm would leave resting crates visibly sunk.
    tuning.mPenetrationSlop = 0.001F;
    tuning.mAllowSleeping = settings.sleeps;
    tuning.mTimeBeforeSleep = toFloat(settings.sleepTime, 1e9);
    // Jolt compares this with the radius of a sphere around a point's path, which is half of the distance covered.
    tuning.mPointVelocitySleepThreshold = toFloat(settings.sleepSpeed / 2, 1e9);
    physics_.SetPhysicsSettings(tuning);
}

JPH::BroadPhase& System::broadPhase() {
    return static_cast<JPH::BroadPhase&>(const_cast<JPH::BroadPhaseQuery&>(physics_.GetBroadPhaseQuery()));
}

void System::noteNewBounds(std::vector<JPH::BodyID>& ids) {
    if (!ids.empty()) broadPhase().NotifyBodiesAABBChanged(ids.data(), static_cast<int>(ids.size()));
}

void System::replantMovingTree(std::vector<JPH::BodyID>& ids) {
    // Taking bodies out through the body interface would also stop them.
    JPH::BroadPhase& trees = broadPhase();
    const auto count = static_cast<int>(ids.size());
    trees.RemoveBodies(ids.data(), count);
    std::sort(ids.begin(), ids.end());
    trees.AddBodiesFinalize(ids.data(), count, trees.AddBodiesPrepare(ids.data(), count));
    // Each round tidies one tree, and which comes first depends on the past.
    for (int round = 0; round < 2; ++round) {
        trees.FrameSync();
        trees.LockModifications();
        trees.UpdateFinalize(trees.UpdatePrepare());
        trees.UnlockModifications();
    }
}

void System::add(std::vector<JPH::BodyID>& ids) {
    if (ids.empty()) return;
    JPH::BodyInterface& bodies = physics_.GetBodyInterfaceNoLock();
    const auto count = static_cast<int>(ids.size());
    bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                             JPH::EActivation::DontActivate);
    // Removed bodies keep their nodes until the tree is rebuilt, and Jolt aborts when it has none left.
    addedSinceTidying_ += ids.size() + 2;
    if (addedSinceTidying_ > capacity_.bodies / 8) {
        physics_.OptimizeBroadPhase();
        addedSinceTidying_ = 0;
    }
    ids.clear();
}

}  // namespace surefoot::jolt
