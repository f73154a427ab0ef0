#include "audit/walker.hpp"

#include <algorithm>

#include "surefoot/geometry/queries.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::audit {
namespace {

constexpr double longestFlight = 120;  // Seconds.
constexpr double mostStepsInLeg = 1e5;

bool isStill(const MoverState& state) { return state.walkVelocity == Vec2{} && state.momentum == Vec2{}; }

}  // namespace

double yawAlong(const Vec3& direction) { return math::atan2(-direction.x, -direction.z); }

Course::Course(const Surroundings& itsSurroundings, const Mover& itsMover, double itsDt)
    : surroundings(itsSurroundings),
      mover(itsMover),
      dt(itsDt),
      abyss(surroundings.world->bounds().low.y - 2 * standingHeight()),
      cell(1.25 * settings().radius) {}

uint32_t Course::stepsIn(double seconds) const {
    return static_cast<uint32_t>(std::clamp(std::ceil(seconds / dt), 1.0, mostStepsInLeg));
}

uint32_t Course::stepsFor(double distance, double pace) const {
    const double speed = settings().moveSpeed * pace;
    const double acceleration = settings().feel.acceleration;
    const bool reachesSpeed = distance * 2 * acceleration >= speed * speed;
    return stepsIn(reachesSpeed ? distance / speed + speed / (2 * acceleration)
                                : std::sqrt(2 * distance / acceleration));
}

std::optional<Vec3> Course::firstHit(const Vec3& from, const Vec3& direction) const {
    const SurfaceQuery query{.filter = settings().filter, .ignoreOwners = {&surroundings.self, 1}};
    const auto hit = castRay(*surroundings.world, {from, direction}, query);
    return hit && *hit ? std::optional((*hit)->point) : std::nullopt;
}

Vec3 Course::upright(const MoverState& state) const {
    return state.position + Vec3{0, settings().halfHeight - mover.halfHeight(state), 0};
}

MoverReport Walker::advance(MoverState& state, const Control& control) {
    ++stepsTaken_;
    const MoverInput input{.forward = control.pace, .yaw = control.yaw, .jump = control.jump, .crouch = control.crouch};
    return course_.mover.step(state, input, course_.surroundings, course_.dt, scratch_);
}

MoverReport Walker::step(Trip& trip, const Control& control) {
    const MoverReport report = advance(trip.state, control);
    ++trip.steps;
    trip.jumped |= report.jumped;
    if (trip.state.grounded) {
        trip.footing = trip.state.position;
        trip.footingSurface = trip.state.ground;
        flight_.clear();
    } else {
        trip.flew = true;
        flight_.push_back(trip.state.position);
    }
    if (report.skipped) trip.end = Trip::End::unknown;
    if (trip.state.position.y < course_.abyss) trip.end = Trip::End::fell;
    if (log != nullptr) {
        log->controls.push_back(control);
        log->positions.push_back(trip.state.position);
    }
    return report;
}

bool Walker::isLastChanceToJump(const MoverState& state, const Control& control) {
    MoverState next = state;
    advance(next, control);
    return !next.grounded && next.coyoteTimeLeft <= course_.dt;
}

void Walker::walk(Trip& trip, const Leg& leg, Control& control) {
    const MoverState& state = trip.state;
    for (uint32_t i = 0; i < leg.steps && trip.end == Trip::End::rest; ++i) {
        const Vec3 before = state.position;
        if (leg.downhill && state.groundNormal.y < 0.999) {
            // Rounding keeps the heading steady on a plane, and so the input file short.
            control.yaw = std::round(yawAlong(state.groundNormal) * 10) / 10;
        }
        control.jump = i == leg.jumpAt || (leg.jumpAtEdge && isLastChanceToJump(state, control));
        const MoverReport report = step(trip, control);
        if (control.jump || !(state.grounded || (leg.jumpAtEdge && state.coyoteTimeLeft > 0))) return;
        if (state.groundNormal.y < trip.steepestNormalY) {
            trip.steepestNormalY = state.groundNormal.y;
            trip.steepestStep = i + 1;
        }
        const bool stopped = levelDistance(before, state.position) < 0.05 * length(report.wantedVelocity) * course_.dt;
        if (stopped && leg.jumpAt == Leg::never) return;
    }
}

void Walker::fly(Trip& trip, const Leg& leg, Control& control) {
    const MoverState& state = trip.state;
    const uint32_t patience = course_.stepsIn(1);
    const uint32_t airJumps = control.jump ? course_.settings().feel.airJumps : 0;
    double lowest = infinity;
    uint32_t lastProgress = 0;
    for (uint32_t i = 0; !state.grounded && trip.end == Trip::End::rest; ++i) {
        const bool falling = state.verticalVelocity <= 0;
        control.pace = i >= leg.airFrom && i < leg.airUntil ? leg.pace : 0;
        control.jump = falling && i < leg.airUntil && state.airJumpsUsed < airJumps;
        if (falling && leg.airTurn != 0) control.yaw = leg.yaw + leg.airTurn;
        step(trip, control);

        if (!falling || i < leg.airUntil || state.position.y < lowest - 0.01 * course_.cell) {
            lowest = state.position.y;
            lastProgress = i;
        }
        // It hangs between things without a footing. That is a place too, and may be a trap.
        if (i - lastProgress > patience) return;
        if (i >= course_.stepsIn(longestFlight)) trip.end = Trip::End::unknown;
    }
}

void Walker::comeToRest(Trip& trip, Control& control) {
    control.pace = 0;
    control.jump = false;
    for (uint32_t left = course_.stepsIn(10); left > 0 && trip.end == Trip::End::rest; --left) {
        if (!trip.state.grounded || isStill(trip.state)) return;
        step(trip, control);
        fly(trip, {}, control);
    }
}

Trip Walker::perform(const MoverState& start, const Move& move) {
    Trip trip{.state = start, .footing = start.position, .footingSurface = start.ground};
    flight_.clear();
    for (const Leg& leg : move) {
        if (leg.steps == 0 && &leg == move.data()) continue;
        Control control{.yaw = leg.yaw, .pace = leg.pace, .crouch = leg.crouch};
        walk(trip, leg, control);
        fly(trip, leg, control);
        comeToRest(trip, control);
    }
    return trip;
}

void Walker::fallOn(Trip& trip) {
    const Control idle{.yaw = log != nullptr && !log->controls.empty() ? log->controls.back().yaw : 0};
    for (uint32_t left = course_.stepsIn(5); left > 0 && trip.state.position.y > course_.abyss - 20; --left) {
        step(trip, idle);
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
