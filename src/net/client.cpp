#include "surefoot/net/client.hpp"

#include <utility>

#include "base/checks.hpp"
#include "net/client_clock.hpp"
#include "net/replica_tracks.hpp"

namespace surefoot {
namespace {

using PlayerPredictor = Predictor<PlayerState, detail::TimedCommand>;

constexpr uint32_t predictedTicks = 128;
/// Each packet repeats this many commands that were sent before. Older ones would come too late.
constexpr uint64_t repeatedCommands = 8;
/// In ticks. A client that takes no ticks must still be timed, or it might never start again.
constexpr uint64_t longestSilence = 2;

auto overTimedCommands(NetClient::Rules rules) {
    return [rules](PlayerState& state, const detail::TimedCommand& timed, const PredictedStep& step) {
        rules(state, timed.command, step);
    };
}

/// Whether an update has come before, or is too old to be acknowledged.
bool isNoNews(const detail::Acknowledgement& heard, uint64_t tick) {
    if (tick >= heard.newest) return tick == heard.newest;
    const uint64_t bit = heard.newest - tick - 1;
    return bit >= detail::acknowledgedTicks || ((heard.earlier >> bit) & 1) != 0;
}

void addHeard(detail::Acknowledgement& heard, uint64_t tick) {
    if (tick < heard.newest) {
        heard.earlier |= 1U << (heard.newest - tick - 1);
        return;
    }
    const uint64_t gap = tick - heard.newest;
    const bool keepsSome = heard.newest != 0 && gap <= detail::acknowledgedTicks;
    heard = {tick, keepsSome ? static_cast<uint32_t>((uint64_t{heard.earlier} << 1 | 1) << (gap - 1)) : 0};
}

}  // namespace

struct NetClient::Parts {
    explicit Parts(const NetClientDef& itsDef)
        : def(itsDef), fade{.fadeTime = def.fadeTime, .snapDistance = def.snapDistance}, tracks(def.shared) {}

    Reconciliation reconcile(const detail::UpdateHeader& update, Rules rules) {
        const Vec3 predicted = predictor.state().mover.position;
        Reconciliation result{Reconciliation::Outcome::ahead};
        if (heard.newest == 0) {
            predictor = *PlayerPredictor::create(update.state, update.tick, predictedTicks);
            fade.drawnBefore = update.state.mover.position;
            return result;
        }
        result = *predictor.reconcile(update.tick, update.state, overTimedCommands(rules));
        result.correction = predictor.state().mover.position - predicted;
        fade.hide(predicted, predictor.state().mover.position);
        return result;
    }

    detail::TimedCommand nextCommand(FunctionRef<PlayerCommand()> control, uint64_t viewTime, bool isInTime) {
        const uint64_t tick = predictor.tick();
        if (!isInTime) return guessedCommand(lastCommand, tick - lastCommandTick, def.shared);
        const uint64_t now = tick * detail::viewStepsInATick;
        lastCommand = {control(), static_cast<uint16_t>(std::min<uint64_t>(now - std::min(now, viewTime), UINT16_MAX))};
        lastCommandTick = tick;
        return lastCommand;
    }

