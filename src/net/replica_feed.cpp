#include "net/replica_feed.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

using FeedRecord = ReplicaFeed::Record;

/// A replica this many metres away has half the priority of one beside the player.
constexpr float halfPriorityDistance = 20;
/// So that one at the edge of view does not come and go.
constexpr double leavingRadiusShare = 1.1;
constexpr float lowestWeight = 0x1p-12F, highestWeight = 0x1p10F;
/// Of the usual age, and of the highest count of records.
constexpr size_t recordListBits = baseAgeBits + 33;

/// Eight ranks to a doubling, from 2^-12 up, read off the float's exponent and first digits.
uint8_t rankOf(float priority) {
    const uint32_t above = (std::bit_cast<uint32_t>(priority) - std::bit_cast<uint32_t>(lowestWeight)) >> 20;
    return static_cast<uint8_t>(std::min(above, 255U));
}

/// How much a replica's priority grows with each update; 0 if it is out of view.
float weightOf(const ReplicaTable& table, size_t index, const ReplicaFeed::Request& request, const NetServerDef& def,
               bool wasInView) {
    const ReplicaTable::Slot& slot = table.slots()[index];
    if (slot.id == 0 || slot.id == request.player) return 0;
    float weight = slot.priority;
    if (!slot.everywhere) {
        const double squared = lengthSquared(slot.position - request.position);
        const double radius = wasInView ? def.interestRadius * leavingRadiusShare : def.interestRadius;
        if (squared > radius * radius) return 0;
        weight *=
            halfPriorityDistance / (halfPriorityDistance + std::sqrt(static_cast<float>(std::min(squared, 1e20))));
    }
    if (def.interest) {
        const double factor = def.interest(request.player, table.replica(index));
        if (!(factor > 0)) return 0;
        weight *= static_cast<float>(std::min(factor, 1e20));
    }
    return std::clamp(weight, lowestWeight, highestWeight);
}

struct RecordHead {
    uint16_t code;
    uint8_t bits;
};
constexpr RecordHead goneHead{0b000, 3};

/// By the age of the base, which is 0 for a whole record.
std::array<RecordHead, baseTicks> headsFor(uint32_t usualAge) {
    std::array<RecordHead, baseTicks> heads{};
    for (uint32_t age = 0; age < baseTicks; ++age)
        heads[age] = {static_cast<uint16_t>(0b10 | age << 2), 2 + baseAgeBits};
    heads[usualAge] = {0b1, 1};
    heads[0] = {0b100, 3};
    return heads;
}

/// `nextSlot` is the one after that of the record before.
size_t bitsOf(const FeedRecord& record, uint32_t nextSlot) {
    return numberBits(record.slot - nextSlot) + record.headBits + record.body.bits;
}

// The next two choose by arithmetic, since no branch on a rank could be foreseen.

size_t bitsFromRank(std::span<const FeedRecord> records, uint32_t lowestRank) {
    size_t bits = 0;
    uint32_t nextSlot = 0;
    for (const FeedRecord& record : records) {
        const uint32_t kept = record.rank >= lowestRank ? 1 : 0;
        bits += kept * bitsOf(record, nextSlot);
        nextSlot += kept * (record.slot + 1U - nextSlot);
    }
    return bits;
}

/// Keeps all from `sureRank` up, and those of the rank below that fit in `spareBits`.
std::span<FeedRecord> keepFromRank(std::span<FeedRecord> records, uint32_t sureRank, size_t spareBits) {
    size_t count = 0;
    uint32_t nextSlot = 0;
    for (const FeedRecord record : records) {
        uint32_t kept = record.rank >= sureRank ? 1 : 0;
        if (record.rank + 1U == sureRank && bitsOf(record, nextSlot) <= spareBits) {
            spareBits -= bitsOf(record, nextSlot);
            kept = 1;
        }
        nextSlot += kept * (record.slot + 1U - nextSlot);
        records[count] = record;
        count += kept;
    }
    return records.first(count);
}

/// Keeps those of the highest ranks that fit, in their order. Counting by rank is quicker than sorting.
std::span<FeedRecord> keepMostUrgent(std::span<FeedRecord> records, size_t room) {
    std::array<uint32_t, 256> bitsByRank{};
    size_t bits = 0;
    uint32_t nextSlot = 0;
    for (const FeedRecord& record : records) {
        const size_t own = bitsOf(record, std::exchange(nextSlot, record.slot + 1U));
        bitsByRank[record.rank] += static_cast<uint32_t>(own);
        bits += own;
    }
    if (bits <= room) return records;

    uint32_t sureRank = 256;
    for (bits = 0; bits + bitsByRank[sureRank - 1] <= room; --sureRank) bits += bitsByRank[sureRank - 1];
    // The gaps between slots take more bits once some are left out.
    while ((bits = bitsFromRank(records, sureRank)) > room) {
        while (bitsByRank[sureRank] == 0) ++sureRank;
        ++sureRank;
    }
    if (bits == 0) {
        // One goes even if there is no room for it, or a large own state could keep all others out for good.
        const auto first = std::ranges::max_element(records, {}, &FeedRecord::rank);
        if (bitsOf(*first, 0) > room) return {first, 1};
    }
    return keepFromRank(records, sureRank, room - bits);
}

}  // namespace

