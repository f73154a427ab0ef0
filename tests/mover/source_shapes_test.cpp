// A `GeometrySource` that gives whole shapes.

#include <map>

#include "base/random.hpp"
#include "support/matchers.hpp"
#include "surefoot/geometry/shared_shape.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/batch.hpp"

namespace surefoot {
namespace {

constexpr double sourceDt = 1.0 / 60;

/// Names every shape that it has, twice and by falling id.
struct ShapeList : GeometrySource {
    void findSurfaces(const SourceQuery& /*query*/, FunctionRef<void(SurfaceId)> found) const override {
        for (const auto& [id, surface] : shapes) found(id), found(id);
    }
    [[nodiscard]] std::optional<SourceSurface> describeSurface(SurfaceId id) const override {
        const auto found = shapes.find(id);
        return found != shapes.end() ? std::optional(found->second) : std::nullopt;
    }
    [[nodiscard]] std::span<const SurfaceMaterial> materials(SurfaceId id) const override {
        const auto found = madeOf.find(id);
        return found != madeOf.end() ? std::span(&found->second, 1) : std::span<const SurfaceMaterial>();
    }
    void surfaceRefused(SurfaceId id, const Error& error) const override {
        refusal = std::to_string(static_cast<uint64_t>(id)) + ": " + error.describe();
    }

    SurfaceId add(Shape shape, const Pose& pose, std::optional<SurfaceMotion> motion = {}) {
        const SurfaceId id{++lastId};
        shapes[id] = {.shape = shareShape(std::move(shape)),
                      .pose = pose,
                      .kind = motion ? SurfaceKind::moving : SurfaceKind::fixed,
                      .motion = motion};
        return id;
    }
    void advance() {
        for (auto& [id, surface] : shapes) {
            if (!surface.motion) continue;
            surface.pose.position += surface.motion->linearVelocity * sourceDt;
            const Vec3& spin = surface.motion->angularVelocity;
            if (spin != Vec3{})
                surface.pose.rotation =
                    rotationAbout(normalized(spin), length(spin) * sourceDt) * surface.pose.rotation;
        }
    }
    /// Gives `world` the same surfaces, or brings them up to date.
    void mirrorIn(CollisionWorld& world) const {
        for (const auto& [id, surface] : shapes) {
            if (world.find(id) == nullptr) {
                world.add(surface.shape, {id, surface.pose, surface.kind, surface.filter, false, surface.owner})
                    .value();
                if (madeOf.contains(id)) world.setMaterials(id, shareMaterials({madeOf.at(id)})).orAbort();
            }
            world.move(id, surface.pose).orAbort();
            if (surface.motion) world.setMotion(id, *surface.motion, sourceDt).orAbort();
        }
    }

    std::map<SurfaceId, SourceSurface, std::greater<>> shapes;
    std::map<SurfaceId, SurfaceMaterial> madeOf;
    uint64_t lastId = 0;
    mutable std::string refusal;
};

class SourceShapes : public testing::Test {
protected:
    MoverReport run(int steps, const MoverInput& input = {}) {
        MoverReport report;
        for (int i = 0; i < steps; ++i) {
            source.advance();
            report = mover.step(state, input, surroundings, sourceDt, scratch);
        }
        return report;
    }

