#include "physics/mass.hpp"

#include "physics/rig.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

using math::pi;

struct ClosedForm {
    Shape shape;
    double mass;
    Vec3 moments;  ///< For each kilogram.
    Vec3 centre;
};

/// From the tables, for shapes `d` metres across.
std::vector<ClosedForm> closedForms(double d) {
    const double r = d / 2;
    ConvexHull cube;
    for (int i = 0; i < 8; ++i) cube.points.push_back({d * (i & 1), d * (i >> 1 & 1), d * (i >> 2)});
    const double capsuleAcross = (1.5 * (3 * r * r + d * d) / 12 + 0.4 * r * r + d * d / 4 + 3 * d * r / 8) / 2.5;
    const double coneAcross = 3 * r * r / 20 + 3 * d * d / 80;
    return {
        {Sphere{r}, pi * d * d * d / 6, Vec3{1, 1, 1} * (d * d / 10)},
        {Box{{r, d, 1.5 * d}}, 6 * d * d * d, Vec3{13, 10, 5} * (d * d / 12)},
        {Cylinder{r, d}, 2 * pi * r * r * d, {(3 * r * r + 4 * d * d) / 12, r * r / 2, (3 * r * r + 4 * d * d) / 12}},
        {Capsule{r, r}, 10 * pi * r * r * r / 3, {capsuleAcross, (0.75 + 0.4) * r * r / 2.5, capsuleAcross}},
        {Cone{r, r}, pi * r * r * d / 3, {coneAcross, 0.3 * r * r, coneAcross}, {0, -d / 4, 0}},
        {cube, d * d * d, Vec3{1, 1, 1} * (d * d / 6), {r, r, r}},
    };
}

TEST(Mass, EachShapeRespondsAsItsClosedFormSaysDownToOneCentimetre) {
    for (const double size : {3.0, 0.08, 0.01}) {
        for (const ClosedForm& form : closedForms(size)) {
            SCOPED_TRACE(std::string(typeName(form.shape)) + " of size " + std::to_string(size));
            Rig rig(weightless);
            const RigidBody body = rig.add({}, {}, solid(form.shape));
            EXPECT_NEAR(body.massProperties().mass / form.mass, 1, 1e-12);
            EXPECT_TRUE(isNear(body.massProperties().centerOfMass, form.centre, 1e-12));
            ASSERT_TRUE(succeeds(body.applyAngularImpulse(form.moments * form.mass)));
            ASSERT_TRUE(succeeds(body.applyImpulse({form.mass, 0, 0})));
            rig.step();
            EXPECT_TRUE(isNear(body.angularVelocity(), {1, 1, 1}, 1e-6));
            EXPECT_TRUE(isNear(body.linearVelocity(), {1, 0, 0}, 1e-6));
        }
    }
}

// Only a contact uses the solver's own copy of the inertia. A ball that slides into rolling keeps 5/7 of its speed.
TEST(Mass, TheSolverKeepsASmallInertia) {
    for (const double radius : {0.5, 0.04, 0.005}) {
        Rig rig;
        rig.addFloor();
        const RigidBody ball = rig.add({0, radius, 0}, {.linearVelocity = {0.7, 0, 0}}, solid(Sphere{radius}));
        rig.step(30);
        EXPECT_NEAR(ball.linearVelocity().x, 0.5, 0.01) << radius;
    }
}

TEST(Mass, FlatShapesGoByArea) {
    const auto check = [](const Shape& shape, double area, double polarMoment) {
        const MassProperties found = unitMassOf(shape, true);
        EXPECT_NEAR(found.mass, area, 1e-12) << typeName(shape);
        EXPECT_NEAR(found.inertiaTensor[8], polarMoment, 1e-12) << typeName(shape);
    };
    check(Circle{2}, 4 * pi, 8 * pi);
    check(Rectangle{{1, 2}}, 8, 8 * (4.0 + 16) / 12);
    check(Polygon{{{0, 0}, {0, 4}, {3, 0}}}, 6, 6 * (9.0 + 16) / 18);
    check(Capsule{1, 1}, 4 + pi, 8.0 / 3 + pi / 2 + pi + 8.0 / 3);
    check(Chain{{{0, 0}, {0, 4}, {3, 0}}}, 0, 0);
}