void ReplicaFeed::acknowledge(const Acknowledgement& acknowledged) {
    if (acknowledged.newest > lastSentTick_ || lastSentTick_ - acknowledged.newest >= baseTicks) return;
    const uint64_t updates = (uint64_t{acknowledged.earlier} << 1 | 1) << (lastSentTick_ - acknowledged.newest);
    newlyAcknowledged_ |= updates & unacknowledged_;
    unacknowledged_ &= ~updates;
}

void ReplicaFeed::takeAcknowledgements() {
    for (; newlyAcknowledged_ != 0; newlyAcknowledged_ &= newlyAcknowledged_ - 1) {
        const auto age = static_cast<uint32_t>(std::countr_zero(newlyAcknowledged_));
        const uint64_t tick = lastSentTick_ - age;
        newestKnownTick_ = std::max(newestKnownTick_, tick);
        for (size_t group = 0; group < sent_.size(); ++group) {
            for (uint64_t slots = sent_[group][tick % baseTicks]; slots != 0; slots &= slots - 1) {
                uint32_t& known = knowledge_[64 * group + static_cast<size_t>(std::countr_zero(slots))].knownTick;
                if (known == Knowledge::nothing || static_cast<uint32_t>(lastSentTick_) - known > age)
                    known = static_cast<uint32_t>(tick);
            }
        }
    }
}

void ReplicaFeed::startAfresh(size_t slot, bool inView) {
    knowledge_[slot] = {Knowledge::nothing, inView ? 0 : Knowledge::outOfView};
    for (uint64_t& slots : sent_[slot / 64]) slots &= ~(uint64_t{1} << (slot % 64));
}

std::span<FeedRecord> ReplicaFeed::listNews(const Request& request, ReplicaTable& table, const NetServerDef& def,
                                            uint32_t usualAge, std::vector<Record>& records) {
    const std::span<const ReplicaTable::Slot> slots = table.slots();
    knowledge_.resize(slots.size());
    sent_.resize((slots.size() + 63) / 64);
    records.resize(slots.size());
    const auto heads = headsFor(usualAge);
    size_t count = 0;
    for (size_t i = 0; i < slots.size(); ++i) {
        Knowledge& known = knowledge_[i];
        const bool wasInView = known.priority >= 0;
        const float weight = weightOf(table, i, request, def, wasInView);
        const bool inView = weight > 0;
        if (inView != wasInView || (inView && slots[i].firstTick > lastSentTick_)) startAfresh(i, inView);
        const bool isKnown = known.knownTick != Knowledge::nothing;
        if (!inView) {
            // It takes a few bits, and would be a ghost until they came.
            if (!isKnown) records[count++] = {{}, static_cast<uint16_t>(i), goneHead.code, goneHead.bits, UINT8_MAX};
            continue;
        }
        const uint32_t sinceKnown = static_cast<uint32_t>(request.tick) - known.knownTick;
        if (isKnown && sinceKnown <= request.tick - slots[i].changedTick) continue;

        known.priority += weight;
        const uint32_t age = isKnown && sinceKnown < baseTicks ? sinceKnown : 0;
        records[count++] = {table.encoded(i, age), static_cast<uint16_t>(i), heads[age].code, heads[age].bits,
                            rankOf(known.priority)};
    }
    return std::span(records).first(count);
}

void ReplicaFeed::write(BitWriter& out, const Request& request, ReplicaTable& table, const NetServerDef& def,
                        std::vector<Record>& records) {
    takeAcknowledgements();
    const auto usualAge = static_cast<uint32_t>(std::min<uint64_t>(request.tick - newestKnownTick_, baseTicks - 1));
    const std::span<const Record> chosen = keepMostUrgent(listNews(request, table, def, usualAge, records),
                                                          request.bits - std::min(request.bits, recordListBits));

    const uint64_t ticksPassed = request.tick - std::exchange(lastSentTick_, request.tick);
    unacknowledged_ = (ticksPassed < baseTicks ? unacknowledged_ << ticksPassed : 0) | 1;
    const size_t row = request.tick % baseTicks;
    for (auto& group : sent_) group[row] = 0;
    out.write(usualAge, baseAgeBits);
    out.writeNumber(chosen.size());
    uint32_t nextSlot = 0;
    for (const Record record : chosen) {
        sent_[record.slot / 64][row] |= uint64_t{1} << (record.slot % 64);
        float& priority = knowledge_[record.slot].priority;
        priority = std::min(priority, 0.0F);
        const NumberCode gap = codeOf(record.slot - std::exchange(nextSlot, record.slot + 1U));
        out.write(gap.code | uint64_t{record.head} << gap.bits, gap.bits + record.headBits);
        out.copy(table.encodings(), record.body.byte, record.body.bits);
    }
}

}  // namespace surefoot::detail
