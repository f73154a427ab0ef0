#pragma once

#include "character/parent_frame.hpp"
#include "character/profile_movers.hpp"
#include "mover/batch/batch_core.hpp"
#include "surefoot/character/character_system.hpp"

namespace surefoot::detail {

/// What steps leave for the stepping thread to do or to tell.
struct CrowdLogs {
    BatchLog<CharacterEvent> events;
    BatchLog<Capsule> resized;  ///< The capsule from before it changed its size.
    BatchLog<bool> needScene;   ///< Rows that must wait until the scene has been asked about them.
};

/// A scene's swept characters, as `BatchHalf` takes them. It carries positions between their nodes and their states.
struct SceneRows {
    using Saved = SweptState;
    struct Opened {
        MoverInput input;
        bool mayRest;
        Vec3 position;
        double halfHeight;
    };

    ComponentArrays<SweptCharacter> rows;
    NodeStates nodes;
    PhysicsWorld& world;
    const SurfaceStore& store;
    double dt;
    const Table* planes;  ///< Null if no node has a plane controller.
    const ProfileMovers& movers;
    const std::vector<ParentFrame>& frames;
    const std::vector<uint32_t>& frameOfRow;  ///< For the rows whose nodes are not in the world's frame.
    CrowdLogs& logs;
    std::atomic<bool>& hasRiders;

    [[nodiscard]] size_t size() const { return rows.size(); }
    [[nodiscard]] const Mover& mover(uint32_t row) const { return movers.of(*rows.settings[row].profile); }
    [[nodiscard]] MoverState& state(uint32_t row) const { return rows.states[row].mover; }
    [[nodiscard]] Memo& memo(uint32_t row) const { return memoIn(rows.caches[row].mover); }
    [[nodiscard]] uint64_t self(uint32_t row) const { return rows.hosts[row].bits(); }

    [[nodiscard]] bool takesPart(size_t worker, uint32_t row) const {
        const NodeId host = rows.hosts[row];
        if (!host || !nodes[host].enabled) return false;
        const NodeState& node = nodes[host];
        const bool isPlain = node.authority == Authority::kinematic && node.inWorldFrame() &&
                             (planes == nullptr || planes->find(host) == Table::noRow) && movers.areAllKnown();
        if (!isPlain) logs.needScene.add(worker, row, true);
        return isPlain;
    }
    [[nodiscard]] bool isUnchanged(uint32_t row) const {
        return !nodes[rows.hosts[row]].changedFor(Watcher::character);
    }
    void prefetchRow(uint32_t row) const { prefetch(rows.states[row]); }
    static void noteRest(uint32_t /*row*/) {}
    void noteRider() const { hasRiders.store(true, std::memory_order_relaxed); }
    void catchUp(uint32_t row) const {
        const NodeState& node = nodes[rows.hosts[row]];
        if (!node.inWorldFrame() || !haveSameBits(node.pose.position, state(row).position)) followNode(row);
    }

    [[nodiscard]] const MoverInput* ownInput(uint32_t row) const {
        return nodes[rows.hosts[row]].inWorldFrame() ? &rows.states[row].input : nullptr;
    }
    void closePlainly(size_t worker, uint32_t row, const MoverReport& report) const {
        SweptState& swept = rows.states[row];
        const NodeId host = rows.hosts[row];
        nodes.acknowledge(host, Watcher::character);
        writeChanged(row, {swept.mover.position, uprightRotationOf(memo(row))});
        if (report.stepUps > 0 || report.slides > 0 || swept.jumped || swept.tookOff) tell(worker, row, report);
        swept.jumped = swept.tookOff = swept.teleportedOnFoot = false;
    }

    [[nodiscard]] Opened open(uint32_t row, Half half) const;
    void close(size_t worker, uint32_t row, Half half, const Opened& opened, const MoverReport& report) const;

    [[nodiscard]] const Saved& save(uint32_t row) const { return rows.states[row]; }
    void restore(uint32_t row, const Saved& saved) const {
        rows.states[row] = saved;
        writePose(row);
    }
    void forget(const auto& isRow) const {
        logs.events.forget(isRow);
        logs.resized.forget(isRow);
    }
    void flush() const {
        logs.events.flush();
        logs.resized.flush();
    }

    void place(const Solid& solid) const;
    [[nodiscard]] const Surface* setMotion(const Solid& solid, const SurfaceMotion& motion) const;

private:
    /// Null for a node whose parent's frame is the world's.
    [[nodiscard]] const ParentFrame* frameOf(uint32_t row) const {
        return nodes[rows.hosts[row]].inWorldFrame() ? nullptr : &frames[frameOfRow[row]];
    }
    static bool haveSameBits(const Vec3& a, const Vec3& b) {
        using Words = std::array<uint64_t, 3>;
        const auto [ax, ay, az] = std::bit_cast<Words>(a);
        const auto [bx, by, bz] = std::bit_cast<Words>(b);
        return ((ax ^ bx) | (ay ^ by) | (az ^ bz)) == 0;
    }
    static Quat uprightRotationOf(const Memo& memo) { return {0, memo.halfHeading.sin, 0, memo.halfHeading.cos}; }
    void writeChanged(uint32_t row, const Pose& pose) const {
        if (std::exchange(rows.states[row].yawUnwritten, false) || pose != nodes[rows.hosts[row]].pose)
            nodes.write(rows.hosts[row], pose, Watcher::character);
    }
    void followNode(uint32_t row) const;
    /// Gives the node the pose of the character's state.
    void writePose(uint32_t row) const;
    void tell(size_t worker, uint32_t row, const MoverReport& report) const;
};

}  // namespace surefoot::detail
