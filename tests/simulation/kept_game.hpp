#pragma once

#include <string>
#include <vector>

#include "surefoot/character/camera_guard.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/motion/kinematic_controller.hpp"
#include "surefoot/motion/motion.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/physics/pose_target.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "surefoot/simulation/snapshot.hpp"

/// The game in the kept snapshots, which has every component. Each file is `savedGame()` as one release gave it, and
/// holds as tracked data what that release saw then, and half a second later. This compiles against every release.
namespace surefoot::kept {

struct Sighting {
    std::string id;
    Pose pose;
    Vec3 linearVelocity, angularVelocity;
    bool sleeping = false;
    Vec3 laterPosition;

    friend void describe(Fields& fields, Sighting& each) {
        fields("id", each.id);
        fields("pose", each.pose);
        fields("linearVelocity", each.linearVelocity);
        fields("angularVelocity", each.angularVelocity);
        fields("sleeping", each.sleeping);
        fields("laterPosition", each.laterPosition);
    }
};

/// Holds types of the library's that may grow, as their bytes and by their own `describe`.
struct Belongings {
    MoverInput input;
    MoverSettings settings;
    RigidBodyDef body;
    ColliderDef collider;
    int last = 0;

    friend void describe(Fields& fields, Belongings& all) {
        fields("input", all.input);
        fields("settings", all.settings);
        fields("body", all.body);
        describe(fields, all.collider);
        fields("last", all.last);
    }
};

inline MoverState ghostState() {
    return {.position = {1, 2, 3}, .verticalVelocity = 4, .crouched = true, .groundPose = {{5, 6, 7}}};
}

inline Belongings belongings() {
    return {.input = {.forward = 0.5, .jump = true, .weightless = true},
            .settings = {.radius = 0.25, .feel = {.airJumps = 2, .keepPlatformMomentum = true}},
            .body = {.mass = 9, .reportEvents = true},
            .collider = {.sensor = true, .material = Material{.friction = 0.125}},
            .last = 77};
}

struct TrackedData {
    std::string document;
    std::vector<Sighting> sightings;
    MoverState ghost;
    Belongings belongings;

