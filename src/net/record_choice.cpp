#include "net/record_choice.hpp"

#include <array>

#include "net/bit_stream.hpp"

namespace surefoot::detail {
namespace {

/// Sums up records without their gaps, which depend on which others are kept.
struct RecordTotal {
    uint32_t count = 0, bits = 0;

    [[nodiscard]] RecordTotal operator+(const RecordTotal& other) const {
        return {count + other.count, bits + other.bits};
    }
};

RecordTotal totalOf(const Record& record) { return {1, uint32_t{record.headBits} + record.bodyBits}; }

/// However `total.count` records lie among `slots`, they take no more. The length of a gap's code is below each
/// straight line that touches it at two powers of 2, and this is the sum along the line nearest to the mean gap.
size_t mostBits(const RecordTotal& total, uint32_t slots) {
    if (total.count == 0) return 0;
    const auto power = static_cast<uint32_t>(std::bit_width(slots / total.count)) - 1;
    return size_t{total.bits} + (2 * slots >> power) + size_t{2} * power * total.count - total.count;
}

}  // namespace

std::span<Record> keepMostUrgent(std::span<Record> records, size_t room) {
    if (records.empty()) return records;
    // Counting by rank is quicker than sorting.
    std::array<RecordTotal, 256> byRank{};
    for (const Record& record : records) byRank[record.rank] = byRank[record.rank] + totalOf(record);
    // Gaps are counted from the first slot. The slots before that lengthen one code, by no more than their own.
    const uint32_t slots = records.back().slot - records.front().slot + 1U;
    room -= std::min<size_t>(room, numberBits(records.front().slot) + 1);

    RecordTotal kept;
    uint32_t sureRank = 256;
    for (; sureRank > 0; --sureRank) {
        const RecordTotal& next = byRank[sureRank - 1];
        if (next.count != 0 && mostBits(kept + next, slots) > room) break;
        kept = kept + next;
    }
    if (sureRank == 0) return records;

    size_t count = 0;
    for (const Record record : records) {
        // No branch on the rank could be foreseen, so each is stored, and the count says whether it stays.
        size_t stays = record.rank >= sureRank ? 1 : 0;
        // One goes even if there is no room for it, or a large own state could keep all others out for good.
        if (record.rank + 1U == sureRank && (kept.count == 0 || mostBits(kept + totalOf(record), slots) <= room)) {
            kept = kept + totalOf(record);
            stays = 1;
        }
        records[count] = record;
        count += stays;
    }
    return records.first(count);
}

}  // namespace surefoot::detail