    NetClientDef def;
    PlayerPredictor predictor = *PlayerPredictor::create({}, 0, predictedTicks);
    CorrectionFade fade;
    detail::ClientClock clock;
    detail::ReplicaTracks tracks;
    detail::Acknowledgement heard;
    MoverState confirmed;
    detail::TimedCommand lastCommand;
    uint64_t lastCommandTick = 0, firstUnsentTick = 0, nextStampDue = 0;
    std::vector<std::byte> packet;
};

NetClient::NetClient(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
NetClient::~NetClient() = default;
NetClient::NetClient(NetClient&&) noexcept = default;
NetClient& NetClient::operator=(NetClient&&) noexcept = default;

Result<NetClient> NetClient::create(const NetClientDef& def) {
    SUREFOOT_TRY(detail::validateShared(def.shared));
    SUREFOOT_TRY(requireWithin("spareTicks", def.spareTicks, 0, 16));
    SUREFOOT_TRY(requireWithin("spareUpdates", def.spareUpdates, 0, 8));
    SUREFOOT_TRY(requireNonNegative("fadeTime", def.fadeTime));
    SUREFOOT_TRY(requireLimit("snapDistance", def.snapDistance));
    return NetClient(std::make_unique<Parts>(def));
}

Result<Reconciliation> NetClient::receive(std::span<const std::byte> packet, Rules rules) {
    using Outcome = Reconciliation::Outcome;
    Parts& parts = *parts_;
    ByteReader in(packet);
    const Result<detail::UpdateHeader> update = detail::readUpdateHeader(in, parts.def.shared);
    SUREFOOT_TRY(update);
    const uint64_t tick = update->tick, newest = parts.heard.newest;
    detail::BitReader records(in.readBytes(in.remaining()));
    const Result<bool> hasBases = parts.tracks.read(records, tick);
    SUREFOOT_TRY(hasBases);
    if (!*hasBases && tick <= newest) return Reconciliation{Outcome::stale};
    if (!*hasBases) return Error{"replicas", "has a delta against an update that never came"};

    const Reconciliation result = parts.reconcile(*update, rules);
    if (result.outcome == Outcome::tooFar) return result;
    if (result.outcome == Outcome::restarted) {
        parts.tracks.clear();
        parts.heard = {};
    }
    if (result.outcome == Outcome::restarted || tick > newest + predictedTicks) parts.clock.forget();
    if (isNoNews(parts.heard, tick)) return result;
    if (tick > parts.heard.newest) parts.confirmed = update->state.mover;
    addHeard(parts.heard, tick);
    parts.tracks.commit();
    parts.clock.hear(tick, update->transit);
    return result;
}

Result<uint32_t> NetClient::update(double elapsed, FunctionRef<PlayerCommand()> control, Rules rules) {
    SUREFOOT_TRY(requireWithin("elapsed", elapsed, 0, 3600));
    Parts& parts = *parts_;
    // The player acts on the last frame that was drawn, so `control` must see the view as it was.
    detail::ClientClock clock = parts.clock;
    clock.advance(elapsed / parts.def.shared.dt, parts.def, parts.heard.newest);
    // A command that may just be in time is worth asking for, but not one from before the player could act.
    const double mostOverdue = playing() ? clock.frameTicks() + parts.def.spareTicks + 2 : 1;
    uint32_t taken = 0;
    for (; clock.knowsCommandTime() && tick() - confirmedTick() < predictedTicks; ++taken) {
        const double overdue = clock.commandTime() - static_cast<double>(tick());
        if (overdue < 0) break;
        const detail::TimedCommand command = parts.nextCommand(control, parts.clock.viewTime(), overdue <= mostOverdue);
        parts.fade.beginStep(state().mover.position, parts.def.shared.dt);
        parts.predictor.advance(command, overTimedCommands(rules));
    }
    parts.clock = clock;
    return taken;
}

std::span<const std::byte> NetClient::packet() {
    Parts& parts = *parts_;
    const uint64_t end = tick(), unsent = std::min(std::exchange(parts.firstUnsentTick, end), end);
    const uint64_t stamp = parts.clock.stamp();
    if (unsent == end && stamp < parts.nextStampDue) return {};
    parts.nextStampDue = stamp + longestSilence * detail::stampsInATick;
    const uint64_t count =
        std::min<uint64_t>({end - unsent + repeatedCommands, end - confirmedTick(), detail::mostCommands});
    detail::CommandPacket packet{stamp, parts.heard, end - count, static_cast<size_t>(count)};
    for (size_t i = 0; i < count; ++i) packet.commands[i] = *parts.predictor.commandAt(packet.firstTick + i);
    parts.packet.clear();
    ByteWriter out(parts.packet);
    writeCommandPacket(out, packet, parts.def.shared);
    return parts.packet;
}

bool NetClient::playing() const { return parts_->clock.knowsCommandTime(); }
const PlayerState& NetClient::state() const { return parts_->predictor.state(); }
uint64_t NetClient::tick() const { return parts_->predictor.tick(); }
uint64_t NetClient::confirmedTick() const { return parts_->predictor.confirmedTick(); }

double NetClient::fraction() const {
    return playing() ? std::clamp(parts_->clock.commandTime() + 1 - static_cast<double>(tick()), 0.0, 1.0) : 1;
}

Vec3 NetClient::visualPosition() const { return parts_->fade.drawn(state().mover.position, fraction()); }

PastTime NetClient::viewTime() const {
    constexpr uint64_t steps = detail::viewStepsInATick;
    const uint64_t time = parts_->clock.viewTime();
    return {time / steps, static_cast<double>(time % steps) / steps};
}

void NetClient::interpolated(std::vector<Replica>& replicas) const {
    parts_->tracks.interpolate(static_cast<double>(parts_->clock.viewTime()) / detail::viewStepsInATick, replicas);
}

void NetClient::latest(std::vector<Replica>& replicas) const {
    parts_->tracks.latest(replicas);
    const MoverState& own = parts_->confirmed;
    const auto ground = std::ranges::find(replicas, static_cast<uint64_t>(own.ground), &Replica::id);
    if (!own.riding || ground == replicas.end()) return;
    // On a rounded pose, no state would ever agree with the server's.
    constexpr double sameRotation = 1 - 1e-6;
    if (length(own.groundPose.position - ground->pose.position) <= parts_->def.shared.resolution &&
        std::abs(dot(own.groundPose.rotation, ground->pose.rotation)) > sameRotation)
        ground->pose = own.groundPose;
}

}  // namespace surefoot
