// step3.cpp: draws the view after each line of keys.
#include "camera.hpp"
#include "keyboard.hpp"

int main() {
    const CollisionWorld world = buildLevel();
    const Mover mover = Mover::create(heroSettings()).value();
    MoverScratch scratch;
    MoverState hero{.position = start};
    PlayerCommand last;

    const auto tick = [&](const PlayerCommand& command) {
        mover.step(hero, command.moverInput(), world, dt, scratch);
        last = command;
    };
    play(tick, [&] { draw(world, mover, hero, last); });
}
