#include "surefoot/motion/kinematic_controller.hpp"

#include "motion/stepping.hpp"

namespace surefoot {

// Outside the anonymous namespace, where `Fields` would not find them.

template <class T>
static void describe(Fields& fields, KinematicCommand<T>& command) {
    fields("to", command.to);
    fields("duration", command.duration);
    fields("elapsed", command.elapsed);
    fields("from", command.from);
}

static void describe(Fields& fields, Waypoint& waypoint) {
    fields("time", waypoint.time);
    fields("position", waypoint.position);
}

namespace {

/// A sum of steps falls a rounding error short of the duration that they are meant to fill.
bool hasRunOut(double elapsed, double duration) { return elapsed >= duration * (1 - 1e-9); }

Status requireGoal(std::string_view field, const Vec3& position) { return requireFinite(field, position); }

Status requireGoal(std::string_view field, const Quat& rotation) {
    if (dot(rotation, rotation) == 0) return Error{std::string(field), "must not be zero"};
    return requireFinite(field, rotation);
}

template <class T>
Status checkCommand(const KinematicCommand<T>& command) {
    SUREFOOT_TRY(requireGoal("to", command.to));
    SUREFOOT_TRY(requireNonNegative("duration", command.duration));
    SUREFOOT_TRY(requireNonNegative("elapsed", command.elapsed));
    return command.from ? requireFinite("from", *command.from) : Status();
}

Status checkWaypoint(const Waypoint& waypoint, double timeBefore) {
    SUREFOOT_TRY(requireNonNegative("time", waypoint.time));
    if (waypoint.time <= timeBefore) {
        return outOfRange("time", "later than the one before, " + numberText(timeBefore), waypoint.time);
    }
    return requireFinite("position", waypoint.position);
}

Status checkCommand(const KinematicPath& path) {
    if (path.waypoints.size() < 2) return Error{"waypoints", "must have at least 2 entries"};
    for (size_t index = 0; index < path.waypoints.size(); ++index) {
        const Status sound = checkWaypoint(path.waypoints[index], index > 0 ? path.waypoints[index - 1].time : -1);
        if (!sound) return sound.error().within("waypoints[" + std::to_string(index) + "]");
    }
    return requireNonNegative("elapsed", path.elapsed);
}

template <class Command>
Status checkIfGiven(std::string_view field, const std::optional<Command>& command) {
    const Status sound = command ? checkCommand(*command) : Status();
    return sound ? sound : sound.error().within(field);
}

Vec3 partWay(const Vec3& from, const Vec3& to, double share) { return lerp(from, to, share); }
Quat partWay(const Quat& from, const Quat& to, double share) { return slerp(normalized(from), normalized(to), share); }

template <class T>
void advanceCommand(std::optional<KinematicCommand<T>>& command, T& value, double dt) {
    if (!command) return;
    if (!command->from) command->from = value;
    command->elapsed += dt;
    if (hasRunOut(command->elapsed, command->duration)) {
        value = command->to;
        command.reset();
    } else {
        value = partWay(*command->from, command->to, command->elapsed / command->duration);
    }
}

Vec3 positionAlong(const std::vector<Waypoint>& waypoints, double time) {
    const auto next = std::ranges::upper_bound(waypoints, time, {}, &Waypoint::time);
    if (next == waypoints.begin()) return next->position;
    const Waypoint& last = *(next - 1);
    if (next == waypoints.end()) return last.position;
    return lerp(last.position, next->position, (time - last.time) / (next->time - last.time));
}

void advancePath(std::optional<double>& elapsed, const detail::KinematicSettings& path, Vec3& position, double dt) {
    if (!elapsed || path.waypoints.empty()) return;
    const Waypoint& end = path.waypoints.back();
    *elapsed += dt;
    if (path.loop) {
        *elapsed = std::fmod(*elapsed, end.time);
    } else if (hasRunOut(*elapsed, end.time)) {
        elapsed.reset();
    }
    position = elapsed ? positionAlong(path.waypoints, *elapsed) : end.position;
}

}  // namespace

void detail::describe(Fields& fields, KinematicState& state) {
    fields("move", state.move);
    fields("turn", state.turn);
    fields("pathElapsed", state.pathElapsed);
    fields("skippedSteps", state.skippedSteps);
}

void detail::describe(Fields& fields, KinematicSettings& settings) {
    fields("waypoints", settings.waypoints);
    fields("loop", settings.loop);
}

Result<KinematicController::Parts> KinematicController::make(const Def& def) {
    if (def.move && def.path) return Error{"path", "cannot be given together with move"};
    SUREFOOT_TRY(checkIfGiven("move", def.move));
    SUREFOOT_TRY(checkIfGiven("turn", def.turn));
    SUREFOOT_TRY(checkIfGiven("path", def.path));
    if (!def.path) return Parts{{def.move, def.turn}};
    return Parts{{def.move, def.turn, def.path->elapsed}, {def.path->waypoints, def.path->loop}};
}

KinematicControllerDef KinematicController::def() const {
    const State& now = state();
    if (!now.pathElapsed) return {now.move, now.turn};
    return {now.move, now.turn, KinematicPath{settings().waypoints, settings().loop, *now.pathElapsed}};
}

Status KinematicController::configure(const Def& def) const {
    Result<Parts> parts = make(def);
    SUREFOOT_TRY(parts);
    parts->state.skippedSteps = skippedSteps();
    state() = parts->state;
    if (def.path || !settings().waypoints.empty()) editSettings() = std::move(parts->settings);
    return {};
}

Status KinematicController::moveTo(const Vec3& position, double duration) const {
    return configure({.move = {{position, duration}}, .turn = state().turn});
}

Status KinematicController::followPath(KinematicPath path) const {
    return configure({.turn = state().turn, .path = std::move(path)});
}

Status KinematicController::rotateTo(const Quat& rotation, double duration) const {
    const std::optional turn = KinematicCommand<Quat>{rotation, duration};
    SUREFOOT_TRY(checkIfGiven("turn", turn));
    state().turn = turn;
    return {};
}

void KinematicController::cancelMove() const {
    state().move.reset();
    state().pathElapsed.reset();
}

bool KinematicController::step(double dt) const {
    if (!active()) return false;
    if (!requireNonNegative("dt", dt)) return writeOrSkip(host(), {}, state().skippedSteps);
    State next = state();
    Pose pose = host().pose();
    advanceCommand(next.move, pose.position, dt);
    advancePath(next.pathElapsed, settings(), pose.position, dt);
    advanceCommand(next.turn, pose.rotation, dt);
    if (!writeOrSkip(host(), pose, state().skippedSteps)) return false;
    state() = next;
    return true;
}

}  // namespace surefoot
