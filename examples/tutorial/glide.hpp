// glide.hpp: hold G in the air to sink slowly, for three seconds between landings.
#pragma once

#include <algorithm>
#include <surefoot/mover/movement_mode.hpp>

#include "keyboard.hpp"

struct GlideState {
    double secondsLeft = 3;
};

struct Glide : StatefulMode<GlideState> {
    [[nodiscard]] std::string_view name() const override { return "glide"; }

    bool step(Motor& motor, MoverInput& input, GlideState& glide) const override {
        constexpr double sinkSpeed = 1;
        if (motor.state().grounded) glide = {};
        const Vec3 velocity = motor.velocity();
        if ((input.buttons & glideButton) != 0 && glide.secondsLeft > 0 && velocity.y < -sinkSpeed) {
            glide.secondsLeft = std::max(glide.secondsLeft - motor.dt(), 0.0);
            motor.setVelocity({velocity.x, -sinkSpeed, velocity.z});
        }
        return false;  // We have not moved the hero, so walking does that, with the velocity that we have set.
    }
};
