// step1.cpp: walks forward for two seconds.
#include <cstdio>

#include "level.hpp"

int main() {
    const CollisionWorld world = buildLevel();
    const Mover mover = Mover::create(heroSettings()).value();
    MoverScratch scratch;
    MoverState hero{.position = start};

    for (int tick = 1; tick <= 120; ++tick) {
        mover.step(hero, {.forward = 1}, world, dt, scratch);
        if (tick % 30 == 0) std::printf("%.1f s: y = %.2f, z = %.2f\n", tick * dt, hero.position.y, hero.position.z);
    }
}
