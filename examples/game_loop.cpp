// The mover alone, in a game loop, on the game's own triangles.
#include <cstdio>
#include <surefoot/mover/mover.hpp>

int main() {
    using namespace surefoot;
    // A floor, and from z = -5 on a ramp that rises 2 m.
    const TriangleMesh level{.vertices = {{-5, 0, 5}, {5, 0, 5}, {5, 0, -5}, {-5, 0, -5}, {5, 2, -15}, {-5, 2, -15}},
                             .indices = {0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5}};
    CollisionWorld world;
    world.add(level).value();

    const Mover mover = *Mover::create({.moveSpeed = 4, .feel = Feel::shooter()});
    MoverScratch scratch;
    MoverState hero{.position = {0, 1, 0}};

    int landings = 0;
    for (int frame = 0; frame < 180; ++frame) {
        const MoverInput input{.forward = 1, .jump = frame == 30};
        const MoverReport report = mover.step(hero, input, world, 1.0 / 60, scratch);
        if (report.landed && frame > 30) ++landings;
    }

    std::printf("The hero jumped, then ran up the ramp to y = %.2f, z = %.2f.\n", hero.position.y, hero.position.z);
    return landings == 1 && hero.grounded && hero.position.y > 2 && hero.position.z < -10 ? 0 : 1;
}
