#pragma once

#include "net/record_choice.hpp"
#include "net/replica_table.hpp"

namespace surefoot::detail {

/// Keeps track of what one client knows of the replicas, and chooses what each of its updates tells it.
class ReplicaFeed {
public:
    struct Request {
        uint64_t tick;
        uint64_t player;
        Vec3 position;
    };

    /// Appends to `packet`. `records` is only working memory, which all players can share.
    void write(std::vector<std::byte>& packet, const Request& request, ReplicaTable& table, const NetServerDef& def,
               std::vector<Record>& records);
    /// Ignores what was not sent, or was sent too long ago.
    void acknowledge(const Acknowledgement& acknowledged);

private:
    /// It is small, since a server has one for each pair of a player and a slot.
    struct Knowledge {
        static constexpr uint32_t nothing = 0;

        /// The low bits of the tick of the newest record that was acknowledged since it came into view or left it.
        uint32_t knownTick = nothing + 1;
        uint32_t waited = 0;  ///< How many updates it has had news for, counting the next. 0 while it is out of view.
    };

    void takeAcknowledgements();
    /// Makes all that was sent of a slot void.
    void startAfresh(size_t slot, bool inView);
    std::span<Record> listNews(const Request& request, ReplicaTable& table, const NetServerDef& def, uint32_t usualAge,
                               std::vector<Record>& records);

    uint64_t lastSentTick_ = 0, newestKnownTick_ = 0;
    /// Bit 0 is for the update of `lastSentTick_`, and each further bit for a tick earlier.
    uint64_t unacknowledged_ = 0, newlyAcknowledged_ = 0;
    std::vector<Knowledge> knowledge_;
    /// For each 64 slots, and each recent tick, a bit for each slot that its update told of.
    std::vector<std::array<uint64_t, baseTicks>> sent_;
};

}  // namespace surefoot::detail
