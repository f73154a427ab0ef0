// step2.cpp: moves as the keys say, and tells what happens.
#include <cstdio>

#include "keyboard.hpp"

int main() {
    const CollisionWorld world = buildLevel();
    const Mover mover = Mover::create(heroSettings()).value();
    MoverScratch scratch;
    MoverState hero{.position = start};

    const auto tick = [&](const PlayerCommand& command) {
        const MoverReport report = mover.step(hero, command.moverInput(), world, dt, scratch);
        if (report.stepUps > 0) std::puts("Stepped up.");
        if (report.jumped) std::puts("Jumped.");
        if (report.landed) std::printf("Landed at %.1f m/s.\n", report.landingSpeed);
    };
    play(tick, [&] { std::printf("Now at y = %.2f, z = %.2f.\n", hero.position.y, hero.position.z); });
}
