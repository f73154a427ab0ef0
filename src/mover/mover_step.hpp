#pragma once

#include "mover/probe/gathering.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot::detail {

struct StepContext;

/// `Mover::step` in its two halves, for a simulation that steps its world between them. Each adds to `report`.
/// The caller sets the standard floating-point mode.
class MoverStep {
public:
    MoverStep(const Mover& mover, const Surroundings& surroundings, MoverScratch& scratch, LevelHints* hints = nullptr);

    /// `heading` is the sine and cosine of `input.yaw`.
    void walk(MoverState& state, const MoverInput& input, const math::SinCos& heading, double dt,
              MoverReport& report) const;
    void ride(MoverState& state, double dt, MoverReport& report, bool ignoresCharacters = false) const;

    /// Whether a step with these arguments would be taken at all.
    [[nodiscard]] static bool accepts(const MoverState& state, const MoverInput& input, double dt);

private:
    [[nodiscard]] StepContext open(MoverState& state, MoverReport& report) const;

    const Mover& mover_;
    MoverWorkspace& workspace_;
    GatherScope scope_;
};

}  // namespace surefoot::detail
