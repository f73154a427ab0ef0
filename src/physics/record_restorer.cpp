#include "physics/record_restorer.hpp"

namespace surefoot::detail {
namespace {

/// A collider that was read from bytes may lack its shape, or name a body that is not there.
bool isAttached(const ComponentArrays<Collider>& colliders, size_t row, const Table& bodies) {
    const NodeId body = colliders.states[row].body;
    return body && colliders.settings[row].shape && bodies.find(body) != Table::noRow;
}

}  // namespace

void RecordRestorer::begin(const SlotQueue& changed) {
    store_.tidy();
    outdated_.clear();
    for (const uint32_t slot : changed) outdated_.add(slot);
}

void RecordRestorer::findOutdatedColliders() {
    const ComponentArrays<Collider> rows = store_.scene().components<Collider>();
    for (uint32_t slot = 0; slot < store_.colliders().size(); ++slot) {
        const ColliderRecord& record = store_.collider(slot);
        if (!record.node) continue;
        const uint32_t row = store_.colliderTable().find(record.node);
        const bool stays = row != Table::noRow && rows.states[row].body == record.state.body;
        if (!stays || rows.revisions[row] != record.revision || rows.states[row] != record.state) {
            outdated_.add(record.state.body.index);
        }
        if (!stays) store_.dropCollider(slot);
    }
    for (size_t row = 0; row < rows.size(); ++row) {
        if (isAttached(rows, row, store_.bodyTable()) && store_.findCollider(rows.hosts[row]) == nullptr)
            outdated_.add(rows.states[row].body.index);
    }
}

void RecordRestorer::matchScene() {
    findOutdatedColliders();

    const ComponentArrays<RigidBody> rows = store_.scene().components<RigidBody>();
    for (uint32_t slot = 0; slot < store_.bodies().size(); ++slot) {
        if (!store_.body(slot).node) continue;
        const uint32_t row = store_.bodyTable().find(store_.body(slot).node);
        if (row == Table::noRow || !rows.states[row].registered) store_.drop(slot);
    }
    members_.clear();
    moved_.clear();
    for (size_t row = 0; row < rows.size(); ++row) {
        const NodeId id = rows.hosts[row];
        const RigidBodyState& state = rows.states[row];
        if (!id || !state.registered) continue;
        const BodyRecord* body = store_.find(id);
        if (body == nullptr || body->revision != rows.revisions[row] || outdated_.contains(id.index)) {
            outdated_.add(id.index);
            members_.emplace_back(id, NodeId{});
            continue;
        }
        store_.setDuties(id.index, state.duties);
        if (body->pose != state.pose) moved_.push_back(id.index);
    }
    store_.forEachToMove(moved_,
                         [this](uint32_t slot) { store_.displace(slot, store_.stateOf(store_.body(slot).node).pose); });
    if (!members_.empty()) remakeRecords();
}

void RecordRestorer::remakeRecords() {
    const ComponentArrays<Collider> colliders = store_.scene().components<Collider>();
    for (size_t row = 0; row < colliders.size(); ++row) {
        const NodeId body = colliders.states[row].body;
        if (outdated_.contains(body.index) && isAttached(colliders, row, store_.bodyTable()))
            members_.emplace_back(body, colliders.hosts[row]);
    }
    std::ranges::sort(members_);
    for (auto member = members_.begin(); member != members_.end();) {
        const NodeId body = member->first;
        placed_.clear();
        for (; member != members_.end() && member->first == body; ++member) {
            if (!member->second) continue;
            const uint32_t row = store_.colliderTable().find(member->second);
            placed_.push_back({store_.colliderOn(member->second), colliders.states[row].placement});
        }
        store_.put(body, placed_);
    }
}

}  // namespace surefoot::detail
