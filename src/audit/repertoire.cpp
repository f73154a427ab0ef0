#include "audit/repertoire.hpp"

#include <algorithm>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::audit {
namespace {

constexpr int headings = 8;

/// Few digits, for the sake of whoever reads an input file.
double rounded(double value) { return std::round(value * 1000) / 1000; }

}  // namespace

double Repertoire::paceFor(double distance) const {
    return std::min(1.0, distance / (course_.settings().moveSpeed * course_.dt));
}

double Repertoire::anyYaw() { return rounded(random_.between(-math::pi, math::pi)); }

uint32_t Repertoire::partOfJump() {
    const MoverSettings& settings = course_.settings();
    const double duration = 2 * settings.takeOffSpeed() / -settings.gravity * (1 + settings.feel.airJumps);
    return course_.stepsIn(random_.between(0, std::clamp(duration, 0.5, 3.0)));
}

/// Far enough to reach full speed, then a jump at the edge if there is one.
Leg Repertoire::runUp(double yaw) {
    const MoverSettings& settings = course_.settings();
    const double toFullSpeed = std::min(course_.topSpeed() / settings.feel.acceleration, 5.0);
    const uint32_t steps = course_.stepsFor(1.5 * course_.cell, 1) + course_.stepsIn(toFullSpeed);
    return {.yaw = yaw, .steps = steps, .airUntil = wholeFlight(), .jumpAtEdge = true, .sprint = course_.sprints()};
}

void Repertoire::tryWall(const Leg& walk, Attempt attempt) {
    if (course_.mayCrouch) {
        Leg crawl = walk;
        crawl.crouch = true;
        crawl.steps =
            course_.stepsFor(2 * course_.cell, walk.pace * std::max(course_.settings().feel.crouchSpeedScale, 0.1));
        attempt({Leg{}, crawl});
    }
    const MoverSettings& settings = course_.settings();
    if (settings.takeOffSpeed() == 0) return;
    const Leg jump{.yaw = walk.yaw, .steps = 1, .jumpAt = 0, .airUntil = wholeFlight()};
    for (const auto& [trick, has] : {std::pair{&Leg::tucks, course_.mayCrouch && settings.feel.crouchJump},
                                     {&Leg::wallJumps, settings.abilities.wallJumpSpeed > 0}}) {
        Leg leg = jump;
        leg.*trick = true;
        if (has) attempt({Leg{}, leg});
    }
    Leg plain = jump;
    plain.crouch = course_.mayCrouch;
    attempt({Leg{}, plain});
    // Letting go early lands on a thin wall that a whole jump would clear.
    attempt({Leg{}, Leg{.yaw = walk.yaw, .steps = walk.steps + 1, .jumpAt = walk.steps, .airUntil = partOfJump()}});
}

void Repertoire::tryEdge(const Leg& walk, Attempt attempt) {
    Leg run = runUp(walk.yaw);
    if (course_.settings().takeOffSpeed() > 0) attempt({Leg{}, run});
    run.jumpAtEdge = random_.chance(0.5);
    if (run.jumpAtEdge || random_.chance(0.5)) run.airUntil = partOfJump();
    attempt({Leg{}, run});
}

/// Steers the flight from a jump pad or the far end of a teleporter, at once or late, and for long or briefly.
void Repertoire::tryTrigger(const Leg& walk, Attempt attempt) {
    for (int i = 0; i < 4; ++i) {
        Leg leg = walk;
        leg.pace = 1;
        leg.sprint = course_.sprints();
        leg.airFrom = i % 2 == 0 ? 0 : course_.stepsIn(random_.between(0, 1.5));
        leg.airUntil = leg.airFrom + course_.stepsIn(random_.between(0.1, 3));
        if (i >= 2) leg.airTurn = anyYaw();
        attempt({Leg{}, leg});
    }
}

void Repertoire::tryOneWayFaces(const MoverState& from, Attempt attempt) {
    if (course_.mayDropThrough && from.grounded &&
        course_.surroundings.material(from.ground, from.groundMaterial).oneWay) {
        attempt({Leg{}, Leg{.pace = 0, .steps = 1, .dropThrough = true}});
    }
    const Vec3 ankles = from.position - Vec3{0, course_.mover.halfHeight(from), 0};
    const std::optional<SurfaceHit> above = course_.cast({ankles, {0, 1, 0}, course_.highestLedge()});
    if (above && course_.surroundings.material(above->surface, above->material).oneWay) {
        attempt({Leg{}, Leg{.pace = 0, .steps = 1, .jumpAt = 0, .airUntil = wholeFlight()}});
    }
}

