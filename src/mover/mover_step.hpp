#pragma once

#include "mover/motor/step_context.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot::detail {

/// The two halves of one character's step, behind every way of stepping it. Each adds to `report`, which must
/// have no contacts yet. The caller sets the standard floating-point mode.
class MoverStep {
public:
    MoverStep(const Mover& mover, const Surroundings& surroundings, MoverScratch& scratch, LevelHints* hints = nullptr)
        : mover_(mover), surroundings_(surroundings), workspace_(*scratch.workspace_), hints_(hints) {}

    /// `heading` is the sine and cosine of `input.yaw`.
    void walk(MoverState& state, const MoverInput& input, const math::SinCos& heading, double dt,
              MoverReport& report) const;
    /// As `walk`, with `move` in place of the modes.
    void drive(MoverState& state, FunctionRef<void(Motor&)> move, double dt, MoverReport& report) const;
    void ride(MoverState& state, double dt, MoverReport& report) const;

    /// The report of a whole step. The contacts of `first` have been kept apart from the scratch.
    [[nodiscard]] MoverReport joined(MoverReport first, const MoverReport& second) const;

    /// Whether `ride` could change anything: only if it rides, or something heavy may have moved into it.
    [[nodiscard]] bool mayBeMoved(const MoverState& state, double dt) const {
        return mayBeMoved(mover_, state, surroundings_) ||
               (surroundings_.source != nullptr && mayBeMovedBySource(state, dt));
    }
    /// The same, without regard to a source.
    [[nodiscard]] static bool mayBeMoved(const Mover& mover, const MoverState& state, const Surroundings& surroundings);
    /// Whether it is deeper than it may be in a character that it must give way to: one under its feet, or one beside
    /// it for whose owner `yieldsTo` is true.
    [[nodiscard]] static bool intrudes(const Mover& mover, const MoverState& state, const Surroundings& surroundings,
                                       FunctionRef<bool(uint64_t owner)> yieldsTo);
    /// Around all that the last half has looked at.
    [[nodiscard]] const Bounds& consulted() const;

    /// Whether a step with these arguments would be taken at all.
    [[nodiscard]] static bool accepts(const MoverState& state, const MoverInput& input, double dt);
    [[nodiscard]] static uint64_t identityOf(const Mover& mover) { return mover.identity_; }

    // For the stride.

    [[nodiscard]] bool mayStride() const { return mover_.mayStride_; }
    [[nodiscard]] bool onlyWalks() const { return mover_.onlyWalks_; }
    [[nodiscard]] static const Kernels& kernelsOf(const MoverScratch& scratch) {
        return scratch.workspace_->nearby.kernels();
    }
    [[nodiscard]] SUREFOOT_INLINE StepContext contextOf(MoverState& state, double dt, MoverReport& report) const {
        return {mover_.settings_,
                mover_.push_,
                state,
                report,
                workspace_,
                workspace_.nearby,
                dt,
                mover_.halfHeight(state),
                mover_.reach_,
                mover_.slop_,
                mover_.walkableNormalY_,
                mover_.walkableGradient_};
    }
    /// Makes the scratch see the surroundings as this character does.
    void aimAt(const MoverState& state) const;

private:
    /// A context, with the view aimed.
    [[nodiscard]] StepContext open(MoverState& state, double dt, MoverReport& report) const;
    void moveItself(MoverState& state, const MoverInput& input, const math::SinCos& heading, double dt,
                    MoverReport& report, const auto& move) const;
    [[nodiscard]] ModeId askModes(Motor& motor, MoverInput& input) const;
    void rideUnchecked(MoverState& state, double dt, MoverReport& report) const;
    [[nodiscard]] bool mayBeMovedBySource(const MoverState& state, double dt) const;
    /// Whether the source has described a surface badly in this half.
    [[nodiscard]] bool hasRefusedSurface() const;

    const Mover& mover_;
    Surroundings surroundings_;
    MoverWorkspace& workspace_;
    LevelHints* hints_;
};

}  // namespace surefoot::detail
