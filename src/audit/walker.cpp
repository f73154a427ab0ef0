#include "audit/walker.hpp"

#include <algorithm>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::audit {
namespace {

constexpr double longestFlight = 120;  // Seconds.
/// In seconds: long enough for water to take most of a swimmer's speed.
constexpr double glideTime = 0.35;
/// A pad that throws straight up would go on for ever.
constexpr uint32_t mostTriggers = 8;
constexpr uint32_t mostWallJumps = 24;

bool isStill(const MoverState& state) { return state.walkVelocity == Vec2{} && state.momentum == Vec2{}; }

bool hasWallToJumpOff(const MoverState& state) { return state.modeVector != Vec3{} && state.mode != ModeId::mantling; }

/// What share of a walker's stride it covers in a step.
double strideShare(const MoverSettings& settings, const MoverState& state) {
    if (state.grounded || !isSupported(state)) return 1;
    const double speed = isSwimming(state) ? settings.abilities.swimSpeed : settings.abilities.climbSpeed;
    return std::clamp(speed / settings.moveSpeed, 0.01, 1.0);
}

/// The heading of a ball that bounces off the wall.
double yawOffWall(double yaw, const Vec3& normal) {
    const math::SinCos turn = math::sinCos(yaw);
    const Vec3 heading{-turn.sin, 0, -turn.cos};
    return std::round(yawAlong(heading + normal * (2 * std::abs(dot(heading, normal)))) * 1000) / 1000;
}

}  // namespace

bool Walker::isNearPlatform(const MoverState& state) const {
    return !course_.platforms->repeating().empty() && course_.periodIn(course_.spaceAround(state.position)) > 0;
}

MoverReport Walker::advance(MoverState& state, const Control& control, uint64_t time) {
    ++stepsTaken_;
    MoverInput input{.forward = control.pace,
                     .yaw = control.yaw,
                     .crouch = control.crouch,
                     .dropThrough = control.dropThrough,
                     .rise = control.rise,
                     .sprint = control.sprint};
    // As `SweptCharacter::jump`: at once, unless it is off a ladder or a wall or out of water.
    input.jump = control.jump && !state.grounded && (state.modeVector != Vec3{} || isSwimming(state));
    const bool jumped = control.jump && !input.jump && course_.mover.jump(state);

    const bool timed = clock_ == Clock::kept;
    const Bounds space = timed ? grown(course_.spaceAround(state.position), 4 * course_.cell) : Bounds();
    if (timed) course_.platforms->show(time, space);
    MoverReport report = course_.mover.walk(state, input, course_.surroundings, course_.dt, scratch_);
    report.jumped = report.jumped || jumped;
    if (timed) course_.platforms->show(time + 1, space);
    const MoverReport ride = course_.mover.ride(state, course_.surroundings, course_.dt, scratch_);
    report.groundTurn = ride.groundTurn;
    if (ride.crushed) report.crushedBy = ride.crushedBy;
    return report;
}

MoverReport Walker::step(Trip& trip, const Control& control) {
    const MoverState& state = trip.state;
    const MoverReport report = advance(trip.state, control, trip.time++);
    trip.jumped |= report.jumped;
    if (isSupported(state)) {
        trip.footing = state.position;
        trip.footingSurface = state.ground;
        flight_.clear();
    } else {
        if (flight_.empty()) trip.tookOffAt = trip.time - 1;
        trip.flew = true;
        flight_.push_back(state.position);
    }
    if (log != nullptr) log->steps.push_back({control, state.position, report.groundTurn != 0});
    if (trip.end != Trip::End::rest) return report;

    if (report.skipped) trip.end = Trip::End::unknown;
    if (!course_.zones->all().empty()) meetZones(trip);
    if (state.position.y < course_.abyss) trip.end = Trip::End::fell;
    if (isNearPlatform(state)) {
        trip.timed = true;
        if (report.crushedBy != SurfaceId::none) trip.end = Trip::End::crushed;
        if (clock_ == Clock::none) trip.end = Trip::End::needsClock;
    }
    return report;
}

