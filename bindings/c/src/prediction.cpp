#include "surefoot/mover/prediction.hpp"

#include "base/checks.hpp"
#include "objects.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_prediction : Object<Tag::prediction> {
    /// Inputs are replayed with the mover that they had, so its modes must outlive the handle that they came with.
    void hold(const sf_mover& mover) {
        if (!mover.shared->modes.empty() && std::ranges::find(heldMovers, mover.shared) == heldMovers.end())
            heldMovers.push_back(mover.shared);
    }

    std::vector<std::shared_ptr<const OwnedMover>> heldMovers;
    std::optional<PredictedCharacter> core;
};

struct sf_predictor : Object<Tag::predictor> {
    std::optional<BytePredictor> core;
};

namespace {

sf_prediction_settings usualPredictionSettings() {
    const PredictionSettings usual;
    return {sizeof(sf_prediction_settings),
            usual.historyTicks,
            usual.dt,
            usual.fadeTime,
            usual.snapDistance,
            usual.walksFirst};
}

/// Runs `body(surroundings, placeWorld)`. The world and the source can be changed only from within `placeWorld`.
template <class Body>
sf_status among(const sf_surroundings* given, const Body& body) {
    sf_surroundings read{};
    SF_TRY(readStruct("surroundings", given, read));
    SF_TRY(requireSurroundings(read.world, read.source));
    const Pin worldPin(read.world), sourcePin(read.source);
    const auto placeWorld = [&](uint64_t tick) {
        if (read.place_world == nullptr) return;
        {
            const Loan worldLoan(read.world), sourceLoan(read.source);
            read.place_world(read.user, tick);
        }
        if ((read.world != nullptr && read.world->broken) || (read.source != nullptr && read.source->broken))
            rethrowLastFailure();
    };
    return body(surroundingsOf(read.world, read.source, read.self), placeWorld);
}

sf_status giveTicks(const auto& core, uint64_t* tick, uint64_t* confirmedTick) {
    SF_MAY_HAVE(tick);
    SF_MAY_HAVE(confirmedTick);
    give(tick, core.tick());
    return give(confirmedTick, core.confirmedTick());
}

sf_status refuseTick(uint64_t tick) { return refuse("tick", std::to_string(tick) + " is not held"); }

auto overBytes(sf_rules_fn rules, void* user) {
    return [rules, user](std::span<std::byte> state, std::span<const std::byte> command, const PredictedStep& step) {
        rules(user, state.data(), command.data(), step.tick, step.replayed ? 1 : 0);
    };
}

sf_status giveBytes(std::string_view name, std::span<const std::byte> bytes, void* result, uint32_t size) {
    SF_TRY(requireAligned(name, result, 1));
    if (size != bytes.size()) return refuseValue(std::string(name) + "_size", std::to_string(bytes.size()), size);
    std::memcpy(result, bytes.data(), size);
    return ok;
}

sf_status readFade(const sf_fade* fade, CorrectionFade& read) {
    SF_NEED(fade);
    read = {fade->fade_time, fade->snap_distance, fromC(fade->offset), fromC(fade->drawn_before)};
    SF_TRY(requireNonNegative("fade_time", read.fadeTime));
    return statusOf(requireLimit("snap_distance", read.snapDistance));
}

sf_status giveFade(sf_fade* fade, const CorrectionFade& changed) {
    *fade = {changed.fadeTime, changed.snapDistance, toC(changed.offset), toC(changed.drawnBefore)};
    return ok;
}

}  // namespace

sf_status sf_prediction_settings_init(sf_prediction_settings* settings, uint32_t size) {
    return guarded([&] { return giveStruct("settings", settings, size, usualPredictionSettings()); });
}

sf_status sf_prediction_create(const sf_mover* mover, const sf_state* state, uint32_t stateSize, uint64_t tick,
                               const sf_prediction_settings* settings, sf_prediction** prediction) {
    return create("prediction", prediction, [&](sf_prediction& made) {
        SF_USE(mover);
        SF_READ_STATE(start, state, stateSize);
        sf_prediction_settings read = usualPredictionSettings();
        if (settings != nullptr) SF_TRY(readStruct("settings", settings, read));
        made.hold(*mover);
        const PredictionSettings wanted{read.dt, read.history_ticks, read.fade_time, read.snap_distance,
                                        read.walks_first != 0};
        return keep(PredictedCharacter::create(mover->core(), start, tick, wanted), made.core);
    });
}

sf_status sf_prediction_destroy(sf_prediction* prediction) { return destroy("prediction", prediction); }

sf_status sf_prediction_advance(sf_prediction* prediction, sf_stepper* stepper, const sf_surroundings* surroundings,
                                const sf_input* input, uint32_t inputSize, sf_report* report, uint32_t reportSize) {
    return guarded([&] {
        SF_CHANGE(prediction);
        SF_CHANGE(stepper);
        SF_READ_INPUT(read, input, inputSize);
        if (report != nullptr) SF_TRY(requireStruct("report", report, reportSize));
        return among(surroundings, [&](const Surroundings& around, const auto& placeWorld) {
            stepper->clearLists();
            sf_report result;
            stepper->publish(prediction->core->advance(read, around, stepper->scratch(), placeWorld), result);
            return report != nullptr ? writeStruct(report, reportSize, result) : ok;
        });
    });
}

