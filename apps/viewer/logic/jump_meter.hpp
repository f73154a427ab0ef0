#pragma once

#include "surefoot/math/vector.hpp"

namespace surefoot::viewer {

/// Measures the present or latest time in the air, from the last place where the hero stood.
class JumpMeter {
public:
    /// Once for each step. `up` is the hero's, of length 1.
    void note(const Vec3& position, const Vec3& up, bool grounded);

    /// Of its highest point, in metres.
    [[nodiscard]] double height() const { return height_; }
    /// Across, to where it is or where it landed, in metres.
    [[nodiscard]] double distance() const { return distance_; }

private:
    enum class Phase : uint8_t { notYetStood, standing, inAir };

    Phase phase_ = Phase::notYetStood;
    Vec3 takeOff_, up_;
    double height_ = 0, distance_ = 0;
};

}  // namespace surefoot::viewer
