#include "course.hpp"
#include "jointed.hpp"
#include "park.hpp"
#include "pieces.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/motion/kinematic_controller.hpp"
#include "surefoot/motion/motion.hpp"
#include "surfaces.hpp"
#include "track.hpp"

namespace surefoot::course {
namespace {

constexpr double deckHeight = 3;

/// Four ramps up to one terrace. The last is too steep for the hero.
void addSlopes(Node root) {
    constexpr double height = 2, terraceEdge = -10;
    addBlock(root, "terrace", {{terraceEdge - 1.25, 0, 0}}, {2.5, height, 8});
    double z = -3;
    for (const double degrees : {18, 30, 43, 55}) {
        const math::SinCos slope = math::sinCos(degrees * math::pi / 180);
        const double run = height * slope.cos / slope.sin;
        addRamp(root, {{terraceEdge + run, 0, z}, quarterTurns(1)}, {2, height, run});
        z += 2;
    }
}

/// Ledges to step or jump onto, and a roof to crouch under.
void addLedges(Node root) {
    double x = -11;
    for (const double height : {1.1, 0.6, 0.3, 0.15}) {
        addBlock(root, "ledge", {{x, 0, 8}}, {2, height, 2});
        x += 2;
    }
    for (const double side : {-1.35, 1.35}) addBlock(root, "tunnel", {{10 + side, 0, 9}}, {0.3, 1.4, 3});
    addBlock(root, "tunnel", {{10, 1.4, 9}}, {3, 0.2, 3});
}

Node addPlatform(Node root, const std::string& id, const Vec3& position, Shape shape) {
    return addBody(root, {.id = id, .position = position, .authority = Authority::kinematic},
                   {.type = BodyType::kinematicPosition}, std::move(shape));
}

void addShuttle(Node root, const std::string& id, const Vec3& from, const Vec3& to) {
    const KinematicPath path{.waypoints = {{1.5, from}, {4, to}, {5.5, to}, {8, from}}, .loop = true};
    addPlatform(root, id, from, Box{{1.25, 0.125, 1.25}}).add<KinematicController>({.path = path}).value();
}

/// Stairs and a lift go up to a deck, and a ferry crosses from there to a tower.
void addDeck(Node root) {
    addBlock(root, "deck", {{-1, 0, -9.5}}, {6, deckHeight, 4});
    addStairs(root, {{-1, 0, -2.5}}, {3, deckHeight, 5}, 14);
    addShuttle(root, "lift", {-5.3, 0.125, -9.5}, {-5.3, deckHeight - 0.125, -9.5});
    addShuttle(root, "ferry", {3.3, deckHeight - 0.125, -9.5}, {8.2, deckHeight - 0.125, -9.5});
    addBlock(root, "tower", {{11, 0, -9.5}}, {3, deckHeight, 4});
    addPlatform(root, "turntable", {8.5, 0.125, -1.5}, Cylinder{3, 0.125})
        .add<Motion>({.angularVelocity = {0, 0.6, 0}})
        .value();
}

void addLooseThings(Node root) {
    const auto addLoose = [&](const std::string& name, const Vec3& position, double mass, Shape shape) {
        addBody(root, {.name = name, .position = position, .authority = Authority::physics},
                {.angularDamping = 0.5, .mass = mass}, std::move(shape));
    };
    const Box crate{{0.4, 0.4, 0.4}};
    for (int row = 0; row < 3; ++row) {
        for (int place = 0; place < 3 - row; ++place) {
            addLoose("crate", {3 + 0.9 * place + 0.45 * row, 0.4 + 0.8 * row, 3}, 15, crate);
        }
    }
    for (const Vec3& position : {Vec3{10, 0.65, -1.5}, Vec3{7, 0.65, -1.5}, Vec3{0.5, deckHeight + 0.4, -10}}) {
        addLoose("crate", position, 15, crate);
    }
    addLoose("ball", {-3, 0.5, 3}, 5, Sphere{0.5});
}

}  // namespace

Scene playground() {
    Scene scene;
    const Node root = *scene.createRoot({.id = "root", .type = "scene"});
    addTrack(root);
    addSlopes(root);
    addLedges(root);
    addDeck(root);
    addSurfaces(root);
    addLooseThings(root);
    addRopeBridge(root, {{-5, 0, -12.9}});
    addSeesaw(root, {{4.5, 0, 8}});
    addDoor(root, {{8, 0, 4.5}});
    addPark(root);
    MoverSettings hero{.moveSpeed = 6,
                       .gravity = -20,
                       .jumpSpeed = 7.5,
                       .feel = Feel::platformer(),
                       .upSource = UpSource::gravity,
                       .abilities = {.swimSpeed = 3.5,
                                     .climbSpeed = 3,
                                     .flySpeed = 9,
                                     .mantleHeight = 1.2,
                                     .wallRunTime = 1.5,
                                     .wallJumpSpeed = 5,
                                     .slideStartSpeed = 7}};
    hero.feel.sprintScale = 1.6;
    hero.feel.slopeLaunch = 1;
    makeSolid(addCharacter(root, "hero", {0, 0.91, 6}, hero));
    for (const SweptCharacter& runner : addRunners(root, 48)) makeSolid(runner);
    return scene;
}

}  // namespace surefoot::course
