#include "net/replica_feed.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

/// Within this many metres, distance hardly lowers a priority. Beyond, twice as far is half the priority.
constexpr double nearDistance = 10;
/// So that one at the edge of view does not come and go.
constexpr double leavingRadiusShare = 1.1;
/// Of the usual age, and of the highest count of records.
constexpr size_t recordListBits = baseAgeBits + 33;

/// About eight for each doubling, read off the float's exponent and first digits.
constexpr int32_t logOf(float value) { return std::bit_cast<int32_t>(value) / (1 << 20); }

/// Ranks start at this weight. The highest leaves room for ten doublings by waiting.
constexpr int32_t lowestLogWeight = logOf(0x1p-12F), highestLogWeight = logOf(0x1p10F);

uint8_t rankOf(float priority, double squaredDistance, uint32_t waited) {
    constexpr double nearSquared = nearDistance * nearDistance;
    const int32_t farness = (logOf(static_cast<float>(nearSquared + squaredDistance)) - logOf(nearSquared)) / 2;
    const int32_t weight = std::clamp(logOf(priority) - farness, lowestLogWeight, highestLogWeight) - lowestLogWeight;
    return static_cast<uint8_t>(std::min(weight + logOf(static_cast<float>(waited)) - logOf(1), 255));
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
    knowledge_[slot] = {Knowledge::nothing, inView ? 1U : 0U};
    for (uint64_t& slots : sent_[slot / 64]) slots &= ~(uint64_t{1} << (slot % 64));
}

std::span<Record> ReplicaFeed::listNews(const Request& request, ReplicaTable& table, const NetServerDef& def,
                                        uint32_t usualAge, std::vector<Record>& records) {
    const std::span<const ReplicaTable::Slot> slots = table.slots();
    knowledge_.resize(slots.size());
    sent_.resize((slots.size() + 63) / 64);
    records.resize(slots.size());
    const auto heads = headsFor(usualAge);
    // Nothing that can be shown is this far from a player who is in the world.
    const double radius = std::min(def.interestRadius, 1e15), leavingRadius = radius * leavingRadiusShare;
    const std::array reachSquared{radius * radius, leavingRadius * leavingRadius};
    const auto [tick, player, position] = request;
    const bool asksGame = static_cast<bool>(def.interest);
    Record* next = records.data();
    for (size_t i = 0; i < slots.size(); ++i) {
        const ReplicaTable::Slot& slot = slots[i];
        Knowledge& known = knowledge_[i];
        const bool wasInView = known.waited != 0;
        const double squared = slot.everywhere ? 0 : lengthSquared(slot.position - position);
        bool inView = slot.id != 0 && slot.id != player && squared <= reachSquared[wasInView ? 1 : 0];
        float priority = slot.priority;
        if (inView && asksGame) {
            const double factor = def.interest(player, table.replica(i));
            inView = factor > 0;
            if (inView) priority *= static_cast<float>(std::min(factor, 1e20));
        }
        if (inView != wasInView || (inView && slot.firstTick > lastSentTick_)) startAfresh(i, inView);

        const auto number = static_cast<uint16_t>(i);
        const bool isKnown = known.knownTick != Knowledge::nothing;
        if (!inView) {
            // It takes a few bits, and would be a ghost until they came.
            if (!isKnown) *next++ = {0, 0, number, goneHead.code, goneHead.bits, UINT8_MAX};
            continue;
        }
        const uint32_t sinceKnown = static_cast<uint32_t>(tick) - known.knownTick;
        if (isKnown && sinceKnown <= tick - slot.changedTick) continue;
        const uint32_t age = isKnown && sinceKnown < baseTicks ? sinceKnown : 0;
        const uint8_t rank = rankOf(priority, squared, known.waited++);
        const auto [byte, bits] = table.encoded(i, age);
        *next++ = {byte, static_cast<uint16_t>(bits), number, heads[age].code, heads[age].bits, rank};
    }
    return {records.data(), next};
}

void ReplicaFeed::write(std::vector<std::byte>& packet, const Request& request, ReplicaTable& table,
                        const NetServerDef& def, std::vector<Record>& records) {
    takeAcknowledgements();
    const auto usualAge = static_cast<uint32_t>(std::min<uint64_t>(request.tick - newestKnownTick_, baseTicks - 1));
    const size_t start = packet.size(), room = def.packetBytes - std::min<size_t>(def.packetBytes, start);
    const std::span<const Record> chosen =
        keepMostUrgent(listNews(request, table, def, usualAge, records), 8 * room - std::min(8 * room, recordListBits));

    const uint64_t ticksPassed = request.tick - std::exchange(lastSentTick_, request.tick);
    unacknowledged_ = (ticksPassed < baseTicks ? unacknowledged_ << ticksPassed : 0) | 1;
    const size_t row = request.tick % baseTicks;
    for (auto& group : sent_) group[row] = 0;
    for (const Record& record : chosen) {
        sent_[record.slot / 64][row] |= uint64_t{1} << (record.slot % 64);
        uint32_t& waited = knowledge_[record.slot].waited;
        waited = std::min(waited, 1U);
    }

    // Twice the longest body holds one whole record, which may go beyond the room.
    packet.resize(start + std::max(room, 2 * longestReplicaBytes) + BitWriter::slack);
    BitWriter out({packet.data() + start, packet.size() - start});
    const std::byte* bodies = table.encodings();
    out.write(usualAge, baseAgeBits);
    out.writeNumber(chosen.size());
    uint32_t nextSlot = 0;
    for (const Record record : chosen) {
        out.writeNumber(record.slot - std::exchange(nextSlot, record.slot + 1U));
        out.write(record.head, record.headBits);
        if (record.bodyBits != 0) out.copy(bodies + record.byte, record.bodyBits);
    }
    packet.resize(start + (out.size() + 7) / 8);
}

}  // namespace surefoot::detail
