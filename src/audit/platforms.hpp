#pragma once

#include <vector>

#include "surefoot/simulation/simulation.hpp"

namespace surefoot::audit {

/// A surface that moves, and where it was at each step from the start.
struct Track {
    struct Frame {
        Pose pose;
        Vec3 linearVelocity, angularVelocity;
    };

    /// At any step, if it repeats.
    [[nodiscard]] const Frame& at(uint64_t step) const;

    SurfaceId id = SurfaceId::none;
    Vec3 centre;  ///< Whose velocity the frames give, in the surface's frame.
    std::vector<Frame> frames;
    Bounds sweep;         ///< Around everywhere that it goes.
    uint32_t period = 0;  ///< To the nearest step, or 0 if it was not seen to repeat.
    /// A whole number of periods that comes nearer to a whole number of steps, by which time is wound back.
    uint32_t loop = 0;
};

/// The lifts, ferries and doors of a level. Those that repeat can be put where they are at any step, which is far
/// quicker than running the simulation there.
class Platforms {
public:
    /// In seconds. What has not moved in the first is taken to stand still, and a period can be half the second.
    static constexpr double shortestWatch = 60, longestWatch = 256;

    /// Steps the simulation until all that moves has repeated itself, or for `longestWatch`. `self` is left out.
    Status watch(Simulation& simulation, uint64_t self);

    [[nodiscard]] std::span<const Track> repeating() const { return repeating_; }
    [[nodiscard]] std::span<const SurfaceId> repeatingIds() const { return ids_; }
    /// These stay where they start.
    [[nodiscard]] std::span<const Track> irregular() const { return irregular_; }
    /// After this many steps all that repeats is as it was. 0 if that takes too long to be of use.
    [[nodiscard]] uint64_t cycle() const { return cycle_; }

    /// Moves those whose sweep meets `region`, in the simulation's own world, so nothing else may be reading that.
    void show(uint64_t step, const Bounds& region) const;
    /// Puts them all where they start.
    void putBack() const;

private:
    void place(const Track& track, uint64_t step) const;

    CollisionWorld* world_ = nullptr;
    double dt_ = 0;
    std::vector<Track> repeating_, irregular_;
    std::vector<SurfaceId> ids_;
    uint64_t cycle_ = 1;
};

}  // namespace surefoot::audit
