#include "surefoot/multiplayer/predicted_level.hpp"

#include "support/matchers.hpp"
#include "support/net_match.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/motion/kinematic_controller.hpp"
#include "surefoot/motion/motion.hpp"
#include "surefoot/multiplayer/hosting.hpp"

namespace surefoot {
namespace {

/// The server is a simulation that another player has left, so its surface ids are not those that a client would give.
/// One client joins it by document.
class HostedMatch : public NetMatch, public testing::Test {
protected:
    HostedMatch() {
        const Node leaver = *root.createChild();
        addBox("floor", {0, -0.5, 0}, {200, 0.5, 200}, BodyType::fixed);
        leaver.destroy();
        control = [](Player& player) {
            const uint64_t tick = player.client.tick();
            return PlayerControls{.forward = 1, .yaw = 0.03 * static_cast<double>(tick), .jump = tick % 70 == 30};
        };
    }

    static Node addBoxTo(Node parent, const std::string& id, const Vec3& at, const Vec3& half, BodyType type) {
        const bool isSolved = type == BodyType::dynamic || type == BodyType::kinematicVelocity;
        const Node node = *parent.createChild(
            {.id = id, .position = at, .authority = isSolved ? Authority::physics : Authority::kinematic});
        node.add<RigidBody>({.type = type}).value();
        node.add<Collider>({.shape = shareShape(Box{half}), .density = 100}).value();
        return node;
    }
    Node addBox(const std::string& id, const Vec3& at, const Vec3& half,
                BodyType type = BodyType::kinematicPosition) const {
        return addBoxTo(root, id, at, half, type);
    }
    Node addDeck(BodyType type = BodyType::kinematicPosition) const {
        return addBox("deck", {0, 0.5, 0}, {30, 0.25, 30}, type);
    }

    SweptCharacter addCharacter(const Vec3& position) const {
        const Node node = *root.createChild({.position = position, .authority = Authority::kinematic});
        node.add<RigidBody>({.type = BodyType::kinematicPosition}).value();
        node.add<Collider>({.shape = shareShape(Capsule{0.3, 0.6})}).value();
        return *node.add<SweptCharacter>({.mover = mover.settings()});
    }

    Player& enter(const Vec3& position, const std::vector<std::string>& followed = {}) {
        run(45);
        hero = addCharacter(position);
        Scene copy = *parseScene(*sceneText(simulation.scene(), builtInSerializers()), builtInSerializers());
        level = *PredictedLevel::create(*Simulation::create(std::move(copy)), {server.tick(), followed, 0.3});
        return join(1, position);
    }

    void expectNoCorrectionOnTheDeck() {
        const Player& player = enter({4, 3, 0});
        int riding = 0;
        for (int tick = 0; tick < 400; ++tick) {
            run(1);
            riding += player.state.mover.ground == SurfaceId{stableId("deck")};
        }
        EXPECT_GT(riding, 80);
        EXPECT_GT(player.agreements, 190);
        EXPECT_EQ(player.corrections, 0);
    }

    void step(PlayerState& state, const PlayerCommand& command, uint64_t tick) override {
        players.at(1).client.latest(replicas);
        level->follow(replicas);
        level->step(mover, state.mover, command.moverInput(), tick).value();
    }

    void stepServer() override {
        if (hero) hero->setInput(server.turn(1)->command.moverInput()).orAbort();
        simulation.step().orAbort();
        bodies.show(server, simulation).orAbort();
        if (!hero) return;
        players.at(1).state.mover = withStableIds(hero->moverState(), simulation.scene());
        server.setState(1, players.at(1).state).orAbort();
    }