void Walker::meetZones(Trip& trip) {
    course_.zones->findTouched(course_.mover, trip.state, touched_, hits_);
    if (course_.barrier && std::ranges::binary_search(touched_, *course_.barrier)) {
        trip.end = Trip::End::unknown;
        return;
    }
    std::optional<ZoneId> entered;
    for (const ZoneId id : touched_) {
        if (!(*course_.zones)[id].isMark()) {
            if (!entered && !std::ranges::binary_search(inside_, id)) entered = id;
        } else if (std::ranges::count(trip.touches, id, &Touch::zone) == 0) {
            trip.touches.push_back({id, trip.time, trip.state.ground});
        }
    }
    inside_.swap(touched_);
    if (entered) trigger(trip, *entered);
}

void Walker::trigger(Trip& trip, ZoneId id) {
    const Zone& zone = (*course_.zones)[id];
    MoverState& state = trip.state;
    if (log != nullptr) log->steps.back().trigger = id;
    if (++trip.triggers > mostTriggers) trip.end = Trip::End::unknown;
    if (zone.kind == Zone::Kind::jumpPad) {
        course_.mover.launch(state, zone.vector).orAbort();
        return;
    }
    // As `SweptCharacter::teleport`.
    const MoverState before = std::exchange(state, {.position = zone.vector});
    state.crouched = before.crouched;
    state.frame = before.frame;
    state.groundNormal = state.groundFaceNormal = before.up();
    state.mode = before.mode;
    trip.footing = state.position;
    trip.footingSurface = SurfaceId::none;
    flight_.clear();
    // The far end of a two-way teleporter does not act until it is entered afresh.
    course_.zones->findTouched(course_.mover, state, inside_, hits_);
}

bool Walker::isLastChanceToJump(const Trip& trip, const Control& control) {
    MoverState next = trip.state;
    advance(next, control, trip.time);
    return !isSupported(next) && next.mode != ModeId::mantling && next.coyoteTimeLeft <= course_.dt;
}

void Walker::walk(Trip& trip, const Leg& leg, Control& control) {
    const MoverState& state = trip.state;
    const MoverState start = state;
    uint32_t taken = 0;
    for (double strides = 0; strides < leg.steps && trip.end == Trip::End::rest;) {
        const Vec3 before = state.position;
        if (leg.downhill && state.groundNormal.y < 0.999) {
            // Rounding keeps the heading steady on a plane, and so the input file short.
            control.yaw = std::round(yawAlong(state.groundNormal) * 10) / 10;
        }
        control.jump = strides >= leg.jumpAt || (leg.jumpAtEdge && isLastChanceToJump(trip, control));
        strides += strideShare(course_.settings(), state);
        const MoverReport report = step(trip, control);
        ++taken;
        if (control.jump || !(isSupported(state) || (leg.jumpAtEdge && state.coyoteTimeLeft > 0))) return;
        if (leg.ridesOn ? !course_.alike(start, state) : levelDistance(start.position, state.position) >= leg.distance)
            return;
        if (!state.grounded && isSupported(state)) continue;
        if (state.groundNormal.y < trip.steepestNormalY) {
            trip.steepestNormalY = state.groundNormal.y;
            trip.steepestStep = taken;
        }
        const bool stopped = levelDistance(before, state.position) < 0.05 * length(report.wantedVelocity) * course_.dt;
        if (stopped && leg.jumpAt == Leg::never) return;
    }
}

