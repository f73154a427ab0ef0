// hook.cpp: the game's rules aim a grappling hook, and a movement mode pulls the character in.
#include <cstdio>
#include <surefoot/geometry/queries.hpp>
#include <surefoot/mover/movement_mode.hpp>
#include <surefoot/net/player_command.hpp>

using namespace surefoot;

constexpr uint16_t fireButton = 1;

struct Rope {
    Vec3 anchor;  // In the world's frame.
    double secondsLeft = 0;
};

struct Hook : StatefulMode<Rope> {
    [[nodiscard]] std::string_view name() const override { return "hook"; }

    bool step(Motor& motor, MoverInput& /*input*/, Rope& rope) const override {
        if (rope.secondsLeft <= 0) return false;
        const Vec3 way = motor.pointFromWorld(rope.anchor) - motor.state().position;
        rope.secondsLeft = length(way) < 2 ? 0 : rope.secondsLeft - motor.dt();
        motor.setVelocity({});  // Forget the run-up, so that all of the pull becomes momentum.
        motor.move(normalized(way) * 12, {.lands = false});
        return true;
    }
};

int main() {
    CollisionWorld world;
    world.add(Box{{50, 0.5, 50}}, {.pose = {.position = {0, -0.5, 0}}}).value();
    world.add(Box{{5, 0.5, 5}}, {.pose = {.position = {0, 10, -10}}}).value();  // A roof to aim at.
    const Hook hook;
    const std::array<const MovementMode*, 1> modes{&hook};
    const Mover mover = Mover::create({.moveSpeed = 4, .feel = Feel::shooter()}, PushSettings{}, modes).value();
    MoverScratch scratch;

    const auto rules = [&](MoverState& state, const PlayerCommand& command) {
        if ((command.controls().pressed & fireButton) != 0) {
            const Ray sight{.origin = mover.eye(state), .direction = command.aim(state), .maxDistance = 20};
            if (const std::optional<SurfaceHit> hit = castRay(world, sight).value())
                hook.setStateIn(mover, state, {.anchor = hit->point, .secondsLeft = 2}).orAbort();
        }
        mover.step(state, command.moverInput(), world, 1.0 / 60, scratch);
    };
    MoverState hero{.position = {0, 0.91, 0}};
    for (int tick = 1; tick <= 90; ++tick) {
        rules(hero, PlayerCommand({.pitch = 0.6, .pressed = tick == 1 ? fireButton : uint16_t{0}}));
        if (tick % 30 == 0) std::printf("tick %d: y = %.1f, z = %.1f\n", tick, hero.position.y, hero.position.z);
    }
}
