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
    return keepFromRank(records, sureRank, room - bits);
}

}  // namespace

std::span<FeedRecord> ReplicaFeed::listNews(const Request& request, ReplicaTable& table, const NetServerDef& def,
                                            uint32_t usualAge, std::vector<Record>& records) {
    const std::span<const ReplicaTable::Slot> slots = table.slots();
    knowledge_.resize(slots.size());
    records.resize(slots.size());
    const auto heads = headsFor(usualAge);
    size_t count = 0;
    for (size_t i = 0; i < slots.size(); ++i) {
        Knowledge& known = knowledge_[i];
        const float weight = weightOf(table, i, request, def, known.inView);
        const bool inView = weight > 0;
        if (inView != known.inView || (inView && slots[i].firstTick > known.sinceTick)) known.sinceTick = request.tick;
        known.inView = inView;
        const bool isKnown = known.knownTick >= known.sinceTick;
        if (isKnown && (!inView || known.knownTick >= slots[i].changedTick)) continue;

        // What is gone takes a few bits, and would be a ghost until they came.
        known.priority += inView ? weight : highestWeight;
        const uint64_t sinceKnown = request.tick - known.knownTick;
        const auto age = static_cast<uint8_t>(isKnown && sinceKnown < baseTicks ? sinceKnown : 0);
        const RecordHead head = inView ? heads[age] : goneHead;
        records[count++] = {inView ? table.encoded(i, age) : ReplicaTable::Encoded{}, static_cast<uint16_t>(i),
                            head.code, head.bits, rankOf(known.priority)};
    }
    return std::span(records).first(count);
}

void ReplicaFeed::write(BitWriter& out, const Request& request, ReplicaTable& table, const NetServerDef& def,
                        std::vector<Record>& records) {
    const auto usualAge = static_cast<uint32_t>(std::min<uint64_t>(request.tick - newestKnownTick_, baseTicks - 1));
    const std::span<const Record> chosen = keepMostUrgent(listNews(request, table, def, usualAge, records),
                                                          request.bits - std::min(request.bits, recordListBits));

    SentUpdate& sent = sent_[request.tick % baseTicks];
    sent.tick = request.tick;
    sent.slots.resize(chosen.size());
    std::ranges::transform(chosen, sent.slots.begin(), &Record::slot);
    out.write(usualAge, baseAgeBits);
    out.writeNumber(chosen.size());
    uint32_t nextSlot = 0;
    for (const Record& record : chosen) {
        out.writeNumber(record.slot - std::exchange(nextSlot, record.slot + 1U));
        out.write(record.head, record.headBits);
        out.copy(table.encodings(), record.body.byte, record.body.bits);
        knowledge_[record.slot].priority = 0;
    }
}

void ReplicaFeed::acknowledge(uint64_t tick) {
    SentUpdate& sent = sent_[tick % baseTicks];
    if (sent.tick != tick) return;
    for (const uint16_t slot : sent.slots) knowledge_[slot].knownTick = std::max(knowledge_[slot].knownTick, tick);
    newestKnownTick_ = std::max(newestKnownTick_, tick);
    sent.slots.clear();
}

void ReplicaFeed::acknowledge(const Acknowledgement& acknowledged) {
    acknowledge(acknowledged.newest);
    for (uint32_t earlier = acknowledged.earlier; earlier != 0; earlier &= earlier - 1)
        acknowledge(acknowledged.newest - 1 - static_cast<uint64_t>(std::countr_zero(earlier)));
}

}  // namespace surefoot::detail
