// Two abilities of a game's own, written as movement modes. Their state rewinds and predicts with the character's.
#include <cstdio>
#include <surefoot/mover/movement_mode.hpp>

using namespace surefoot;

constexpr uint32_t dashButton = 1;

struct DashState {
    double timeLeft = 0, cooldown = 0;
};

struct Dash : StatefulMode<DashState> {
    [[nodiscard]] std::string_view name() const override { return "dash"; }
    bool step(Motor& motor, MoverInput& input, DashState& dash) const override {
        dash.cooldown = std::max(0.0, dash.cooldown - motor.dt());
        if ((input.buttons & dashButton) != 0 && dash.cooldown == 0) dash = {.timeLeft = 0.2, .cooldown = 1};
        if (dash.timeLeft <= 0) return false;
        dash.timeLeft -= motor.dt();
        motor.move(motor.intent({.forward = 1, .yaw = input.yaw}, 20));
        if (dash.timeLeft <= 0) motor.setVelocity({});
        return true;  // This step is ours.
    }
};

struct WallJump : MovementMode {
    [[nodiscard]] std::string_view name() const override { return "wall-jump"; }
    bool step(Motor& motor, MoverInput& input, std::span<std::byte> /*state*/) const override {
        const auto wall = input.jump && !motor.state().grounded ? motor.findWall(0.1) : std::nullopt;
        if (wall) motor.setVelocity(wall->normal * 4 + Vec3{0, 5, 0});
        if (wall) input.jump = false;
        return false;  // Walking takes it from here.
    }
};

int main() {
    CollisionWorld world;
    world.add(Box{{20, 0.5, 20}}, {.pose = {{0, -0.5, 0}}}).value();
    world.add(Box{{20, 5, 0.5}}, {.pose = {{0, 5, -4}}}).value();
    const Dash dash;
    const WallJump wallJump;
    const Mover mover = *Mover::create({}, {}, std::array<const MovementMode*, 2>{&dash, &wallJump});
    MoverScratch scratch;
    MoverState hero{.position = {0, 0.91, 0}};

    double furthest = 0, highest = 0;
    for (int frame = 0; frame < 150; ++frame) {
        mover.step(hero, {.jump = frame == 30 || frame == 50, .buttons = frame == 5 ? dashButton : 0}, world, 1.0 / 60,
                   scratch);
        furthest = std::min(furthest, hero.position.z);
        highest = std::max(highest, hero.position.y - 0.91);
    }
    std::printf("The hero dashed to z = %.2f, rose %.2f m off the wall, and landed at z = %.2f.\n", furthest, highest,
                hero.position.z);
    return furthest < -3 && highest > 1.9 && hero.grounded && hero.position.z > 1 ? 0 : 1;
}
