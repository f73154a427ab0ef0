#pragma once

#include "character/batch_log.hpp"
#include "character/parent_frame.hpp"
#include "character/swept_parts.hpp"
#include "surefoot/character/character_system.hpp"

namespace surefoot::detail {

/// What a step of one character leaves for the stepping thread to do or to tell.
struct CrowdLogs {
    BatchLog<CharacterEvent> events;
    BatchLog<CharacterContact> contacts;
    BatchLog<Capsule> resized;  ///< The capsule from before it crouched or stood up.

    void flush() {
        events.flush();
        contacts.flush();
        resized.flush();
    }
    void forget(const auto& isRowToForget) {
        events.forget(isRowToForget);
        contacts.forget(isRowToForget);
        resized.forget(isRowToForget);
    }
};

/// Takes one half of a step for single characters. Any threads may use it at once on different rows.
struct RowStepper {
    ComponentArrays<SweptCharacter> rows;
    NodeStates nodes;
    const CollisionWorld& surfaces;
    const SurfaceStore& store;
    double dt;
    CrowdLogs& logs;
    std::span<MoverScratch> scratch;
    bool isSecondTry = false;  ///< The first ended inside another character.

    /// Whether it has come to at least that much rest, and nothing has happened since to end it.
    [[nodiscard]] bool isAtRest(uint32_t row, Rest least) const {
        const SweptMemo& memo = memoIn(rows.caches[row]);
        if (memo.rest < least || memo.membershipStamp != store.membershipStamp()) return false;
        return memo.moveCount == store.moveCount() || staysAlone(row);
    }
    /// Whether riding could change anything: only if it rides, or something that moves is within its reach.
    [[nodiscard]] bool mayBeMoved(uint32_t row) const;
    /// Makes the processor look up the pages of the level that these rows will read. Together, the lookups overlap.
    void touchPages(size_t first, size_t end) const;
    /// Starts loading what the next few rows will read. Rows from `end` on may be changing on another thread.
    void prefetchAfter(size_t row, size_t end) const;

    // `frame` is null for a node whose parent's frame is the world's.

    void walk(size_t worker, uint32_t row, const ParentFrame* frame) const;
    void ride(size_t worker, uint32_t row, const ParentFrame* frame) const;
    /// Gives the node the pose of the character's state.
    void writePose(uint32_t row, const ParentFrame* frame) const;

private:
    [[nodiscard]] bool staysAlone(uint32_t row) const;
    [[nodiscard]] bool hasCompany(uint32_t row) const;
    void followNode(uint32_t row, const ParentFrame* frame) const;
    void takeStep(size_t worker, uint32_t row, const ParentFrame* frame) const;
    void record(size_t worker, uint32_t row, const MoverReport& report) const;
};

}  // namespace surefoot::detail
