#include "base/random.hpp"
#include "physics/rig.hpp"
#include "physics/world_core.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/physics/joint.hpp"
#include "surefoot/scene/observer.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot {
namespace {

/// Makes seeded changes of every kind that the world must follow. Many are refused, which is part of the test.
class Meddler {
public:
    Meddler(Simulation& simulation, uint64_t seed) : simulation_(simulation), random_(seed) {}

    void meddle() {
        while (random_.chance(0.45)) random_.chance(0.25) ? spawn(simulation_.scene().firstRoot()) : change(anyNode());
        if (random_.chance(0.25)) changeJoint(anyNode());
    }

    void spawn(Node parent) {
        const Node node = *parent.createChild({.position = place(), .authority = Authority::physics});
        node.add<Collider>(collider()).value();
        const BodyType type = random_.chance(0.6) ? BodyType::dynamic : anyType();
        node.add<RigidBody>(
                {.type = type, .ccdMode = static_cast<CcdMode>(random_.below(3)), .reportEvents = random_.chance(0.7)})
            .value();
    }

private:
    Vec3 place() { return {random_.between(-2, 2), random_.between(0.4, 2), random_.between(-2, 2)}; }
    BodyType anyType() { return static_cast<BodyType>(random_.below(4)); }

    ColliderDef collider() {
        const double size = random_.between(0.3, 0.7);
        const ConvexHull hull{{{size, 0, 0}, {-size, 0, size}, {-size, 0, -size}, {0, size, 0}}};
        const std::array<Shape, 6> shapes{Box{{size, 0.3, 0.4}}, Box{}, Sphere{size},
                                          Capsule{0.3, size},    hull,  squareMesh(size)};
        return {.shape = shareShape(shapes[random_.below(shapes.size())]),
                .sensor = random_.chance(0.15),
                .friction = size,
                .material = Material{.rollingFriction = random_.chance(0.2) ? 0.05 : 0}};
    }

    /// Any but the root and the floor.
    Node anyNode() {
        std::vector<Node> nodes;
        simulation_.scene().traverse([&](Node node) { nodes.push_back(node); });
        return nodes.size() > 2 ? nodes[2 + random_.below(nodes.size() - 2)] : Node{};
    }

    void change(Node node) {
        if (!node) return;
        const std::optional<RigidBody> body = node.get<RigidBody>();
        if (body && random_.chance(0.55)) return static_cast<void>(changeBody(*body));
        const std::optional<Collider> own = node.get<Collider>();
        const Node other = anyNode();
        switch (random_.below(10)) {
            case 0:
                return node.destroy();
            case 1:
                return static_cast<void>(node.setPosition(place()));
            case 2:
                return static_cast<void>(node.createChild({.position = {0.5, 0, 0}})->add<Collider>(collider()));
            case 3:
                return static_cast<void>(own ? own->configure(collider()) : Status());
            case 4:
                return static_cast<void>(node.setParent(random_.chance(0.5) ? other : simulation_.scene().firstRoot()));
            case 5:
                return static_cast<void>(node.remove<Collider>());
            case 6:
                return body ? static_cast<void>(node.remove<RigidBody>())
                            : static_cast<void>(node.add<RigidBody>({.mass = 1}));
            case 7:
                return node.setAuthority(static_cast<Authority>(random_.below(5)));
            case 8:
                return static_cast<void>(node.add<PoseTarget>({place()}));
            default:
                return spawn(node);
        }
    }

