#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace surefoot::detail {

/// Collects what workers report about rows, and gives it back in the order of the rows, however they were shared out.
/// Each worker must take its rows in rising order between one `flush` and the next.
template <class Item>
class BatchLog {
public:
    void prepare(size_t workers) {
        lanes_.resize(std::max(lanes_.size(), workers));
        keepHeadroom(0);
    }

    void add(size_t worker, uint32_t row, const Item& item) { lanes_[worker].entries.push_back({row, item}); }

    /// Merges what workers have added since the last call into what was there.
    void flush() {
        for (Lane& lane : lanes_) {
            if (lane.entries.empty()) continue;
            spare_.clear();
            std::ranges::merge(sorted_, lane.entries, std::back_inserter(spare_), {}, &Entry::row, &Entry::row);
            sorted_.swap(spare_);
            lane.entries.clear();
        }
    }

    void forget(const auto& isRowToForget) {
        flush();
        std::erase_if(sorted_, [&](const Entry& entry) { return isRowToForget(entry.row); });
    }

    /// Calls `take(row, item)` for all, and empties the log.
    void drain(const auto& take) {
        flush();
        for (const Entry& entry : sorted_) take(entry.row, entry.item);
        keepHeadroom(sorted_.size());
        sorted_.clear();
    }

    /// As of the last `flush`.
    [[nodiscard]] size_t size() const { return sorted_.size(); }
    /// How many items fit without allocating.
    [[nodiscard]] size_t capacity() const { return capacity_; }

private:
    struct Entry {
        uint32_t row;
        Item item;
    };
    /// A cache line each, so that workers do not slow each other.
    struct alignas(64) Lane {
        std::vector<Entry> entries;
    };

    /// Grows well ahead of need, so that a crowd in a steady state never makes it grow.
    void keepHeadroom(size_t count) {
        if (2 * count > capacity_) capacity_ = 4 * count;
        for (Lane& lane : lanes_) lane.entries.reserve(capacity_);
        sorted_.reserve(capacity_);
        spare_.reserve(capacity_);
    }

    size_t capacity_ = 64;
    std::vector<Lane> lanes_;
    std::vector<Entry> sorted_;
    std::vector<Entry> spare_;
};

}  // namespace surefoot::detail