    static constexpr MoverInput east{.forward = 1, .yaw = -math::pi / 2};
    ShapeList source;
    Surroundings surroundings{source};
    SurfaceId floor = source.add(Box{{30, 0.5, 30}}, {{0, -0.5, 0}});
    Mover mover = *Mover::create({.moveSpeed = 3});
    MoverScratch scratch;
    MoverState state{.position = {0, 0.92, 0}};
};

TEST_F(SourceShapes, APlatformCarriesItsRiderEvenThroughAJumpAndDropsItWhenItGoes) {
    const SurfaceId platform = source.add(Box{{1, 0.1, 1}}, {{0, 2, 0}}, SurfaceMotion{});
    state.position.y = 3.02;
    run(10);
    source.shapes[platform].motion->linearVelocity = {2, 0, 0};
    run(60);
    EXPECT_NEAR(state.position.x, 2, 1e-6);
    source.shapes[platform].pose.position.z = 20;
    run(1);
    EXPECT_NEAR(state.position.z, 20, 1e-6);
    EXPECT_EQ(state.ground, platform);
    source.shapes.erase(platform);
    run(60);
    EXPECT_EQ(state.ground, floor);
}

TEST_F(SourceShapes, AFastWallShovesRatherThanPassesThrough) {
    const SurfaceId wall = source.add(Box{{0.05, 2, 2}}, {{-3, 2, 0}}, SurfaceMotion{.linearVelocity = {100, 0, 0}});
    run(5);
    EXPECT_NEAR(state.position.x, source.shapes[wall].pose.position.x + 0.46, 0.01);
}

TEST_F(SourceShapes, ItComesOutOfASolid) {
    source.add(Box{{1, 3, 3}}, {{-0.3, 3, 0}});
    run(30);
    EXPECT_NEAR(state.position.x, 1.11, 0.01);
}

TEST_F(SourceShapes, ItPushesABodyAndIsHitByOne) {
    const SurfaceId crate = source.add(Box{}, {{1.5, 0.5, 0}}, SurfaceMotion{.inverseMass = 1.0 / 20});
    MoverReport report = run(30, east);
    ASSERT_EQ(report.impulses.size(), 1U);
    EXPECT_TRUE(report.impulses[0].surface == crate && report.impulses[0].impulse.x > 0 && !report.impulses[0].hit);

    source.shapes[crate].pose.position.x = 3;
    source.shapes[crate].motion->linearVelocity = {-20, 0, 0};
    for (int i = 0; i < 10 && (report = run(1)).impulses.empty();) ++i;
    ASSERT_EQ(report.impulses.size(), 1U);
    EXPECT_TRUE(report.impulses[0].hit);
    EXPECT_LT(state.velocity().x, -1);
}

TEST_F(SourceShapes, TheFilterAndSelfAreToldAndHeeded) {
    struct Listening final : ShapeList {
        void collectFiltered(const SourceQuery& query, TriangleSink& /*sink*/) const override { forTriangles = query; }
        void findSurfaces(const SourceQuery& query, FunctionRef<void(SurfaceId)> found) const override {
            forShapes = query;
            ShapeList::findSurfaces(query, found);
        }
        mutable SourceQuery forTriangles, forShapes;
    } listening;
    listening.add(Box{{30, 0.5, 30}}, {{0, -0.5, 0}});
    listening.shapes[listening.add(Box{}, {{1, 1, 0}})].owner = 7;
    listening.shapes[listening.add(Box{}, {{2, 1, 0}}, SurfaceMotion{})].filter.groups = 8;
    listening.add(Box{}, {{4, 1, 0}});
    mover = *Mover::create({.moveSpeed = 3, .filter = {2, 4}});
    surroundings.source = &listening;
    surroundings.self = 7;
    run(120, east);
    EXPECT_NEAR(state.position.x, 3.09, 0.01);
    for (const SourceQuery& query : {listening.forTriangles, listening.forShapes}) {
        EXPECT_TRUE(query.filter == mover.settings().filter && query.self == 7 && query.dt == sourceDt);
        EXPECT_TRUE(contains(query.region, {state.position, state.position}));
    }
}

TEST_F(SourceShapes, AChangeOfShapeKindOrMaterialIsSeenAtOnce) {
    const auto shape = std::make_shared<Shape>(Box{{30, 0.5, 30}});
    source.shapes[floor].shape = shape;
    run(10);
    *shape = Box{{30, 0.45, 30}};
    run(1, east);
    EXPECT_NEAR(state.position.y, 0.86, 1e-3);
    source.madeOf[floor] = {.name = "belt", .velocity = {0, 0, 1}};
    run(60, east);
    EXPECT_NEAR(state.position.z, 1, 0.05);
    EXPECT_EQ(surroundings.material(state.ground, state.groundMaterial).name, "belt");
    source.madeOf.clear();
    run(2, east);
    EXPECT_FALSE(state.riding);
    source.shapes[floor].kind = SurfaceKind::moving;
    run(2, east);
    EXPECT_TRUE(state.riding);
}

TEST_F(SourceShapes, ABadDescriptionSkipsTheStepAndIsNamed) {
    const SurfaceId id = source.add(Box{}, {{0, 0.5, 1.2}}, SurfaceMotion{});
    const SourceSurface good = source.shapes[id];
    const auto expectRefusal = [&](const std::string& said, const auto& spoil) {
        run(2, {.right = 0.1});
        const MoverState before = state;
        spoil(source.shapes[id]);
        EXPECT_TRUE(mover.step(state, east, surroundings, sourceDt, scratch).skipped) << said;
        EXPECT_TRUE(mover.walk(state, east, surroundings, sourceDt, scratch).skipped) << said;
        EXPECT_TRUE(mover.ride(state, surroundings, sourceDt, scratch).skipped) << said;
        EXPECT_EQ(state, before);
        EXPECT_THAT(source.refusal, testing::StartsWith("2: " + said));
        source.shapes[id] = good;
        source.madeOf.clear();
        surroundings.world = nullptr;
        EXPECT_FALSE(run(1).skipped);
    };
    expectRefusal("shape: is missing", [](SourceSurface& s) { s.shape = nullptr; });
    expectRefusal("shape.radius", [](SourceSurface& s) { s.shape = shareShape(Sphere{-1}); });
    expectRefusal("shape: is a circle", [](SourceSurface& s) { s.shape = shareShape(Circle{}); });
    expectRefusal("pose", [](SourceSurface& s) { s.pose.position.x = infinity; });
    expectRefusal("position", [](SourceSurface& s) { s.pose.position.x = 1e10; });
    expectRefusal("motion.inverseMass", [](SourceSurface& s) { s.motion->inverseMass = -1; });
    expectRefusal("motion: is given for a fixed", [](SourceSurface& s) { s.kind = SurfaceKind::fixed; });
    expectRefusal("materials[0].traction", [&](SourceSurface& /*s*/) { source.madeOf[id].traction = -1; });
    CollisionWorld world;
    world.add(Box{}, {.id = id, .pose = {{9, 9, 9}}}).value();
    expectRefusal("id: is in use", [&](SourceSurface& /*s*/) { surroundings.world = &world; });
}

/// A yard full of every kind of shape, half of which move, and some of those have a mass.
void fillAtRandom(ShapeList& source, Random& random) {
    const auto within = [&](double x, double y, double z) {
        return Vec3{random.between(-x, x), random.between(-y, y), random.between(-z, z)};
    };
    const std::array<Shape, 7> kinds{
        Box{{1, 0.2, 0.8}},          Sphere{0.6},    Capsule{0.3, 0.6},
        Cylinder{0.9, 0.2},          Cone{0.8, 0.4}, ConvexHull{{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 0.6, 0}}},
        triangulate(Sphere{0.8}, 12)};
    for (size_t i = 0; i < 4 * kinds.size(); ++i) {
        std::optional<SurfaceMotion> motion;
        if (i % 2 == 1) motion = {within(1, 0.1, 1), within(0, 1, 0), i % 4 == 1 ? 0 : random.between(0.001, 0.2)};
        const Pose pose{within(4, 0.3, 4), rotationAbout(normalized(within(1, 1, 1)), random.between(0, 0.4))};
        const SurfaceId id = source.add(kinds[i % kinds.size()], pose, motion);
        if (i % 5 == 0) source.madeOf[id] = {.velocity = within(1, 0, 1), .oneWay = i == 10, .walkable = i != 20};
    }
    source.shapes[source.add(Capsule{}, {{2, 1, 2}}, SurfaceMotion{.inverseMass = 0.01})].kind = SurfaceKind::character;
}

TEST_F(SourceShapes, GiveTheBitsOfTheSameSurfacesInAWorldAloneAndInABatch) {
    Random random(3);
    fillAtRandom(source, random);
    constexpr size_t count = 6;
    const Mover upright = *Mover::create({.moveSpeed = 3, .feel = Feel::shooter()}, {.weight = 70});
    const Mover leaning = *Mover::create({.moveSpeed = 3, .upSource = UpSource::manual});
    const std::array<const Mover*, count> movers{&upright, &upright, &upright, &upright, &mover, &leaning};
    std::array<MoverState, count> inWorld, inSource, inBatch;
    for (MoverState& each : inWorld) each.position = {random.between(-3, 3), 1.5, random.between(-3, 3)};
    inSource = inBatch = inWorld;
    std::array<MoverInput, count> inputs;
    std::array<MoverCache, count> caches;
    BatchStepper stepper;
    MoverScratch worldScratch;

    // The batch finds the floor in a world, and the rest in a source.
    CollisionWorld whole, floorOnly;
    floorOnly.add(source.shapes[floor].shape, {.id = floor, .pose = source.shapes[floor].pose}).value();
    size_t impulses = 0, rides = 0, contacts = 0;
    for (int step = 0; step < 240; ++step) {
        source.advance();
        source.mirrorIn(whole);
        ShapeList rest = source;
        rest.shapes.erase(floor);
        for (size_t i = 0; i < count && step % 20 == 0; ++i) {
            const Vec3& at = inWorld[i].position;
            inputs[i] = {.forward = random.chance(0.8) ? 1.0 : 0.0,
                         .yaw = math::atan2(at.x, at.z) + random.between(-1, 1),
                         .jump = random.chance(0.2),
                         .up = {0.1, 1, 0}};
        }
        ASSERT_TRUE(succeeds(stepper.step({movers, inBatch, inputs, caches}, floorOnly, sourceDt, &rest)));
        for (size_t i = 0; i < count; ++i) {
            const MoverReport expected = movers[i]->step(inWorld[i], inputs[i], whole, sourceDt, worldScratch);
            const MoverReport got = movers[i]->step(inSource[i], inputs[i], source, sourceDt, scratch);
            ASSERT_EQ(inSource[i], inWorld[i]) << "step " << step << ", character " << i;
            ASSERT_EQ(inBatch[i], inWorld[i]) << "step " << step << ", character " << i;
            ASSERT_TRUE(
                std::ranges::equal(got.contacts, expected.contacts, {}, &MoverContact::point, &MoverContact::point));
            ASSERT_TRUE(
                std::ranges::equal(got.impulses, expected.impulses, {}, &BodyImpulse::impulse, &BodyImpulse::impulse));
            impulses += got.impulses.size();
            contacts += got.contacts.size();
            rides += inSource[i].riding ? 1 : 0;
        }
    }
    EXPECT_GT(std::min({impulses, rides, contacts}), 20U) << impulses << ' ' << rides << ' ' << contacts;
}

TEST_F(SourceShapes, TheScratchLetsGoOfAMeshThatIsNoLongerMet) {
    const SurfaceId mesh = source.add(triangulate(Box{}), {{5, 0, 0}});
    const std::weak_ptr<const Shape> watched = source.shapes[mesh].shape;
    run(1);
    source.shapes.clear();
    EXPECT_FALSE(watched.expired());
    for (int i = 0; i < 40000; ++i) mover.ride(state, source, sourceDt, scratch);
    EXPECT_TRUE(watched.expired());
}

}  // namespace
}  // namespace surefoot
