// jetpack.cpp: a movement mode that moves the character itself, and a check that it rewinds.
#include <algorithm>
#include <cstdio>
#include <surefoot/mover/movement_mode.hpp>

using namespace surefoot;

constexpr uint32_t thrustButton = 1;

struct Fuel {
    double seconds = 2;
};

struct Jetpack : StatefulMode<Fuel> {
    [[nodiscard]] std::string_view name() const override { return "jetpack"; }

    bool step(Motor& motor, MoverInput& input, Fuel& fuel) const override {
        if (motor.state().grounded) fuel = {};
        if ((input.buttons & thrustButton) == 0 || fuel.seconds <= 0) return false;  // Not our step.

        fuel.seconds = std::max(fuel.seconds - motor.dt(), 0.0);
        const Vec3 velocity = motor.move(motor.intent(input, motor.settings().moveSpeed) + Vec3{0, 3, 0});
        // Count that as walking speed, which the player can steer away afterwards. See "Handing back to walking".
        MoverState& state = motor.state();
        state.walkVelocity = {velocity.x, velocity.z};
        state.momentum = state.instantVelocity = {};
        return true;
    }
};

int main() {
    CollisionWorld world;
    world.add(Box{{50, 0.5, 50}}, {.pose = {.position = {0, -0.5, 0}}}).value();
    const Jetpack jetpack;
    const std::array<const MovementMode*, 1> modes{&jetpack};
    const Mover mover = Mover::create({.moveSpeed = 4, .feel = Feel::shooter()}, PushSettings{}, modes).value();
    MoverScratch scratch;

    const auto flyForASecond = [&](MoverState& state) {
        for (int tick = 0; tick < 60; ++tick)
            mover.step(state, {.forward = 1, .buttons = thrustButton}, world, 1.0 / 60, scratch);
    };
    MoverState hero{.position = {0, 0.91, 0}};
    for (int second = 1; second <= 3; ++second) {
        MoverState again = hero;
        flyForASecond(hero);
        flyForASecond(again);
        if (again != hero) return 1;  // The mode has remembered something outside the state.
        std::printf("%d s: y = %.2f, fuel %.2f, %s\n", second, hero.position.y, jetpack.stateIn(mover, hero).seconds,
                    hero.mode == ModeId::firstCustom ? "thrusting" : "not thrusting");
    }
}
