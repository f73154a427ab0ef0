#pragma once

#include "physics/joints.hpp"
#include "physics/touches.hpp"
#include "physics/volume_links.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot::detail {

/// The parts of a `PhysicsWorld`, and the order in which a step uses them.
class WorldCore final : public SnapshotParticipant {
public:
    WorldCore(Scene& scene, const PhysicsSettings& itsSettings);

    /// Takes in the changes to the scene, also those of which it tells only when asked for its node states.
    void catchUp();
    void step(const Step& step);

    void save(ByteWriter& bytes) const override;
    Status validate(std::span<const std::byte> bytes) const override;
    void restore(std::span<const std::byte> bytes) override;
    void hash(Hasher& hasher) const override;

    PhysicsSettings settings;
    // Validating a snapshot reads it through these, into their scratch space.
    mutable Registry registry;
    VolumeLinks volumes{registry.store};
    Joints joints{registry};
    Dynamics dynamics;
    mutable EventLog log;

private:
    void advance(const BodyRecord& body, double dt);
    [[nodiscard]] Pose goalOf(const BodyRecord& body, const RigidBodyState& state, double dt) const;
    void writeNodes();
    void writeNode(const BodyRecord& body, const NodeStates& nodes);
    [[nodiscard]] Pose blendedPose(const BodyRecord& body, const Pose& simulated) const;

    std::vector<NodeId> moved_;  ///< In the present step, by rising index, without characters' bodies.
    std::vector<std::pair<uint32_t, uint32_t>> byDepth_;
    mutable std::vector<std::byte> scratch_;
};

}  // namespace surefoot::detail
