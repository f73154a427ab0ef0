#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace surefoot {

/// Node indices in rising order, so that a loop over them does not depend on when each was added.
class SlotSet {
public:
    void set(uint32_t slot, bool member) {
        const auto place = std::ranges::lower_bound(slots_, slot);
        const bool present = place != slots_.end() && *place == slot;
        if (member && !present) slots_.insert(place, slot);
        if (!member && present) slots_.erase(place);
    }

    [[nodiscard]] bool contains(uint32_t slot) const { return std::ranges::binary_search(slots_, slot); }
    [[nodiscard]] auto begin() const { return slots_.begin(); }
    [[nodiscard]] auto end() const { return slots_.end(); }
    [[nodiscard]] size_t size() const { return slots_.size(); }
    [[nodiscard]] bool empty() const { return slots_.empty(); }

private:
    std::vector<uint32_t> slots_;
};

/// Node indices in the order added, each once. Every change takes constant time.
class SlotQueue {
public:
    void add(uint32_t slot) {
        if (slot >= queued_.size()) queued_.resize(2 * size_t{slot} + 1);
        if (queued_[slot] == 0) slots_.push_back(slot);
        queued_[slot] = 1;
    }
    void clear() {
        for (const uint32_t slot : slots_) queued_[slot] = 0;
        slots_.clear();
    }
    /// Replaces what `other` holds, and leaves this empty.
    void moveTo(SlotQueue& other) {
        other.clear();
        for (const uint32_t slot : slots_) other.add(slot);
        clear();
    }

    [[nodiscard]] bool contains(uint32_t slot) const { return slot < queued_.size() && queued_[slot] != 0; }
    [[nodiscard]] const std::vector<uint32_t>& slots() const { return slots_; }
    [[nodiscard]] auto begin() const { return slots_.begin(); }
    [[nodiscard]] auto end() const { return slots_.end(); }

private:
    std::vector<uint32_t> slots_;
    std::vector<uint8_t> queued_;
};

template <class T>
T& provideSlot(std::vector<T>& values, uint32_t slot) {
    if (slot >= values.size()) values.resize(slot + 1);
    return values[slot];
}

template <class T>
void sortAndMergeEqual(std::vector<T>& values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace surefoot
