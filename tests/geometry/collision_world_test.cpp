#include "surefoot/geometry/collision_world.hpp"

#include <map>
#include <set>

#include "base/random.hpp"
#include "geometry/world/surface_store.hpp"
#include "support/matchers.hpp"

namespace surefoot {

TEST(CollisionWorld, RefusesBadSurfacesByFieldAndChangesNothing) {
    CollisionWorld world;
    const SurfaceId id = world.add(Box{}).value();
    EXPECT_TRUE(refuses(world.add(Sphere{-1}), "shape.radius"));
    EXPECT_TRUE(refuses(world.add(Circle{1}), "not a 3D shape"));
    EXPECT_TRUE(refuses(world.add(Box{}, {.id = id}), "id"));
    EXPECT_TRUE(refuses(world.add(Box{{1e15, 1, 1}}), "1e9 m"));
    EXPECT_TRUE(refuses(world.move(id, {{NAN, 0, 0}}), "pose"));
    EXPECT_TRUE(refuses(world.move(SurfaceId{99}, {}), "id"));
    EXPECT_EQ(world.surfaceCount(), 1U);
    EXPECT_EQ(world.bounds(), boundsAround({}, {0.5, 0.5, 0.5}));
}

TEST(CollisionWorld, NeverChoosesTheIdOfARemovedSurface) {
    CollisionWorld world;
    const SurfaceId first = world.add(Box{}).value();
    EXPECT_TRUE(world.remove(first));
    EXPECT_NE(world.add(Box{}).value(), first);
    EXPECT_EQ(world.find(first), nullptr);
    EXPECT_FALSE(world.remove(first));
}

TEST(CollisionWorld, OtherSurfacesComingAndGoingLeaveALevelsTrianglesAlone) {
    CollisionWorld world;
    const SurfaceId level = world.add(HeightField{40, 40, std::vector<double>(1600), {40, 1, 40}}).value();
    const detail::TrianglePack* packs = world.store().find(level)->mesh->clusters()[0].packs;
    for (int i = 0; i < 50; ++i) world.remove(world.add(Box{}).value());
    EXPECT_NEAR(world.bounds().high.x, 20, 1e-5);
    EXPECT_EQ(world.store().find(level)->mesh->clusters()[0].packs, packs);
    EXPECT_LT(world.memoryUse(), 100U * 2 * 39 * 39);
}

TEST(CollisionWorld, FindsWhatABruteForceSearchFindsThroughAnyChanges) {
    Random random(21);
    const auto anywhere = [&] { return Vec3{random.between(-20, 20), random.between(-2, 2), random.between(-20, 20)}; };
    CollisionWorld world;
    std::map<SurfaceId, Vec3> centres;
    size_t found = 0;
    for (int round = 0; round < 2500; ++round) {
        const auto chosen =
            std::next(centres.begin(), centres.empty() ? 0 : static_cast<long>(random.below(centres.size())));
        const Vec3 place = anywhere();
        if (centres.empty() || random.chance(round < 1200 ? 0.4 : 0.02)) {
            centres[world.add(Sphere{1}, {.pose = {place}, .kind = static_cast<SurfaceKind>(random.below(3))})
                        .value()] = place;
        } else if (random.chance(0.3)) {
            ASSERT_TRUE(world.remove(chosen->first));
            centres.erase(chosen);
        } else {
            ASSERT_TRUE(succeeds(world.move(chosen->first, {place})));
            chosen->second = place;
        }
        if (round % 3 != 0) continue;
        const Bounds region = boundsAround(anywhere(), {4, 4, 4});
        std::multiset<SurfaceId> expected;
        std::multiset<SurfaceId> actual;
        for (const auto& [id, centre] : centres) {
            if (overlaps(region, boundsAround(centre, {1, 1, 1}))) expected.insert(id);
        }
        world.forEachSurface(region, [&](const SurfaceDef& surface) { actual.insert(surface.id); });
        ASSERT_EQ(actual, expected) << round;
        found += actual.size();
    }
    EXPECT_GT(found, 2000U);
}

}  // namespace surefoot
