#pragma once

#include "base/prefetch.hpp"
#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include "physics/jolt/contacts.hpp"
#include "physics/jolt/jobs.hpp"
#include "physics/jolt/joint_set.hpp"
#include "physics/jolt/narrow_phase.hpp"
#include "physics/jolt/rolling_friction.hpp"
#include "physics/jolt/start_up.hpp"
#include "physics/jolt/streams.hpp"
#include "physics/jolt/system.hpp"
#include "physics/slot_set.hpp"

namespace surefoot {

/// Jolt behind `Solver`. A body's slot is its Jolt id.
class Solver::Backend final : private JPH::BodyActivationListener {
public:
    explicit Backend(const SolverSettings& settings);

    void put(uint32_t slot, const SolverBody& body);
    void remove(uint32_t slot);
    void place(uint32_t slot, const Pose& pose);
    void wake(uint32_t slot, const Velocity& velocity);
    bool step(double dt, const Vec3& gravity, Executor* executor);
    void save(std::span<const uint32_t> slots, std::vector<std::byte>& bytes);
    void restore(std::span<const uint32_t> slots, std::span<const std::byte> bytes);

private:
    friend Solver;

    struct Drive {
        uint32_t slot;
        Velocity velocity;
        Pose start, end;
    };

    /// With every body that was put in now in the broad phase.
    JPH::BodyInterface& bodies();
    /// The same as the entry's, but from Jolt's own list, which is denser and already in the cache.
    [[nodiscard]] const JPH::Body& bodyIn(uint32_t slot) const {
        return *system_->physics().GetBodyLockInterfaceNoLock().TryGetBody(JPH::BodyID(slot));
    }
    /// Starts to fetch a dynamic body, and the motion that Jolt keeps right after it.
    void prefetchBody(uint32_t slot) const {
        const auto* bytes = reinterpret_cast<const char*>(&bodyIn(slot));
        for (size_t offset = 0; offset < sizeof(JPH::Body) + sizeof(JPH::MotionProperties); offset += 64)
            prefetchLine(bytes + offset);
    }
    void openSystem(const jolt::Capacity& capacity);
    void makeRoom(uint32_t slot);
    /// Moves all bodies and their state to a new system.
    void grow(const jolt::Capacity& capacity);
    void restoreContacts(std::span<const std::byte> bytes);
    /// Jolt takes an id out of its list of free ones by searching that list, so an empty slot holds a body that is in
    /// no tree.
    void fillEmptySlot(uint32_t slot);
    void applyDamping(const jolt::BodyEntry& entry) const;

    void startDrives();
    void endDrives();
    void chooseSweptBodies();
    void steadySweeps();
    /// False if Jolt ran out of room. The update can then be undone.
    bool update(Executor* executor);
    /// The contacts from before it are at hand only if it ran out of room. Otherwise the next finds them afresh.
    void undoUpdate(bool ranOutOfRoom);
    void remember(const JPH::Body& body, bool awake);
    void OnBodyActivated(const JPH::BodyID& id, JPH::uint64 userData) override;
    void OnBodyDeactivated(const JPH::BodyID& /*id*/, JPH::uint64 /*userData*/) override {}

    jolt::Allocator allocator_ = jolt::Allocator::present();
    SolverSettings settings_;
    std::vector<jolt::BodyEntry> entries_;
    jolt::JointSet joints_{entries_};
    jolt::ShapeMaker shapes_;
    JPH::BodyCreationSettings filler_;
    jolt::Headroom headroom_;
    jolt::ContactRules rules_;
    jolt::NarrowPhase narrowPhase_{entries_};
    jolt::RollingFriction rollingFriction_{entries_};
    jolt::ExecutorJobs jobs_;
    std::unique_ptr<jolt::System> system_;
    std::vector<std::byte> noContacts_;
    double dt_ = 0;

    SlotSet moving_;
    size_t sweptCount_ = 0;
    bool sweepsAll_ = false;
    std::vector<JPH::BodyID> unadded_, replanted_;
    std::vector<uint32_t> forgetful_;
    std::vector<Drive> drives_;

    std::vector<uint32_t> active_;
    std::vector<std::byte> beforeUpdate_;      ///< The system's own state, then that of each active body.
    jolt::StateWriter* undoWriter_ = nullptr;  ///< Only during an update.
};

}  // namespace surefoot