sf_status sf_prediction_reconcile(sf_prediction* prediction, sf_stepper* stepper, const sf_surroundings* surroundings,
                                  uint64_t tick, const sf_state* state, uint32_t stateSize, sf_reconciliation* result) {
    return guarded([&] {
        SF_CHANGE(prediction);
        SF_CHANGE(stepper);
        SF_READ_STATE(read, state, stateSize);
        SF_MAY_HAVE(result);
        return among(surroundings, [&](const Surroundings& around, const auto& placeWorld) {
            const auto outcome = prediction->core->reconcile(tick, read, around, stepper->scratch(), placeWorld);
            SF_TRY(outcome);
            return give(result, toC(*outcome));
        });
    });
}

sf_status sf_prediction_set_mover(sf_prediction* prediction, const sf_mover* mover) {
    return guarded([&] {
        SF_CHANGE(prediction);
        SF_USE(mover);
        prediction->hold(*mover);
        prediction->core->setMover(mover->core());
        return ok;
    });
}

sf_status sf_prediction_get_state(const sf_prediction* prediction, sf_state* state, uint32_t stateSize) {
    return guarded([&] {
        SF_USE(prediction);
        return giveStruct("state", state, stateSize, toC(prediction->core->state()));
    });
}

sf_status sf_prediction_get_ticks(const sf_prediction* prediction, uint64_t* tick, uint64_t* confirmedTick) {
    return guarded([&] {
        SF_USE(prediction);
        return giveTicks(*prediction->core, tick, confirmedTick);
    });
}

sf_status sf_prediction_get_input(const sf_prediction* prediction, uint64_t tick, sf_input* input, uint32_t inputSize) {
    return guarded([&] {
        SF_USE(prediction);
        const MoverInput* held = prediction->core->inputAt(tick);
        return held != nullptr ? giveStruct("input", input, inputSize, toC(*held)) : refuseTick(tick);
    });
}

sf_status sf_prediction_get_visual_position(const sf_prediction* prediction, double fraction, sf_vec3* position) {
    return guarded([&] {
        SF_USE(prediction);
        SF_NEED(position);
        SF_TRY(requireFinite("fraction", fraction));
        return give(position, toC(prediction->core->visualPosition(fraction)));
    });
}

sf_status sf_predictor_create(const void* state, uint32_t stateSize, uint32_t commandSize, uint64_t tick,
                              uint32_t historyTicks, sf_predictor** predictor) {
    return create("predictor", predictor, [&](sf_predictor& made) {
        SF_TRY(requireAligned("state", state, 1));
        return keep(BytePredictor::create(bytesAt(state, stateSize), commandSize, tick, historyTicks), made.core);
    });
}

sf_status sf_predictor_destroy(sf_predictor* predictor) { return destroy("predictor", predictor); }

sf_status sf_predictor_advance(sf_predictor* predictor, const void* command, uint32_t commandSize, sf_rules_fn rules,
                               void* user) {
    return guarded([&] {
        SF_CHANGE(predictor);
        SF_TRY(requireAligned("command", command, 1));
        SF_NEED_FUNCTION(rules);
        return statusOf(predictor->core->advance(bytesAt(command, commandSize), overBytes(rules, user)));
    });
}

sf_status sf_predictor_reconcile(sf_predictor* predictor, uint64_t tick, const void* state, uint32_t stateSize,
                                 sf_rules_fn rules, void* user, sf_reconciliation* result) {
    return guarded([&] {
        SF_CHANGE(predictor);
        SF_TRY(requireAligned("state", state, 1));
        SF_NEED_FUNCTION(rules);
        SF_MAY_HAVE(result);
        const auto outcome = predictor->core->reconcile(tick, bytesAt(state, stateSize), overBytes(rules, user));
        SF_TRY(outcome);
        return give(result, toC(*outcome));
    });
}

sf_status sf_predictor_get_state(const sf_predictor* predictor, void* state, uint32_t stateSize) {
    return guarded([&] {
        SF_USE(predictor);
        return giveBytes("state", predictor->core->state(), state, stateSize);
    });
}

sf_status sf_predictor_get_ticks(const sf_predictor* predictor, uint64_t* tick, uint64_t* confirmedTick) {
    return guarded([&] {
        SF_USE(predictor);
        return giveTicks(*predictor->core, tick, confirmedTick);
    });
}

sf_status sf_predictor_get_command(const sf_predictor* predictor, uint64_t tick, void* command, uint32_t commandSize) {
    return guarded([&] {
        SF_USE(predictor);
        const std::span<const std::byte> held = predictor->core->commandAt(tick);
        return held.empty() ? refuseTick(tick) : giveBytes("command", held, command, commandSize);
    });
}

sf_status sf_fade_begin_step(sf_fade* fade, const sf_vec3* position, double dt) {
    return guarded([&] {
        CorrectionFade read;
        SF_TRY(readFade(fade, read));
        SF_NEED(position);
        SF_TRY(requirePositive("dt", dt));
        read.beginStep(fromC(*position), dt);
        return giveFade(fade, read);
    });
}

sf_status sf_fade_hide(sf_fade* fade, const sf_vec3* predicted, const sf_vec3* corrected) {
    return guarded([&] {
        CorrectionFade read;
        SF_TRY(readFade(fade, read));
        SF_NEED(predicted);
        SF_NEED(corrected);
        read.hide(fromC(*predicted), fromC(*corrected));
        return giveFade(fade, read);
    });
}

sf_status sf_fade_get_drawn(const sf_fade* fade, const sf_vec3* position, double fraction, sf_vec3* drawn) {
    return guarded([&] {
        CorrectionFade read;
        SF_TRY(readFade(fade, read));
        SF_NEED(position);
        SF_NEED(drawn);
        SF_TRY(requireFinite("fraction", fraction));
        return give(drawn, toC(read.drawn(fromC(*position), fraction)));
    });
}
