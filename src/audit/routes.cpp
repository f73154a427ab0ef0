#include "audit/routes.hpp"

#include <algorithm>

namespace surefoot::audit {

Trip RoutePlanner::record(Route& route, const Move& move) {
    walker_.log = &route.log;
    route.last = walker_.perform(route.last.state, move);
    if (route.last.end == Trip::End::fell) walker_.fallOn(route.last);
    walker_.log = nullptr;
    return route.last;
}

std::optional<Move> RoutePlanner::straightTo(const MoverState& from, const MoverState& goal) {
    const double distance = levelDistance(from.position, goal.position);
    const double stride = course_.settings().moveSpeed * course_.dt;
    Leg leg{.yaw = yawAlong(goal.position - from.position), .steps = course_.stepsFor(distance, 1)};
    leg.pace = std::min(1.0, distance / (stride * leg.steps));
    // With inertia the first guess overshoots, and the pace is corrected.
    for (int tries = 0; tries < 4; ++tries) {
        const Trip trip = walker_.perform(from, {Leg{}, leg});
        if (trip.end != Trip::End::rest) break;
        if (length(trip.state.position - goal.position) < 0.02 * course_.cell) return Move{Leg{}, leg};
        const double covered = levelDistance(from.position, trip.state.position);
        if (trip.flew || trip.steps <= leg.steps || covered == 0) break;
        leg.pace = std::min(1.0, leg.pace * distance / covered);
    }
    return {};
}

std::optional<Route> RoutePlanner::follow(const Suspect& suspect, const std::vector<PlaceId>& trail, size_t spared) {
    Route route{.last = {.state = spawn_}};
    const size_t lastGoal = trail.size() - std::min(trail.size(), spared + 1);
    for (size_t next = 0; next < trail.size(); ++next) {
        std::optional<Move> move;
        for (size_t skip = next > 0 && next < lastGoal ? lastGoal - next : 0; skip > 0 && !move; skip = skip * 3 / 4) {
            move = straightTo(route.last.state, places_[trail[next + skip]].state);
            if (move) next += skip;
        }
        if (record(route, move.value_or(places_[trail[next]].arrival)).end != Trip::End::rest) return {};
    }
    if (suspect.kind == FindingKind::fall) {
        const bool fell = record(route, suspect.fall.move).end == Trip::End::fell;
        if (!fell || length(walker_.brink(route.last) - suspect.fall.brink) > course_.cell) return {};
        return route;
    }
    const std::optional<PlaceId> end = places_.find(route.last.state);
    if (!end || !std::ranges::binary_search(suspect.places, *end)) return {};
    record(route, {Leg{}, Leg{.pace = 0, .steps = 1}});
    return route;
}

Route RoutePlanner::plan(const Suspect& suspect) {
    std::vector<PlaceId> trail;
    if (const std::optional<PlaceId> goal = suspect.places.empty() ? suspect.fall.from : suspect.places[0]) {
        for (trail = {*goal}; trail.back() != 0;) trail.push_back(places_[trail.back()].parent);
        std::ranges::reverse(trail);
    }
    for (size_t spared = 0; spared < trail.size(); spared = 2 * spared + 1) {
        if (std::optional<Route> route = follow(suspect, trail, spared)) return std::move(*route);
    }
    // With no short cut, it is the very route that the explorer took.
    return follow(suspect, trail, trail.size()).value_or(Route{});
}

}  // namespace surefoot::audit
