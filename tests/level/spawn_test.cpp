#include "surefoot/level/spawn.hpp"

#include "support/blocks.hpp"
#include "support/matchers.hpp"
#include "surefoot/level/nodes.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot {
namespace {

TEST(Spawn, IsInTheRoomAndNotOnItsRoof) {
    Level level;
    addRoom(level, {0, 0, 0}, {12, 3, 12});
    addFloor(level, {-5, 3.2, -5}, {17, 0, 17});
    const Vec3 spawn = *findSpawn(level);
    EXPECT_TRUE(isNear(spawn, {6, 0.94, 6}, 2));
    EXPECT_NEAR(spawn.y, 0.94, 1e-9);
}

TEST(Spawn, IsNotInsideASolid) {
    Level level;
    addRoom(level, {0, 0, 0}, {30, 3, 30});
    addBlock(level, {8, 0, 8}, {22, 6, 22});
    const Vec3 spawn = *findSpawn(level);
    EXPECT_LT(spawn.y, 1);
    EXPECT_GT(std::max(std::abs(spawn.x - 15), std::abs(spawn.z - 15)), 7.4);
}

TEST(Spawn, IsOnAFloorThatFacesDown) {
    const Level level{{{"", {{{0, 2, 0}, {20, 2, 0}, {0, 2, 20}}, {0, 1, 2}}}}};
    EXPECT_NEAR(findSpawn(level)->y, 2.94, 1e-9);
}

TEST(Spawn, IsOnTheMainFloorWhenThatFacesDownAndASmallRoomsFacesUp) {
    Level level;
    addRoom(level, {-20, 0, 0}, {-14, 3, 6});
    level.parts.push_back({"", {{{0, 2, 0}, {40, 2, 0}, {0, 2, 40}}, {0, 1, 2}}});
    EXPECT_GT(findSpawn(level)->x, 0);
}

TEST(Spawn, NeedsAFloor) {
    const Level wall{{{"", {{{0, 0, 0}, {9, 0, 0}, {0, 9, 0}}, {0, 1, 2}}}}};
    EXPECT_TRUE(refuses(findSpawn(wall), "no floor with room to stand on"));
    EXPECT_TRUE(refuses(findSpawn({}), "no floor"));
}

TEST(LevelNodes, AreNamedStaticBodiesOrNoneAtAll) {
    Level level{{{"Hall"}}};
    addBlock(level, {0, 0, 0}, {1, 1, 1});
    Scene scene;
    const Node root = *scene.createRoot();
    ASSERT_TRUE(succeeds(addLevel(root, level)));
    const Node hall = scene.find("level-1");
    EXPECT_EQ(hall.name(), "Hall");
    EXPECT_EQ(hall.get<RigidBody>()->type(), BodyType::fixed);
    EXPECT_EQ(std::get<TriangleMesh>(*hall.get<Collider>()->def().shape).indices, level.parts[0].mesh.indices);

    level.parts.emplace_back();
    EXPECT_TRUE(refuses(addLevel(root, level, "other"), "parts[1]"));
    EXPECT_EQ(scene.nodeCount(), 3U);
}

}  // namespace
}  // namespace surefoot
