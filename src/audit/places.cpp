#include "audit/places.hpp"

#include <algorithm>

namespace surefoot::audit {

Places::Places(const Course& course) : course_(course), open_(course), grid_(course.cell) {}

std::optional<PlaceId> Places::find(const MoverState& state) const {
    if (const Clearing* clearing = open_.under(state)) return clearing->place;
    for (const PlaceId id : grid_.at(state.position)) {
        if (course_.alike(places_[id].state, state)) return id;
    }
    return {};
}

PlaceId Places::add(Place place) {
    const auto id = static_cast<PlaceId>(places_.size());
    place.open = open_.claim(place.state, id);
    if (!place.open) grid_.add(place.state.position, id);
    places_.push_back(std::move(place));
    return id;
}

std::vector<PlaceId> Places::nearestTo(const Bounds& bounds, size_t count) const {
    std::vector<std::pair<double, PlaceId>> all(size());
    for (PlaceId id = 0; id < size(); ++id) {
        const Vec3& position = places_[id].state.position;
        all[id] = {length(position - componentMin(componentMax(position, bounds.low), bounds.high)), id};
    }
    count = std::min(count, size());
    std::ranges::partial_sort(all, all.begin() + static_cast<ptrdiff_t>(count));
    std::vector<PlaceId> nearest(count);
    for (size_t i = 0; i < count; ++i) nearest[i] = all[i].second;
    return nearest;
}

void Places::connect(PlaceId from, PlaceId to) {
    std::vector<PlaceId>& exits = places_[from].exits;
    if (from != to && std::ranges::count(exits, to) == 0) exits.push_back(to);
}

bool Places::hasStoodNear(const Vec3& centre) const {
    const Clearing* clearing = open_.at(centre - Vec3{0, course_.standingHeight(), 0});
    if (clearing != nullptr && clearing->place) return true;
    bool stood = false;
    grid_.forEachAround(centre, [&](PlaceId id) {
        const Vec3 there = course_.upright(places_[id].state);
        const double apart = levelDistance(there, centre);
        const double slack = isSwimming(places_[id].state) ? 2 * course_.cell : course_.sameHeight;
        stood |= apart < 1.5 * course_.cell && std::abs(there.y - centre.y) <= slack + apart;
    });
    return stood;
}

/// Tarjan's algorithm, without recursion. All places can be reached from the first.
Groups Places::stronglyConnected() const {
    constexpr uint32_t unseen = 0, settled = UINT32_MAX;
    struct Stop {
        PlaceId place;
        uint32_t order;
        size_t nextExit = 0;
    };
    Groups groups(size());
    std::vector<uint32_t> lowest(size(), unseen);
    std::vector<Stop> trail;
    std::vector<PlaceId> open;
    uint32_t seen = 0;
    const auto enter = [&](PlaceId place) {
        lowest[place] = ++seen;
        trail.push_back({place, seen});
        open.push_back(place);
    };
    if (size() > 0) enter(0);
    while (!trail.empty()) {
        Stop& stop = trail.back();
        const std::vector<PlaceId>& exits = places_[stop.place].exits;
        if (stop.nextExit < exits.size()) {
            const PlaceId next = exits[stop.nextExit];
            if (lowest[next] == unseen) {
                enter(next);
            } else {
                lowest[stop.place] = std::min(lowest[stop.place], lowest[next]);
                ++stop.nextExit;
            }
            continue;
        }
        for (; lowest[stop.place] == stop.order; open.pop_back()) {
            groups.join(stop.place, open.back());
            lowest[open.back()] = settled;
        }
        trail.pop_back();
    }
    return groups;
}

std::vector<Region> Places::regions() const {
    std::vector<Region> regions;
    std::vector<size_t> regionOf(size());
    for (std::vector<PlaceId>& members : stronglyConnected().list()) {
        for (const PlaceId id : members) regionOf[id] = regions.size();
        regions.push_back({std::move(members)});
    }
    for (PlaceId id = 0; id < size(); ++id) {
        const Place& place = places_[id];
        Region& region = regions[regionOf[id]];
        const auto inRegion = [&](PlaceId other) { return regionOf[other] == regionOf[id]; };
        region.closed = region.closed && !place.leadsOut && std::ranges::all_of(place.exits, inRegion);
        // A slope has several places in one square.
        const bool counted = std::ranges::any_of(grid_.at(place.state.position), [&](PlaceId other) {
            const double apart = std::abs(places_[other].state.position.y - place.state.position.y);
            return other < id && inRegion(other) && apart < 2 * course_.standingHeight();
        });
        const double side = place.open ? open_.side() : course_.cell;
        if (place.open || !counted) region.area += side * side;
    }
    return regions;
}

}  // namespace surefoot::audit
