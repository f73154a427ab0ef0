#pragma once

#include "physics/body_store.hpp"

namespace surefoot::detail {

/// Brings a store's records in line with a scene that has been restored, remaking only those that differ.
class RecordRestorer {
public:
    explicit RecordRestorer(BodyStore& store) : store_(store) {}

    /// `changed` are the slots that had changes pending before the restore. A body that has just lost a collider still
    /// counts its mass, and no component shows that.
    void begin(const SlotQueue& changed);
    void matchScene();

private:
    void findOutdatedColliders();
    void remakeRecords();

    BodyStore& store_;
    SlotQueue outdated_;
    /// Pairs of an outdated body and one of its colliders, or of none so that it has an entry.
    std::vector<std::pair<NodeId, NodeId>> members_;
    std::vector<uint32_t> moved_;
    std::vector<PlacedCollider> placed_;
};

}  // namespace surefoot::detail
