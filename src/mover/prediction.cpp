#include "surefoot/mover/prediction.hpp"

#include <algorithm>
#include <array>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "mover/mover_step.hpp"
#include "mover/reports.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/byte_forms.hpp"

namespace surefoot {
namespace {

/// Metres below which a fading correction is dropped, so that it does end.
constexpr double invisibleOffset = 1e-5;

Status requireServerState(uint64_t tick, const MoverState& state) {
    if (tick > uint64_t{1} << 53) return outOfRange("tick", "at most 2^53", static_cast<double>(tick));
    if (const Status valid = validate(state); !valid) return valid.error().within("state");
    return {};
}

/// Unlike `==`, this tells 0 from -0.
bool haveSameBits(const MoverState& a, const MoverState& b) {
    using Bits = std::array<uint64_t, sizeof(MoverState) / sizeof(uint64_t)>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

}  // namespace

PredictedCharacter::PredictedCharacter(const Mover& mover, const MoverState& state, uint64_t tick,
                                       const PredictionSettings& settings)
    : mover_(mover),
      settings_(settings),
      history_(settings.historyTicks),
      state_(state),
      tick_(tick),
      confirmedTick_(tick),
      visualBefore_(state.position) {}

Result<PredictedCharacter> PredictedCharacter::create(const Mover& mover, const MoverState& state, uint64_t tick,
                                                      const PredictionSettings& settings) {
    SUREFOOT_TRY(requirePositive("dt", settings.dt));
    SUREFOOT_TRY(requireWithin("historyTicks", settings.historyTicks, 1, 65536));
    SUREFOOT_TRY(requireNonNegative("fadeTime", settings.fadeTime));
    SUREFOOT_TRY(requireLimit("snapDistance", settings.snapDistance));
    SUREFOOT_TRY(requireServerState(tick, state));
    return PredictedCharacter(mover, state, tick, settings);
}

MoverReport PredictedCharacter::advance(const MoverInput& input, const Surroundings& surroundings,
                                        MoverScratch& scratch) {
    return advance(input, surroundings, scratch, [](uint64_t /*tick*/) {});
}

MoverReport PredictedCharacter::takeStep(uint64_t tick, const Surroundings& surroundings, MoverScratch& scratch,
                                         FunctionRef<void(uint64_t)> placeWorld) {
    const PastTick& step = past(tick);
    placeWorld(tick);
    if (!settings_.walksFirst) return step.mover.step(state_, step.input, surroundings, settings_.dt, scratch);
    MoverReport walked = step.mover.walk(state_, step.input, surroundings, settings_.dt, scratch);
    detail::KeptContacts kept;
    kept.keep(walked);
    placeWorld(tick + 1);
    const MoverReport ridden = step.mover.ride(state_, surroundings, settings_.dt, scratch);
    return detail::MoverStep(step.mover, surroundings, scratch).joined(walked, ridden);
}

MoverReport PredictedCharacter::advance(const MoverInput& input, const Surroundings& surroundings,
                                        MoverScratch& scratch, FunctionRef<void(uint64_t)> placeWorld) {
    const StandardFloatMode floatMode;
    past(tick_) = {state_, input, mover_};
    visualBefore_ = state_.position + visualOffset_;
    if (settings_.fadeTime > 0 && length(visualOffset_) > invisibleOffset) {
        visualOffset_ = visualOffset_ * math::exp(-settings_.dt / settings_.fadeTime);
    } else {
        visualOffset_ = {};
    }
    return takeStep(tick_++, surroundings, scratch, placeWorld);
}

Result<Reconciliation> PredictedCharacter::reconcile(uint64_t tick, const MoverState& state,
                                                     const Surroundings& surroundings, MoverScratch& scratch) {
    return reconcile(tick, state, surroundings, scratch, [](uint64_t /*tick*/) {});
}

Result<Reconciliation> PredictedCharacter::reconcile(uint64_t tick, const MoverState& state,
                                                     const Surroundings& surroundings, MoverScratch& scratch,
                                                     FunctionRef<void(uint64_t)> placeWorld) {
    using Outcome = Reconciliation::Outcome;
    SUREFOOT_TRY(requireServerState(tick, state));
    if (tick <= confirmedTick_) return Reconciliation{Outcome::stale};
    if (tick < tick_ && !holds(tick)) return Reconciliation{Outcome::tooOld};
    confirmedTick_ = tick;
    if (tick <= tick_ && haveSameBits(state, tick < tick_ ? past(tick).state : state_)) return Reconciliation{};

    Reconciliation result{tick > tick_ ? Outcome::ahead : Outcome::corrected};
    const Vec3 predicted = state_.position;
    tick_ = std::max(tick_, tick);
    state_ = state;
    for (uint64_t replayed = tick; replayed < tick_; ++replayed, ++result.replayedTicks) {
        past(replayed).state = state_;
        takeStep(replayed, surroundings, scratch, placeWorld);
    }
    result.correction = state_.position - predicted;
    hideCorrection(result.correction);
    return result;
}

void PredictedCharacter::hideCorrection(const Vec3& correction) {
    visualOffset_ -= correction;
    if (isFinite(visualOffset_) && length(visualOffset_) <= settings_.snapDistance) return;
    visualOffset_ = {};
    visualBefore_ = state_.position;
}

const MoverInput* PredictedCharacter::inputAt(uint64_t tick) const {
    return tick >= confirmedTick_ && holds(tick) ? &history_[tick % history_.size()].input : nullptr;
}

Vec3 PredictedCharacter::visualPosition(double fraction) const {
    const Vec3 present = state_.position + visualOffset_;
    return fraction < 1 ? lerp(visualBefore_, present, std::max(fraction, 0.0)) : present;
}

}  // namespace surefoot
