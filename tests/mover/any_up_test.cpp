#include "base/random.hpp"
#include "mover/course.hpp"
#include "surefoot/geometry/volumes.hpp"

namespace surefoot {

class AnyUp : public Course, public testing::WithParamInterface<int> {
protected:
    void SetUp() override {
        dt = 1.0 / GetParam();
        checksEveryStep = false;
    }
    /// The reference measures upright capsules, so the level is turned instead.
    [[nodiscard]] double turnedGap() const {
        std::vector<reference::Corners> turned = triangles;
        for (reference::Corners& corners : turned) {
            for (Vec3& corner : corners) corner = toLocal({state.position, state.frame}, corner);
        }
        return reference::axisToTriangles({}, settings.halfHeight, turned, reach() + 0.1) - settings.radius;
    }
    void room(const Vec3& half) {
        for (const Vec3& side : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}) {
            const Vec3 centre{side.x * (2 * half.x), side.y * (2 * half.y), side.z * (2 * half.z)};
            block(centre - half, centre + half);
        }
    }
};
INSTANTIATE_TEST_SUITE_P(StepsASecond, AnyUp, testing::Values(30, 60, 144));

TEST_P(AnyUp, ItWalksRoundAPlanetAndJumpsOnTheFarSide) {
    world.add(Sphere{5}).value();
    setGravityZone(world, *world.add(Sphere{20}, {.sensor = true}), GravityZoneDef{GravityPull::centre}).orAbort();
    settings.upSource = UpSource::gravity;
    spawn(0, 5);
    const double orbit = 5.5 + reach();
    head(0);
    runGrounded(math::pi * orbit / 3);
    EXPECT_TRUE(isNear(state.position, {0, -orbit, 0}, 0.1));
    EXPECT_TRUE(isNear(state.velocity(), {-3, 0, 0}, 0.1));
    input = {.jump = true};
    double furthest = 0;
    run(1, [&](const MoverReport& /*report*/) { furthest = std::max(furthest, length(state.position)); });
    EXPECT_NEAR(furthest - orbit, 16 / (2 * 9.81) - 2 * dt, 0.01);
    EXPECT_TRUE(isNear(mover().eye(state), normalized(state.position) * (orbit + 0.5), 1e-3));
    expectAtRest();
}

TEST_P(AnyUp, WhenGravityFlipsItKeepsItsVelocityAndLandsOnTheCeiling) {
    room({9, 3, 9});
    settings.upSource = UpSource::manual;
    spawn(0, -3);
    input.jump = true;
    run(1.0 / 6);
    const double rising = state.velocity().y;
    input.up = {0, -1, 0};
    step();
    EXPECT_NEAR(state.velocity().y, rising + 9.81 * dt, 1e-9);
    run(1.5);
    EXPECT_TRUE(isNear(state.position, {0, 2.5 - reach(), 0}, 1e-5));
    EXPECT_TRUE(isNear(state.groundNormal, {0, -1, 0}, 1e-6));
    input.up = {0, 1, 0};
    EXPECT_TRUE(step().leftGround);
    EXPECT_EQ(state.frame.x * state.frame.x + state.frame.z * state.frame.z, 0);
}

TEST_P(AnyUp, ItWalksUpTheWallsOfARoomAndRoundTheOutsideOfABlock) {
    settings.upSource = UpSource::ground;
    for (const bool isInside : {true, false}) {
        world = {};
        triangles.clear();
        isInside ? room({3, 3, 3}) : void(block({-2, -2, -2}, {2, 2, 2}));
        spawn(0, isInside ? -3 : 2);
        head(0);
        std::vector<Vec3> ups;
        run(7.5, [&](const MoverReport& /*report*/) {
            ASSERT_TRUE(state.grounded && turnedGap() > 0);
            const Vec3 up = state.up(), square{std::round(up.x), std::round(up.y), 0};
            if (length(up - square) < 0.01 && (ups.empty() || ups.back() != square)) ups.push_back(square);
        });
        ASSERT_GE(ups.size(), 5U);
        const double side = isInside ? -1 : 1;
        EXPECT_THAT(std::span(ups).first(5), testing::ElementsAre(Vec3{0, 1, 0}, Vec3{side, 0, 0}, Vec3{0, -1, 0},
                                                                  Vec3{-side, 0, 0}, Vec3{0, 1, 0}));
    }
}

TEST_P(AnyUp, ItKeepsItsSpotOnAShipThatRollsRightOver) {
    settings.upSource = UpSource::manual;
    const SurfaceId ship = block({-5, -1, -5}, {5, 0, 5}, SurfaceKind::moving);
    spawn(2);
    const Vec3 start = toLocal(world.find(ship)->pose, state.position);
    for (int i = 1; i <= 6 * GetParam(); ++i) {
        const Pose pose{{0, -0.5, 0}, rotationAbout({0, 0, 1}, i * dt * math::pi / 3)};
        world.move(ship, pose).orAbort();
        input.up = rotate(pose.rotation, {0, 1, 0});
        step();
        ASSERT_TRUE(state.grounded && isNear(toLocal(pose, state.position), start, 0.01)) << i;
    }
}

TEST_P(AnyUp, InATightPlaceItTurnsOnlyAsFarAsThereIsRoom) {
    room({0.6, 1.2, 4});
    settings.upSource = UpSource::manual;
    spawn(0, -1.2);
    input.up = {1, 0, 0};
    run(0.5);
    EXPECT_LT(state.up().x, 0.4);
    Random random(GetParam());
    for (int i = 0; i < 600; ++i) {
        if (i % 12 == 0)
            input = {.forward = 1,
                     .yaw = random.between(-3, 3),
                     .jump = random.chance(0.3),
                     .up = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}};
        step();
        ASSERT_GT(turnedGap(), 0) << i;
    }
}

TEST_P(AnyUp, AWorldAndASourceWithTheSameIdsAreTurnedAlike) {
    struct Wall : GeometrySource {
        void collect(const Bounds& /*region*/, TriangleSink& sink) const override {
            sink.add({-9, 2, -9}, {9, 2, -9}, {0, 2, 20}, SurfaceId{1});
        }
    } const wall;
    add(HeightField{3, 3, std::vector<double>(9, 0), {20, 1, 20}}, {{}, rotationAbout({0, 0, 1}, -math::pi / 2)});
    add(ConvexHull{{{0, 0.5, -5}, {0, 0.5, 5}, {0.2, 0.5, -5}, {0.2, 0.5, 5}, {0.2, 9, 0}, {0, 9, 0}}});
    Surroundings both(world);
    both.source = &wall;
    settings.upSource = UpSource::manual;
    state = {.position = {1, -1, 0}};
    MoverReport report;
    for (int i = 0; i < 2 * GetParam(); ++i)
        report = mover().step(state, {.right = -1, .up = {1, 0, 0}}, both, dt, scratch);
    EXPECT_TRUE(isNear(state.position, {0.7 + reach(), 2 - reach(), 0}, 1e-4));
    ASSERT_EQ(report.contacts.size(), 1U);
    EXPECT_TRUE(isNear(report.contacts[0].normal, {0, -1, 0}, 1e-6));
}

}  // namespace surefoot
