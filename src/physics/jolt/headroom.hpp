#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/PhysicsSystem.h>

#include <atomic>
#include <span>
#include <vector>

namespace surefoot::jolt {

/// How much a Jolt system has room for. It is fixed when the system is made, and changes no result until it runs out.
struct Capacity {
    uint32_t bodies = 1024;
    uint32_t pairs = 32768;
    uint32_t manifolds = 8192;

    /// With twice the room for contacts, as far as the limits allow.
    [[nodiscard]] Capacity doubled() const;
    friend bool operator==(const Capacity&, const Capacity&) = default;
};

/// Makes it possible to take back an update that ran out of room. That needs the contacts that Jolt remembered before
/// the update, which are too dear to copy every time. But they stay intact until all new contacts have been found, so
/// they are copied in mid-update, by whichever thread sees that half of the room is gone.
class Headroom {
public:
    void begin(const JPH::PhysicsSystem& system, const Capacity& capacity);
    /// For each pair that the broad phase looks at: more than the pairs that Jolt stores.
    void countPair();
    void countManifold();

    /// The capacity under which the last update would have stayed well below half.
    [[nodiscard]] Capacity wanted() const;
    /// As they were before the last update. Only if it came near to running out.
    [[nodiscard]] std::span<const std::byte> earlierContacts() const {
        return copied_ ? earlierContacts_ : std::span<const std::byte>();
    }

private:
    void count(uint32_t& unreported, std::atomic<uint64_t>& total, uint32_t room);

    const JPH::PhysicsSystem* system_ = nullptr;
    Capacity capacity_;
    std::atomic<uint64_t> pairs_{0};
    std::atomic<uint64_t> manifolds_{0};
    std::atomic<bool> copied_{false};
    std::vector<std::byte> earlierContacts_;
};

}  // namespace surefoot::jolt
