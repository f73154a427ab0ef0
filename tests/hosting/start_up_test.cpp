// A game that uses the same Jolt as Surefoot, and starts and stops it when it likes. Jolt's state belongs to the
// process, so each test runs in one of its own.

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
// clang-format off
#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/RegisterTypes.h>
// clang-format on

#include <cstring>
#include <set>

#include "support/busy_game.hpp"

namespace surefoot {
namespace {

void startHost() {
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

void stopHost() {
    JPH::UnregisterTypes();
    delete std::exchange(JPH::Factory::sInstance, nullptr);
}

/// It aborts if it is asked to free a block that is not its own.
void useStrictAllocator() {
    static auto& blocks = *new std::set<void*>;
    JPH::AlignedAllocate = [](size_t size, size_t alignment) {
        return *blocks.insert(std::aligned_alloc(alignment, (size / alignment + 1) * alignment)).first;
    };
    JPH::Allocate = [](size_t size) { return JPH::AlignedAllocate(size, 16); };
    JPH::Free = JPH::AlignedFree = [](void* block) {
        if (block != nullptr && blocks.erase(block) == 0) std::abort();
        std::free(block);
    };
    JPH::Reallocate = [](void* block, size_t oldSize, size_t size) {
        void* moved = JPH::Allocate(size);
        if (block != nullptr) std::memcpy(moved, block, std::min(oldSize, size));
        JPH::Free(block);
        return moved;
    };
}

/// Of a yard with crates falling on a mesh, in which `midway` is called after some steps.
uint64_t checksumOfYard(void (*midway)() = [] {}, int stepsAfter = 60) {
    Simulation yard = busy::yard();
    const Node bump = *yard.scene().firstRoot().createChild();
    bump.add<RigidBody>({.type = BodyType::fixed}).value();
    bump.add<Collider>({.shape = shareShape(triangulate(Sphere{0.3}))}).value();
    takeSteps(yard, 10);
    midway();
    takeSteps(yard, stepsAfter);
    return yard.checksum();
}

/// `play` gives the checksum of a yard, which must be that of a later one.
void expectToWork(uint64_t (*play)()) {
    EXPECT_EXIT(std::_Exit(play() == checksumOfYard() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(HostsJolt, MayStartFirstWithItsOwnAllocator) {
    expectToWork([] {
        useStrictAllocator();
        startHost();
        return checksumOfYard();
    });
}

TEST(HostsJolt, MaySetOnlyTheDefaultMaterialFirst) {
    expectToWork([] {
        JPH::RegisterDefaultAllocator();
        JPH::PhysicsMaterial::sDefault = new JPH::PhysicsMaterialSimple;
        return checksumOfYard();
    });
}

TEST(HostsJolt, MayStopWhileAWorldRuns) {
    expectToWork([] {
        JPH::RegisterDefaultAllocator();
        startHost();
        return checksumOfYard(stopHost);
    });
}

TEST(HostsJolt, MayStartWhileAWorldRuns) {
    expectToWork([] {
        return checksumOfYard([] {
            JPH::RegisterDefaultAllocator();
            startHost();
        });
    });
}

TEST(HostsJolt, MayBringItsOwnAllocatorWhileAWorldRuns) {
    expectToWork([] {
        const uint64_t checksum = checksumOfYard([] {
            useStrictAllocator();
            startHost();
        });
        stopHost();
        return checksum;
    });
}

TEST(HostsJolt, MayBringItsOwnAllocatorJustBeforeAWorldEnds) {
    expectToWork([] {
        checksumOfYard(useStrictAllocator, 0);
        return checksumOfYard();
    });
}

}  // namespace
}  // namespace surefoot
