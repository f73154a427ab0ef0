#pragma once

#include <memory>
#include <span>

#include "surefoot/math/vector.hpp"

namespace surefoot::bench {

/// Characters that walk on a floor and crates that never sleep, saved and restored with Jolt's `SaveState`.
class JoltSnapshots {
public:
    /// Jolt's own recorder, or one that a user could write, which copies into a buffer that is used again.
    enum class Recorder { own, buffer };

    JoltSnapshots(double floorHalfWidth, std::span<const Vec3> characters, std::span<const Vec3> crates);
    ~JoltSnapshots();

    void step(double dt);
    /// Keeps the present state. Call it twice.
    void keep();
    /// Saves the present state, then restores the two kept ones by turns.
    void saveAndRestore(Recorder recorder);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot::bench
