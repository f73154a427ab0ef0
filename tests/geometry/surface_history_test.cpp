#include "surefoot/geometry/surface_history.hpp"

#include "geometry/random_solids.hpp"
#include "support/matchers.hpp"

namespace surefoot {
namespace {

class History : public testing::Test {
protected:
    SurfaceId addMoving(const Shape& shape, double x) {
        return *world.add(shape, {.pose = {{x, 0, 0}}, .kind = SurfaceKind::moving});
    }
    void moveAndRecord(uint64_t tick, SurfaceId id, double x) {
        world.move(id, {{x, 0, 0}}).orAbort();
        history.record(tick, world).orAbort();
    }
    /// Where along X a ray from far down that axis first meets anything, or -1.
    double frontAt(const PastTime& time) {
        const std::optional<SurfaceHit> hit = *history.castRay(world, {{-100, 0, 0}, {1, 0, 0}}, time);
        return hit ? hit->point.x : -1;
    }

    CollisionWorld world;
    SurfaceHistory history = *SurfaceHistory::create({.ticks = 8});
};

TEST_F(History, GivesWhatTheWorldGaveAtTheTime) {
    Random random(1);
    ASSERT_TRUE(world.add(Box{{9, 1, 9}}, {.pose = {{0, -4, 0}}}));
    std::vector<SurfaceId> ids;
    std::vector<std::vector<std::pair<Ray, std::vector<SurfaceHit>>>> seen(60);
    std::vector<SurfaceHit> hits;
    for (uint64_t tick = 0; tick < seen.size(); ++tick) {
        ids.push_back(addMoving(tick % 5 == 0 ? triangulate(Cone{2, 1}) : solids::randomSolid(random, 2), 0));
        if (random.chance(0.5)) world.remove(ids[random.below(ids.size())]);
        for (const SurfaceId id : ids) static_cast<void>(world.move(id, solids::randomPose(random, 4)));
        history.record(tick, world).orAbort();
        for (int i = 0; i < 10; ++i) {
            const Vec3 origin = solids::randomPoint(random, 8);
            const Ray ray{origin, solids::randomPoint(random, 3) - origin, 12};
            castRayAll(world, ray, hits).orAbort();
            seen[tick].emplace_back(ray, hits);
        }
        const uint64_t past = history.oldestTick() + random.below(tick - history.oldestTick() + 1);
        for (const auto& [ray, expected] : seen[past]) {
            history.castRayAll(world, ray, {past}, hits).orAbort();
            EXPECT_EQ(hits, expected);
            EXPECT_EQ(*history.castRay(world, ray, {past}), hits.empty() ? std::nullopt : std::optional(hits[0]));
        }
    }
    EXPECT_EQ(history.oldestTick(), 52U);
}

TEST_F(History, BlendsBetweenTicksButNotAcrossATeleport) {
    const SurfaceId ball = addMoving(Sphere{1}, 0);
    moveAndRecord(5, ball, 3);
    moveAndRecord(6, ball, 7);
    moveAndRecord(7, ball, 50);
    EXPECT_EQ(frontAt({5, 0.25}), 3);
    EXPECT_EQ(frontAt({6, 0.9}), 6);
    EXPECT_EQ(frontAt({6, 1}), 49);
}

TEST_F(History, BlendsRotations) {
    const SurfaceId door = addMoving(Box{}, 0);
    moveAndRecord(0, door, 2);
    world.move(door, {{2, 0, 0}, normalized(Quat{0, 1, 0, 1})}).orAbort();
    history.record(1, world).orAbort();
    EXPECT_NEAR(frontAt({0, 0.5}), 2 - std::sqrt(0.5), 1e-9);
}

TEST_F(History, ThingsExistFromTheTickOfTheirSpawnUntilThatOfTheirRemoval) {
    history.record(0, world).orAbort();
    const SurfaceId ball = addMoving(Sphere{1}, 3);
    history.record(1, world).orAbort();
    world.remove(ball);
    history.record(2, world).orAbort();
    EXPECT_EQ(frontAt({0, 0.99}), -1);
    EXPECT_EQ(frontAt({1, 0.99}), 2);
    EXPECT_EQ(frontAt({2}), -1);
}

TEST_F(History, RecordingATickAgainForgetsLaterOnesAndAGapEarlierOnes) {
    const SurfaceId ball = addMoving(Sphere{1}, 0);
    for (uint64_t tick = 0; tick < 12; ++tick) moveAndRecord(tick, ball, static_cast<double>(tick));
    moveAndRecord(6, ball, 9);
    EXPECT_EQ(frontAt({5, 0.5}), 6);
    EXPECT_TRUE(refuses(history.castRay(world, {}, {6, 0.5}), "tick: must be from 4 to 6, but is 6.5"));
    EXPECT_TRUE(refuses(history.castRay(world, {}, {3}), "tick"));
    moveAndRecord(8, ball, 9);
    EXPECT_EQ(history.oldestTick(), 8U);
}

TEST_F(History, HitsExtrasAndRefusesBadOnes) {
    const auto capsule = std::make_shared<const Shape>(Capsule{});
    const SurfaceId taken = addMoving(Box{}, 20);
    const HitShape good{capsule, {SurfaceId{9}, {{4, 0, 0}}}};
    EXPECT_TRUE(refuses(history.castRay(world, {}, {}), "none has been recorded"));
    ASSERT_TRUE(succeeds(history.record(0, world, {&good, 1})));
    const auto recording = [&](const HitShape& other) { return history.record(0, world, std::array{good, other}); };
    EXPECT_TRUE(refuses(recording(good), "repeats an id"));
    EXPECT_TRUE(refuses(recording({capsule, {taken}}), "extras[1].id"));
    EXPECT_TRUE(refuses(recording({nullptr, {SurfaceId{8}}}), "extras[1].shape"));
    EXPECT_TRUE(refuses(recording({capsule, {SurfaceId{8}, {{infinity, 0, 0}}}}), "extras[1].pose"));
    EXPECT_TRUE(refuses(history.castRay(world, {}, {0, -0.5}), "fraction"));
    EXPECT_TRUE(refuses(SurfaceHistory::create({.ticks = 0}), "ticks"));
    EXPECT_EQ(frontAt({0}), 3.5);
}

}  // namespace
}  // namespace surefoot
