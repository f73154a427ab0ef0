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
    const double toFullSpeed = std::min(settings.moveSpeed / settings.feel.acceleration, 5.0);
    const uint32_t steps = course_.stepsFor(1.5 * course_.cell, 1) + course_.stepsIn(toFullSpeed);
    return {.yaw = yaw, .steps = steps, .airUntil = wholeFlight(), .jumpAtEdge = true};
}

void Repertoire::tryWall(const Leg& walk, Attempt attempt) {
    if (mayCrouch_) {
        Leg crawl = walk;
        crawl.crouch = true;
        crawl.steps =
            course_.stepsFor(2 * course_.cell, walk.pace * std::max(course_.settings().feel.crouchSpeedScale, 0.1));
        attempt({Leg{}, crawl});
    }
    if (course_.settings().takeOffSpeed() == 0) return;
    attempt({Leg{}, Leg{.yaw = walk.yaw, .steps = 1, .jumpAt = 0, .airUntil = wholeFlight(), .crouch = mayCrouch_}});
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

bool Repertoire::survey(const Vec3& from, Attempt attempt) {
    const double reach = 1.2 * course_.cell;
    const double phase = anyYaw();
    bool rough = false;
    Leg toRim;
    double steepest = 0.97;
    for (int i = 0; i < headings; ++i) {
        // The walk lets go the moment that it loses the ground, and so drops into a hole that a run would cross.
        Leg walk{.yaw = rounded(phase + i * 2 * math::pi / headings), .pace = paceFor(course_.cell / 3)};
        walk.steps = course_.stepsFor(reach, walk.pace);
        const Trip trip = attempt({Leg{}, walk});
        const bool blocked = !trip.flew && levelDistance(from, trip.state.position) < 0.8 * reach;
        if (blocked) tryWall(walk, attempt);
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
    Leg leap = runUp(anyYaw());
    leap.jumpAt = leap.steps - 1;
    attempt({Leg{}, leap});
    return rough;
}

Move Repertoire::improvise() {
    Leg approach{.yaw = anyYaw(), .pace = paceFor(course_.cell / 6), .crouch = mayCrouch_ && random_.chance(0.2)};
    if (random_.chance(0.7)) approach.steps = course_.stepsFor(random_.between(0, 1.5) * course_.cell, approach.pace);

    Leg leg = runUp(anyYaw());
    leg.crouch = mayCrouch_ && random_.chance(0.3);
    leg.jumpAtEdge = random_.chance(0.7);
    if (random_.chance(0.25)) leg.pace = rounded(random_.between(0.1, 1));
    if (random_.chance(0.7)) leg.jumpAt = random_.chance(0.3) ? 0 : static_cast<uint32_t>(random_.below(leg.steps));
    if (random_.chance(0.2)) leg.airFrom = partOfJump() / 2;
    if (random_.chance(0.3)) leg.airUntil = leg.airFrom + partOfJump();
    if (random_.chance(0.3)) leg.airTurn = anyYaw();
    return {approach, leg};
}

}  // namespace surefoot::audit
