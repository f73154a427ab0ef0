#include "support/allocation_count.hpp"
#include "support/busy_game.hpp"

namespace surefoot {
namespace {

TEST(SteadyState, InputsStepsSavesAndRestoresAllocateNothing) {
    Simulation simulation = simulationOf(busy::blockJson("floor", {0, -0.5, 0}, {50, 0.5, 50}) + "," +
                                         busy::characterJson("hero", {0, 0.81, 0}, false) + "," + walkerJson("walker"));
    const std::array<Input, 3> inputs{
        {{"hero", input::Move{1, 0}}, {"hero", input::Jump{}}, {"walker", input::Turn{1}}}};
    Snapshot snapshot;
    const auto allocationsInARound = [&] {
        const size_t before = allocationCount;
        simulation.save(snapshot).orAbort();
        for (const Input& input : inputs) simulation.apply(input).orAbort();
        takeSteps(simulation, 90);
        simulation.restore(snapshot).orAbort();
        takeSteps(simulation, 10);
        return allocationCount - before;
    };
    EXPECT_GT(allocationsInARound() + allocationsInARound(), 0U);
    EXPECT_EQ(allocationsInARound(), 0U);
}

}  // namespace
}  // namespace surefoot