    Simulation simulation = *Simulation::create(Scene());
    Node root = *simulation.scene().createRoot();
    std::optional<SweptCharacter> hero;
    BodyReplicator bodies;
    std::optional<PredictedLevel> level;
    std::vector<Replica> replicas;
};

TEST_F(HostedMatch, NoCorrectionOnAStillFerryWhoseIdIsAnothersOnTheClient) {
    addDeck();
    addBox("lift", {100, 30, 0}, {2, 0.5, 2});
    expectNoCorrectionOnTheDeck();
    EXPECT_NE(level->simulation().scene().find("deck").handle(), simulation.scene().find("deck").handle());
}

TEST_F(HostedMatch, NoCorrectionOnASlidingPlatform) {
    addDeck().add<Motion>({.linearVelocity = {1, 0, 0}, .linearAcceleration = {0, 0, 0.3}}).value();
    expectNoCorrectionOnTheDeck();
}

TEST_F(HostedMatch, NoCorrectionOnALift) {
    const KinematicPath path{{{0, {0, 0.5, 0}}, {1, {0, 1.5, 0}}, {1.7, {0, 0.5, 0}}}, true};
    addDeck().add<KinematicController>({.path = path}).value();
    expectNoCorrectionOnTheDeck();
}

TEST_F(HostedMatch, NoCorrectionOnATurntableWithASweepingArm) {
    addDeck().add<Motion>({.angularVelocity = {0, 0.5, 0}}).value();
    addBox("arm", {0, 1.6, 0}, {9, 0.8, 0.2}).add<Motion>({.angularVelocity = {0, -1, 0}}).value();
    expectNoCorrectionOnTheDeck();
}

TEST_F(HostedMatch, NoCorrectionOnAPlatformThatGoesByVelocity) {
    const RigidBody deck = *addDeck(BodyType::kinematicVelocity).get<RigidBody>();
    deck.setLinearVelocity({0.5, 0.1, 0}).orAbort();
    deck.setAngularVelocity({0, 0.4, 0}).orAbort();
    expectNoCorrectionOnTheDeck();
}

TEST_F(HostedMatch, OneShoveOnATurntableIsOneCorrection) {
    addDeck().add<Motion>({.angularVelocity = {0, 0.5, 0}}).value();
    const Player& player = enter({4, 2, 0});
    run(100);
    hero->launch({5, 2, 1}).orAbort();
    run(200);
    EXPECT_EQ(player.corrections, 1);
}

TEST_F(HostedMatch, APlayerOnACrateAtRestIsNotCorrected) {
    const Node crate = addBox("crate", {0.123, 0.6, 0}, {2, 0.5, 2}, BodyType::dynamic);
    crate.setRotation(rotationAbout({0, 1, 0}, 0.7)).orAbort();
    control = [](Player& player) {
        return PlayerControls{.forward = 0.3, .yaw = 0.1 * static_cast<double>(player.client.tick())};
    };
    Player& player = enter({0, 2.2, 0});
    run(100);
    player.corrections = 0;
    run(100);
    EXPECT_EQ(player.state.mover.ground, SurfaceId{stableId("crate")});
    EXPECT_EQ(player.corrections, 0);
}

TEST_F(HostedMatch, ASolidPlayerBlocksThePrediction) {
    const SweptCharacter other = addCharacter({0, 0.91, -4});
    server.show(characterReplica(2, mover, other.moverState(), {})).orAbort();
    control = [](Player& /*player*/) { return PlayerControls{.forward = 1}; };
    const Player& player = enter({0, 0.91, 0});
    for (int tick = 0; tick < 120; ++tick) {
        run(1);
        ASSERT_GT(player.client.state().mover.position.z, -3.41) << tick;
    }
    EXPECT_TRUE(isNear(player.client.state().mover.position, {0, 0.91, -3.39}, 0.02));
    EXPECT_EQ(level->simulation().world().surfaces().surfaceCount(), 1U);
}

TEST_F(HostedMatch, BodiesThatCannotBeForeseenFollowTheServer) {
    const Node door = addBox("door", {50, 1, 0}, {1, 1, 0.1});
    const Node crate = addBox("crate", {40, 0.5, 0}, {0.5, 0.5, 0.5}, BodyType::dynamic);
    enter({0, 1, 0}, {"door"});
    const Scene& copy = level->simulation().scene();
    const Node spawned = addBox("late", {60, 3, 0}, {0.5, 0.5, 0.5}, BodyType::dynamic);
    addBoxTo(copy.firstRoot(), "late", {}, {0.5, 0.5, 0.5}, BodyType::dynamic);
    door.setPosition({50, 3, 0}).orAbort();
    crate.get<RigidBody>()->setLinearVelocity({0, 3, 4}).orAbort();
    run(150);
    EXPECT_GT(crate.position().z, 2);
    for (const Node node : {door, crate, spawned})
        EXPECT_TRUE(isNear(copy.find(node.id()).position(), node.position(), 0.01)) << node.id();

    const Ray ontoCrate{crate.position() + Vec3{0, 5, 0}, {0, -1, 0}};
    const auto topmost = [&] { return copy.node(level->simulation().world().castRay(ontoCrate)->value().body).id(); };
    const std::vector<Replica> withCrate = replicas;
    EXPECT_EQ(topmost(), "crate");
    crate.destroy();
    run(20);
    EXPECT_EQ(topmost(), "floor");
    level->follow(withCrate);
    EXPECT_EQ(topmost(), "crate");
}

TEST_F(HostedMatch, RefusesWhatItCannotDoByName) {
    enter({0, 1, 0});
    MoverState state;
    EXPECT_TRUE(refuses(level->step(mover, state, {}, 44), "tick: must be from 45"));
    EXPECT_TRUE(refuses(level->step(mover, state, {}, 500), "tick"));
    EXPECT_EQ(state, MoverState{});
    EXPECT_TRUE(succeeds(level->step(mover, state, {}, 500)));
    EXPECT_TRUE(refuses(level->step(mover, state, {}, 100), "tick"));
    EXPECT_TRUE(refuses(PredictedLevel::create(*Simulation::create(Scene()), {.followed = {"gate"}}), "\"gate\""));

    addBox("first", {}, {1, 1, 1});
    addBox("second", {}, {1, 1, 1});
    NetServer small = *NetServer::create({.shared = {.maxReplicas = 1}});
    EXPECT_TRUE(refuses(BodyReplicator().show(small, simulation), "node \"second\": maxReplicas"));
}

}  // namespace
}  // namespace surefoot
