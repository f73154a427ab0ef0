#include "park.hpp"

#include "pieces.hpp"
#include "surefoot/physics/volumes.hpp"

namespace surefoot::course {
namespace {

constexpr double parkNorth = 21.5, parkSouth = 72, parkEast = 30;
constexpr double poolWest = -26, poolEast = -12, poolNorth = 28, poolSouth = 40, poolDepth = 4;

void addSlab(Node root, const std::string& name, const Vec3& low, const Vec3& high) {
    addFixed(root, name, {(low + high) / 2}, Box{(high - low) / 2});
}

Node addSensor(Node root, const std::string& name, const Vec3& position, Shape shape) {
    const Node node = *root.createChild({.name = name, .position = position});
    node.add<RigidBody>({.type = BodyType::fixed}).value();
    node.add<Collider>({.shape = shareShape(std::move(shape)), .sensor = true}).value();
    return node;
}

/// Against a wall that runs along X.
void addLadder(Node root, const Vec3& foot, double height) {
    addSensor(root, "ladder", foot + Vec3{0, height / 2, 0}, Box{{0.5, height / 2, 0.1}})
        .add<MovementVolume>({.kind = VolumeKind::ladder})
        .value();
}

void addPlace(Node root, const std::string& name, const Vec3& ground) {
    root.createChild({.name = name, .type = "place", .position = ground + Vec3{0, 0.92, 0}}).value();
}

/// Four slabs, around the pool.
void addLawn(Node root) {
    addSlab(root, "lawn", {-parkEast, -poolDepth, parkNorth}, {poolWest, 0, parkSouth});
    addSlab(root, "lawn", {poolEast, -poolDepth, parkNorth}, {parkEast, 0, parkSouth});
    addSlab(root, "lawn", {poolWest, -poolDepth, parkNorth}, {poolEast, 0, poolNorth});
    addSlab(root, "lawn", {poolWest, -poolDepth, poolSouth}, {poolEast, 0, parkSouth});
}

/// The way over the wall.
void addGate(Node root) {
    constexpr double height = 3.2;
    addSlab(root, "gate", {1.5, 0, parkNorth}, {4.5, height, 24.5});
    for (const double z : {20.9, 24.6}) addLadder(root, {3, 0, z}, height);
    addPlace(root, "ladders", {3, 0, 27});
}

/// A beach at one end, banks to climb onto, and a current along the west side.
void addPool(Node root) {
    constexpr double surface = -0.4, streamEast = poolWest + 4;
    addSlab(root, "pool", {poolWest, -poolDepth - 1, poolNorth}, {poolEast, -poolDepth, poolSouth});
    addRamp(root, {{poolEast - 2, -poolDepth, poolNorth + 8}}, {4, poolDepth, 8});
    const auto addWater = [&](double west, double east, const Vec3& current) {
        const Vec3 low{west, -poolDepth, poolNorth}, high{east, surface, poolSouth};
        addSensor(root, "water", (low + high) / 2, Box{(high - low) / 2})
            .add<MovementVolume>({.current = current})
            .value();
    };
    addWater(poolWest, streamEast, {0, 0, -1.5});
    addWater(streamEast, poolEast, {});
    addPlace(root, "pool", {-19, 0, poolSouth + 1});
}

void addMantleLedges(Node root) {
    double x = -8;
    for (const double height : {1.8, 2.5, 3.5}) {
        addBlock(root, "ledge", {{x, 0, 33}}, {2.5, height, 3});
        x += 2.5;
    }
    addPlace(root, "ledges to mantle", {-5.5, 0, 38});
}

void addAlley(Node root) {
    for (const double x : {9.0, 12.5}) addBlock(root, "alley", {{x, 0, 36}}, {0.5, 6, 16});
    addPlace(root, "wall runs and wall jumps", {10.75, 0, 47});
}

/// Down a hill and under a bar, and then up a ramp that throws one who has a `slopeLaunch`.
void addSlideHill(Node root) {
    constexpr double x = 22, height = 7;
    addBlock(root, "hill", {{x, 0, 66}}, {5, height, 4});
    addLadder(root, {x, 0, 68.1}, height);
    addRamp(root, {{x, 0, 50}, quarterTurns(2)}, {5, height, 14});
    addBlock(root, "bar", {{x, 1.4, 46}}, {5, 0.3, 0.5});
    addRamp(root, {{x, 0, 41}}, {5, 1.8, 4});
    addPlace(root, "slide and launch ramp", {x, height, 65});
}

/// Two faces that are too steep to stand on, below a tower to jump from.
void addSurfRidge(Node root) {
    constexpr double x = -22, height = 7;
    for (const double way : {-1, 1}) addRamp(root, {{x + 4 * way, 0, 56}, quarterTurns(way)}, {20, height - 0.5, 4});
    addBlock(root, "tower", {{x, 0, 68}}, {5, height, 4});
    addLadder(root, {x, 0, 70.1}, height);
    addPlace(root, "surfing", {x + 1.5, height, 67});
}

/// Steps down one side and a drop on the others, to try `maxDrop` on.
void addPlinth(Node root) {
    addBlock(root, "plinth", {{-6, 0, 47}}, {5, 1.5, 5});
    addStairs(root, {{-6, 0, 52.5}}, {2, 1.5, 3}, 6);
    addPlace(root, "edges", {-6, 1.5, 47});
}

/// An island to fly up to, and a vault that only noclip gets into.
void addIsland(Node root) {
    addFixed(root, "island", {{-8, 6, 60}}, Cylinder{3, 0.25});
    addBlock(root, "vault", {{-8, 0, 60}}, {4, 0.2, 4});
    addBlock(root, "vault", {{-8, 2.6, 60}}, {4, 0.2, 4});
    for (int side = 0; side < 4; ++side)
        addBlock(root, "vault", Pose{{-8, 0.2, 60}, quarterTurns(side)} * Pose{{1.9, 0, 0.1}}, {0.2, 2.4, 3.8});
    addPlace(root, "flying and noclip", {-8, 0, 69});
}

/// Its zone comes down to within a jump of the lawn, and a double jump leaves it again.
void addPlanet(Node root) {
    constexpr Vec3 centre{7, 9, 60};
    constexpr double radius = 4;
    addFixed(root, "planet", {centre}, Sphere{radius});
    addSensor(root, "gravity", centre, Sphere{7}).add<GravityZone>({.pull = GravityPull::centre}).value();
    addPlace(root, "planet", centre + Vec3{0, radius, 0});
}

}  // namespace

void addPark(Node root) {
    addLawn(root);
    addGate(root);
    addPool(root);
    addMantleLedges(root);
    addAlley(root);
    addSlideHill(root);
    addSurfRidge(root);
    addPlinth(root);
    addIsland(root);
    addPlanet(root);
    addPlace(root, "the yard", {0, 0, 6});
}

}  // namespace surefoot::course
