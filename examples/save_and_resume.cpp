// A character shoves crates aside and rides a lift. Half-way up the game is saved in both ways, and each is resumed.
#include <cstdio>
#include <surefoot/character/swept_character.hpp>
#include <surefoot/document/document.hpp>
#include <surefoot/motion/kinematic_controller.hpp>
#include <surefoot/physics/collider.hpp>
#include <surefoot/simulation/simulation.hpp>
#include <surefoot/simulation/snapshot.hpp>

using namespace surefoot;

namespace {

constexpr Vec3 liftBottom{0, 0.1, -6}, liftTop{0, 4.1, -6};

Node addBox(Node parent, const NodeDef& def, const RigidBodyDef& body, const Vec3& halfExtents) {
    const Node node = *parent.createChild(def);
    node.add<RigidBody>(body).value();
    node.add<Collider>({.shape = shareShape(Box{halfExtents})}).value();
    return node;
}

Scene warehouse() {
    Scene scene;
    const Node root = *scene.createRoot({.id = "root", .type = "scene"});
    addBox(root, {.id = "floor", .position = {0, -0.5, 0}}, {.type = BodyType::fixed}, {20, 0.5, 20});
    addBox(root, {.id = "left-crate", .position = {-0.6, 0.4, -2}, .authority = Authority::physics}, {.mass = 5},
           {0.4, 0.4, 0.4});
    addBox(root, {.id = "right-crate", .position = {0.6, 0.4, -2}, .authority = Authority::physics}, {.mass = 5},
           {0.4, 0.4, 0.4});

    const Node lift = addBox(root, {.id = "lift", .position = liftBottom, .authority = Authority::kinematic},
                             {.type = BodyType::kinematicPosition}, {1.5, 0.1, 1.5});
    lift.add<KinematicController>({.path = KinematicPath{.waypoints = {{4, liftBottom}, {6, liftTop}}}}).value();

    const Node hero = *root.createChild({.id = "hero", .position = {0, 0.91, 0}, .authority = Authority::kinematic});
    hero.add<SweptCharacter>({.mover = {.moveSpeed = 3}}).value();
    return scene;
}

/// Walks to the lift, and waits on it.
void play(Simulation& game, int steps) {
    const Node hero = game.scene().find("hero");
    for (int step = 0; step < steps; ++step) {
        hero.get<SweptCharacter>()->setMoveIntent(hero.position().z > liftBottom.z ? 1 : 0, 0).orAbort();
        game.step().orAbort();
    }
}

bool arrived(const char* name, const Simulation& game) {
    const Node hero = game.scene().find("hero");
    const double shoved = length(game.scene().find("left-crate").position() - Vec3{-0.6, 0.4, -2});
    std::printf("%s: the hero is at y = %.3f, and a crate has moved %.2f m.\n", name, hero.position().y, shoved);
    return hero.get<SweptCharacter>()->grounded() && hero.position().y > liftTop.y + 0.9 && shoved > 0.1;
}

}  // namespace

int main() {
    Simulation game = *Simulation::create(warehouse());
    play(game, 300);

    // A document is JSON that people and later releases can read. `saveScene` and `loadScene` do this with files.
    const std::string document = *sceneText(game.scene(), game.serializers());
    // A snapshot also holds the contacts and the clock, so the game goes on bit for bit.
    Snapshot snapshot;
    game.save(snapshot).orAbort();
    const std::vector<std::byte> bytes = snapshot.toBytes();

    Simulation fromDocument = *Simulation::create(*parseScene(document, builtInSerializers()));
    Simulation fromSnapshot = *Simulation::create(Scene{});
    fromSnapshot.restore(*fromSnapshot.readSnapshot(bytes)).orAbort();

    for (Simulation* each : {&game, &fromDocument, &fromSnapshot}) play(*each, 120);
    const bool allArrived = arrived("Unbroken", game) && arrived("From a document", fromDocument) &&
                            arrived("From a snapshot", fromSnapshot);
    return allArrived && fromSnapshot.checksum() == game.checksum() ? 0 : 1;
}
