// Joints in documents and inputs, and under characters.

#include "jointed.hpp"
#include "pieces.hpp"
#include "support/simulations.hpp"
#include "surefoot/physics/joint.hpp"

namespace surefoot {
namespace {

std::string jointedBallJson(const std::string& id, const Vec3& at, const std::string& joint) {
    return nodeJson(id, at, "physics",
                    R"({"type":"rigid-body","data":{"type":"dynamic","mass":2}},)"
                    R"({"type":"collider","data":{"shape":{"type":"sphere","radius":0.1}}},{"type":"joint","data":)" +
                        joint + "}");
}

Simulation doublePendulum() {
    return simulationOf(
        jointedBallJson("lower", {2, 0, 0}, R"({"type":"rope","connected":"upper"})") + "," +
        jointedBallJson(
            "upper", {1, 0, 0},
            R"({"type":"hinge","anchor":{"x":-1,"y":0,"z":0},"axis":{"x":0,"y":0,"z":1},"lowerLimit":-1})"));
}

TEST(JointDocuments, ResumeInTheMiddleOfASwing) {
    Simulation whole = doublePendulum();
    takeSteps(whole, 15);
    const std::string text = *sceneText(whole.scene(), whole.serializers());
    Simulation resumed = *Simulation::create(*parseScene(text, builtInSerializers()));
    EXPECT_EQ(*sceneText(resumed.scene(), resumed.serializers()), text);
    for (Simulation* each : {&whole, &resumed}) takeSteps(*each, 25);
    for (const char* id : {"upper", "lower"}) {
        EXPECT_TRUE(isNear(resumed.scene().find(id).position(), whole.scene().find(id).position(), 0.002)) << id;
    }
}

TEST(JointInputs, SetAttachAndDetach) {
    Simulation game = doublePendulum();
    takeSteps(game, 1);
    const auto jointOn = [&](const char* id) { return *game.scene().find(id).get<Joint>(); };
    ASSERT_TRUE(succeeds(game.apply({"upper", input::Set{"joint", jsonOf(R"({"motor":{"speed":1,"target":0.5}})")}})));
    ASSERT_TRUE(succeeds(game.apply({"lower", input::Set{"joint", jsonOf(R"({"connected":null,"length":0.25})")}})));
    const Vec3 tethered = game.scene().find("lower").position();
    takeSteps(game, 60);
    EXPECT_NEAR(jointOn("upper").position(), 0.5, 0.001);
    EXPECT_TRUE(isNear(game.scene().find("lower").position(), tethered - Vec3{0, 0.25, 0}, 0.02));

    ASSERT_TRUE(succeeds(game.apply({"lower", input::Detach{"joint"}})));
    const uint64_t checksum = game.checksum();
    EXPECT_TRUE(refuses(game.apply({"lower", input::Attach{"joint", jsonOf(R"({"type":"fixed","connected":"root"})")}}),
                        "joint.connected: needs a rigid-body"));
    EXPECT_TRUE(refuses(game.apply({"upper", input::Set{"joint", jsonOf(R"({"length":1})")}}), "joint.length"));
    EXPECT_EQ(game.checksum(), checksum);
    ASSERT_TRUE(succeeds(game.apply({"lower", input::Attach{"joint", jsonOf(R"({"type":"fixed","breakForce":1})")}})));
    takeSteps(game, 1);
    EXPECT_TRUE(jointOn("lower").def().broken);
}

/// The playground's bridge, which spans x from -4 to 4 and sags from a height of 1.5 m to 0.9.
class RopeBridge : public testing::Test {
public:
    RopeBridge() {
        course::addBlock(root, "floor", {{0, -1, 0}}, {40, 1, 40});
        course::addRopeBridge(root, {});
    }
    [[nodiscard]] double widestGap() const {
        double widest = 0;
        game.scene().forEach<Joint>([&](Joint joint) {
            const auto [own, other] = *joint.frames();
            widest = std::max(widest, length(own.position - other.position));
        });
        return widest;
    }

    Simulation game = simulationOf("");
    Node root = game.scene().firstRoot();
};

TEST_F(RopeBridge, ACharacterCrossesItAtItsOwnSpeed) {
    const SweptCharacter hero = course::addCharacter(root, "hero", {-4.5, 2.41, 0}, {.moveSpeed = 3});
    course::makeSolid(hero);
    takeSteps(game, 30);
    hero.setMoveIntent(0, 1).orAbort();
    for (int step = 0; step < 180; ++step) {
        takeSteps(game, 1);
        ASSERT_TRUE(hero.grounded()) << step;
        ASSERT_GT(hero.host().position().y, 1.6) << step;
        ASSERT_LT(widestGap(), 0.01) << step;
    }
    EXPECT_TRUE(isNear(hero.host().position(), {4.5, 2.41, 0}, 0.2));
}

TEST_F(RopeBridge, HoldsACrateOfEightPlanksAndComesToRest) {
    const Node crate = course::addBody(root, {.position = {0.1, 1.5, 0}, .authority = Authority::physics}, {.mass = 80},
                                       Box{{0.3, 0.3, 0.3}});
    for (int step = 0; step < 900; ++step) {
        takeSteps(game, 1);
        ASSERT_LT(widestGap(), 0.01) << step;
    }
    EXPECT_NEAR(crate.position().y, 1.15, 0.1);
    EXPECT_LT(length(crate.get<RigidBody>()->linearVelocity()), 0.02);
}

}  // namespace
}  // namespace surefoot
