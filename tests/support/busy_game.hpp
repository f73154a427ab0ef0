#pragma once

#include "base/random.hpp"
#include "support/simulations.hpp"

/// A small yard in which everything keeps meeting everything else, and seeded inputs of every kind for it.
namespace surefoot::busy {

inline std::string bodyEntry(const std::string& type) {
    return R"({"type":"rigid-body","data":{"type":")" + type + R"(","reportEvents":true}})";
}

inline std::string boxEntry(const Vec3& half, const std::string& more = "") {
    const json::Value extents = json::Value::object({{"x", half.x}, {"y", half.y}, {"z", half.z}});
    return R"({"type":"collider","data":{"shape":{"type":"box","halfExtents":)" + json::toText(extents) + "}" + more +
           "}}";
}

inline std::string crateJson(const std::string& id, const Vec3& at) {
    return nodeJson(id, at, "physics", bodyEntry("dynamic") + "," + boxEntry({0.4, 0.4, 0.4}, R"(,"density":20)"));
}

inline std::string blockJson(const std::string& id, const Vec3& at, const Vec3& half, const std::string& more = "") {
    return nodeJson(id, at, "manual", bodyEntry("static") + "," + boxEntry(half, more));
}

inline std::string characterJson(const std::string& id, const Vec3& at, bool solid) {
    std::string entries =
        R"({"type":"swept-character-controller","data":{"radius":0.3,"halfHeight":0.5,"moveSpeed":3}})";
    if (solid) {
        entries += "," + bodyEntry("kinematic-position") +
                   R"(,{"type":"collider","data":{"shape":{"type":"capsule","radius":0.3,"halfHeight":0.5}}})";
    }
    return nodeJson(id, at, "kinematic", entries);
}

inline Simulation yard(const SimulationDef& def = {}) {
    std::string nodes = blockJson("floor", {0, -0.5, 0}, {20, 0.5, 20}) + "," +
                        blockJson("zone", {0, 1, 0}, {1, 1, 1}, R"(,"sensor":true)") + "," + walkerJson("walker") + ",";
    nodes +=
        nodeJson("lift", {2, 0.1, 2}, "kinematic",
                 R"({"type":"kinematic-controller"},)" + bodyEntry("kinematic-position") + "," + boxEntry({1, 0.1, 1}));
    nodes += "," + nodeJson("camera", {}, "constraint",
                            R"({"type":"follow-rig","data":{"spring":{"stiffness":20},"target":{"x":1,"y":2,"z":3}}})");
    for (int index = 0; index < 4; ++index) {
        const std::string number = std::to_string(index);
        nodes += "," + crateJson("crate" + number, {0.1 * index, 0.4 + 0.85 * index, 0});
        nodes += "," + characterJson("hero" + number, {index - 1.5, 1.1, 1.5}, index != 0);
    }
    return simulationOf(nodes, def);
}

inline Vec3 randomVector(Random& random, double reach) {
    return {random.between(-reach, reach), random.between(0.3 * reach, reach), random.between(-reach, reach)};
}

inline input::Action characterAction(Random& random) {
    switch (random.below(12)) {
        case 0:
            return input::Jump{};
        case 1:
            return input::Turn{random.between(-2, 2)};
        case 2:
            return input::Crouch{random.chance(0.5)};
        case 3:
            return input::Launch{randomVector(random, 3)};
        case 4:
            return input::Teleport{randomVector(random, 3)};
        case 5:
            return input::Move{};
        case 6:
            return input::Set{"enabled", random.chance(0.7)};
        case 7:
            return input::Set{"swept-character-controller", json::Value::object({{"moveSpeed", random.between(1, 6)}})};
        default:
            return input::Move{random.between(-1, 1), random.between(-1, 1)};
    }
}

inline input::Action crateAction(Random& random) {
    switch (random.below(10)) {
        case 0:
            return input::Velocity{randomVector(random, 2)};
        case 1:
            return input::Torque{randomVector(random, 50)};
        case 2:
            return input::Sleep{random.chance(0.7)};
        case 3:
            return input::Teleport{randomVector(random, 2)};
        case 4:
            return input::Set{"rigid-body", json::Value::object({{"mass", random.between(1, 50)}})};
        case 5:
            return input::Set{"rigid-body", json::Value::object({{"type", random.chance(0.3) ? "static" : "dynamic"}})};
        case 6:
            return input::Set{"collider", json::Value::object({{"friction", random.between(0, 1)}})};
        case 7:
            return input::Set{"collider", jsonOf(R"({"shape":{"type":"sphere","radius":0.35}})")};
        case 8:
            return input::Parent{random.chance(0.3) ? "lift" : "root"};
        default:
            return input::ImpulseAt{randomVector(random, 15), randomVector(random, 1)};
    }
}

/// Some name a node that is not there, or spawn one that is, so refusals are exercised too.
inline Input randomInput(Random& random) {
    const std::string number = std::to_string(random.below(6));
    const std::string hero = "hero" + number, crate = "crate" + number, block = "block" + number;
    const Vec3 place = randomVector(random, 3);
    switch (random.below(20)) {
        case 0:
            return {hero, input::Spawn{jsonOf(characterJson(hero, place, random.chance(0.7)))}};
        case 1:
        case 2:
            return {crate, input::Spawn{jsonOf(crateJson(crate, place))}};
        case 3:
            return {block, input::Spawn{jsonOf(blockJson(block, {place.x, 0, place.z}, {0.6, 0.2, 0.6}))}};
        case 4:
            return {std::array{hero, crate, block}[random.below(3)], input::Remove{}};
        case 5:
            return {block, input::Teleport{{place.x, 0, place.z}}};
        case 6:
            return {"lift", input::MoveTo{{place.x, place.y / 3, place.z}, random.between(0.5, 2)}};
        case 7:
            return {"walker", random.chance(0.5) ? input::Action(input::Jump{}) : input::Move{place.x, place.z}};
        case 8:
            return {"", input::Gravity{{0, random.between(-15, -5), 0}}};
        default:
            return random.chance(0.6) ? Input{hero, characterAction(random)} : Input{crate, crateAction(random)};
    }
}

/// The same for one seed, step and source, whenever it is asked for.
inline std::vector<Input> inputsAt(uint64_t seed, uint64_t step, uint32_t source) {
    Random random(mixBits(seed) + step * 16 + source);
    std::vector<Input> inputs;
    while (random.chance(0.3)) inputs.push_back(randomInput(random));
    return inputs;
}

inline constexpr uint32_t sources = 2;

/// Applies the inputs that are due, and steps. Returns how many of them were accepted.
inline int playStep(Simulation& simulation, uint64_t seed) {
    int accepted = 0;
    for (uint32_t source = 0; source < sources; ++source) {
        for (const Input& input : inputsAt(seed, simulation.stepNumber(), source))
            accepted += simulation.apply(input).ok();
    }
    simulation.step().orAbort();
    return accepted;
}

}  // namespace surefoot::busy
