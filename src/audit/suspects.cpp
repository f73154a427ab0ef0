#include "audit/suspects.hpp"

#include <algorithm>

namespace surefoot::audit {
namespace {

/// How far apart the spots of one finding may be, in cells.
constexpr double nearby = 3;

void gatherFalls(const Course& course, const std::vector<Fall>& falls, std::vector<Suspect>& suspects) {
    std::vector<Vec3> brinks;
    std::vector<double> headroom;
    for (const Fall& fall : falls) {
        brinks.push_back(fall.brink);
        const std::optional<Vec3> roof = course.firstHit(fall.brink, {0, 1, 0});
        headroom.push_back(roof ? roof->y - fall.brink.y : infinity);
    }
    const double reach = nearby * course.cell;
    const double tall = 2 * course.standingHeight();
    Groups groups(falls.size());
    // A drop from a balcony straight into a hole belongs to that hole, but a window above another is its own fault.
    groups.joinNear(brinks, reach,
                    [&](uint32_t i, double rise) { return rise >= 0 && rise <= std::max(tall, headroom[i]); });

    // An edge that only leaps get over is crossed here and there, not all along, so those reach further.
    std::vector<bool> sparse(falls.size());
    for (const std::vector<uint32_t>& group : groups.list()) {
        if (std::ranges::any_of(group, [&](uint32_t i) { return falls[i].onFoot; })) continue;
        for (const uint32_t i : group) sparse[i] = true;
    }
    groups.joinNear(brinks, 3 * reach,
                    [&](uint32_t i, double rise) { return sparse[i] && std::abs(rise) <= 3 * tall; });

    for (const std::vector<uint32_t>& group : groups.list()) {
        Suspect& suspect = suspects.emplace_back();
        const Fall& plainest = falls[std::ranges::min(group, {}, [&](uint32_t i) { return falls[i].obscurity; })];
        suspect.lead = plainest.lead;
        suspect.site = plainest.brink;
        for (const uint32_t i : group) suspect.spots.push_back(brinks[i]);
    }
}

void gatherRegions(const Course& course, const Explorer& explorer, FindingKind kind, std::vector<Suspect>& suspects) {
    std::vector<PlaceId> places;
    std::vector<Vec3> spots;
    std::vector<double> areas;
    const std::vector<Region> regions = explorer.regionsOf(kind);
    for (const Region& region : regions) places.insert(places.end(), region.places.begin(), region.places.end());
    Groups groups(places.size());
    for (const Region& region : regions) {
        const auto first = static_cast<uint32_t>(spots.size());
        for (const PlaceId id : region.places) {
            groups.join(first, static_cast<uint32_t>(spots.size()));
            spots.push_back(explorer.places()[id].state.position);
            areas.push_back(id == region.places[0] ? region.area : 0);
        }
    }
    const auto level = [&](uint32_t /*spot*/, double rise) { return std::abs(rise) <= course.standingHeight(); };
    if (kind == FindingKind::trap) groups.joinNear(spots, nearby * course.cell, level);

    for (const std::vector<uint32_t>& group : groups.list()) {
        Suspect& suspect = suspects.emplace_back();
        suspect.kind = kind;
        for (const uint32_t i : group) {
            suspect.places.push_back(places[i]);
            suspect.spots.push_back(spots[i]);
            suspect.area += areas[i];
        }
        std::ranges::sort(suspect.places);
    }
}

void gatherMarks(const Course& course, const Explorer& explorer, std::vector<Suspect>& suspects) {
    for (ZoneId id = 0; id < course.zones->all().size(); ++id) {
        const Zone& zone = (*course.zones)[id];
        const std::optional<Visit>& visit = explorer.visitOf(id);
        if (zone.kind == Zone::Kind::avoid && visit) {
            suspects.push_back({.kind = FindingKind::skip, .lead = visit->lead, .mark = id});
        } else if (zone.kind == Zone::Kind::reach && !visit && explorer.isComplete()) {
            suspects.push_back({.kind = FindingKind::missed,
                                .places = explorer.places().nearestTo(zone.bounds, 1),
                                .site = centreOf(zone.bounds),
                                .mark = id});
        }
    }
}

}  // namespace

std::vector<Suspect> gatherEarlyVisits(const Course& course, const Explorer& explorer) {
    std::vector<Suspect> suspects;
    for (ZoneId id = 0; id < course.zones->all().size(); ++id) {
        if (const std::optional<Visit>& visit = explorer.visitOf(id);
            visit && (*course.zones)[id].after == course.barrier) {
            suspects.push_back({.kind = FindingKind::skip, .lead = visit->lead, .mark = id});
        }
    }
    return suspects;
}

std::vector<Suspect> gatherSuspects(const Course& course, const Explorer& explorer) {
    std::vector<Suspect> suspects;
    gatherFalls(course, explorer.falls(), suspects);
    gatherRegions(course, explorer, FindingKind::trap, suspects);
    gatherRegions(course, explorer, FindingKind::oneWay, suspects);
    gatherMarks(course, explorer, suspects);
    return suspects;
}

}  // namespace surefoot::audit
