#pragma once

#include "physics/jolt/jolt.hpp"

namespace surefoot::jolt {

/// Sets up whatever of Jolt's process-wide state the host program has not, in a way that lets the host set up or take
/// down its own later. It is never taken down here, since the host or another world may be using it.
void startJolt();

/// The functions that Jolt's memory comes from. A host may replace them, and no block may then go to the new ones.
struct Allocator {
    [[nodiscard]] static Allocator present();

    void (*free)(void*) = nullptr;
    void (*alignedFree)(void*) = nullptr;

    friend bool operator==(const Allocator&, const Allocator&) = default;
};

}  // namespace surefoot::jolt
