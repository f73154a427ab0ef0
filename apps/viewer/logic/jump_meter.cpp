#include "logic/jump_meter.hpp"

#include <algorithm>

namespace surefoot::viewer {

void JumpMeter::note(const Vec3& position, const Vec3& up, bool grounded) {
    if (phase_ == Phase::standing && !grounded) {
        phase_ = Phase::inAir;
        height_ = 0;
    }
    if (phase_ == Phase::inAir) {
        const double rise = dot(position - takeOff_, up_);
        height_ = std::max(height_, rise);
        distance_ = length(position - takeOff_ - up_ * rise);
    }
    if (!grounded) return;
    phase_ = Phase::standing;
    takeOff_ = position;
    up_ = up;
}

}  // namespace surefoot::viewer
