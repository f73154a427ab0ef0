#include "surefoot/replay/rollback.hpp"

#include "support/simulations.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/replay/rollback_check.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;

class Rewinding : public testing::Test {
public:
    Status give(uint64_t step, uint32_t source, input::Action action) {
        const Input input{"hero", std::move(action)};
        return rollback.setInputs(step, source, {&input, 1});
    }
    void advance(int steps) {
        for (; steps > 0; --steps) rollback.advance().orAbort();
    }
    /// The one event of this game is that the hero is east of x = 2.5.
    void afterStep(bool repeated) {
        repeats += repeated ? 1 : 0;
        if (hero.position().x > 2.5 && rollback.isNew({1000, hero.handle()}))
            announced.push_back(simulation.stepNumber());
    }

    Simulation simulation = simulationOf(walkerJson("hero"), {.dt = 1});
    Node hero = simulation.scene().find("hero");
    int repeats = 0;
    std::vector<uint64_t> announced, withdrawn, refused;
    Rollback rollback = *Rollback::create(
        simulation, {.window = 4,
                     .lead = 10,
                     .afterStep = [this](bool repeated) { afterStep(repeated); },
                     .eventWithdrawn = [this](uint64_t step, const EventKey&) { withdrawn.push_back(step); },
                     .inputRefused = [this](uint64_t step, auto&&...) { refused.push_back(step); }});
};

TEST_F(Rewinding, ALateInputTakesEffectAtItsOwnStepUnlessItWasGuessed) {
    advance(6);
    ASSERT_TRUE(succeeds(give(2, 0, input::Move{0, 1})));
    EXPECT_EQ(*rollback.catchUp(), 4U);
    EXPECT_EQ(hero.position().x, 4);
    ASSERT_TRUE(succeeds(give(2, 0, input::Move{0, 1})));
    EXPECT_EQ(*rollback.catchUp(), 0U);
    EXPECT_EQ(repeats, 4);
    EXPECT_TRUE(refuses(give(1, 0, input::Jump{}), "too late"));
    EXPECT_TRUE(refuses(give(17, 0, input::Jump{}), "ahead"));
}

TEST_F(Rewinding, SourcesApplyInTheirOwnOrderAndRefusalsAreSkipped) {
    ASSERT_TRUE(give(0, 9, input::Yaw{9}) && give(0, 1, input::Yaw{1}) && give(0, 5, input::Dolly{1}));
    advance(1);
    EXPECT_EQ(hero.get<PlaneCharacter>()->yaw(), 9);
    EXPECT_THAT(refused, ElementsAre(0));
}

TEST_F(Rewinding, EventsAreNewRepeatedOrWithdrawn) {
    ASSERT_TRUE(succeeds(give(1, 0, input::Move{0, 1})));
    advance(4);
    EXPECT_THAT(announced, ElementsAre(4));
    ASSERT_TRUE(succeeds(give(0, 0, input::Move{0, 1})));
    ASSERT_TRUE(succeeds(rollback.catchUp()));
    EXPECT_THAT(announced, ElementsAre(4, 3));
    ASSERT_TRUE(succeeds(give(3, 0, input::Move{0, -1})));
    advance(1);
    EXPECT_THAT(announced, ElementsAre(4, 3));
    EXPECT_THAT(withdrawn, ElementsAre(4));
}

TEST_F(Rewinding, GoesBackOnlyToAHeldStep) {
    ASSERT_TRUE(succeeds(give(4, 0, input::Move{0, 1})));
    advance(6);
    const uint64_t checksum = simulation.checksum();
    EXPECT_TRUE(refuses(rollback.rewindTo(1), "only 2 to 6"));
    EXPECT_EQ(*rollback.rewindTo(3), 3U);
    EXPECT_TRUE(refuses(rollback.rewindTo(4), "only 2 to 3"));
    advance(3);
    EXPECT_EQ(simulation.checksum(), checksum);
    takeSteps(simulation, 1);
    EXPECT_TRUE(refuses(rollback.advance(), "stepped or restored by another"));
}

TEST(RollbackSelfTest, FindsStateThatIsKeptOutsideSnapshots) {
    for (const bool tracked : {true, false}) {
        Simulation simulation = simulationOf(walkerJson("hero"));
        double total = 0;
        if (tracked) simulation.track("total", total).orAbort();
        simulation.schedule().add(priority::commands, [&](const Step& step) {
            if (step.number >= 5) step.scene.find("hero").setPosition({++total, 0, 0}).orAbort();
        });
        RollbackCheck check(simulation, 3);
        std::optional<Divergence> found;
        while (!found && simulation.stepNumber() < 10) {
            const TimedInput turn{simulation.stepNumber(), {"hero", input::Turn{0.1}}};
            simulation.apply(turn.input).orAbort();
            takeSteps(simulation, 1);
            found = *check.afterStep({&turn, 1});
        }
        ASSERT_EQ(found.has_value(), !tracked);
        if (tracked) continue;
        EXPECT_EQ(std::pair(found->rewoundTo, found->step), (std::pair<uint64_t, uint64_t>(2, 5)));
        EXPECT_EQ(found->difference, (Difference{"hero", "position.x", "1", "2"}));
        EXPECT_EQ(simulation.scene().find("hero").position().x, 1);
    }
}

}  // namespace
}  // namespace surefoot
