#pragma once

#include "audit/suspects.hpp"

namespace surefoot::audit {

/// Every step from the spawn to a finding.
struct Route {
    Walker::Log log;
    Trip last;
};

/// Works out routes. The way by which a place was first reached wanders, so it is cut short with straight walks
/// wherever the mover shows that they arrive.
class RoutePlanner {
public:
    RoutePlanner(const Course& course, const Places& places, const MoverState& spawn)
        : course_(course), places_(places), spawn_(spawn), walker_(course) {}

    Route plan(const Suspect& suspect);

private:
    /// Takes no short cut within the last `spared` places. Nothing if the route does not end as it should.
    std::optional<Route> follow(const Suspect& suspect, const std::vector<PlaceId>& trail, size_t spared);
    std::optional<Move> straightTo(const MoverState& from, const MoverState& goal);
    Trip record(Route& route, const Move& move);

    const Course& course_;
    const Places& places_;
    MoverState spawn_;
    Walker walker_;
};

}  // namespace surefoot::audit
