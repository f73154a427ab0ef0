// game.hpp: all the rules, as one function of a state, a command and a tick.
#pragma once

#include "glide.hpp"
#include "lift.hpp"

inline const Glide glide;  // A mover only borrows its modes, so this must outlive it.

struct Game {
    CollisionWorld world = buildLevel();
    SurfaceId lift = addLift(world);
    Mover mover = Mover::create(heroSettings(), PushSettings{}, std::array<const MovementMode*, 1>{&glide}).value();
    MoverScratch scratch;

    void step(MoverState& hero, const PlayerCommand& command, uint64_t tick) {
        moveLift(world, lift, tick);
        mover.step(hero, command.moverInput(), world, dt, scratch);
        if (hero.position.y < -10) hero = MoverState{.position = start};  // A new state is a teleport.
    }
};
