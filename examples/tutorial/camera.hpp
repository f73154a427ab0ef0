// camera.hpp: a third-person camera, and a picture of what it sees.
#pragma once

#include <cstdio>
#include <surefoot/geometry/queries.hpp>
#include <surefoot/net/player_command.hpp>

#include "level.hpp"

// Five metres behind the hero's eye, or nearer if a wall is in the way.
inline Vec3 placeCamera(const CollisionWorld& world, const Vec3& eye, const Vec3& look) {
    const Sweep back{.start = {.position = eye}, .direction = -look, .maxDistance = 5};
    const std::optional<SurfaceHit> wall = castShape(world, Sphere{0.2}, back).value();
    return eye - look * (wall ? wall->distance : back.maxDistance);
}

// The letter for what a ray meets first.
inline char letterFor(const CollisionWorld& world, const Ray& ray, const Capsule& body, const Vec3& place) {
    const std::optional<SurfaceHit> level = castRay(world, ray).value();
    const std::optional<SurfaceHit> hero = castRayAt(ray, body, {.position = place}).value();
    if (hero && (!level || hero->distance < level->distance)) return '@';
    if (!level) return ' ';
    if (level->surface == island) return '*';
    return level->normal.y > 0.5 ? '.' : '#';
}

// Stands in for a renderer: it casts one ray for each letter.
inline void draw(const CollisionWorld& world, const Mover& mover, const MoverState& hero,
                 const PlayerCommand& command) {
    const Vec3 look = command.aim(hero);
    const Vec3 camera = placeCamera(world, mover.eye(hero), look);
    const Vec3 right = normalized(cross(look, hero.up())), up = cross(right, look);
    const Capsule body{mover.settings().radius, mover.halfHeight(hero)};
    for (int row = 7; row >= -7; --row) {
        std::string line;
        for (int column = -30; column <= 30; ++column) {
            const Ray ray{.origin = camera, .direction = look + right * (column * 0.035) + up * (row * 0.07)};
            line += letterFor(world, ray, body, hero.position);
        }
        std::printf("|%s|\n", line.c_str());
    }
}
