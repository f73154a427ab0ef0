#pragma once

#include "audit/explorer.hpp"

namespace surefoot::audit {

/// A finding before its route is worked out.
struct Suspect {
    FindingKind kind = FindingKind::fall;
    std::vector<Vec3> spots;      ///< The brinks of a fall, or the places of a region.
    std::vector<PlaceId> places;  ///< Of a region, in rising order; or the nearest to a missed mark.
    double area = 0;
    Lead lead;  ///< The plainest of the falls, or the way to a mark.
    Vec3 site;  ///< The brink of that fall, or the middle of a missed mark.
    ZoneId mark = 0;
};

/// What the explorer found, with neighbours of one kind merged, in the order of `FindingKind`.
[[nodiscard]] std::vector<Suspect> gatherSuspects(const Course& course, const Explorer& explorer);
/// The skips that a search with a `barrier` found.
[[nodiscard]] std::vector<Suspect> gatherEarlyVisits(const Course& course, const Explorer& explorer);

}  // namespace surefoot::audit
