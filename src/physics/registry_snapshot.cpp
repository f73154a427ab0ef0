// Saving what is pending, and bringing the records in line with a scene that has been restored.
#include "physics/registry.hpp"

namespace surefoot::detail {
namespace {

/// A collider that was read from bytes may lack its shape, or name a body that is not there.
bool isAttached(const ComponentArrays<Collider>& colliders, size_t row, const Table& bodies) {
    const NodeId body = colliders.states[row].body;
    return body && colliders.settings[row].shape && bodies.find(body) != Table::noRow;
}

}  // namespace

void Registry::save(ByteWriter& bytes, bool forHash) const {
    bytes.write(skippedSteps_);
    if (!forHash) bytes.writeList(touched_);
    sorted_ = changed_.slots();
    std::ranges::sort(sorted_);
    bytes.writeList(sorted_);

    bytes.writeList(disturbed_);

    // The order in which bodies were given commands makes no difference.
    sorted_.clear();
    for (const Command& command : commands_) {
        if (find(command.body) != nullptr) sorted_.push_back(command.body.index);
    }
    std::ranges::sort(sorted_);
    bytes.writeVarint(sorted_.size());
    for (const uint32_t slot : sorted_) bytes.write(commands_[commandOfSlot_[slot]]);
}

void Registry::restore(ByteReader& bytes, bool apply) {
    const auto skippedSteps = bytes.read<uint64_t>();
    if (apply) {
        skippedSteps_ = skippedSteps;
        // A body that has just lost a collider still counts its mass, and no component shows that.
        outdated_.clear();
        for (const uint32_t slot : changed_) outdated_.add(slot);
        forgetCommandsAndChanges();
    }
    bytes.readList(apply ? touched_ : reviewing_);
    bytes.readList(sorted_);
    for (const uint32_t slot : sorted_) {
        if (slot >= Solver::slotLimit) return bytes.fail();
        if (apply) changed_.add(slot);
    }
    for (size_t count = bytes.readCount(sizeof(Bounds)); count > 0; --count) {
        const auto region = bytes.read<Bounds>();
        if (apply) disturbed_.push_back(region);
    }
    for (size_t count = bytes.readCount(sizeof(Command)); count > 0; --count) {
        const auto command = bytes.read<Command>();
        if (command.body.index >= Solver::slotLimit) return bytes.fail();
        if (apply) commandFor(command.body) = command;
    }
    if (apply) matchRestoredScene();
}

void Registry::findOutdatedColliders() {
    const ComponentArrays<Collider> rows = scene_.components<Collider>();
    for (uint32_t slot = 0; slot < colliders_.size(); ++slot) {
        const ColliderRecord& record = colliders_[slot];
        if (!record.node) continue;
        const uint32_t row = colliderTable_.find(record.node);
        const bool stays = row != Table::noRow && rows.states[row].body == record.state.body;
        if (!stays || rows.revisions[row] != record.revision || rows.states[row] != record.state) {
            outdated_.add(record.state.body.index);
        }
        if (!stays) dropColliderRecord(slot);
    }
    for (size_t row = 0; row < rows.size(); ++row) {
        rows.caches[row].registry = this;
        if (isAttached(rows, row, bodyTable_) && findCollider(rows.hosts[row]) == nullptr)
            outdated_.add(rows.states[row].body.index);
    }
}

void Registry::matchRestoredScene() {
    findOutdatedColliders();

    const ComponentArrays<RigidBody> rows = scene_.components<RigidBody>();
    for (uint32_t slot = 0; slot < bodies_.size(); ++slot) {
        if (!bodies_[slot].node) continue;
        const uint32_t row = bodyTable_.find(bodies_[slot].node);
        if (row == Table::noRow || !rows.states[row].registered) dropRecord(slot);
    }
    // Pairs of a body and one of its colliders, or of none so that it has an entry.
    std::vector<std::pair<NodeId, NodeId>> members;
    sorted_.clear();
    for (size_t row = 0; row < rows.size(); ++row) {
        rows.caches[row].registry = this;
        const NodeId id = rows.hosts[row];
        RigidBodyState& state = rows.states[row];
        if (!id || !state.registered) continue;
        const BodyRecord* body = find(id);
        if (body == nullptr || body->revision != rows.revisions[row] || outdated_.contains(id.index)) {
            outdated_.add(id.index);
            members.emplace_back(id, NodeId{});
            continue;
        }
        enlist(id.index, state.duties);
        if (body->pose != state.pose) sorted_.push_back(id.index);
    }
    forEachToMove(sorted_, [this](uint32_t slot) {
        moveSurfaces(bodies_[slot], stateOf(bodies_[slot].node).pose);
        if (bodies_[slot].role != SolverRole::dynamic) displaced_.add(slot);
    });
    if (!members.empty()) remakeRecords(members);
}

void Registry::remakeRecords(std::vector<std::pair<NodeId, NodeId>>& members) {
    const ComponentArrays<Collider> colliders = scene_.components<Collider>();
    for (size_t row = 0; row < colliders.size(); ++row) {
        const NodeId body = colliders.states[row].body;
        if (outdated_.contains(body.index) && isAttached(colliders, row, bodyTable_))
            members.emplace_back(body, colliders.hosts[row]);
    }
    std::ranges::sort(members);
    for (auto member = members.begin(); member != members.end();) {
        const NodeId body = member->first;
        placed_.clear();
        for (; member != members.end() && member->first == body; ++member) {
            if (!member->second) continue;
            const Collider collider(scene_.node(member->second), &colliderTable_);
            placed_.push_back({collider, collider.state().placement});
        }
        makeRecord(scene_.node(body));
    }
}

}  // namespace surefoot::detail
