// step5.cpp: the whole game, for one player.
#include "camera.hpp"
#include "game.hpp"

int main() {
    Game game;
    MoverState hero{.position = start};
    PlayerCommand last;
    uint64_t now = 0;

    const auto tick = [&](const PlayerCommand& command) {
        game.step(hero, command, now++);
        last = command;
    };
    play(tick, [&] {
        draw(game.world, game.mover, hero, last);
        std::printf("Glide: %.1f s. %s\n", glide.stateIn(game.mover, hero).secondsLeft,
                    hero.ground == island ? "You have won!" : "Get to the island.");
    });
}
