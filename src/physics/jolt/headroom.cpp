#include "physics/jolt/headroom.hpp"

#include "physics/jolt/jobs.hpp"
#include "physics/jolt/streams.hpp"

namespace surefoot::jolt {
namespace {

constexpr uint32_t mostPairs = 1U << 23, mostManifolds = 1U << 20;

/// Threads report their counts in batches, to keep off each other's cache lines.
constexpr uint32_t countBatch = 32;
static_assert(countBatch * ExecutorJobs::mostWorkers <= Capacity{}.manifolds / 8);

uint32_t roomFor(uint64_t count, uint32_t room, uint32_t most) {
    while (count > room / 2 && room < most) room *= 2;
    return room;
}

}  // namespace

Capacity Capacity::doubled() const {
    return {bodies, std::min(2 * pairs, mostPairs), std::min(2 * manifolds, mostManifolds)};
}

void Headroom::begin(const JPH::PhysicsSystem& system, const Capacity& capacity) {
    system_ = &system;
    capacity_ = capacity;
    pairs_ = 0;
    manifolds_ = 0;
    copied_ = false;
}

void Headroom::countPair() {
    thread_local uint32_t unreported = 0;
    count(unreported, pairs_, capacity_.pairs);
}

void Headroom::countManifold() {
    thread_local uint32_t unreported = 0;
    count(unreported, manifolds_, capacity_.manifolds);
}

void Headroom::count(uint32_t& unreported, std::atomic<uint64_t>& total, uint32_t room) {
    if (++unreported < countBatch) return;
    unreported = 0;
    if (total.fetch_add(countBatch) + countBatch <= room / 2 || copied_.exchange(true)) return;
    StateWriter writer(earlierContacts_);
    system_->SaveState(writer, JPH::EStateRecorderState::Contacts);
}

Capacity Headroom::wanted() const {
    return {capacity_.bodies, roomFor(pairs_, capacity_.pairs, mostPairs),
            roomFor(manifolds_, capacity_.manifolds, mostManifolds)};
}

}  // namespace surefoot::jolt
