#pragma once

#include <span>
#include <string>

namespace surefoot::bench {

/// One workload's cost under each controller, in microseconds a character-step.
struct RaceResult {
    std::string name;
    double ours = 0;
    double jolts = 0;
};

/// An SVG picture with a bar for how many times faster each race was.
std::string chartOf(std::span<const RaceResult> races);

}  // namespace surefoot::bench
