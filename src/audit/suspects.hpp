#pragma once

#include "audit/explorer.hpp"

namespace surefoot::audit {

/// A finding before its route is worked out.
struct Suspect {
    FindingKind kind = FindingKind::fall;
    std::vector<Vec3> spots;      ///< The brinks of a fall, or the places of a region.
    std::vector<PlaceId> places;  ///< Of a region, in rising order.
    double area = 0;
    Fall fall;  ///< The plainest of the falls.
};

/// What the explorer found, with neighbours of one kind merged: falls, then traps, then one-way regions.
[[nodiscard]] std::vector<Suspect> gatherSuspects(const Course& course, const Explorer& explorer);

}  // namespace surefoot::audit
