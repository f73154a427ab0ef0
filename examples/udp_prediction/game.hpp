#pragma once

#include <array>
#include <surefoot/mover/mover.hpp>

// What the server and the clients each know from the start.

constexpr size_t playerCount = 2;
constexpr double tickSeconds = 1.0 / 60;
constexpr uint64_t finalTick = 600;
/// Each packet from a client repeats this many inputs, so that a lost one seldom matters.
constexpr uint64_t inputsPerPacket = 16;

using Players = std::array<surefoot::MoverState, playerCount>;
constexpr Players spawns{{{.position = {-2, 1, 0}}, {.position = {2, 1, 0}}}};

/// A walled yard with a mound and some steps.
inline surefoot::CollisionWorld makeYard() {
    using namespace surefoot;
    CollisionWorld world;
    const auto add = [&](const Shape& shape, const Vec3& centre) { world.add(shape, {.pose = {centre}}).value(); };
    add(Box{{10, 0.5, 10}}, {0, -0.5, 0});
    add(Sphere{4}, {4, -3.2, -5});
    for (const double side : {-10.0, 10.0}) {
        add(Box{{0.5, 9, 10}}, {side, 9, 0});
        add(Box{{10, 9, 0.5}}, {0, 9, side});
    }
    for (const double step : {1.0, 2.0, 3.0}) add(Box{{2, 0.2 * step, 1}}, {-4, 0, -2 - step});
    return world;
}

inline surefoot::Mover makeMover() {
    return surefoot::Mover::create({.moveSpeed = 5, .feel = surefoot::Feel::shooter()}).value();
}
