#include "scene/fixtures.hpp"
#include "surefoot/scene/clock.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot {
namespace {

using Stepping = SceneTest;

TEST_F(Stepping, SystemsRunByPriorityThenInTheOrderAdded) {
    Schedule schedule;
    std::string ran;
    for (const auto& [priority, letter] : {std::pair{600, 'd'}, {400, 'b'}, {400, 'c'}, {100, 'a'}}) {
        schedule.add(priority, [&ran, said = letter](const Step&) { ran += said; });
    }
    ASSERT_TRUE(succeeds(schedule.run({scene})));
    EXPECT_EQ(ran, "abcd");
}

TEST_F(Stepping, AnAddedSystemWaitsAndARemovedOneStopsAtOnce) {
    Schedule schedule;
    std::string ran;
    const SystemId late = schedule.add(2, [&](const Step&) { ran += "late "; });
    SystemId first{};
    first = schedule.add(1, [&](const Step& step) {
        EXPECT_TRUE(schedule.remove(late) && schedule.remove(first));
        schedule.add(3, [&](const Step&) { ran += "new "; });
        EXPECT_TRUE(refuses(schedule.run(step), "within a step"));
        ran += "first ";
    });
    ASSERT_TRUE(succeeds(schedule.run({scene})));
    EXPECT_EQ(ran, "first ");
    ASSERT_TRUE(succeeds(schedule.run({scene})));
    EXPECT_EQ(ran, "first new ");
    EXPECT_FALSE(schedule.remove(late));
}

TEST_F(Stepping, TheClockKeepsTheRemainderAndDropsWhatIsOverBudget) {
    FrameClock clock;
    const auto advance = [&](double elapsed) { return clock.advance(elapsed, 0.25, [] { return Status{}; }); };
    EXPECT_EQ(*advance(0.625), 2U);
    EXPECT_EQ(clock.alpha(), 0.5);
    EXPECT_EQ(*advance(2.875), 5U);
    EXPECT_EQ(clock.alpha(), 1);
    EXPECT_EQ(clock.droppedTime(), 1.5);
    ASSERT_TRUE(succeeds(clock.setTimeScale(0.5)));
    EXPECT_EQ(*advance(0.5), 2U);
    clock.setPaused(true);
    EXPECT_EQ(*advance(10), 0U);
    EXPECT_TRUE(refuses(advance(-1), "elapsed"));
    EXPECT_TRUE(refuses(clock.setMaxSteps(0), "maxSteps"));
}

TEST_F(Stepping, RenderPosesLieBetweenTheLastTwoCaptures) {
    PoseHistory history;
    const Node rider = *root.createChild({.position = {0, 1, 0}});
    history.capture(scene);
    EXPECT_EQ(history.renderPose(rider, 0.5), rider.pose());
    ASSERT_TRUE(succeeds(root.setPose({{4, 0, 0}, rotationAbout({0, 1, 0}, 1)})));
    history.capture(scene);
    EXPECT_TRUE(isNear(history.renderPose(root, 0.25).rotation, rotationAbout({0, 1, 0}, 0.25), 1e-12));
    EXPECT_TRUE(isNear(history.renderMatrix(rider, 0.25).column(3), {1, 1, 0}, 1e-12));
    EXPECT_EQ(root.position().x, 4);
    history.forget(root.handle());
    EXPECT_EQ(history.renderPose(root, 0.25).position.x, 4);
}

}  // namespace
}  // namespace surefoot
