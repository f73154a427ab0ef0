#pragma once

#include "mover/batch/memo.hpp"
#include "mover/mover_step.hpp"

namespace surefoot::detail {

/// How many characters go through the stages of a stride together.
inline constexpr size_t walkersInBlock = 32;

/// Those of a block that wait for the same stage.
template <class T>
class Queue {
public:
    void add(T& item) { items_[size_++] = &item; }
    /// What is added while the result is gone through takes only the places that have been read.
    std::span<T* const> drain() { return std::span(items_).first(std::exchange(size_, 0)); }
    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

private:
    size_t size_ = 0;
    std::array<T*, walkersInBlock> items_;
};

/// One character on its way through those stages.
struct Walker {
    /// All that a stride changes before it knows that it will get through.
    struct Undo {
        Vec3 position, groundNormal, groundFaceNormal;
        Vec2 walkVelocity, instantVelocity;
        double verticalVelocity;
    };

    const Mover* mover = nullptr;
    MoverState* state = nullptr;
    const MoverInput* input = nullptr;
    Memo* memo = nullptr;
    uint64_t self = 0;
    bool strides = false;  ///< Without it, its state is as it was, and the report means nothing.
    MoverReport report;

    bool isHindered = false;  ///< It is expected to meet a wall, a stair or a steep face.
    bool hasCompany = false;  ///< Something that can move is near, though out of its way.
    bool isOneSubStep = true;
    int subStepsLeft = 0;
    SurfaceId ground = SurfaceId::none;
    Undo before{};
    Vec3 move, subStep;
    Bounds known;  ///< Nothing is in here but such company, and the plain triangles that its hints list.
    // From the ground cast of an open step to its end.
    Vec3 end;
    double distance = 0;
    double lift = 0;
    const TriangleRef* levelFloor = nullptr;  ///< Its ground, if that may be open floor.

    SUREFOOT_INLINE void prepareToGiveBack() {
        forEachUndone([](auto& kept, const auto& now) { kept = now; });
    }
    /// Leaves the step to the general path.
    SUREFOOT_INLINE void giveBack() {
        forEachUndone([](const auto& kept, auto& now) { now = kept; });
        strides = false;
    }

private:
    SUREFOOT_INLINE void forEachUndone(const auto& visit) {
        visit(before.position, state->position);
        visit(before.groundNormal, state->groundNormal);
        visit(before.groundFaceNormal, state->groundFaceNormal);
        visit(before.walkVelocity, state->walkVelocity);
        visit(before.instantVelocity, state->instantVelocity);
        visit(before.verticalVelocity, state->verticalVelocity);
    }
};

/// What the walkers of a block have in common.
struct Walk {
    const CollisionWorld& world;
    double dt;
    MoverScratch& scratch;

    [[nodiscard]] const Kernels& kernels() const { return MoverStep::kernelsOf(scratch); }
    [[nodiscard]] SUREFOOT_INLINE MoverStep stepOf(const Walker& walker) const {
        return {*walker.mover, {world, walker.self}, scratch, &walker.memo->hints};
    }
    [[nodiscard]] SUREFOOT_INLINE LevelScope scopeOf(const Walker& walker) const {
        return {world.store(), walker.mover->settings().filter, walker.self};
    }
    [[nodiscard]] SUREFOOT_INLINE StepContext contextOf(Walker& walker) const {
        return stepOf(walker).contextOf(*walker.state, dt, walker.report);
    }
};

}  // namespace surefoot::detail
