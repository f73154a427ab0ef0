#include "physics/pending_work.hpp"

#include <cassert>

namespace surefoot::detail {

const Command* PendingWork::findCommand(NodeId body) const {
    if (body.index >= commandOfSlot_.size()) return nullptr;
    const uint32_t index = commandOfSlot_[body.index];
    return index < commands_.size() && commands_[index].body == body ? &commands_[index] : nullptr;
}

Command& PendingWork::commandFor(NodeId body) {
    assert(body.index < Solver::slotLimit);
    if (findCommand(body) == nullptr) {
        provideSlot(commandOfSlot_, body.index) = static_cast<uint32_t>(commands_.size());
        commands_.push_back({body});
    }
    return commands_[commandOfSlot_[body.index]];
}

// The solver would leave sleepers hanging where their floor was.
void PendingWork::disturbAround(const ColliderRecord& collider) {
    if (store_.dynamics().empty() || collider.sensor || collider.kind == SurfaceKind::character) return;
    constexpr double margin = 0.05;
    const Vec3 centre = store_.body(collider.state.body.index).pose * collider.state.placement.position;
    disturbed_.push_back(grown({centre, centre}, collider.reach + margin));
}

void PendingWork::disturbAround(const BodyRecord& body) {
    for (const NodeId id : body.colliders) {
        const ColliderRecord* record = store_.findCollider(id);
        if (record != nullptr && record->state.body == body.node) disturbAround(*record);
    }
}

void PendingWork::disturb(const Bounds& region) {
    if (!store_.dynamics().empty() && !isEmpty(region)) disturbed_.push_back(region);
}

void PendingWork::wakeDisturbed() {
    for (const Bounds& region : disturbed_) {
        store_.surfaces().forEachSurface(region, [&](const SurfaceDef& surface) {
            const NodeId owner = NodeId::fromBits(surface.owner);
            if (store_.isDynamic(owner.index)) commandFor(owner);
        });
    }
}

void PendingWork::clear() {
    commands_.clear();
    disturbed_.clear();
    changed_.clear();
}

void PendingWork::save(ByteWriter& bytes) const {
    sorted_ = changed_.slots();
    std::ranges::sort(sorted_);
    bytes.writeList(sorted_);

    bytes.writeList(disturbed_);

    // The order in which bodies were given commands makes no difference.
    sorted_.clear();
    for (const Command& command : commands_) {
        if (store_.find(command.body) != nullptr) sorted_.push_back(command.body.index);
    }
    std::ranges::sort(sorted_);
    bytes.writeVarint(sorted_.size());
    for (const uint32_t slot : sorted_) bytes.write(commands_[commandOfSlot_[slot]]);
}

void PendingWork::restore(ByteReader& bytes, bool apply) {
    if (apply) clear();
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
}

}  // namespace surefoot::detail