void Repertoire::tryDepths(bool submerged, Attempt attempt) {
    const uint32_t steps = course_.stepsFor(1.5 * course_.cell, 1);
    attempt({Leg{}, Leg{.pace = 0, .steps = steps, .rise = -1}});
    if (submerged) attempt({Leg{}, Leg{.pace = 0, .steps = 2 * steps, .rise = 1}});
}

Move Repertoire::stroll(const Vec3& from, const Vec3& to) const {
    const Feel& feel = course_.settings().feel;
    const double stoppable =
        feel.arenaAcceleration > 0 ? feel.arenaFriction * course_.cell : std::sqrt(2 * feel.braking * course_.cell);
    const double pace = rounded(std::clamp(stoppable / course_.settings().moveSpeed, 0.1, 1.0)) * paceFor(course_.cell);
    const double distance = levelDistance(from, to);
    // Mud may slow it to a quarter.
    const uint32_t steps = 5 * course_.stepsFor(distance, pace);
    return {Leg{}, Leg{.yaw = rounded(yawAlong(to - from)), .pace = pace, .steps = steps, .distance = distance}};
}

bool Repertoire::survey(const MoverState& from, Attempt attempt) {
    const bool submerged = course_.isSubmerged(from);
    const double reach = 1.2 * course_.cell;
    const double phase = anyYaw();
    bool rough = false;
    Leg toRim;
    double steepest = 0.97;
    for (int i = 0; i < headings; ++i) {
        // The walk lets go the moment that it loses the ground, and so drops into a hole that a run would cross.
        Leg walk{.yaw = rounded(phase + i * 2 * math::pi / headings), .pace = paceFor(course_.cell / 3)};
        walk.steps = course_.stepsFor(reach, walk.pace);
        if (submerged) walk.rise = Leg::keepDepth;
        const Trip trip = attempt({Leg{}, walk});
        const bool blocked = !trip.flew && levelDistance(from.position, trip.state.position) < 0.8 * reach;
        if (blocked && submerged) {
            // It feels along the wall for an opening, below and above.
            for (const double rise : {-1.0, 1.0})
                attempt({Leg{}, Leg{.yaw = walk.yaw, .steps = 3 * walk.steps, .rise = rise}});
        } else if (blocked) {
            tryWall(walk, attempt);
        }
        if (trip.triggers > 0) tryTrigger(walk, attempt);
        if (trip.flew) tryEdge(walk, attempt);
        rough = rough || blocked || trip.flew;
        if (trip.steepestNormalY < steepest) {
            steepest = trip.steepestNormalY;
            toRim = walk;
            toRim.steps = trip.steepestStep;
        }
    }
    if (toRim.steps > 0) {
        const double pace = paceFor(course_.cell / 25);
        attempt({toRim, Leg{.yaw = toRim.yaw, .pace = pace, .steps = course_.stepsFor(reach, pace), .downhill = true}});
    }
    if (course_.hasOneWayFaces) tryOneWayFaces(from, attempt);
    if (isSwimming(from)) tryDepths(submerged, attempt);
    if (submerged) return rough;
    Leg leap = runUp(anyYaw());
    leap.jumpAt = leap.steps - 1;
    attempt({Leg{}, leap});
    return rough;
}

Move Repertoire::improvise(const MoverState& from) {
    Leg approach{
        .yaw = anyYaw(), .pace = paceFor(course_.cell / 6), .crouch = course_.mayCrouch && random_.chance(0.2)};
    if (random_.chance(0.7)) approach.steps = course_.stepsFor(random_.between(0, 1.5) * course_.cell, approach.pace);

    Leg leg = runUp(anyYaw());
    leg.crouch = course_.mayCrouch && random_.chance(0.3);
    leg.jumpAtEdge = random_.chance(0.7);
    if (random_.chance(0.25)) leg.pace = rounded(random_.between(0.1, 1));
    if (random_.chance(0.7)) leg.jumpAt = random_.chance(0.3) ? 0 : static_cast<uint32_t>(random_.below(leg.steps));
    if (random_.chance(0.2)) leg.airFrom = partOfJump() / 2;
    if (random_.chance(0.3)) leg.airUntil = leg.airFrom + partOfJump();
    if (random_.chance(0.3)) leg.airTurn = anyYaw();
    const MoverSettings& settings = course_.settings();
    if (leg.sprint) leg.sprint = random_.chance(0.7);
    if (course_.mayCrouch && settings.feel.crouchJump) leg.tucks = random_.chance(0.5);
    if (settings.abilities.wallJumpSpeed > 0) leg.wallJumps = random_.chance(0.5);
    if (isSwimming(from) && random_.chance(0.5)) approach.rise = leg.rise = rounded(random_.between(-1, 1));
    return {approach, leg};
}

}  // namespace surefoot::audit
