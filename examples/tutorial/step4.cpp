// step4.cpp: rides the lift.
#include <cstdio>

#include "keyboard.hpp"
#include "lift.hpp"

int main() {
    CollisionWorld world = buildLevel();
    const SurfaceId lift = addLift(world);
    const Mover mover = Mover::create(heroSettings()).value();
    MoverScratch scratch;
    MoverState hero{.position = start};
    uint64_t now = 0;

    const auto tick = [&](const PlayerCommand& command) {
        moveLift(world, lift, now++);  // Platforms first, and then characters.
        mover.step(hero, command.moverInput(), world, dt, scratch);
    };
    play(tick, [&] {
        std::printf("y = %.2f, z = %.2f, %s the lift\n", hero.position.y, hero.position.z,
                    hero.ground == lift ? "on" : "off");
    });
}