    void changeJoint(Node node) {
        if (!node || (random_.chance(0.1) && node.remove<Joint>())) return;
        JointDef def{.type = static_cast<JointType>(random_.below(6)),
                     .connected = random_.chance(0.7) ? anyNode().handle() : NodeId{},
                     .anchor = place() * 0.3,
                     .axis = place(),
                     .breakForce = random_.chance(0.5) ? random_.between(1, 50) : infinity,
                     .collideConnected = random_.chance(0.5)};
        const bool hasAxis = def.type == JointType::hinge || def.type == JointType::slider;
        if (hasAxis && random_.chance(0.5)) def.motor = {random_.between(-2, 2), 5};
        if ((hasAxis || def.type == JointType::spherical) && random_.chance(0.5)) def.upperLimit = 0.3;
        if (def.type == JointType::spring) def.stiffness = 30;
        const std::optional<Joint> joint = node.get<Joint>();
        joint ? static_cast<void>(joint->configure(def)) : static_cast<void>(node.add<Joint>(def));
    }

    Status changeBody(RigidBody body) {
        RigidBodyDef def = body.def();
        const Vec3 push = place();
        switch (random_.below(9)) {
            case 0:
                return body.applyImpulse(push * 0.3, place());
            case 1:
                return body.applyForce(push * 9);
            case 2:
                return body.setLinearVelocity({push.x, 0, push.z});
            case 3:
                return body.sleep();
            case 4:
                return body.setType(anyType());
            case 5:
                return body.teleport({push});
            case 6:
                return simulation_.world().setGravity({0, -9 - push.y, 0});
            case 7:
                body.host().setAuthority(Authority::kinematic);
                if (!body.host().remove<SweptCharacter>() && push.x > -1) {
                    const SweptCharacter walker =
                        *body.host().add<SweptCharacter>({.mover = {.radius = 0.3, .halfHeight = 0.4}});
                    walker.setMoveIntent(push.x, push.z).orAbort();
                }
                return body.setType(BodyType::kinematicPosition);
            default:
                def.linearDamping = push.y;
                def.mass = push.y;
                def.reportEvents = push.x > 0;
                return body.configure(def);
        }
    }

