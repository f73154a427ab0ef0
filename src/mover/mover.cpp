#include "surefoot/mover/mover.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "mover/modes/feel.hpp"
#include "mover/mover_step.hpp"

namespace surefoot {

MoverScratch::MoverScratch(Simd simd) : workspace_(std::make_unique<detail::MoverWorkspace>(simd)) {}
MoverScratch::~MoverScratch() = default;
MoverScratch::MoverScratch(MoverScratch&&) noexcept = default;
MoverScratch& MoverScratch::operator=(MoverScratch&&) noexcept = default;

Mover::Mover() : Mover(MoverSettings{}) {}

Mover::Mover(const MoverSettings& settings) : settings_(settings) {
    const StandardFloatMode floatMode;
    const math::SinCos limit = math::sinCos(settings.slopeLimit);
    // A slope exactly at the limit is walkable, though its normal has been rounded to floats.
    walkableNormalY_ = limit.cos * (1 - 1e-6);
    walkableGradient_ = limit.sin / limit.cos;
}

Result<Mover> Mover::create(const MoverSettings& settings) {
    SUREFOOT_TRY(validate(settings));
    return Mover(settings);
}

MoverReport Mover::step(MoverState& state, const MoverInput& input, const Surroundings& surroundings, double dt,
                        MoverScratch& scratch) const {
    if (!detail::MoverStep::accepts(state, input, dt)) return {.skipped = true};
    const StandardFloatMode floatMode;
    const detail::MoverStep halves(*this, surroundings, scratch);
    MoverReport report;
    MoverState next = state;
    halves.ride(next, dt, report);
    halves.walk(next, input, math::sinCos(input.yaw), dt, report);
    if (!report.skipped) state = next;
    return report;
}

bool Mover::jump(MoverState& state) const {
    const StandardFloatMode floatMode;
    return detail::tryJump(settings_, state);
}

Vec3 Mover::eye(const MoverState& state) const { return state.position + Vec3{0, halfHeight(state) + state.eyeLag, 0}; }

}  // namespace surefoot
