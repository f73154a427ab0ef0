#include "audit/places.hpp"

#include <algorithm>

namespace surefoot::audit {

Places::Places(const Course& course)
    : course_(course),
      // Well under a step, so that the top and the foot of a ledge that cannot be climbed are never one place.
      sameHeight_(std::clamp(course.settings().stepHeight / 2, course.cell / 5, course.cell / 2)),
      grid_(course.cell) {}

std::optional<PlaceId> Places::find(const MoverState& state) const {
    const double height = course_.upright(state).y;
    for (const PlaceId id : grid_.at(state.position)) {
        const MoverState& known = places_[id].state;
        // One that is caught in a crease, or hangs, may be unable to go where its neighbours can.
        const bool alike = known.grounded == state.grounded && known.wedged == state.wedged;
        if (alike && std::abs(course_.upright(known).y - height) <= sameHeight_) return id;
    }
    return {};
}

PlaceId Places::add(Place place) {
    const auto id = static_cast<PlaceId>(places_.size());
    grid_.add(place.state.position, id);
    places_.push_back(std::move(place));
    return id;
}

void Places::connect(PlaceId from, PlaceId to) {
    std::vector<PlaceId>& exits = places_[from].exits;
    if (from != to && std::ranges::count(exits, to) == 0) exits.push_back(to);
}

bool Places::hasStoodNear(const Vec3& centre) const {
    bool stood = false;
    grid_.forEachAround(centre, [&](PlaceId id) {
        const Vec3 there = course_.upright(places_[id].state);
        const double apart = levelDistance(there, centre);
        stood |= apart < 1.5 * course_.cell && std::abs(there.y - centre.y) <= sameHeight_ + apart;
    });
    return stood;
}

/// Tarjan's algorithm, without recursion. All places can be reached from the first.
Groups Places::stronglyConnected() const {
    constexpr uint32_t unseen = 0, settled = UINT32_MAX;
    struct Visit {
        PlaceId place;
        uint32_t order;
        size_t nextExit = 0;
    };
    Groups groups(size());
    std::vector<uint32_t> lowest(size(), unseen);
    std::vector<Visit> trail;
    std::vector<PlaceId> open;
    uint32_t seen = 0;
    const auto enter = [&](PlaceId place) {
        lowest[place] = ++seen;
        trail.push_back({place, seen});
        open.push_back(place);
    };
    if (size() > 0) enter(0);
    while (!trail.empty()) {
        Visit& visit = trail.back();
        const std::vector<PlaceId>& exits = places_[visit.place].exits;
        if (visit.nextExit < exits.size()) {
            const PlaceId next = exits[visit.nextExit];
            if (lowest[next] == unseen) {
                enter(next);
            } else {
                lowest[visit.place] = std::min(lowest[visit.place], lowest[next]);
                ++visit.nextExit;
            }
            continue;
        }
        for (; lowest[visit.place] == visit.order; open.pop_back()) {
            groups.join(visit.place, open.back());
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
        if (!counted) region.area += course_.cell * course_.cell;
    }
    return regions;
}

}  // namespace surefoot::audit
