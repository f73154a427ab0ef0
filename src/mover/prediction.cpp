#include "surefoot/mover/prediction.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "mover/mover_step.hpp"
#include "mover/reports.hpp"
#include "surefoot/mover/byte_forms.hpp"

namespace surefoot {
namespace {

Status requireServerState(const MoverState& state) {
    if (const Status valid = validate(state); !valid) return valid.error().within("state");
    return {};
}

}  // namespace

PredictedCharacter::PredictedCharacter(const Mover& mover, Predictor<MoverState, Command> predictor,
                                       const PredictionSettings& settings)
    : mover_(mover),
      settings_(settings),
      predictor_(std::move(predictor)),
      fade_{.fadeTime = settings.fadeTime, .snapDistance = settings.snapDistance, .drawnBefore = state().position} {}

Result<PredictedCharacter> PredictedCharacter::create(const Mover& mover, const MoverState& state, uint64_t tick,
                                                      const PredictionSettings& settings) {
    SUREFOOT_TRY(requirePositive("dt", settings.dt));
    SUREFOOT_TRY(requireNonNegative("fadeTime", settings.fadeTime));
    SUREFOOT_TRY(requireLimit("snapDistance", settings.snapDistance));
    SUREFOOT_TRY(requireServerState(state));
    auto predictor = Predictor<MoverState, Command>::create(state, tick, settings.historyTicks);
    SUREFOOT_TRY(predictor);
    return PredictedCharacter(mover, *std::move(predictor), settings);
}

MoverReport PredictedCharacter::takeStep(MoverState& state, const Command& command, uint64_t tick,
                                         const Surroundings& surroundings, MoverScratch& scratch,
                                         FunctionRef<void(uint64_t)> placeWorld) const {
    const auto& [input, mover] = command;
    placeWorld(tick);
    if (!settings_.walksFirst) return mover.step(state, input, surroundings, settings_.dt, scratch);
    MoverReport walked = mover.walk(state, input, surroundings, settings_.dt, scratch);
    detail::KeptContacts kept;
    kept.keep(walked);
    placeWorld(tick + 1);
    const MoverReport ridden = mover.ride(state, surroundings, settings_.dt, scratch);
    return detail::MoverStep(mover, surroundings, scratch).joined(walked, ridden);
}

MoverReport PredictedCharacter::advance(const MoverInput& input, const Surroundings& surroundings,
                                        MoverScratch& scratch) {
    return advance(input, surroundings, scratch, [](uint64_t /*tick*/) {});
}

MoverReport PredictedCharacter::advance(const MoverInput& input, const Surroundings& surroundings,
                                        MoverScratch& scratch, FunctionRef<void(uint64_t)> placeWorld) {
    const StandardFloatMode floatMode;
    fade_.beginStep(state().position, settings_.dt);
    MoverReport report;
    predictor_.advance({input, mover_}, [&](MoverState& next, const Command& command, const PredictedStep& step) {
        report = takeStep(next, command, step.tick, surroundings, scratch, placeWorld);
    });
    return report;
}

Result<Reconciliation> PredictedCharacter::reconcile(uint64_t tick, const MoverState& state,
                                                     const Surroundings& surroundings, MoverScratch& scratch) {
    return reconcile(tick, state, surroundings, scratch, [](uint64_t /*tick*/) {});
}

Result<Reconciliation> PredictedCharacter::reconcile(uint64_t tick, const MoverState& state,
                                                     const Surroundings& surroundings, MoverScratch& scratch,
                                                     FunctionRef<void(uint64_t)> placeWorld) {
    SUREFOOT_TRY(requireServerState(state));
    const Vec3 predicted = predictor_.state().position;
    Result<Reconciliation> result =
        predictor_.reconcile(tick, state, [&](MoverState& next, const Command& command, const PredictedStep& step) {
            takeStep(next, command, step.tick, surroundings, scratch, placeWorld);
        });
    SUREFOOT_TRY(result);
    result->correction = predictor_.state().position - predicted;
    fade_.hide(predicted, predictor_.state().position);
    return result;
}

const MoverInput* PredictedCharacter::inputAt(uint64_t tick) const {
    const Command* command = predictor_.commandAt(tick);
    return command != nullptr ? &command->input : nullptr;
}

Vec3 PredictedCharacter::visualPosition(double fraction) const { return fade_.drawn(state().position, fraction); }

}  // namespace surefoot
