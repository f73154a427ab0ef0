#include <random>

#include "support/matchers.hpp"
#include "surefoot/geometry/surface_history.hpp"
#include "surefoot/geometry/volumes.hpp"

namespace surefoot {
namespace {

std::optional<SurfaceHit> hitFromAbove(const CollisionWorld& world, double x, double z) {
    return *castRay(world, {{x, 5, z}, {0, -1, 0}});
}

TEST(SurfaceMaterials, HitsNameTheTriangleAndMaterialOfEveryCell) {
    constexpr uint32_t rows = 14, columns = 23, cells = (rows - 1) * (columns - 1);
    const HeightField field{rows, columns, std::vector<double>(size_t{rows} * columns), {columns - 1, 1, rows - 1}};
    const std::vector<SurfaceMaterial> list{
        {.name = "grass"}, {.name = "grate", .oneWay = true}, {.name = "scree", .walkable = false}};
    std::mt19937 random(4);
    std::vector<uint8_t> ofCells, ofTriangles;
    for (uint32_t cell = 0; cell < cells; ++cell) {
        ofCells.push_back(static_cast<uint8_t>(random() % 3));
        ofTriangles.insert(ofTriangles.end(), 2, ofCells.back());
    }
    for (const bool asMesh : {false, true}) {
        for (const SurfaceKind kind : {SurfaceKind::fixed, SurfaceKind::moving}) {
            CollisionWorld world;
            const SurfaceId id = *world.add(asMesh ? Shape(triangulate(field)) : Shape(field), {.kind = kind});
            ASSERT_TRUE(succeeds(world.setMaterials(id, shareMaterials(list, asMesh ? ofTriangles : ofCells))));
            ASSERT_TRUE(succeeds(world.move(id, {{(columns - 1) / 2.0, 1, (rows - 1) / 2.0}})));
            for (uint32_t cell = 0; cell < cells; ++cell) {
                const uint32_t row = cell % (rows - 1), column = cell / (rows - 1);
                const SurfaceHit first = *hitFromAbove(world, column + 0.2, row + 0.2);
                const Sweep drop{{{column + 0.8, 5, row + 0.8}}, {0, -1, 0}};
                const SurfaceHit second = **castShape(world, Sphere{0.1}, drop);
                ASSERT_EQ(first.triangle, 2 * cell);
                ASSERT_EQ(second.triangle, 2 * cell + 1);
                ASSERT_EQ(world.material(first.surface, first.material), list[ofCells[cell]]);
                ASSERT_EQ(second.material, ofCells[cell]);
            }
        }
    }
}

TEST(SurfaceMaterials, OneCoversAConvexShapeUntilItIsRemovedAndThePastKeepsItsIndices) {
    CollisionWorld world;
    const SurfaceId box = *world.add(Box{});
    ASSERT_TRUE(succeeds(world.setMaterials(box, shareMaterials({{.name = "ice"}}))));
    EXPECT_EQ(hitFromAbove(world, 0, 0)->triangle, noTriangle);
    EXPECT_EQ(world.material(box, hitFromAbove(world, 0, 0)->material).name, "ice");
    EXPECT_EQ(world.material(box, 1), SurfaceMaterial{});
    ASSERT_TRUE(succeeds(world.setMaterials(box, nullptr)));
    EXPECT_EQ(world.material(box, 0), SurfaceMaterial{});

    const SurfaceId raft = *world.add(HeightField{2, 2, {1, 1, 1, 1}}, {.kind = SurfaceKind::moving});
    SurfaceHistory history = *SurfaceHistory::create();
    for (const uint8_t tick : {uint8_t{0}, uint8_t{1}}) {
        ASSERT_TRUE(succeeds(world.setMaterials(raft, shareMaterials({{}, {}}, {tick}))));
        ASSERT_TRUE(succeeds(history.record(tick, world)));
    }
    for (const uint64_t tick : {0U, 1U})
        EXPECT_EQ((*history.castRay(world, {{0.1, 5, 0}, {0, -1, 0}}, {tick}))->material, tick);
}

TEST(SurfaceMaterials, BadOnesAreRefusedByField) {
    CollisionWorld world;
    const SurfaceId box = *world.add(Box{}), mesh = *world.add(triangulate(Box{}));
    const auto set = [&](SurfaceId id, std::vector<SurfaceMaterial> list, std::vector<uint8_t> indices = {}) {
        return world.setMaterials(id, shareMaterials(std::move(list), std::move(indices)));
    };
    EXPECT_TRUE(refuses(set(SurfaceId{9}, {{}}), "id"));
    EXPECT_TRUE(refuses(set(box, {}), "surfaceMaterials"));
    EXPECT_TRUE(refuses(set(box, std::vector<SurfaceMaterial>(257)), "surfaceMaterials"));
    EXPECT_TRUE(refuses(set(box, {{}, {.traction = -1}}), "surfaceMaterials[1].traction"));
    EXPECT_TRUE(refuses(set(box, {{.speedScale = infinity}}), "speedScale"));
    EXPECT_TRUE(refuses(set(box, {{.velocity = {std::nan(""), 0, 0}}}), "velocity"));
    EXPECT_TRUE(refuses(set(box, {{}}, std::vector<uint8_t>(12)), "the shape is a box"));
    EXPECT_TRUE(refuses(set(mesh, {{}}, {0}), "each of the 12 triangles"));
    EXPECT_TRUE(refuses(set(mesh, {{}}, std::vector<uint8_t>(12, 1)), "surfaceMaterialIndices[0]"));
}

TEST(GravityZones, TheHighestPriorityWinsAndThenTheLowestId) {
    CollisionWorld world;
    const Quat rolled = normalized(Quat{0, 0, 1, 1});
    const SurfaceId planet = *world.add(Sphere{10}, {.filter = {.groups = 1}, .sensor = true, .owner = 7});
    const SurfaceId room =
        *world.add(Box{{2, 2, 2}}, {.pose = {{0, 0, 9}, rolled}, .kind = SurfaceKind::moving, .sensor = true});
    EXPECT_FALSE(gravityDirectionAt(world, {0, 0, 8}));
    ASSERT_TRUE(succeeds(setGravityZone(world, room, GravityZoneDef{})));
    ASSERT_TRUE(succeeds(setGravityZone(world, planet, GravityZoneDef{GravityPull::centre})));
    EXPECT_TRUE(isNear(*gravityDirectionAt(world, {3, 4, 0}), {-0.6, -0.8, 0}, 1e-12));
    EXPECT_TRUE(isNear(*gravityDirectionAt(world, {}), {0, -1, 0}, 1e-12));
    EXPECT_FALSE(gravityDirectionAt(world, {8, 8, 0}));
    EXPECT_FALSE(gravityDirectionAt(world, {3, 4, 0}, {.filter = {.mask = 2}}));
    EXPECT_FALSE(gravityDirectionAt(world, {3, 4, 0}, {.self = 7}));

    EXPECT_TRUE(isNear(*gravityDirectionAt(world, {0, 0, 8}), {0, 0, -1}, 1e-12));
    ASSERT_TRUE(succeeds(setGravityZone(world, room, GravityZoneDef{.priority = 1})));
    EXPECT_TRUE(isNear(*gravityDirectionAt(world, {0, 0, 8}), {1, 0, 0}, 1e-12));
    ASSERT_TRUE(succeeds(world.move(planet, {{0, 0, 10}})));
    ASSERT_TRUE(succeeds(setGravityZone(world, room, std::nullopt)));
    EXPECT_TRUE(isNear(*gravityDirectionAt(world, {0, 0, 8}), {0, 0, 1}, 1e-12));
    world.remove(planet);
    EXPECT_FALSE(gravityDirectionAt(world, {0, 0, 8}));
}

TEST(MovementVolumes, AreFoundByKindAndTurnTheirCurrent) {
    CollisionWorld world;
    const SurfaceId river = *world.add(Box{{1, 1, 1}}, {.pose = {{}, normalized(Quat{0, 1, 0, 1})}, .sensor = true});
    ASSERT_TRUE(succeeds(setMovementVolume(world, river, MovementVolumeDef{VolumeKind::water, {2, 0, 0}})));
    EXPECT_TRUE(isNear(findVolume(world, VolumeKind::water, {})->current, {0, 0, -2}, 1e-12));
    EXPECT_FALSE(findVolume(world, VolumeKind::ladder, {}));
    EXPECT_EQ(findVolume(world, VolumeKind::water, {{1.3, 5, 0}, {1.3, -5, 0}, 0.31})->surface, river);
    EXPECT_FALSE(findVolume(world, VolumeKind::water, {{1.3, 5, 0}, {1.3, -5, 0}, 0.29}));

    EXPECT_TRUE(refuses(setMovementVolume(world, *world.add(Box{}), MovementVolumeDef{}), "sensor"));
    EXPECT_TRUE(
        refuses(setGravityZone(world, *world.add(triangulate(Box{}), {.sensor = true}), GravityZoneDef{}), "shape"));
    EXPECT_TRUE(refuses(setMovementVolume(world, river, MovementVolumeDef{.current = {infinity, 0, 0}}), "current"));
}

}  // namespace
}  // namespace surefoot
