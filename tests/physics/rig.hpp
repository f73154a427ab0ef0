#pragma once

#include <optional>
#include <string>
#include <vector>

#include "physics/character_bodies.hpp"
#include "support/matchers.hpp"
#include "surefoot/physics/pose_target.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/scene/scene.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot {

inline constexpr double stepSeconds = 1.0 / 60;
inline constexpr double earthGravity = 9.81;
inline constexpr PhysicsSettings weightless{.gravity = {}};

inline ColliderDef solid(Shape shape) { return {.shape = shareShape(std::move(shape))}; }

/// A square of two triangles in the plane y = 0, facing up.
inline TriangleMesh squareMesh(double half) {
    return {{{-half, 0, -half}, {half, 0, -half}, {half, 0, half}, {-half, 0, half}}, {0, 2, 1, 0, 3, 2}};
}

/// A scene and its world, with nothing else running.
struct Rig {
    explicit Rig(const PhysicsSettings& settings = {}) : world(*PhysicsWorld::create(scene, settings)) {
        scene.setWarningSink([this](std::string_view message) { warnings.emplace_back(message); });
        world.addSystems(schedule);
    }

    /// Under `parent`, or under the root.
    RigidBody add(const Vec3& position, const RigidBodyDef& def, ColliderDef collider, Node parent = {}) {
        const bool written = def.type == BodyType::dynamic || def.type == BodyType::kinematicVelocity;
        const Node node =
            *(parent ? parent : root)
                 .createChild({.position = position, .authority = written ? Authority::physics : Authority::manual});
        if (collider.shape) node.add<Collider>(std::move(collider)).value();
        return *node.add<RigidBody>(def);
    }
    RigidBody addCrate(const Vec3& position, const RigidBodyDef& def = {}) { return add(position, def, solid(Box{})); }
    RigidBody addStatic(const Vec3& position, ColliderDef collider) {
        return add(position, {.type = BodyType::fixed}, std::move(collider));
    }
    /// Its top is at y = 0.
    RigidBody addFloor() { return addStatic({0, -0.5, 0}, solid(Box{{50, 0.5, 50}})); }
    /// A capsule 1.8 m tall.
    RigidBody addCharacter(const Vec3& position) {
        const RigidBody body = add(position, {.type = BodyType::kinematicPosition}, solid(Capsule{0.4, 0.5}));
        body.host().setAuthority(Authority::kinematic);
        detail::markCharacter(world, body);
        return body;
    }
    void walk(RigidBody character, const Vec3& way, const Vec3& groundVelocity = {}) {
        const Node node = character.host();
        scene.nodeStates().write(node.handle(), {node.position() + way, node.rotation()}, Watcher::character);
        detail::placeCharacter(world, node.handle(), groundVelocity);
    }

    void step(int count = 1, double dt = stepSeconds) {
        for (; count > 0; --count) {
            schedule.run({scene, dt, ++steps, executor}).orAbort();
            for (const PhysicsEvent& event : world.events()) kinds.push_back(event.kind);
        }
    }
    [[nodiscard]] long counted(PhysicsEventKind kind) const { return std::ranges::count(kinds, kind); }
    [[nodiscard]] long warningsOf(std::string_view text) const {
        return std::ranges::count_if(warnings, [&](const std::string& each) { return each.find(text) != each.npos; });
    }

    Scene scene;
    Node root = *scene.createRoot();
    PhysicsWorld world;
    Schedule schedule;
    Executor* executor = nullptr;
    uint64_t steps = 0;
    std::vector<std::string> warnings;
    std::vector<PhysicsEventKind> kinds;  ///< Of all events so far.
};

}  // namespace surefoot