void Walker::fly(Trip& trip, const Leg& leg, Control& control) {
    const MoverState& state = trip.state;
    const uint32_t patience = course_.stepsIn(1);
    const bool jumped = control.jump;
    const uint32_t airJumps = jumped ? course_.settings().feel.airJumps : 0;
    uint32_t wallJumps = 0, lastProgress = 0, from = leg.airFrom, until = leg.airUntil;
    double lowest = infinity;
    control.dropThrough = false;
    for (uint32_t i = 0; trip.end == Trip::End::rest; ++i) {
        const bool isLeavingWater = jumped && isSwimming(state) && state.verticalVelocity > 1 && i < patience;
        if (isSupported(state) && !isLeavingWater) break;
        const bool falling = state.verticalVelocity <= 0;
        control.jump = falling && i < until && state.airJumpsUsed < airJumps;
        if (falling && leg.airTurn != 0 && wallJumps == 0) control.yaw = leg.yaw + leg.airTurn;
        if (leg.wallJumps && falling && wallJumps < mostWallJumps && hasWallToJumpOff(state)) {
            ++wallJumps;
            control.jump = true;
            control.yaw = yawOffWall(control.yaw, state.modeVector);
            from = 0;
            until = i + leg.airUntil;
        }
        control.pace = i >= from && i < until ? leg.pace : 0;
        control.crouch = leg.crouch || leg.tucks;
        const uint32_t triggers = trip.triggers;
        step(trip, control);

        const bool isBusy = state.mode == ModeId::mantling || triggers != trip.triggers;
        if (!falling || isBusy || i < until || state.position.y < lowest - 0.01 * course_.cell) {
            lowest = state.position.y;
            lastProgress = i;
        }
        // It hangs between things without a footing. That is a place too, and may be a trap.
        if (i - lastProgress > patience) return;
        if (i >= course_.stepsIn(longestFlight) && trip.end == Trip::End::rest) trip.end = Trip::End::unknown;
    }
}

void Walker::comeToRest(Trip& trip, Control& control) {
    control.pace = 0;
    control.jump = control.dropThrough = false;
    control.rise = control.rise < 0 ? Leg::keepDepth : 0;
    uint32_t glide = course_.stepsIn(glideTime);
    for (uint32_t left = course_.stepsIn(10); left > 0 && trip.end == Trip::End::rest; --left) {
        if (isSwimming(trip.state) ? glide-- == 0 : !trip.state.grounded || isStill(trip.state)) return;
        step(trip, control);
        fly(trip, {.crouch = control.crouch}, control);
    }
}

void Walker::wait(Trip& trip, uint32_t steps) {
    if (trip.time == 0) {
        inside_.clear();
    } else if (!course_.zones->all().empty()) {
        course_.zones->findTouched(course_.mover, trip.state, inside_, hits_);
    }
    flight_.clear();
    for (uint32_t left = steps; left > 0 && trip.end == Trip::End::rest;) {
        const MoverState before = trip.state;
        step(trip, {});
        --left;
        if (trip.state != before || isNearPlatform(before)) continue;
        // Nothing can come to disturb it.
        if (log != nullptr) log->steps.resize(log->steps.size() + left, {.position = before.position});
        trip.time += std::exchange(left, 0);
    }
}

Trip Walker::perform(Trip trip, const Move& move) {
    wait(trip, move.wait);
    for (const Leg* leg : {&move.approach, &move.leg}) {
        if (leg->steps == 0 && leg == &move.approach) continue;
        Control control{.yaw = leg->yaw,
                        .pace = leg->pace,
                        .rise = leg->rise,
                        .crouch = leg->crouch,
                        .sprint = leg->sprint,
                        .dropThrough = leg->dropThrough};
        walk(trip, *leg, control);
        fly(trip, *leg, control);
        comeToRest(trip, control);
    }
    return trip;
}

void Walker::fallOn(Trip& trip) {
    for (uint32_t left = course_.stepsIn(5); left > 0 && trip.state.position.y > course_.abyss - 20; --left) {
        step(trip, {});
    }
}

Vec3 Walker::brink(const Trip& trip) const {
    Vec3 tried{infinity, 0, 0};
    for (size_t i = flight_.size(); i-- > 0;) {
        if (levelDistance(flight_[i], tried) < course_.cell / 2) continue;
        tried = flight_[i];
        if (const auto floor = course_.firstHit(tried, {0, -1, 0}))
            return *floor + Vec3{0, course_.standingHeight(), 0};
    }
    return trip.footing;
}

}  // namespace surefoot::audit
