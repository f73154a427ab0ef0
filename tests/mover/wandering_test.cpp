#include "base/random.hpp"
#include "mover/course.hpp"
#include "mover/mover_step.hpp"

namespace surefoot {

class Wandering : public Course, public testing::WithParamInterface<uint64_t> {
protected:
    void SetUp() override {
        settings = {.radius = random.between(0.2, 0.5),
                    .halfHeight = random.between(0.1, 0.7),
                    .moveSpeed = random.between(1, 9),
                    .stepHeight = random.between(0, 0.5),
                    .slopeLimit = random.between(0.5, 1.1),
                    .groundSnapDistance = random.between(0.05, 0.4)};
        floor();
        for (const double side : {-4, 3}) {
            block({side, 0, -4}, {side + 1, 30, 4});
            block({-4, 0, side}, {4, 30, side + 1});
        }
        for (int i = 0; i < 14; ++i) {
            const Vec3 half{random.between(0.1, 0.8), random.between(0.03, 0.5), random.between(0.1, 0.8)};
            const Vec3 spot = rotate(rotationAbout({0, 1, 0}, random.between(0, 7)), {random.between(1.9, 3.2), 0, 0});
            const Quat tilt =
                normalized(Quat{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), 1.5});
            add(triangulate(Box{half}), {spot + Vec3{0, i % 4 == 0 ? 1.8 : random.between(0, 0.5), 0}, tilt});
        }
        spawn(0);
    }
    void steerAtRandom() {
        if (random.chance(0.04)) head(random.between(0, 7));
        if (random.chance(0.01)) input.crouch = !input.crouch;
        input.jump = random.chance(0.02);
    }

    Random random{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Seeds, Wandering, testing::Range<uint64_t>(1, 9));

TEST_P(Wandering, AmongRubbleItStaysSoundAndComesToRest) {
    double walked = 0;
    run(10, [&](const MoverReport& report) {
        EXPECT_FALSE(report.crushed);
        walked += length(moved);
        steerAtRandom();
    });
    EXPECT_GT(walked, 3);
    input.forward = 0;
    run(3);
    expectAtRest();
}

TEST_P(Wandering, BitsDependNeitherOnInstructionsNorHintsNorTheOrderOfBuilding) {
    CollisionWorld backwards;
    for (uint64_t id = world.surfaceCount(); id > 0; --id) {
        ASSERT_TRUE(backwards.add(*world.shapeOf(SurfaceId{id}), *world.find(SurfaceId{id})));
    }
    checksEveryStep = false;
    MoverScratch scalar(Simd::scalar);
    detail::LevelHints hints;
    const Mover same = mover();
    MoverState twin = state;
    for (int i = 0; i < 3000; ++i) {
        steerAtRandom();
        MoverReport report;
        detail::MoverStep(same, backwards, scalar, &hints).walk(twin, input, math::sinCos(input.yaw), dt, report);
        step();
        ASSERT_EQ(twin, state) << i;
    }
}

}  // namespace surefoot
