#include <random>

#include "character/yard.hpp"
#include "surefoot/replay/rollback_check.hpp"

namespace surefoot {
namespace {

class SurfacesInAScene : public Yard {
protected:
    static void makeOf(Node node, const SurfaceMaterial& material) {
        ColliderDef def = node.get<Collider>()->def();
        def.surfaceMaterials = shareMaterials({material});
        node.get<Collider>()->configure(def).orAbort();
    }
    SweptCharacter addHero(const Vec3& position) {
        const Node node = *root().createChild({.id = "hero", .position = position, .authority = Authority::kinematic});
        return *node.add<SweptCharacter>({.mover = {.moveSpeed = 5, .jumpSpeed = 6, .feel = Feel::shooter()}});
    }
};

TEST_F(SurfacesInAScene, AnIdleCharacterNoticesThatItsFloorBecomesABelt) {
    const SweptCharacter hero = addCharacter();
    run(30);
    EXPECT_EQ(hero.groundMaterial(), SurfaceMaterial{});
    makeOf(floor, {.name = "belt", .velocity = {2, 0, 0}});
    run(60);
    EXPECT_EQ(hero.groundMaterial().name, "belt");
    EXPECT_NEAR(hero.host().position().x, 2, 1e-6);
}

TEST_F(SurfacesInAScene, AOneWayLiftPicksItUpAndAnInputDropsItThrough) {
    const Node lift =
        addBox({0, -1, 0}, {2, 0.1, 2}, {.type = BodyType::kinematicVelocity, .linearVelocity = {0, 3, 0}});
    makeOf(lift, {.name = "grate", .oneWay = true});
    const SweptCharacter hero = addHero({0, standingY, 0});
    run(60);
    EXPECT_EQ(hero.groundMaterial().name, "grate");
    EXPECT_NEAR(hero.host().position().y, 2.1 + standingY, 1e-3);
    ASSERT_TRUE(succeeds(applyLines(*simulation, R"({"step":0,"node":"hero","dropThrough":true})")));
    run(1);
    hero.setDropThrough(false);
    run(90);
    EXPECT_NEAR(hero.host().position().y, standingY, 1e-3);
}

TEST_F(SurfacesInAScene, ASlideOnAnIcyBeltResumesExactlyFromADocument) {
    makeOf(floor, {.traction = 0.05, .velocity = {0, 0, 1}});
    const SweptCharacter hero = addHero({0, standingY, 0});
    head(hero, eastward);
    run(90);
    hero.stop();
    run(5);
    Simulation resumed = *Simulation::create(*parseScene(savedText(), builtInSerializers()));
    run(30);
    takeSteps(resumed, 30);
    EXPECT_GT(hero.moverState().velocity().x, 0.5);
    EXPECT_EQ(resumed.scene().find("hero").position(), hero.host().position());
}

TEST_F(SurfacesInAScene, ARewindRepeatsEveryStepWhileMaterialsChange) {
    std::mt19937 random(3);
    const std::array materials{R"({"traction":0.1})", R"({"velocity":{"x":1,"y":0,"z":-1}})", R"({"oneWay":true})",
                               R"({"walkable":false})", R"({"speedScale":0.3})"};
    std::vector<Node> blocks{floor};
    for (int i = 0; i < 8; ++i)
        blocks.push_back(addBox({i - 4.0, 0.3 + 0.15 * i, i % 3 - 1.0}, {1.5, 0.1, 1.5}, {.type = BodyType::fixed}));
    addBox({0, 4, 3}, {0.3, 0.3, 0.3}, {.mass = 10});
    const SweptCharacter hero = addHero({0, 4, 0});
    run(1);
    RollbackCheck check(*simulation, 6);
    for (int step = 0; step < 400; ++step) {
        std::vector<TimedInput> inputs;
        const auto give = [&](const std::string& node, const std::string& action) {
            std::string line = R"({"step":0,"node":")";
            inputs.push_back(parseInputs(line.append(node).append("\",").append(action).append("}"))->front());
        };
        const Vec3 at = hero.host().position();
        if (step % 25 == 0) give("hero", R"("move":[)" + std::to_string(at.z / 9) + "," + (at.x > 0 ? "-1]" : "1]"));
        if (step % 40 == 0) give("hero", R"("jump":true)");
        if (step % 30 < 2) give("hero", step % 30 == 0 ? R"("dropThrough":true)" : R"("dropThrough":false)");
        if (step % 7 == 0) {
            const size_t block = random() % blocks.size();
            const std::string material = materials[random() % (block == 0 ? 2 : 5)];
            give(blocks[block].id(), R"("set":{"collider":{"surfaceMaterials":[)" + material + "]}}");
        }
        for (const TimedInput& each : inputs) ASSERT_TRUE(succeeds(simulation->apply(each.input)));
        run(1);
        const std::optional<Divergence> divergence = *check.afterStep(inputs);
        ASSERT_EQ(divergence ? divergence->difference.describe() : "", "") << step;
    }
}

}  // namespace
}  // namespace surefoot
