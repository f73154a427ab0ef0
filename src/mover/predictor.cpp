#include "surefoot/mover/predictor.hpp"

#include <algorithm>
#include <cstring>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

/// Metres below which a fading correction is dropped, so that it does end.
constexpr double invisibleOffset = 1e-5;
/// A tick is far if it is further than this from the present, and further than the history is long.
constexpr uint64_t nearTicks = 128;
/// Strays come singly, among good states. A server whose tick has really jumped sends nothing else.
constexpr uint32_t farTicksToBelieve = 3;

Status requireCountableTick(uint64_t tick) {
    return tick <= uint64_t{1} << 53 ? Status() : outOfRange("tick", "at most 2^53", static_cast<double>(tick));
}

Status requireByteCount(std::string_view field, size_t size, size_t wanted) {
    if (size == wanted) return {};
    return outOfRange(field, std::to_string(wanted) + " bytes long", static_cast<double>(size));
}

}  // namespace

BytePredictor::BytePredictor(std::span<const std::byte> state, size_t commandSize, uint64_t tick, uint32_t historyTicks)
    : state_(state.begin(), state.end()),
      pastStates_(state.size() * historyTicks),
      pastCommands_(commandSize * historyTicks),
      commandSize_(commandSize),
      historyTicks_(historyTicks),
      tick_(tick),
      confirmedTick_(tick) {}

Result<BytePredictor> BytePredictor::create(std::span<const std::byte> state, size_t commandSize, uint64_t tick,
                                            uint32_t historyTicks) {
    SUREFOOT_TRY(requireWithin("state.size", static_cast<double>(state.size()), 1, 65536));
    SUREFOOT_TRY(requireWithin("commandSize", static_cast<double>(commandSize), 1, 65536));
    SUREFOOT_TRY(requireWithin("historyTicks", historyTicks, 1, 65536));
    SUREFOOT_TRY(requireCountableTick(tick));
    return BytePredictor(state, commandSize, tick, historyTicks);
}

std::span<std::byte> BytePredictor::pastState(uint64_t tick) {
    return std::span(pastStates_).subspan(tick % historyTicks_ * state_.size(), state_.size());
}

std::span<std::byte> BytePredictor::pastCommand(uint64_t tick) {
    return std::span(pastCommands_).subspan(tick % historyTicks_ * commandSize_, commandSize_);
}

std::span<const std::byte> BytePredictor::commandAt(uint64_t tick) const {
    if (tick < confirmedTick_ || !holds(tick)) return {};
    return std::span(pastCommands_).subspan(tick % historyTicks_ * commandSize_, commandSize_);
}

void BytePredictor::takeStep(const PredictedStep& step, Rules rules) {
    std::ranges::copy(state_, pastState(step.tick).begin());
    rules(state_, pastCommand(step.tick), step);
}

Status BytePredictor::advance(std::span<const std::byte> command, Rules rules) {
    SUREFOOT_TRY(requireByteCount("command", command.size(), commandSize_));
    // It may be one that `commandAt` gave.
    std::memmove(pastCommand(tick_).data(), command.data(), commandSize_);
    takeStep({tick_}, rules);
    ++tick_;
    return {};
}

bool BytePredictor::believesFarTick(uint64_t tick) {
    const bool isNearLast = std::max(tick, lastFarTick_) - std::min(tick, lastFarTick_) <= nearTicks;
    if (farTicksInARow_ == 0 || !isNearLast) {
        farTicksInARow_ = 1;
        lastFarTick_ = tick;
    } else if (tick > lastFarTick_) {
        ++farTicksInARow_;
        lastFarTick_ = tick;
    }
    return farTicksInARow_ >= farTicksToBelieve;
}

Result<Reconciliation> BytePredictor::reconcile(uint64_t tick, std::span<const std::byte> state, Rules rules) {
    using Outcome = Reconciliation::Outcome;
    SUREFOOT_TRY(requireCountableTick(tick));
    SUREFOOT_TRY(requireByteCount("state", state.size(), state_.size()));
    const uint64_t near = std::max<uint64_t>(nearTicks, historyTicks_);
    const bool isFarAhead = tick > tick_ + near, isFarBack = tick + near < confirmedTick_;
    if ((isFarAhead || isFarBack) && !believesFarTick(tick))
        return Reconciliation{isFarAhead ? Outcome::tooFar : Outcome::stale};
    farTicksInARow_ = 0;

    Reconciliation result{isFarBack ? Outcome::restarted : tick > tick_ ? Outcome::ahead : Outcome::corrected};
    if (result.outcome == Outcome::corrected) {
        if (tick <= confirmedTick_) return Reconciliation{Outcome::stale};
        if (tick < tick_ && !holds(tick)) return Reconciliation{Outcome::tooOld};
    } else {
        tick_ = tick;
    }
    confirmedTick_ = tick;
    const std::byte* predicted = tick < tick_ ? pastState(tick).data() : state_.data();
    if (result.outcome == Outcome::corrected && std::memcmp(state.data(), predicted, state.size()) == 0)
        return Reconciliation{};

    std::memmove(state_.data(), state.data(), state.size());
    for (uint64_t replayed = tick; replayed < tick_; ++replayed, ++result.replayedTicks)
        takeStep({replayed, true}, rules);
    return result;
}

void CorrectionFade::beginStep(const Vec3& position, double dt) {
    const StandardFloatMode floatMode;
    drawnBefore = position + offset;
    offset = fadeTime > 0 && length(offset) > invisibleOffset ? offset * math::exp(-dt / fadeTime) : Vec3{};
}

void CorrectionFade::hide(const Vec3& predicted, const Vec3& corrected) {
    offset -= corrected - predicted;
    if (isFinite(offset) && length(offset) <= snapDistance) return;
    offset = {};
    drawnBefore = corrected;
}

Vec3 CorrectionFade::drawn(const Vec3& position, double fraction) const {
    const Vec3 present = position + offset;
    return fraction < 1 ? lerp(drawnBefore, present, std::max(fraction, 0.0)) : present;
}

}  // namespace surefoot
