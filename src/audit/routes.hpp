#pragma once

#include "audit/suspects.hpp"

namespace surefoot::audit {

/// Every step from the spawn to a finding.
struct Route {
    Walker::Log log;
    Trip last;
    uint64_t faultStep = 0;
};

/// Works out routes. The way by which a place was first reached wanders, so it is cut short with straight walks
/// wherever the mover shows that they arrive. Where platforms repeat it moves them, so only one may then work at a
/// time.
class RoutePlanner {
public:
    RoutePlanner(const Course& course, const Places& places, const MoverState& spawn)
        : course_(course), places_(places), spawn_(spawn), walker_(course, Walker::Clock::kept), scout_(course) {}

    Route plan(const Suspect& suspect);

private:
    /// Takes no short cut within the last `spared` places. Nothing if the route does not end as it should.
    std::optional<Route> follow(const Suspect& suspect, const std::vector<PlaceId>& trail, size_t spared);
    std::optional<Move> straightTo(const MoverState& from, const MoverState& goal);
    /// Makes a move that depends on the platforms wait until they are as they were when it was found.
    [[nodiscard]] Move timedAsFound(const Route& route, const Lead& lead) const;
    /// Returns whether the route has thereby come to the mark of a skip, at which it then ends.
    bool record(Route& route, const Move& move, const Suspect& suspect);

    const Course& course_;
    const Places& places_;
    MoverState spawn_;
    Walker walker_;
    Walker scout_;  ///< Tries short cuts, which keep away from the platforms.
};

}  // namespace surefoot::audit
