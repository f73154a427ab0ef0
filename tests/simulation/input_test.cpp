#include "support/simulations.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/motion/rigs.hpp"
#include "surefoot/simulation/trace.hpp"

namespace surefoot {
namespace {

class Inputs : public testing::Test {
public:
    Simulation simulation = simulationOf(walkerJson("hero"), {.dt = 0.25});
    Node hero = simulation.scene().find("hero");

    /// `keys` are those of one line, less the step and the node.
    Status give(const std::string& node, const std::string& keys) {
        return applyLines(simulation, R"({"step":0,"node":")" + node + "\"," + keys + "}");
    }
    testing::AssertionResult refusesWithoutChange(const std::string& node, const std::string& keys, const char* text) {
        const uint64_t before = simulation.checksum();
        const Status given = give(node, keys);
        if (simulation.checksum() != before) return testing::AssertionFailure() << "the simulation changed";
        return refuses(given, text);
    }
};

TEST_F(Inputs, SteerACharacterWhoseTraceReadsBackExactly) {
    ASSERT_TRUE(succeeds(give("hero", R"("jump":true,"move":[0,0.1],"teleport":[0.2,0,0])")));
    takeSteps(simulation, 1);
    std::string line;
    appendTraceLine(line, simulation);
    const json::Value state = jsonOf(line);
    EXPECT_EQ(line.back(), '\n');
    EXPECT_EQ(state["step"].number(), 1);
    EXPECT_EQ(state["checksum"].string().size(), 16U);
    ASSERT_EQ(state["nodes"].size(), 1U);
    EXPECT_EQ(state["nodes"]["hero"]["position"].items()[0].number(), 0.2 + 0.1 * 0.25);
    EXPECT_EQ(state["nodes"]["hero"]["verticalVelocity"].number(), 4 - 9.81 * 0.25);
    EXPECT_EQ(state["nodes"]["hero"]["grounded"], json::Value(false));
}

TEST_F(Inputs, SpawnReparentAndRemove) {
    ASSERT_TRUE(succeeds(give("cart", R"("teleport":[1,0,0],"spawn":{"type":"group"})")));
    const Node cart = simulation.scene().find("cart");
    EXPECT_EQ(cart.parent().id(), "root");
    ASSERT_TRUE(succeeds(give("hero", R"("parent":"cart")")));
    EXPECT_EQ(hero.worldPose().position.x, 1);
    EXPECT_TRUE(refusesWithoutChange("cart", R"("parent":"hero")", "parent: would make"));
    ASSERT_TRUE(succeeds(give("cart", R"("remove":true)")));
    EXPECT_FALSE(hero);
}

TEST_F(Inputs, SetFieldsAndPartOfAPayloadInPlace) {
    ASSERT_TRUE(succeeds(give("hero", R"("move":[1,0])")));
    ASSERT_TRUE(succeeds(give("hero", R"("set":{"enabled":false,"scale":[2,2,2],"tags":["a"],"metadata":{"k":1},)"
                                      R"("transformAuthority":"network","character-controller":{"moveSpeed":7}})")));
    EXPECT_TRUE(!hero.enabled() && hero.hasTag("a") && hero.scale().x == 2 && hero.metadata()->size() == 1);
    EXPECT_EQ(hero.authority(), Authority::network);
    EXPECT_EQ(hero.get<PlaneCharacter>()->moveSpeed(), 7);
    EXPECT_EQ(hero.get<PlaneCharacter>()->intentForward(), 1);
}

TEST_F(Inputs, AttachDriveAndDetachOtherComponents) {
    ASSERT_TRUE(succeeds(give("hero", R"("detach":"character-controller","attach":{"kinematic-controller":{},)"
                                      R"("first-person-look":{},"orbit-rig":{}},"pitch":0.5,"look":0.25,)"
                                      R"("orbit":[1,0.5],"dolly":2,"moveTo":{"position":[4,0,0],"duration":1})")));
    takeSteps(simulation, 1);
    EXPECT_FALSE(hero.has<PlaneCharacter>());
    EXPECT_EQ(hero.position().x, 1);
    EXPECT_EQ(hero.get<FirstPersonLook>()->pitch(), 0.75);
    EXPECT_EQ(hero.get<OrbitRig>()->distance(), 3);
    EXPECT_EQ(hero.get<OrbitRig>()->pitch(), 0.5);
}

TEST_F(Inputs, ARefusalNamesTheFieldAndChangesNothing) {
    EXPECT_TRUE(refusesWithoutChange("ghost", R"("jump":true)", "node: there is no node with the id \"ghost\""));
    EXPECT_TRUE(refusesWithoutChange("root", R"("move":[1,0])", "move: does not apply to node \"root\""));
    EXPECT_TRUE(refusesWithoutChange("hero", R"("impulse":[1,0,0])", "impulse: does not apply"));
    EXPECT_TRUE(refusesWithoutChange("hero", R"("crouch":true)", "crouch: does not apply"));
    EXPECT_TRUE(refusesWithoutChange("hero", R"("spawn":{"type":"group"})", "spawn.id"));
    EXPECT_TRUE(refusesWithoutChange("a", R"("spawn":{"id":"b","type":"group"})", "spawn.id: must be the input's"));
    EXPECT_TRUE(refusesWithoutChange("a", R"("spawn":{"type":"group","children":[{}]})", "spawn.children[0].type"));
    EXPECT_TRUE(refusesWithoutChange("hero", R"("set":{"enabeld":true})", "nearest is \"enabled\""));
    EXPECT_TRUE(refusesWithoutChange("hero", R"("set":{"character-controller":{"yaw":1,"moveSpeed":-1}})",
                                     "set.character-controller.moveSpeed"));
    EXPECT_TRUE(refusesWithoutChange("hero", R"("attach":{"motion":{"dampng":1}})", "dampng"));
    EXPECT_TRUE(refusesWithoutChange("hero", R"("attach":{"character-controller":{}})", "already"));
    EXPECT_TRUE(refusesWithoutChange("hero", R"("detach":"motion")", "has no \"motion\""));
    EXPECT_TRUE(refuses(simulation.apply({"hero", input::Yaw{NAN}}), "yaw"));
}

TEST_F(Inputs, CommandsReachTheirHandler) {
    EXPECT_TRUE(refusesWithoutChange("hero", R"("command":{"rename":"x"})", "\"rename\" is not a command"));
    simulation.onCommand("rename", [](Node node, const json::Value& data) -> Status {
        if (!node) return Error{"", "needs a node"};
        node.setName(std::string(data.string()));
        return {};
    });
    ASSERT_TRUE(succeeds(give("hero", R"("command":{"rename":"x"})")));
    EXPECT_EQ(hero.name(), "x");
    EXPECT_TRUE(refusesWithoutChange("", R"("command":{"rename":"y"})", "command.rename: needs a node"));
}

TEST_F(Inputs, NegativeZeroActsAsItsTextDoes) {
    ASSERT_TRUE(succeeds(simulation.apply({"hero", input::Move{0, 0}})));
    const uint64_t positive = simulation.checksum();
    ASSERT_TRUE(succeeds(simulation.apply({"hero", input::Move{-0.0, -0.0}})));
    EXPECT_EQ(simulation.checksum(), positive);
}

TEST_F(Inputs, FramesTakeWholeStepsAndAreDrawnBetweenThem) {
    ASSERT_TRUE(succeeds(give("hero", R"("move":[0,1])")));
    simulation.schedule().add(priority::events, [&](const Step& step) {
        EXPECT_EQ(step.number, simulation.stepNumber());
        EXPECT_TRUE(refuses(simulation.step(), "within a step"));
        EXPECT_TRUE(refuses(simulation.advance(1), "within a step"));
    });
    EXPECT_EQ(*simulation.advance(0.625), 2U);
    EXPECT_EQ(simulation.time(), 0.5);
    EXPECT_EQ(hero.position().x, 0.5);
    EXPECT_EQ(simulation.renderPose(hero).position.x, 0.375);
    EXPECT_TRUE(refuses(Simulation::create({}, {.dt = 0}), "dt"));
}

}  // namespace
}  // namespace surefoot
