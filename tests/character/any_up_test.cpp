#include "character/yard.hpp"
#include "surefoot/motion/motion.hpp"
#include "surefoot/motion/rigs.hpp"
#include "surefoot/physics/volumes.hpp"
#include "surefoot/replay/lag_compensation.hpp"

namespace surefoot {

class OtherUps : public Yard {
protected:
    static constexpr Vec3 centre{0, 30, 0};

    void addPlanet() {
        for (const bool isZone : {false, true}) {
            const Node node = *root().createChild({.position = centre});
            node.add<RigidBody>({.type = BodyType::fixed}).value();
            node.add<Collider>({.shape = shareShape(Sphere{isZone ? 15.0 : 5.0}), .sensor = isZone}).value();
            if (isZone) node.add<GravityZone>({.pull = GravityPull::centre}).value();
        }
    }
    /// On the planet's +X side.
    SweptCharacter addSettler() {
        return addCharacterTo(root(), centre + Vec3{5 + standingY, 0, 0},
                              {.mover = {.moveSpeed = 3, .upSource = UpSource::gravity}});
    }
};

TEST_F(OtherUps, CamerasAndLagCompensationFollowACharacterOnAPlanetsSide) {
    addPlanet();
    const SweptCharacter hero = addSettler();
    const Node camera = *root().createChild({.authority = Authority::constraint});
    const NodeId target = hero.host().handle();
    camera.add<OrbitRig>({.pitch = math::pi / 6, .distance = 4, .target = target, .frame = FollowFrame::target})
        .value();
    camera.add<LookAtConstraint>({.target = target, .frame = FollowFrame::target}).value();
    const LagCompensator past = *LagCompensator::create(*simulation);
    run(10);
    const Vec3 position = hero.host().position();
    EXPECT_TRUE(hero.grounded() && isNear(position, centre + Vec3{5 + standingY, 0, 0}, 1e-4));
    EXPECT_TRUE(isNear(camera.position() - position, {2, 0, 2 * std::sqrt(3)}, 1e-6));
    EXPECT_TRUE(isNear(rotate(camera.rotation(), {0, 1, 0}), {std::sqrt(3) / 2, 0, -0.5}, 1e-6));
    const auto hit = past.castRay({position + Vec3{5, 0, 0}, {-1, 0, 0}}, {8});
    ASSERT_TRUE(hit && *hit);
    EXPECT_NEAR((*hit)->distance, 5 - 0.9, 1e-4);
}

TEST_F(OtherUps, AJumpOnAPlanetResumesExactlyFromADocument) {
    addPlanet();
    const SweptCharacter hero = addSettler();
    head(hero, 0.7);
    run(30);
    hero.jump();
    run(10);
    Simulation loaded = *Simulation::create(*parseScene(savedText(), builtInSerializers()));
    const SweptCharacter twin = *loaded.scene().findWith<SweptCharacter>().get<SweptCharacter>();
    twin.setMoveIntent(1, 0).orAbort();
    for (int i = 0; i < 90; ++i) {
        run(1);
        loaded.step().orAbort();
        ASSERT_EQ(twin.host().pose(), hero.host().pose()) << i;
    }
    EXPECT_TRUE(hero.grounded());
}

TEST_F(OtherUps, APassengerStaysPutWhileItsShipRollsRightOver) {
    const Node ship = addBox({0, 20, 0}, {5, 0.5, 5}, {.type = BodyType::kinematicPosition});
    ship.setAuthority(Authority::kinematic);
    ship.add<Motion>({.angularVelocity = {0.3, 0.2, 1}}).value();
    const Vec3 spot{2, 0.5 + standingY, 1};
    const SweptCharacter hero = addCharacterTo(ship, spot, {.mover = {.upSource = UpSource::parent}, .yaw = 1});
    run(2);
    for (int i = 0; i < 400; ++i) {
        run(1);
        ASSERT_TRUE(hero.grounded() && isNear(hero.host().position(), spot, 0.005)) << i;
        ASSERT_NEAR(std::abs(dot(hero.host().rotation(), rotationAbout({0, 1, 0}, 1))), 1, 1e-3) << i;
    }
}

}  // namespace surefoot