    Simulation& simulation_;
    Random random_;
};

/// A floor, and a system that sways whatever is under kinematic authority, as controllers would.
Simulation makeYard(size_t threads = 1) {
    Scene scene;
    scene.setWarningSink([](std::string_view) {});
    const Node floor = *scene.createRoot()->createChild();
    floor.add<RigidBody>({.type = BodyType::fixed}).value();
    floor.add<Collider>(solid(squareMesh(60))).value();
    Simulation simulation =
        *Simulation::create(std::move(scene), {.physics = {.sleepSpeed = 0.2, .sleepTime = 0.1}, .threads = threads});
    for (const int when : {priority::movement, priority::riding}) {
        simulation.schedule().add(when, [](const Step& step) {
            const Vec3 way{step.number % 40 < 20 ? 0.01 : -0.01, 0, 0};
            step.scene.traverse([&](Node node) {
                if (node.authority() != Authority::kinematic || node.has<SweptCharacter>()) return;
                step.scene.nodeStates().write(node.handle(), {node.position() + way, node.rotation()});
            });
        });
    }
    return simulation;
}

/// Steps, and gives one number for the state, the events and what a ray finds.
uint64_t stepAndDigest(Simulation& simulation) {
    simulation.step().orAbort();
    Hasher hasher;
    hasher.add(simulation.checksum());
    for (const PhysicsEvent& event : simulation.world().events()) {
        hasher.add(event.kind);
        hasher.add(std::array{event.bodyA, event.colliderA, event.bodyB, event.colliderB, event.joint});
        hasher.addBytes(std::as_bytes(event.contacts));
    }
    std::vector<BodyHit> hits;
    simulation.world().castRayAll({{-3, 0.4, -3}, {1, 0, 1}}, hits, {.includeSensors = true}).orAbort();
    hasher.addBytes(std::as_bytes(std::span(hits)));
    return hasher.value();
}

void meddleIn(Simulation& simulation, uint64_t seed) {
    Meddler(simulation, seed << 32 | simulation.stepNumber()).meddle();
}

std::string differenceOf(const Simulation& first, const Simulation& second) {
    std::array<Snapshot, 2> snapshots;
    first.save(snapshots[0]).orAbort();
    second.save(snapshots[1]).orAbort();
    const std::optional<Difference> difference = firstDifference(snapshots[0], snapshots[1]);
    return difference ? difference->describe() : "only in events or queries";
}

class Rewind : public testing::TestWithParam<uint64_t> {};

// Each snapshot is taken just after the meddling, with the changes still pending.
TEST_P(Rewind, AnotherFutureLeavesNoTrace) {
    const uint64_t seed = GetParam();
    Simulation straight = makeYard();
    Simulation rewound = makeYard();
    Simulation guest = makeYard();
    Random random(seed);
    Snapshot snapshot;
    for (int step = 0; step < 400; ++step) {
        meddleIn(straight, seed);
        meddleIn(rewound, seed);
        const uint64_t expected = stepAndDigest(straight);
        if (random.chance(0.3)) {
            ASSERT_TRUE(succeeds(rewound.save(snapshot)));
            for (uint64_t count = random.below(12); count > 0; --count) {
                meddleIn(rewound, random.bits());
                if (count > 1) rewound.step().orAbort();
            }
            ASSERT_TRUE(succeeds(rewound.restore(snapshot)));

            if (random.chance(0.3)) guest = makeYard();
            ASSERT_TRUE(succeeds(guest.restore(*guest.readSnapshot(snapshot.toBytes()))));
            ASSERT_EQ(stepAndDigest(guest), expected) << "in another world, at step " << step;
        }
        ASSERT_EQ(stepAndDigest(rewound), expected) << "at step " << step << ": " << differenceOf(rewound, straight);
    }
    EXPECT_GT(straight.world().surfaces().surfaceCount(), 10U);
    const auto joints = straight.scene().components<Joint>().states;
    EXPECT_TRUE(std::ranges::any_of(joints, [](const auto& joint) { return joint.force > 0; }));
}

// Checksums skip what has not been written, but a simulation that is restored from bytes hashes everything.
TEST_P(Rewind, RememberedHashesMissNoChange) {
    Simulation simulation = makeYard();
    Simulation guest = makeYard();
    Meddler meddler(simulation, GetParam());
    for (int i = 0; i < 150; ++i) {
        const Node post = *simulation.scene().firstRoot().createChild({.position = {10.0 + i, 0, 0}});
        post.add<RigidBody>({.type = BodyType::fixed}).value();
        post.add<Collider>(solid(Box{})).value();
    }
    Snapshot snapshot;
    for (int step = 0; step < 60; ++step) {
        step % 2 == 0 ? meddler.meddle() : simulation.step().orAbort();
        ASSERT_TRUE(succeeds(simulation.save(snapshot)));
        ASSERT_TRUE(succeeds(guest.restore(*guest.readSnapshot(snapshot.toBytes()))));
        ASSERT_EQ(simulation.checksum(), guest.checksum()) << step;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Rewind, testing::Range<uint64_t>(1, 5));

/// Swept balls that fly about a closed room, each crossing the paths of others in every step.
Simulation makeShootingGallery() {
    Simulation simulation = makeYard();
    simulation.world().setGravity({}).orAbort();
    const Node root = simulation.scene().firstRoot();
    const Node room = *root.createChild({.position = {0, 10, 0}});
    room.add<RigidBody>({.type = BodyType::fixed}).value();
    for (const Vec3& side : {Vec3{9, 0, 0}, {-9, 0, 0}, {0, 9, 0}, {0, -9, 0}, {0, 0, 9}, {0, 0, -9}}) {
        room.createChild({.position = side})->add<Collider>(solid(Box{{5, 5, 5}})).value();
    }
    Random random(1);
    const auto within = [&](double reach) {
        return Vec3{random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
    };
    for (int i = 0; i < 60; ++i) {
        const Node ball = *root.createChild({.position = room.position() + within(3), .authority = Authority::physics});
        ball.add<Collider>({.shape = shareShape(Sphere{0.3}), .friction = 0, .restitution = 1}).value();
        ball.add<RigidBody>({.linearVelocity = within(90), .ccdMode = CcdMode::swept}).value();
    }
    // Jolt tidies one tree in each step, so a static body that keeps moving leaves that of the balls untidy.
    simulation.schedule().add(priority::movement, [](const Step& step) {
        const Node floor = step.scene.firstRoot().firstChild();
        floor.setPosition({0, -static_cast<double>(step.number), 0}).orAbort();
    });
    return simulation;
}

TEST(RewindSwept, BodiesThatCrossEachOthersPathsMeetAsBefore) {
    Simulation straight = makeShootingGallery();
    Simulation rewound = makeShootingGallery();
    Snapshot snapshot;
    for (int step = 0; step < 60; ++step) {
        ASSERT_TRUE(succeeds(rewound.save(snapshot)));
        for (int ahead = 0; ahead < step % 4; ++ahead) rewound.step().orAbort();
        ASSERT_TRUE(succeeds(rewound.restore(snapshot)));
        const uint64_t expected = stepAndDigest(straight);
        ASSERT_EQ(stepAndDigest(rewound), expected) << "at step " << step << ": " << differenceOf(rewound, straight);
    }
}

TEST(RewindSwept, BodiesThatStrikeTwoTilesAtOnceLandAsBefore) {
    const auto makeTiledYard = [](bool backwards) {
        Simulation simulation = makeYard();
        const Node root = simulation.scene().firstRoot();
        std::vector<Node> tiles;
        for (int i = 0; i < 40; ++i) {
            tiles.push_back(*root.createChild());
            tiles.back().add<RigidBody>({.type = BodyType::fixed}).value();
            tiles.back().add<Collider>(solid(squareMesh(1))).value();
        }
        simulation.step().orAbort();
        // The same places in the end, but another past for the solver's tree.
        for (const bool shuffled : {backwards, false}) {
            for (int i = 0; i < 40; ++i) tiles[i].setPosition({2.0 * (shuffled ? i * 7 % 40 : i), 5, 0}).orAbort();
            simulation.step().orAbort();
            simulation.world().prepareSolver().orAbort();
        }
        for (int i = 0; i < 39; ++i) {
            const Node crate = *root.createChild({.position = {2.0 * i + 1, 8, 0}, .authority = Authority::physics});
            crate.add<RigidBody>({.linearVelocity = {0, -100, 0}, .ccdMode = static_cast<CcdMode>(i % 3)}).value();
            crate.add<Collider>(solid(Box{})).value();
        }
        return simulation;
    };
    Simulation first = makeTiledYard(false), second = makeTiledYard(true);
    for (int step = 0; step < 10; ++step)
        ASSERT_EQ(stepAndDigest(first), stepAndDigest(second)) << differenceOf(first, second);
}

TEST(RewindRoom, ContactsFromARoomierSolverOnOtherThreadsRestore) {
    Simulation roomy = makeYard(3);
    const ColliderDef ball = solid(Sphere{});
    for (int i = 0; i < 200; ++i) {
        const Node node = *roomy.scene().firstRoot().createChild({.position = {0.001 * i, 3, 0.0001 * (i % 7)}});
        node.add<RigidBody>().value();
        node.add<Collider>(ball).value();
    }
    roomy.step().orAbort();
    Snapshot snapshot;
    ASSERT_TRUE(succeeds(roomy.save(snapshot)));
    Simulation fresh = makeYard();
    ASSERT_TRUE(succeeds(fresh.restore(snapshot)));
    for (int step = 0; step < 3; ++step) ASSERT_EQ(stepAndDigest(fresh), stepAndDigest(roomy));
}

TEST(RewindRoom, ManyRestoresWithoutAStepDoNotWearTheSolverOut) {
    Simulation simulation = makeYard();
    std::array<Snapshot, 2> snapshots;
    Meddler meddler(simulation, 1);
    for (Snapshot& snapshot : snapshots) {
        for (int i = 0; i < 20; ++i) meddler.spawn(simulation.scene().firstRoot());
        simulation.step().orAbort();
        ASSERT_TRUE(succeeds(simulation.save(snapshot)));
    }
    const uint64_t expected = stepAndDigest(simulation);
    for (size_t i = 0; i < 2000; ++i) ASSERT_TRUE(succeeds(simulation.restore(snapshots[i % 2])));
    EXPECT_EQ(stepAndDigest(simulation), expected);
}

TEST(RewindPending, ARestoreFinishesATeleportThatTheSolverHadNotHeardOf) {
    Simulation simulation = makeYard();
    const Node floor = simulation.scene().firstRoot().firstChild();
    const Node crate =
        *simulation.scene().firstRoot().createChild({.position = {0, 0.5, 0}, .authority = Authority::physics});
    crate.add<RigidBody>().value();
    crate.add<Collider>(solid(Box{})).value();
    std::array<Snapshot, 2> snapshots;
    for (Snapshot& snapshot : snapshots) {
        simulation.step().orAbort();
        ASSERT_TRUE(succeeds(simulation.save(snapshot)));
        ASSERT_TRUE(succeeds(floor.setPosition({0, -5, 0})));
    }
    const uint64_t expected = stepAndDigest(simulation);
    ASSERT_TRUE(succeeds(simulation.restore(snapshots[0])));
    ASSERT_TRUE(succeeds(floor.get<RigidBody>()->teleport({{0, -5, 0}})));
    ASSERT_TRUE(succeeds(simulation.restore(snapshots[1])));
    ASSERT_TRUE(succeeds(floor.setPosition({0, -5, 0})));
    EXPECT_EQ(stepAndDigest(simulation), expected);
}

TEST(RewindPending, AColliderThatCameAndWentLeavesNoMass) {
    Simulation simulation = makeYard();
    const Node crate = *simulation.scene().firstRoot().createChild();
    const RigidBody body = *crate.add<RigidBody>();
    crate.add<Collider>(solid(Box{})).value();
    simulation.step().orAbort();
    Snapshot snapshot;
    ASSERT_TRUE(succeeds(simulation.save(snapshot)));
    const Node limb = *crate.createChild();
    limb.add<Collider>(solid(Box{})).value();
    EXPECT_EQ(body.massProperties().mass, 2);
    limb.destroy();
    ASSERT_TRUE(succeeds(simulation.restore(snapshot)));
    EXPECT_EQ(body.massProperties().mass, 1);
}

TEST(RewindBytes, DamagedSolverStateIsNeverRestored) {
    Simulation simulation = makeYard();
    Meddler meddler(simulation, 2);
    for (int i = 0; i < 9; ++i) meddler.spawn(simulation.scene().firstRoot());
    simulation.step().orAbort();
    Snapshot snapshot;
    ASSERT_TRUE(succeeds(simulation.save(snapshot)));
    const std::vector<std::byte> sound = snapshot.toBytes();
    for (size_t place = 0; place < sound.size(); place += 37) {
        std::vector<std::byte> damaged = sound;
        damaged[place] ^= std::byte{4};
        EXPECT_FALSE(simulation.readSnapshot(damaged)) << place;
    }
}

TEST(RewindBytes, CutBytesAndOtherWorldsAreRefused) {
    Rig rig;
    rig.addFloor();
    rig.addCrate({0, 0.5, 0}, {.reportEvents = true});
    rig.step(3);
    const SnapshotParticipant& participant = rig.world.core();
    std::vector<std::byte> bytes;
    ByteWriter writer(bytes);
    participant.save(writer);
    ASSERT_TRUE(succeeds(participant.validate(bytes)));
    EXPECT_TRUE(refuses(Rig({.dimension = Dimension::two}).world.core().validate(bytes), "dimension"));
    for (size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(participant.validate(std::span(bytes).first(size)));
    bytes[0] = std::byte{9};
    EXPECT_TRUE(refuses(participant.validate(bytes), "version"));
}

}  // namespace
}  // namespace surefoot
