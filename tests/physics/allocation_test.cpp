#include <cstdlib>
#include <new>

#include "physics/rig.hpp"

namespace {
thread_local size_t allocationCount = 0;
}

// Not inlined, or the compiler sees `free` given what `new` made.
[[gnu::noinline]] void* operator new(size_t size) {
    ++allocationCount;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace surefoot {
namespace {

TEST(Allocation, NoneInASteadyStep) {
    Rig rig({.allowSleep = false});
    rig.addFloor();
    rig.addStatic({}, {.shape = shareShape(Box{{9, 2, 9}}), .sensor = true});
    rig.addCrate({0, 1, 5}, {.type = BodyType::kinematicVelocity, .angularVelocity = {0, 1, 0}});
    const RigidBody crate = rig.addCrate({0, 0.5, 0}, {.ccdMode = CcdMode::swept, .reportEvents = true});
    rig.addCrate({0, 1.5, 0});
    const RigidBody hero = rig.addCharacter({1, 0.91, 0});
    rig.kinds.reserve(1000);
    const auto run = [&] {
        const size_t before = allocationCount;
        for (int i = 0; i < 30; ++i) {
            rig.walk(hero, {0, 0, i % 2 == 0 ? 0.05 : -0.05});
            crate.applyForce({0.1, 0, 0}).orAbort();
            rig.step();
        }
        return allocationCount - before;
    };
    EXPECT_GT(run(), 0U);
    EXPECT_EQ(run(), 0U);
}

}  // namespace
}  // namespace surefoot
