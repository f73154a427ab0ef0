#include "audit/routes.hpp"

#include <algorithm>

namespace surefoot::audit {

bool RoutePlanner::record(Route& route, const Move& move, const Suspect& suspect) {
    Trip& last = route.last;
    walker_.log = &route.log;
    last = walker_.perform(Trip::from(last.state, last.time), move);
    route.faultStep = last.tookOffAt;
    if (last.end == Trip::End::fell) walker_.fallOn(last);
    walker_.log = nullptr;

    const auto touch = std::ranges::find(last.touches, suspect.mark, &Touch::zone);
    if (suspect.kind != FindingKind::skip || touch == last.touches.end()) return false;
    route.log.steps.resize(touch->time);
    route.faultStep = touch->time;
    last.state.position = route.log.steps.back().position;
    last.footingSurface = touch->ground;
    return true;
}

Move RoutePlanner::timedAsFound(const Route& route, const Lead& lead) const {
    Move move = lead.move;
    if (!lead.timed || !lead.from) return move;
    const auto ahead = static_cast<int64_t>(places_[*lead.from].stepsFromSpawn) - static_cast<int64_t>(route.last.time);
    const auto cycle = static_cast<int64_t>(course_.platforms->cycle());
    const int64_t wait = ahead + move.wait;
    if (cycle == 0) {
        move.wait = static_cast<uint32_t>(std::max<int64_t>(wait, 0));
    } else if (ahead % cycle != 0) {
        move.wait = static_cast<uint32_t>((wait % cycle + cycle) % cycle);
    }
    return move;
}

std::optional<Move> RoutePlanner::straightTo(const MoverState& from, const MoverState& goal) {
    const double distance = levelDistance(from.position, goal.position);
    if (distance == 0 || course_.periodIn(course_.spaceAround(from.position)) > 0) return {};
    const double stride = course_.settings().moveSpeed * course_.dt;
    Leg leg{.yaw = yawAlong(goal.position - from.position), .steps = course_.stepsFor(distance, 1)};
    leg.pace = std::min(1.0, distance / (stride * leg.steps));
    // With inertia the first guess overshoots, and the pace is corrected.
    for (int tries = 0; tries < 4; ++tries) {
        const Trip trip = scout_.perform(Trip::from(from, 1), {Leg{}, leg});
        if (trip.end != Trip::End::rest) break;
        if (length(trip.state.position - goal.position) < 0.02 * course_.cell) return Move{Leg{}, leg};
        const double covered = levelDistance(from.position, trip.state.position);
        if (trip.flew || trip.time - 1 <= leg.steps || covered == 0) break;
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
        const Place& place = places_[trail[next]];
        const Lead arrival{next > 0 ? std::optional(place.parent) : std::nullopt, place.arrival, place.timed};
        if (record(route, move ? *move : timedAsFound(route, arrival), suspect)) return route;
        if (route.last.end != Trip::End::rest) return {};
    }
    if (suspect.kind == FindingKind::fall || suspect.kind == FindingKind::skip) {
        if (record(route, timedAsFound(route, suspect.lead), suspect)) return route;
        if (suspect.kind == FindingKind::skip || route.last.end != Trip::End::fell) return {};
        if (length(walker_.brink(route.last) - suspect.site) > course_.cell) return {};
        return route;
    }
    const std::optional<PlaceId> end = places_.find(route.last.state);
    if (!end || !std::ranges::binary_search(suspect.places, *end)) return {};
    const uint64_t entered = route.faultStep;
    record(route, {Leg{}, Leg{.pace = 0, .steps = 1}}, suspect);
    route.faultStep = suspect.kind == FindingKind::missed ? route.log.steps.size() : entered;
    return route;
}

Route RoutePlanner::plan(const Suspect& suspect) {
    std::vector<PlaceId> trail;
    if (const std::optional<PlaceId> goal = suspect.places.empty() ? suspect.lead.from : suspect.places[0]) {
        for (trail = {*goal}; trail.back() != 0;) trail.push_back(places_[trail.back()].parent);
        std::ranges::reverse(trail);
    }
    for (size_t spared = 0; spared < trail.size(); spared = 2 * spared + 1) {
        if (std::optional<Route> route = follow(suspect, trail, spared)) return std::move(*route);
    }
    // With no short cut, it is the very route that the explorer took.
    return follow(suspect, trail, trail.size()).value_or(Route{.last = {.state = spawn_}});
}

}  // namespace surefoot::audit
