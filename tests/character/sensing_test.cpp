#include "character/yard.hpp"
#include "surefoot/replay/rollback_check.hpp"

namespace surefoot {
namespace {

class Sensing : public Yard {
protected:
    /// Across the way east, 2 mm thick.
    Node addGate(double x, bool detectsCharacters) {
        const Node gate = *root().createChild({.position = {x, 2.1, 0}});
        gate.add<RigidBody>({.type = BodyType::fixed}).value();
        gate.add<Collider>(
                {.shape = shareShape(Box{{0.001, 2, 2}}), .sensor = true, .detectsCharacters = detectsCharacters})
            .value();
        return gate;
    }
    /// A letter for each step in which `who` enters or leaves a sensor: I for in, O for out.
    std::string crossings(const SweptCharacter& who, int steps) {
        std::string seen;
        RollbackCheck check(*simulation, 3);
        for (; steps > 0; --steps) {
            run(1);
            for (const PhysicsEvent& event : simulation->world().events()) {
                if (event.bodyB != who.host().handle()) continue;
                EXPECT_EQ(static_cast<bool>(event.colliderB), who.host().has<Collider>());
                seen += event.kind == PhysicsEventKind::triggerEnter ? 'I' : 'O';
            }
            const std::optional<Divergence> divergence = *check.afterStep({});
            EXPECT_EQ(divergence ? divergence->difference.describe() : "", "");
        }
        return seen;
    }
};

TEST_F(Sensing, AThinGateSeesEveryDashOnce) {
    for (const bool solid : {true, false}) {
        for (const int rate : {30, 60, 144}) {
            for (const double speed : {15.0, 60.0, 100.0}) {
                for (int phase = 0; phase < 10; ++phase) {
                    restart({.dt = 1.0 / rate});
                    addGate(1 + phase * 0.1 * speed / rate, !solid);
                    const SweptCharacter hero = solid ? addSolidCharacter(0, 0) : addCharacter();
                    hero.setMoveSpeed(speed).orAbort();
                    head(hero, eastward);
                    ASSERT_EQ(crossings(hero, static_cast<int>(2 / speed * rate) + 4), "IO")
                        << solid << " " << rate << " " << speed << " " << phase;
                }
            }
        }
    }
}

TEST_F(Sensing, ATeleportIsNoDashButATranslationIs) {
    addGate(5, true);
    for (const SweptCharacter& hero : {addSolidCharacter(0, -1), addCharacter(0, 1)}) {
        const Vec3 start = hero.host().position();
        run(2);
        hero.teleport(start + Vec3{10, 0, 0}).orAbort();
        EXPECT_EQ(crossings(hero, 3), "");
        hero.host().setPosition(start).orAbort();
        EXPECT_EQ(crossings(hero, 3), "");
        hero.translate({10, 0, 0}).orAbort();
        EXPECT_EQ(crossings(hero, 3), "IO");
    }
}

TEST_F(Sensing, OnlyASensorThatAsksSeesACharacterThatIsNotSolid) {
    const Collider gate = *addGate(0, false).get<Collider>();
    const SweptCharacter hero = addCharacter();
    const auto change = [&](bool detects, uint32_t mask) {
        ColliderDef def = gate.def();
        def.detectsCharacters = detects;
        def.filter.mask = mask;
        gate.configure(def).orAbort();
    };
    EXPECT_EQ(crossings(hero, 5), "");
    change(true, 1);
    EXPECT_EQ(crossings(hero, 20), "I");
    EXPECT_THAT(savedText(), testing::HasSubstr(R"("detectsCharacters":true)"));
    change(true, 0);
    EXPECT_EQ(crossings(hero, 5), "O");
    change(true, 1);
    EXPECT_EQ(crossings(hero, 5), "I");
    change(false, 1);
    EXPECT_EQ(crossings(hero, 5), "O");
}

TEST_F(Sensing, ARiderOfAFastTrainIsSeenByAGateThatItPasses) {
    for (int phase = 0; phase < 5; ++phase) {
        restart({});
        const Node train = addBox({0, 0.1, 0}, {5, 0.1, 1}, {.type = BodyType::kinematicVelocity});
        const SweptCharacter hero = addCharacterTo(root(), {0, standingY + 0.2, 0});
        addGate(8 + 0.4 * phase, true);
        run(5);
        train.get<RigidBody>()->setLinearVelocity({120, 0, 0}).orAbort();
        EXPECT_EQ(crossings(hero, 10), "IO") << phase;
    }
}

}  // namespace
}  // namespace surefoot
