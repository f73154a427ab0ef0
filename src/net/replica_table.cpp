#include "net/replica_table.hpp"

#include "base/checks.hpp"

namespace surefoot::detail {

Status ReplicaTable::show(const Replica& replica, const ReplicaOptions& options) {
    const Result<RoundedReplica> rounded = roundReplica(replica, settings_);
    SUREFOOT_TRY(rounded);
    SUREFOOT_TRY(requireWithin("priority", options.priority, 0.001, 1000));
    auto found = slotOfId_.find(replica.id);
    if (found == slotOfId_.end()) {
        if (slotOfId_.size() == settings_.maxReplicas)
            return Error{"maxReplicas", "allows no more than " + std::to_string(settings_.maxReplicas)};
        if (free_.empty()) {
            free_.push_back(static_cast<uint32_t>(slots_.size()));
            slots_.emplace_back();
            given_.emplace_back();
            next_.emplace_back();
        }
        found = slotOfId_.emplace(replica.id, free_.back()).first;
        free_.pop_back();
    }
    Slot& slot = slots_[found->second];
    slot.id = replica.id;
    slot.position = replica.pose.position;
    slot.priority = static_cast<float>(options.priority);
    slot.everywhere = options.everywhere;
    given_[found->second] = replica;
    next_[found->second] = *rounded;
    return {};
}

bool ReplicaTable::hide(uint64_t id) {
    const auto found = slotOfId_.find(id);
    if (found == slotOfId_.end()) return false;
    slots_[found->second] = {};
    free_.push_back(found->second);
    slotOfId_.erase(found);
    return true;
}

void ReplicaTable::commit(uint64_t tick) {
    tick_ = tick;
    encodedBytes_ = 0;
    noneEncoded_.resize(slots_.size());
    encodedRows_.fill(noneEncoded_.data());
    std::vector<RoundedReplica>& present = byTick_[tick % baseTicks] = next_;
    for (size_t i = 0; i < slots_.size(); ++i) {
        Slot& slot = slots_[i];
        if (slot.id == 0) continue;
        if (slot.firstTick == 0) {
            slot.firstTick = slot.changedTick = tick;
            continue;
        }
        RoundedReplica& now = present[i];
        const RoundedReplica& before = byTick_[(tick - 1) % baseTicks][i];
        for (size_t axis = 0; axis < 3; ++axis) now.stride[axis] = now.position[axis] - before.position[axis];
        if (now != before) slot.changedTick = tick;
    }
}

ReplicaTable::Encoded ReplicaTable::encode(size_t slot, uint32_t age) {
    if (encodedRows_[age] == noneEncoded_.data()) encodedRows_[age] = (encodedByAge_[age] = noneEncoded_).data();
    if (const size_t needed = encodedBytes_ + longestReplicaBytes + BitWriter::slack; needed > encodings_.size())
        encodings_.resize(2 * needed);
    const RoundedReplica* base = age != 0 ? &byTick_[(tick_ - age) % baseTicks][slot] : nullptr;
    const size_t bits =
        writeReplica(std::span(encodings_).subspan(encodedBytes_), byTick_[tick_ % baseTicks][slot], base, age);
    const Encoded body{static_cast<uint32_t>(encodedBytes_), static_cast<uint32_t>(bits)};
    encodedBytes_ += (bits + 7) / 8;
    return encodedByAge_[age][slot] = body;
}

}  // namespace surefoot::detail
