#pragma once

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"

namespace surefoot {

struct Intent {
    double forward = 0, right = 0;
};

/// Within the unit disc. Refuses what is not finite.
inline Result<Intent> clampedIntent(double forward, double right) {
    SUREFOOT_TRY(requireFinite("forward", forward));
    SUREFOOT_TRY(requireFinite("right", right));
    if (const double larger = std::max(std::abs(forward), std::abs(right)); larger > 1e150) {
        // The squares would overflow.
        forward /= larger;
        right /= larger;
    }
    const double size = std::max(1.0, std::sqrt(forward * forward + right * right));
    return Intent{forward / size, right / size};
}

}  // namespace surefoot
