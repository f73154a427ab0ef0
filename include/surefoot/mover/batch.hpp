#pragma once

#include <array>
#include <memory>
#include <span>

#include "surefoot/base/executor.hpp"
#include "surefoot/mover/fast_paths.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot {

namespace detail {
struct BatchMemory;
}

/// What a batch remembers of one character in order to step it faster. Keep one for each character, from step to step.
/// It never changes a result, so it needs no saving, rewinding or resetting, whatever happens to the state or the
/// world.
class MoverCache {
public:
    MoverCache();

    /// For the library's own use.
    [[nodiscard]] void* storage() { return storage_.data(); }

private:
    alignas(8) std::array<std::byte, 248> storage_;
};

/// Many characters, as arrays of yours with one element for each.
struct MoverBatch {
    std::span<const Mover* const> movers;  ///< Or just one, for all of them.
    std::span<MoverState> states;
    std::span<const MoverInput> inputs;  ///< `ride` needs none.
    std::span<MoverCache> caches;
    std::span<MoverReport> reports;  ///< Or none. Their contacts and impulses last until the stepper's next call.
    /// Or none. A solid character names its surface: a capsule of `SurfaceKind::character`, with an `owner` of its own
    /// other than 0. The stepper moves and resizes that. Any other character has `SurfaceId::none`.
    std::span<const SurfaceId> capsules;
};

/// Steps batches, across threads if it is given an executor. It skips characters that are at rest, and keeps solid ones
/// out of each other. A character that meets no other gets the same bits as from its `Mover`, and no result depends on
/// the threads. A `Simulation` steps its characters with the same code.
class BatchStepper {
public:
    /// The executor is borrowed.
    explicit BatchStepper(Executor* executor = nullptr, Simd simd = Simd::automatic,
                          FastPaths fastPaths = FastPaths::on);
    ~BatchStepper();
    BatchStepper(BatchStepper&& other) noexcept;
    BatchStepper& operator=(BatchStepper&& other) noexcept;

    // Each is the batch's form of the `Mover`'s function. They refuse, by field, an array of the wrong length, a null
    // mover, a bad capsule and a bad `dt`, and then change nothing. With a `source`, which must bear being called from
    // all the threads at once, no character is skipped.

    Status step(const MoverBatch& batch, CollisionWorld& world, double dt, const GeometrySource* source = nullptr);
    Status walk(const MoverBatch& batch, CollisionWorld& world, double dt, const GeometrySource* source = nullptr);
    Status ride(const MoverBatch& batch, CollisionWorld& world, double dt, const GeometrySource* source = nullptr);

    /// All that the characters gave to bodies in the last call, in the order of the characters.
    [[nodiscard]] std::span<const BodyImpulse> impulses() const;

private:
    std::unique_ptr<detail::BatchMemory> memory_;
};

}  // namespace surefoot
