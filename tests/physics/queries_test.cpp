#include "physics/rig.hpp"
#include "surefoot/base/executor.hpp"

namespace surefoot {
namespace {

constexpr PhysicsSettings flatWorld{.dimension = Dimension::two};

std::vector<NodeId> collidersOf(const std::vector<BodyHit>& hits) {
    std::vector<NodeId> colliders;
    colliders.reserve(hits.size());
    for (const BodyHit& hit : hits) colliders.push_back(hit.collider);
    return colliders;
}

TEST(BodyQueries, WorkBeforeTheFirstStepAndFollowBodies) {
    Rig rig;
    const RigidBody crate = rig.addCrate({0, 5, 0});
    const Ray up{{}, {0, 2, 0}};
    const BodyHit hit = *rig.world.castRay(up).value();
    EXPECT_EQ(hit.body, crate.host().handle());
    EXPECT_NEAR(hit.distance, 4.5, 1e-6);
    EXPECT_TRUE(isNear(hit.normal, {0, -1, 0}, 1e-6));
    rig.step(30);
    EXPECT_NEAR(rig.world.castRay(up).value()->distance, crate.host().position().y - 0.5, 1e-5);
    EXPECT_NEAR(rig.world.castShape(Sphere{1}, {{}, {0, 1, 0}}).value()->distance, crate.host().position().y - 1.5,
                1e-4);
    EXPECT_TRUE(refuses(rig.world.castRay({{}, {}}), "direction"));
}

TEST(BodyQueries, ObeyEveryFilter) {
    Rig rig;
    const Node a = rig.addStatic({2, 0, 0}, {.shape = shareShape(Box{}), .filter = {.groups = 1U << 30}}).host();
    const Node b = *a.createChild({.position = {2, 0, 0}});
    ASSERT_TRUE(succeeds(b.add<Collider>({.shape = shareShape(Box{}), .filter = {.groups = 1}, .friction = 0.9})));
    const Node sensor = rig.addStatic({6, 0, 0}, {.shape = shareShape(Box{}), .sensor = true}).host();
    const auto found = [&](const BodyQuery& query) {
        std::vector<BodyHit> hits;
        rig.world.castRayAll({{}, {1, 0, 0}}, hits, query).orAbort();
        return collidersOf(hits);
    };
    using testing::ElementsAre;
    const std::array first{a.handle()};
    EXPECT_THAT(found({}), ElementsAre(a.handle(), b.handle()));
    EXPECT_THAT(found({.filter = {.mask = 1U << 30}}), ElementsAre(a.handle()));
    EXPECT_THAT(found({.ignoreBodies = first, .includeSensors = true}), ElementsAre(sensor.handle()));
    EXPECT_THAT(found({.ignoreColliders = first}), ElementsAre(b.handle()));
    EXPECT_THAT(found({.predicate = [](Collider each) { return each.def().friction == 0.9; }}),
                ElementsAre(b.handle()));
    EXPECT_THAT(found({.maxHits = 1}), ElementsAre(a.handle()));

    std::vector<BodyHit> hits;
    ASSERT_TRUE(succeeds(rig.world.overlapShape(Sphere{1}, {{3, 0, 0}}, hits)));
    EXPECT_THAT(collidersOf(hits), ElementsAre(a.handle(), b.handle()));
    ASSERT_TRUE(succeeds(rig.world.overlapPoint({4, 0, 0}, hits)));
    ASSERT_THAT(collidersOf(hits), ElementsAre(b.handle()));
    EXPECT_EQ(hits[0].body, a.handle());
    EXPECT_EQ(rig.world.colliderOf(SurfaceId{b.handle().bits()})->host(), b);
}

TEST(BodyQueries, ManyAtOnceSeeNewBodiesAndObeyEachQuery) {
    Rig rig;
    std::vector<NodeId> crates;
    std::vector<Ray> rays;
    std::vector<Sweep> sweeps;
    for (int i = 0; i < 200; ++i) {
        crates.push_back(rig.addStatic({2.0 * i, 0, 0}, {.shape = shareShape(Box{})}).host().handle());
        rays.push_back({{2.0 * i, 0, 0}, {1, 0, 0}});
        sweeps.push_back({{rays.back().origin}, {1, 0, 0}});
    }
    std::vector<BodyQuery> queries(crates.size());
    for (size_t i = 0; i < crates.size(); ++i) queries[i].ignoreBodies = {&crates[i], 1};
    const std::unique_ptr<Executor> pool = makeThreadPool(3);
    std::vector<std::optional<BodyHit>> ofRays(crates.size()), ofSweeps(crates.size());
    ASSERT_TRUE(succeeds(rig.world.castRays(rays, ofRays, queries, pool.get())));
    ASSERT_TRUE(succeeds(rig.world.castShapes(Sphere{0.25}, sweeps, ofSweeps, queries, pool.get())));
    for (size_t i = 0; i + 1 < crates.size(); ++i) {
        ASSERT_TRUE(ofRays[i] && ofSweeps[i]);
        EXPECT_EQ(std::pair(ofRays[i]->body, ofRays[i]->distance), std::pair(crates[i + 1], 1.5));
        EXPECT_EQ(std::pair(ofSweeps[i]->body, ofSweeps[i]->distance), std::pair(crates[i + 1], 1.25));
    }
    EXPECT_FALSE(ofRays.back() || ofSweeps.back());
    rays[7].maxDistance = -1;
    EXPECT_TRUE(refuses(rig.world.castRays(rays, ofRays), "rays[7].maxDistance"));
}

TEST(FlatWorld, RefusesWhatLeavesThePlane) {
    const auto refusal = [](const RigidBodyDef& def, ColliderDef collider = solid(Circle{})) {
        Rig rig(flatWorld);
        rig.add({}, def, std::move(collider));
        return rig.world.refresh();
    };
    EXPECT_TRUE(refuses(refusal({}, solid(Sphere{})), "shape"));
    EXPECT_TRUE(refuses(refusal({.linearVelocity = {0, 0, 1}}), "linearVelocity.z"));
    EXPECT_TRUE(refuses(refusal({.angularVelocity = {0, 1, 0}}), "angularVelocity.y"));
    EXPECT_TRUE(refuses(refusal({.centerOfMass = Vec3{0, 0, 1}}), "centerOfMass.z"));
    EXPECT_TRUE(refuses(refusal({.position = Vec3{0, 0, 1}}), "position.z"));
    EXPECT_TRUE(refuses(refusal({.rotation = Quat{1, 0, 0, 0}}), "rotation.x"));
    EXPECT_TRUE(refuses(refusal({}, {.shape = shareShape(Capsule{}), .offset = {{0, 0, 1}}}), "offset.position.z"));

    Rig rig(flatWorld);
    const RigidBody disc = rig.add({}, {}, solid(Circle{}));
    EXPECT_TRUE(refuses(disc.applyImpulse({0, 0, 1}), "impulse.z"));
    EXPECT_TRUE(refuses(disc.applyTorque({1, 0, 0}), "torque.x"));
    EXPECT_TRUE(refuses(disc.setLinearVelocity({0, 0, 1}), "linearVelocity.z"));
    EXPECT_TRUE(refuses(rig.world.setGravity({0, 0, 1}), "gravity.z"));
    EXPECT_TRUE(refuses(rig.world.castRay({{}, {0, 0, 1}}), "direction.z"));
    EXPECT_TRUE(refuses(rig.world.castShape(Box{}, {{}, {1, 0, 0}}), "shape"));
}

std::vector<Shape> flatSolids() {
    return {Circle{}, Rectangle{}, Capsule{0.2, 0.3}, Polygon{{{-0.6, -0.5}, {0, 0.5}, {0.6, -0.5}}}};
}

TEST(FlatWorld, EveryShapeRestsOnEveryGround) {
    const std::vector<Shape> grounds{Polyline{{{-9, 0}, {9, 0}}}, Chain{{{9, 0}, {9, 9}, {-9, 9}, {-9, 0}}},
                                     Polygon{{{-9, 0}, {9, 0}, {0, -3}}}};
    for (const Shape& ground : grounds) {
        for (const Shape& shape : flatSolids()) {
            SCOPED_TRACE(std::string(typeName(shape)) + " on " + std::string(typeName(ground)));
            Rig rig(flatWorld);
            rig.addStatic({}, solid(ground));
            const RigidBody body = rig.add({1, 0.6, 0}, {}, solid(shape));
            rig.step(45);
            EXPECT_TRUE(isNear(body.host().position(), {1, 0.5, 0}, 0.005));
            EXPECT_EQ(body.host().position().z, 0);
        }
    }
}

TEST(FlatWorld, DeepOverlapsComeApartWithinThePlane) {
    for (const Shape& first : flatSolids()) {
        for (const Shape& second : flatSolids()) {
            SCOPED_TRACE(std::string(typeName(first)) + " and " + std::string(typeName(second)));
            Rig rig({.dimension = Dimension::two, .gravity = {}});
            const RigidBody one = rig.add({}, {}, solid(first));
            const RigidBody two = rig.add({0.1, 0.05, 0}, {.rotation = rotationAbout({0, 0, 1}, 1.3)}, solid(second));
            rig.step(90);
            EXPECT_GT(length(one.host().position() - two.host().position()), 0.39);
            EXPECT_EQ(two.host().rotation().x, 0);
        }
    }
}

// A disc that slides into rolling keeps 2/3 of its speed.
TEST(FlatWorld, ADiscRollsWithADiscsInertia) {
    Rig rig(flatWorld);
    rig.addStatic({0, -1, 0}, solid(Rectangle{{50, 1}}));
    const RigidBody disc = rig.add({0, 0.5, 0}, {.linearVelocity = {3, 0, 0}}, solid(Circle{}));
    rig.step(60);
    EXPECT_NEAR(disc.linearVelocity().x, 2, 0.01);
    EXPECT_NEAR(disc.angularVelocity().z, -4, 0.02);
}

TEST(FlatWorld, QueriesTakeFlatShapes) {
    Rig rig(flatWorld);
    rig.addStatic({5, 0, 0}, solid(Polyline{{{0, -3}, {0, 3}}}));
    rig.addStatic({-5, 0, 0}, solid(Circle{1}));
    EXPECT_NEAR(rig.world.castRay({{}, {1, 0, 0}}).value()->distance, 5, 1e-5);
    const BodyHit hit = *rig.world.castShape(Rectangle{{1, 1}}, {{}, {1, 0, 0}}).value();
    EXPECT_NEAR(hit.distance, 4, 1e-4);
    EXPECT_EQ(hit.point.z, 0);
    std::vector<BodyHit> hits;
    ASSERT_TRUE(succeeds(rig.world.overlapShape(Circle{4.1}, {}, hits)));
    EXPECT_EQ(hits.size(), 1U);
    ASSERT_TRUE(succeeds(rig.world.overlapPoint({-5.5, 0.5, 0}, hits)));
    EXPECT_EQ(hits.size(), 1U);

    std::vector<Sweep> sweeps{{{}, {1, 0, 0}}, {{}, {-1, 0, 0}}};
    std::vector<std::optional<BodyHit>> many(2);
    ASSERT_TRUE(succeeds(rig.world.castShapes(Circle{1}, sweeps, many)));
    EXPECT_NEAR(many[0].value().distance, 4, 1e-4);
    EXPECT_NEAR(many[1].value().distance, 3, 1e-4);
    EXPECT_TRUE(refuses(rig.world.castShapes(Sphere{1}, sweeps, many), "shape"));
    sweeps[1].direction.z = 1;
    EXPECT_TRUE(refuses(rig.world.castShapes(Circle{1}, sweeps, many), "sweeps[1].direction"));
    EXPECT_TRUE(refuses(rig.world.castRays(std::vector<Ray>(2), many), "rays[0].direction"));
}

}  // namespace
}  // namespace surefoot