TEST(Mass, CollidersAddUpByTheirDensitiesAndPlaces) {
    Rig rig;
    ColliderDef light = solid(Box{});
    light.material = Material{.density = 7};
    light.density = 1;
    const RigidBody body = rig.add({}, {}, light);
    ColliderDef heavy = solid(Box{});
    heavy.material = Material{.density = 3};
    heavy.offset.position = {1, 0, 0};
    heavy.sensor = true;
    ASSERT_TRUE(succeeds(body.host().createChild({.position = {3, 0, 0}})->add<Collider>(heavy)));

    const MassProperties found = body.massProperties();
    EXPECT_DOUBLE_EQ(found.mass, 4);
    EXPECT_TRUE(isNear(found.centerOfMass, {3, 0, 0}, 1e-12));
    EXPECT_NEAR(found.inertiaTensor[0], 4.0 / 6, 1e-12);
    EXPECT_NEAR(found.inertiaTensor[4], 4.0 / 6 + 9 + 3, 1e-12);
}

TEST(Mass, AnyPartMayBeAuthoredAlone) {
    const InertiaTensor tensor{2, 0, 0, 0, 3, 0, 0, 0, 4};
    for (int authored = 0; authored < 8; ++authored) {
        RigidBodyDef def;
        if ((authored & 1) != 0) def.mass = 12;
        if ((authored & 2) != 0) def.centerOfMass = {0.25, 0, 0};
        if ((authored & 4) != 0) def.inertiaTensor = tensor;
        Rig rig;
        const RigidBody body = rig.addCrate({}, def);
        const MassProperties found = body.massProperties();
        EXPECT_EQ(found.mass, def.mass.value_or(1));
        EXPECT_EQ(found.centerOfMass, def.centerOfMass.value_or(Vec3{}));
        EXPECT_NEAR(found.inertiaTensor[4], def.inertiaTensor ? 3 : found.mass / 6, 1e-12);
        rig.step();
        EXPECT_EQ(body.def().mass, def.mass);
        EXPECT_EQ(body.def().inertiaTensor, def.inertiaTensor);
    }
}

TEST(Mass, AFullTensorIsInverted) {
    Rig rig(weightless);
    const RigidBody body = rig.addCrate({}, {.inertiaTensor = InertiaTensor{2, 0.5, -0.3, 0.5, 3, 0.7, -0.3, 0.7, 4}});
    // The tensor times (1, 2, 3).
    ASSERT_TRUE(succeeds(body.applyAngularImpulse({2.1, 8.6, 13.1})));
    rig.step();
    EXPECT_TRUE(isNear(body.angularVelocity(), {1, 2, 3}, 1e-6));
}

TEST(Mass, AMomentOfZeroLocksItsAxis) {
    Rig rig(weightless);
    const RigidBody body = rig.addCrate({}, {.inertiaTensor = InertiaTensor{0, 0, 0, 0, 2, 0, 0, 0, 0}});
    ASSERT_TRUE(succeeds(body.applyAngularImpulse({1, 1, 1})));
    rig.step();
    EXPECT_EQ(body.angularVelocity(), (Vec3{0, 0.5, 0}));
}

TEST(Mass, ABodyTurnsAboutItsAuthoredCentre) {
    Rig rig(weightless);
    const RigidBody body = rig.addCrate({}, {.angularVelocity = {0, 0, pi}, .centerOfMass = Vec3{2, 0, 0}});
    rig.step(60);
    EXPECT_TRUE(isNear(body.host().position(), {4, 0, 0}, 1e-4));
}

TEST(Mass, ADynamicBodyNeedsSome) {
    ColliderDef airy = solid(Box{});
    airy.density = 0;
    const ConvexHull flat{{{0, 0, 0}, {1, 1, 0}, {0, 1, 1}, {1, 2, 1}}};
    for (const ColliderDef& collider : {ColliderDef{}, airy, solid(flat)}) {
        Rig rig;
        const RigidBody body = rig.add({}, {}, collider);
        EXPECT_TRUE(refuses(rig.world.refresh(), "node \"" + body.host().id() + "\": mass"));
        EXPECT_FALSE(body.simulated());
        ASSERT_TRUE(succeeds(body.configure({.mass = 2})));
        rig.step();
        EXPECT_NEAR(body.linearVelocity().y, -earthGravity * stepSeconds, 1e-6);
        EXPECT_GT(body.massProperties().inertiaTensor[0], 0);
    }
}

TEST(Mass, AnImpossibleTensorIsRefused) {
    Rig rig;
    const RigidBody body = rig.addCrate({});
    EXPECT_TRUE(refuses(body.configure({.inertiaTensor = InertiaTensor{1, 0.5, 0, 0, 1, 0, 0, 0, 1}}), "symmetric"));
    EXPECT_TRUE(refuses(body.configure({.inertiaTensor = InertiaTensor{1, 2, 0, 2, 1, 0, 0, 0, 1}}), "negative"));
    EXPECT_FALSE(body.def().inertiaTensor);
}

}  // namespace
}  // namespace surefoot
