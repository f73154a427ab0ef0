#pragma once

#include "net/replica_table.hpp"

namespace surefoot::detail {

/// Keeps track of what one client knows of the replicas, and chooses what each of its updates tells it.
class ReplicaFeed {
public:
    /// Something that the client does not know yet.
    struct Record {
        ReplicaTable::Encoded body;
        uint16_t slot = 0;
        uint16_t head = 0;  ///< The code of its `RecordKind`, with the age if that has one.
        uint8_t headBits = 0;
        uint8_t rank = 0;  ///< The logarithm of its priority.
    };
    struct Request {
        uint64_t tick;
        uint64_t player;
        Vec3 position;
        size_t bits;  ///< The room that there is.
    };

    /// `records` is only working memory, which all players can share.
    void write(BitWriter& out, const Request& request, ReplicaTable& table, const NetServerDef& def,
               std::vector<Record>& records);
    /// Ignores what was not sent, or was sent too long ago.
    void acknowledge(const Acknowledgement& acknowledged);

private:
    struct Knowledge {
        uint64_t sinceTick = 0;  ///< When the slot's replica last came into view or left it. Older news is void.
        uint64_t knownTick = 0;  ///< Of the newest record that was acknowledged.
        float priority = 0;      ///< It grows with each update that has no room for it.
        bool inView = false;
    };
    struct SentUpdate {
        uint64_t tick = 0;
        std::vector<uint16_t> slots;
    };

    std::span<Record> listNews(const Request& request, ReplicaTable& table, const NetServerDef& def, uint32_t usualAge,
                               std::vector<Record>& records);
    void acknowledge(uint64_t tick);

    std::vector<Knowledge> knowledge_;
    std::array<SentUpdate, baseTicks> sent_;
    uint64_t newestKnownTick_ = 0;
};

}  // namespace surefoot::detail