    void trackIn(Simulation& game) {
        game.track("document", document).orAbort();
        game.track("sightings", sightings).orAbort();
        game.track("ghost", ghost).orAbort();
        game.track("belongings", belongings).orAbort();
    }
};

inline Node addBody(Node parent, const NodeDef& def, const RigidBodyDef& body, const Shape& shape) {
    const Node node = *parent.createChild(def);
    node.add<RigidBody>(body).value();
    node.add<Collider>({.shape = shareShape(shape)}).value();
    return node;
}

inline void addBodies(Node root) {
    const auto loose = [](const char* id, const Vec3& at) {
        return NodeDef{.id = id, .position = at, .authority = Authority::physics};
    };
    const Box crate{{0.4, 0.4, 0.4}};
    addBody(root, {.id = "floor", .position = {0, -0.5, 0}}, {.type = BodyType::fixed},
            triangulate(Box{{40, 0.5, 40}}));
    addBody(root, loose("asleep", {5, 0.4, 5}), {.mass = 5, .reportEvents = true}, crate);
    addBody(root, loose("asleep-on-top", {5, 1.2, 5}), {.mass = 5}, crate);
    addBody(root, loose("kicked", {-5, 0.4, 5}), {.mass = 2}, crate);
    addBody(root, loose("sliding", {-12, 0.4, 12}), {.linearVelocity = {10, 0, 0}, .mass = 5, .reportEvents = true},
            crate);
    addBody(root, loose("flying", {10, 30, 0}),
            {.linearVelocity = {1, 2, 3},
             .angularVelocity = {0, 2, 0},
             .ccdMode = CcdMode::swept,
             .centerOfMass = Vec3{0.1, 0, 0},
             .inertiaTensor = InertiaTensor{1, 0, 0, 0, 2, 0, 0, 0, 3}},
            Sphere{0.3});
    const Node zone = addBody(root, {.id = "zone", .position = {5, 0.5, 5}}, {.type = BodyType::fixed}, Sphere{1});
    zone.get<Collider>()->configure({.shape = shareShape(Sphere{1}), .sensor = true, .material = Material{}}).orAbort();
    const Node lift = addBody(root, {.id = "lift", .position = {0, 0.1, -6}, .authority = Authority::kinematic},
                              {.type = BodyType::kinematicPosition}, Box{{1.5, 0.1, 1.5}});
    lift.add<KinematicController>({.path = KinematicPath{.waypoints = {{0, {0, 0.1, -6}}, {4, {0, 4.1, -6}}}}}).value();
}

inline void addCharacters(Node root) {
    const auto driven = [&](const char* id, const Vec3& at, Authority authority = Authority::kinematic) {
        return *root.createChild({.id = id, .position = at, .authority = authority});
    };
    const Node hero = driven("hero", {0, 0.91, 0});
    hero.add<SweptCharacter>({.mover = {.moveSpeed = 3, .feel = {.acceleration = 30, .airJumps = 1}}}).value();
    hero.add<RigidBody>({.type = BodyType::kinematicPosition}).value();
    hero.add<Collider>({.shape = shareShape(Capsule{0.4, 0.5})}).value();
    hero.createChild({.id = "eyes", .authority = Authority::kinematic})->add<FirstPersonLook>({.pitch = 0.3}).value();
    driven("rider", {0, 1.11, -6}).add<SweptCharacter>({}).value();
    driven("jumper", {-8, 0.91, -8}).add<SweptCharacter>({.push = {.pushMass = 60}, .yaw = 1}).value();
    driven("walker", {20, 0, 0}).add<PlaneCharacter>({.moveSpeed = 2, .grounded = true}).value();
    driven("drone", {0, 9, 0}).add<Motion>({.linearVelocity = {1, 0, 0}, .angularVelocity = {0, 1, 0}}).value();
    driven("door", {9, 9, 9})
        .add<KinematicController>(
            {.move = KinematicCommand<Vec3>{{12, 9, 9}, 3}, .turn = KinematicCommand<Quat>{{0, 1, 0, 0}, 3}})
        .value();
    driven("puppet", {3, 3, 3}, Authority::animation).add<PoseTarget>(Pose{{3, 4, 3}}).value();
    const Node camera = driven("camera", {}, Authority::constraint);
    camera.add<FollowRig>({.offset = {0, -3, 4}, .spring = FollowSpring{50, 14}, .target = hero.handle()}).value();
    camera.add<LookAtConstraint>({.target = hero.handle()}).value();
    camera.add<CameraGuard>({.target = hero.handle()}).value();
    driven("orbiter", {}, Authority::constraint).add<OrbitRig>({.distance = 5, .target = Vec3{1, 2, 3}}).value();
}

inline void stepOn(Simulation& game, int count) {
    for (; count > 0; --count) game.step().orAbort();
}

inline std::vector<std::byte> savedGame() {
    Scene scene;
    const Node root = *scene.createRoot({.id = "root", .type = "scene"});
    addBodies(root);
    addCharacters(root);
    Simulation game = *Simulation::create(std::move(scene));
    const auto find = [&](const char* id) { return game.scene().find(id); };
    find("hero").get<SweptCharacter>()->setMoveIntent(0, 1).orAbort();
    find("walker").get<PlaneCharacter>()->setMoveIntent(1, 0).orAbort();
    stepOn(game, 70);
    static_cast<void>(find("jumper").get<SweptCharacter>()->jump());
    stepOn(game, 10);
    find("kicked").get<RigidBody>()->applyImpulse({0, 10, 0}).orAbort();

    TrackedData data{*sceneText(game.scene(), game.serializers()), {}, ghostState(), belongings()};
    game.scene().traverse([&](Node node) {
        Sighting& seen = data.sightings.emplace_back(Sighting{node.id(), {node.position(), node.rotation()}});
        if (const auto body = node.get<RigidBody>()) {
            seen = {node.id(), seen.pose, body->linearVelocity(), body->angularVelocity(), body->sleeping()};
        }
    });
    Snapshot snapshot;
    game.save(snapshot).orAbort();
    stepOn(game, 30);
    for (Sighting& seen : data.sightings) seen.laterPosition = game.scene().find(seen.id).position();
    game.restore(snapshot).orAbort();
    data.trackIn(game);
    game.save(snapshot).orAbort();
    return snapshot.toBytes();
}

}  // namespace surefoot::kept
