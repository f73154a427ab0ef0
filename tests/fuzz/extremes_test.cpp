// Whatever is accepted runs, saves and rewinds, or is refused by name.

#include "support/simulations.hpp"
#include "surefoot/simulation/trace.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

void collectNumbers(json::Value& value, std::vector<json::Value*>& numbers) {
    if (value.isNumber()) numbers.push_back(&value);
    for (json::Value& item : value.items()) collectNumbers(item, numbers);
    for (json::Member& member : value.members()) collectNumbers(member.value, numbers);
}

TEST(Extremes, EachNumberOfACharacterAndOfACrateInTurn) {
    json::Value document = jsonOf(*sceneText(stage().scene(), builtInSerializers()));
    std::vector<json::Value*> numbers{&document.set("dt", 0.02)};
    for (json::Value& node : document.find("nodes")->items()[0].find("children")->items()) {
        if (node["id"] == "hero" || node["id"] == "crate") collectNumbers(node, numbers);
    }
    const std::string inputs =
        "\n"
        R"({"step":0,"node":"hero","move":[1,0]})"
        "\n"
        R"({"step":3,"node":"hero","jump":true})";
    size_t ran = 0;
    for (json::Value* number : numbers) {
        const double usual = number->number();
        for (const double extreme : {1e-30, 1e6, -1e15, 1e30}) {
            *number = extreme;
            const std::string text = json::toText(document) + inputs;
            EXPECT_NO_THROW(ran += runSteps(text)) << text;
        }
        *number = usual;
    }
    EXPECT_GT(ran, numbers.size());
}

TEST(Extremes, ThreadsBeyondTheLimitAreRefused) {
    EXPECT_TRUE(refuses(Simulation::create(Scene(), {.threads = 1025}), "threads"));
}

TEST(Extremes, ATreeTenThousandDeepRunsAndRewinds) {
    Simulation simulation = stage();
    const Node top = *simulation.scene().find("root").createChild({.id = "top"});
    Node tip = top;
    for (int depth = 0; depth < 10'000; ++depth) tip = *tip.createChild();
    for (const char* id : {"hero", "crate", "floor"}) {
        ASSERT_TRUE(succeeds(simulation.apply({id, input::Parent{std::string(tip.id())}})));
    }
    ASSERT_TRUE(succeeds(simulation.apply({"hero", input::Move{-1, 0}})));
    takeSteps(simulation, 2);
    EXPECT_TRUE(isNear(simulation.scene().find("hero").position(), {0, 0.91, 0.2}, 1e-4));
    std::string trace;
    appendTraceLine(trace, simulation);
    EXPECT_THAT(trace, testing::HasSubstr("\"hero\""));
    EXPECT_TRUE(refuses(sceneText(simulation.scene(), builtInSerializers()), "1024"));

    const uint64_t checksum = simulation.checksum();
    const std::vector<std::byte> bytes = snapshotOf(simulation).toBytes();
    ASSERT_TRUE(succeeds(simulation.apply({"top", input::Remove{}})));
    takeSteps(simulation, 1);
    ASSERT_TRUE(succeeds(simulation.restore(*simulation.readSnapshot(bytes))));
    EXPECT_EQ(simulation.checksum(), checksum);
}

}  // namespace
}  // namespace surefoot::fuzz
