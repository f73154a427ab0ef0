#include <random>

#include "mover/course.hpp"
#include "surefoot/mover/byte_forms.hpp"

namespace surefoot {
namespace {

/// The parameter is the step rate. One-way platforms are left out of `triangles`, since the character may be in them.
class Surfaces : public Course, public testing::WithParamInterface<int> {
protected:
    Surfaces() { dt = 1.0 / GetParam(); }

    SurfaceId addMadeOf(const SurfaceMaterial& material, const Shape& shape, const Pose& pose,
                        SurfaceKind kind = SurfaceKind::fixed) {
        const SurfaceId id = material.oneWay ? *world.add(shape, {.pose = pose, .kind = kind}) : add(shape, pose, kind);
        world.setMaterials(id, shareMaterials({material})).orAbort();
        return id;
    }
    /// A level mesh that is of `material` from x = 0 to `end`, and of stone on either side.
    SurfaceId addPatch(const SurfaceMaterial& material, double end = 90) {
        TriangleMesh mesh;
        for (const double x : {-20.0, 0.0, end, 99.0})
            mesh.vertices.insert(mesh.vertices.end(), {{x, 0, -9}, {x, 0, 9}});
        for (const uint32_t i : {0U, 2U, 4U})
            mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + 2, i + 1, i + 3, i + 2});
        const SurfaceId id = add(mesh);
        world.setMaterials(id, shareMaterials({{.name = "stone"}, material}, {0, 0, 1, 1, 0, 0})).orAbort();
        return id;
    }
    /// One of each way in which a platform can be made, with its top at `top`.
    SurfaceId addShelf(int form, double top) {
        const SurfaceMaterial oneWay{.oneWay = true};
        if (form == 0) return addMadeOf(oneWay, Box{{4, 0.25, 4}}, {{0, top - 0.25, 0}});
        if (form == 1) return addMadeOf(oneWay, Box{{4, 0.25, 4}}, {{0, top - 0.25, 0}}, SurfaceKind::moving);
        if (form == 2) return addMadeOf(oneWay, Cylinder{4, 0.25}, {{0, top - 0.25, 0}});
        return addMadeOf(oneWay, HeightField{41, 41, std::vector<double>(size_t{41} * 41), {8, 1, 8}}, {{0, top, 0}});
    }
    static Pose risingAt(double angle) { return {{}, rotationAbout({0, 0, 1}, degrees(angle))}; }
    [[nodiscard]] const std::string& groundName() const {
        return Surroundings(world).material(state.ground, state.groundMaterial).name;
    }
    void tapDrop() {
        input.dropThrough = true;
        step();
        input.dropThrough = false;
    }
};
INSTANTIATE_TEST_SUITE_P(AtEachRate, Surfaces, testing::Values(30, 60, 144));

TEST_P(Surfaces, TractionScalesAccelerationBrakingAndMomentumBraking) {
    settings = {.moveSpeed = 4, .feel = {.acceleration = 20, .braking = 40}};
    addPatch({.name = "ice", .traction = 0.1});
    spawn(1);
    EXPECT_EQ(groundName(), "ice");
    head(0);
    run(3);
    EXPECT_NEAR(state.position.x, 1 + 4 * 4 / (2 * 2.0) + 4, 1e-6);
    input = {};
    run(2);
    EXPECT_NEAR(state.position.x, 9 + 4 * 4 / (2 * 4.0), 1e-6);
    input.launch = {2, 0, 0};
    run(2);
    EXPECT_NEAR(state.position.x, 11 + 2 * 2 / (2 * 2.0), 1e-6);
}

TEST_P(Surfaces, MudSlowsAndNoTractionLeavesAnInstantFeelInstant) {
    addPatch({.name = "mud", .traction = 0, .speedScale = 0.25});
    spawn(-1);
    EXPECT_EQ(groundName(), "stone");
    head(0);
    runGrounded(1);
    EXPECT_EQ(groundName(), "mud");
    EXPECT_NEAR(moved.x / dt, 0.75, 1e-9);
    input = {};
    expectAtRest();
}

TEST_P(Surfaces, AContactNamesItsTriangleAndMaterial) {
    floor();
    const SurfaceId wall = add(TriangleMesh{{{2, 0, -9}, {2, 9, 0}, {2, 0, 0}, {2, 0, 9}}, {0, 1, 2, 2, 1, 3}});
    world.setMaterials(wall, shareMaterials({{.name = "brick"}, {.name = "glass"}}, {1, 0})).orAbort();
    for (const uint32_t triangle : {0U, 1U}) {
        spawn(1, 0, triangle == 0 ? -2 : 2);
        head(0);
        run(0.5);
        const MoverReport report = step();
        ASSERT_EQ(report.contacts.size(), 1U);
        EXPECT_EQ(report.contacts[0].triangle, triangle);
        EXPECT_EQ(world.material(wall, report.contacts[0].material).name, triangle == 0 ? "glass" : "brick");
    }
}

TEST_P(Surfaces, ABeltCarriesToItsEndAndStopsWhenItIsSwitchedOff) {
    checksEveryStep = false;
    const SurfaceId land = addPatch({.velocity = {2, 5, 0}}, 6);
    spawn(1);
    runGrounded(1);
    EXPECT_TRUE(isNear(moved / dt, {2, 0, 0}, 1e-9));
    EXPECT_EQ(state.velocity(), Vec3{});
    runGrounded(2);
    EXPECT_NEAR(state.position.x, 6, 2.01 * dt + 0.01);
    EXPECT_FALSE(state.riding);
    expectAtRest();

    world.setMaterials(land, shareMaterials({{.velocity = {0, 0, 1}}})).orAbort();
    runGrounded(0.5);
    EXPECT_TRUE(isNear(moved / dt, {0, 0, 1}, 1e-9));
    world.setMaterials(land, nullptr).orAbort();
    step();
    expectAtRest();
    EXPECT_FALSE(state.riding);
}

TEST_P(Surfaces, ASlopingBeltOnAMovingPlatformAddsToItsMotion) {
    checksEveryStep = false;
    Pose pose = risingAt(20);
    const SurfaceId belt = addMadeOf({.velocity = {2, 0, 0}}, Box{{20, 0.01, 20}}, pose, SurfaceKind::moving);
    place(0, 0.1);
    run(0.5);
    run(1, [&](const MoverReport& /*report*/) {
        pose.position.z += 3 * dt;
        world.move(belt, pose).orAbort();
    });
    EXPECT_TRUE(isNear(moved / dt, rotate(pose.rotation, {2, 0, 0}) + Vec3{0, 0, 3}, 0.01));
}

TEST_P(Surfaces, AHopOnABeltKeepsItsPlaceAndAWallHoldsTheRider) {
    checksEveryStep = false;
    settings.feel = Feel::shooter();
    addMadeOf({.velocity = {4, 0, 0}}, Box{{40, 0.5, 40}}, {{0, -0.5, 0}});
    block({14, 0, -5}, {14.1, 3, 5});
    place(0, 0.002);
    run(0.5);
    const double start = state.position.x;
    input.jump = true;
    run(2);
    EXPECT_NEAR(state.position.x - start, 8, 0.01);
    runGrounded(2);
    EXPECT_NEAR(state.position.x, 14 - reach(), 0.002);
}

TEST_P(Surfaces, AOneWayPlatformIsJumpedThroughStoodOnAndDroppedThrough) {
    settings.jumpSpeed = 7;
    floor();
    const auto jumpPath = [&] {
        spawn(-1.03, 0, 0.07);
        input = {.right = 0.2, .jump = true};
        std::vector<double> heights;
        run(2, [&](const MoverReport& /*report*/) { heights.push_back(foot()); });
        return heights;
    };
    const std::vector<double> free = jumpPath();
    const double peak = std::ranges::max(free);
    for (int form = 0; form < 4; ++form) {
        SCOPED_TRACE(form);
        for (const double shortBy : {0.03, 0.11, 0.3, 0.9}) {
            const SurfaceId shelf = addShelf(form, peak + shortBy);
            EXPECT_EQ(jumpPath(), free) << shortBy;
            world.remove(shelf);
        }
        const SurfaceId shelf = addShelf(form, 2);
        const std::vector<double> path = jumpPath();
        EXPECT_TRUE(std::equal(free.begin(), std::ranges::max_element(free), path.begin()));
        runGrounded(0.5);
        EXPECT_NEAR(foot(), 2, 1e-3);
        tapDrop();
        run(1);
        EXPECT_NEAR(foot(), 0, 1e-3);
        world.remove(shelf);
    }
}

TEST_P(Surfaces, ATapDropsThroughOnlyOneOfAStackAndNeverThroughTheFloor) {
    floor();
    for (const double top : {0.2, 0.4, 0.6}) addShelf(3, top);
    place(0, 30);
    run(3);
    for (const double top : {0.6, 0.4, 0.2, 0.0, 0.0}) {
        EXPECT_NEAR(foot(), top, 1e-3);
        tapDrop();
        run(0.5);
    }
    place(0, 0.6 - settings.skinWidth);
    run(0.5);
    EXPECT_NEAR(foot(), 0.6, 1e-3);
}

TEST_P(Surfaces, FromTheSideAOneWayPlatformIsNotThere) {
    floor();
    for (int form = 0; form < 4; ++form) {
        for (const double top : {0.2, 0.9, 1.7}) {
            const SurfaceId shelf = addShelf(form, top);
            spawn(-6);
            head(0);
            run(4, [&](const MoverReport& report) {
                EXPECT_TRUE(std::abs(foot()) < 1e-3 && report.contacts.empty()) << form << " " << top;
            });
            EXPECT_NEAR(state.position.x, 6, 1e-6);
            world.remove(shelf);
        }
    }
}

TEST_P(Surfaces, AOneWayRampIsWalkedUpOverAndOffAndPassedUnder) {
    floor();
    const TriangleMesh rampAndLanding{{{0, 0, -3}, {0, 0, 3}, {4, 3, -3}, {4, 3, 3}, {8, 3, -3}, {8, 3, 3}},
                                      {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4}};
    addMadeOf({.oneWay = true}, rampAndLanding, {});
    for (const double speed : {3.0, 12.0}) {
        settings.moveSpeed = speed;
        spawn(-1);
        head(0);
        runGrounded(7 / speed);
        EXPECT_NEAR(foot(), 3, 1e-3);
        run(2);
        EXPECT_NEAR(foot(), 0, 1e-3);
        spawn(10);
        head(math::pi);
        runGrounded(9 / speed);
        EXPECT_NEAR(foot(), 0, 1e-3);
    }
}

TEST_P(Surfaces, ARisingOneWayPlatformPicksUpWhoeverIsAboveItAndCanBeDroppedThrough) {
    checksEveryStep = false;
    floor();
    for (const double speed : {1.0, 15.0}) {
        for (const double start : {0.0, 3.0}) {
            Pose pose{{0, -0.75, 0}};
            const SurfaceId lift = addShelf(1, -0.5);
            const auto rise = [&](const MoverReport& /*report*/) {
                pose.position.y += speed * dt;
                world.move(lift, pose).orAbort();
                world.setMotion(lift, {.linearVelocity = {0, speed, 0}}, dt).orAbort();
            };
            place(0, start);
            run(1.5, rise);
            EXPECT_EQ(state.ground, lift) << speed << " " << start;
            input.dropThrough = true;
            rise(step());
            input.dropThrough = false;
            run(6, rise);
            EXPECT_NEAR(foot(), 0, 1e-3) << speed << " " << start;
            world.remove(lift);
        }
    }
}

TEST_P(Surfaces, AnUnwalkableSlopeCannotBeClimbedAndIsSlidDown) {
    floor();
    addMadeOf({.walkable = false}, TriangleMesh{{{0, 0, -30}, {0, 0, 30}, {30, 0, 0}}, {0, 1, 2}}, risingAt(20));
    spawn(-1);
    head(0);
    runGrounded(2);
    EXPECT_NEAR(state.position.x, -reach() * std::tan(degrees(10)), 0.01);
    EXPECT_NEAR(foot(), 0, 1e-3);

    input = {};
    place(10, 10 * std::tan(degrees(20)) + 0.03);
    run(1, [&](const MoverReport& report) {
        EXPECT_FALSE(state.grounded || report.jumped);
        input.jump = true;
    });
    EXPECT_NEAR(length(state.velocity()), 9.81 * std::sin(degrees(20)), 0.1);
    input = {};
    run(3);
    EXPECT_TRUE(state.grounded && state.position.x < 0);
}

TEST_P(Surfaces, AnUnwalkableTopIsNoStepAndNoGroundButCanBeLeft) {
    floor();
    for (const Shape& shape : {Shape(Box{{1, 0.2, 1}}), Shape(Cylinder{1, 0.2})}) {
        const SurfaceId kerb = addMadeOf({.walkable = false}, shape, {});
        checksEveryStep = false;
        spawn(-2);
        head(0);
        runGrounded(1);
        EXPECT_LT(state.position.x, -1.3);
        input = {};
        place(0, 1);
        run(2, [&](const MoverReport& /*report*/) { EXPECT_FALSE(state.grounded); });
        EXPECT_NEAR(foot(), 0.2, 0.002);
        EXPECT_NEAR(state.verticalVelocity, 0, 1e-6);
        head(0);
        run(1);
        EXPECT_TRUE(state.grounded && state.position.x > 2);
        world.remove(kerb);
    }
}

/// A floor that is a belt from x = 0 on, under a one-way shelf.
struct Factory final : GeometrySource {
    void collect(const Bounds& /*region*/, TriangleSink& sink) const override {
        sink.add({0, 0, -50}, {0, 0, 50}, {-50, 0, 0}, id);
        sink.addWithMaterial({0, 0, -50}, {0, 0, 50}, {50, 0, 0}, id, 1);
        sink.addWithMaterial({0, 0.5, -50}, {0, 0.5, 50}, {50, 0.5, 0}, id, 2);
    }
    [[nodiscard]] std::span<const SurfaceMaterial> materials(SurfaceId /*surface*/) const override { return list; }

    SurfaceId id{4};
    std::vector<SurfaceMaterial> list{
        {.name = "stone"}, {.name = "belt", .velocity = {1, 0, 0}}, {.name = "shelf", .oneWay = true}};
};

TEST_P(Surfaces, AGeometrySourceGivesMaterialsToo) {
    Factory factory;
    const auto nameAfterASecond = [&](const MoverInput& first, const MoverInput& held) {
        for (int i = 0; i < GetParam(); ++i) mover().step(state, i == 0 ? first : held, factory, dt, scratch);
        return Surroundings(factory).material(state.ground, state.groundMaterial).name;
    };
    place(-2, 0);
    EXPECT_EQ(nameAfterASecond({}, {}), "stone");
    EXPECT_EQ(nameAfterASecond({}, {.right = 1}), "belt");
    const double start = state.position.x;
    nameAfterASecond({}, {});
    EXPECT_NEAR(state.position.x - start, 1, 1e-6);
    EXPECT_EQ(nameAfterASecond({.jump = true}, {}), "shelf");
    EXPECT_EQ(nameAfterASecond({.dropThrough = true}, {}), "belt");
    factory.list[1].traction = -1;
    EXPECT_TRUE(mover().step(state, {}, factory, dt, scratch).skipped);
}

TEST_P(Surfaces, ATiltedCharacterFindsThemAsAnUprightOneDoes) {
    checksEveryStep = false;
    settings.upSource = UpSource::manual;
    const Pose tilt{{}, rotationAbout(normalized(Vec3{1, 0, 2}), 2.2)};
    addMadeOf({.velocity = {1, 0, 0}}, Box{{40, 0.5, 40}}, tilt * Pose{{0, -0.5, 0}});
    const SurfaceId shelf = addMadeOf({.oneWay = true}, Box{{40, 0.1, 40}}, tilt * Pose{{0, 0.4, 0}});
    state = {.position = tilt * Vec3{0, 0.92, 0}};
    input.up = rotate(tilt.rotation, {0, 1, 0});
    run(0.5);
    EXPECT_TRUE(isNear(moved / dt, rotate(tilt.rotation, {1, 0, 0}), 0.01));
    input.jump = true;
    run(1);
    EXPECT_EQ(state.ground, shelf);
    tapDrop();
    run(1);
    EXPECT_NEAR(toLocal(tilt, state.position).y, 0.91, 1e-3);
}

TEST_P(Surfaces, AWandererAmongThemNeverEntersTheLevelAndItsBytesRepeatEachStep) {
    settings = {.moveSpeed = 6, .jumpSpeed = 5, .feel = Feel::platformer()};
    std::mt19937 random(GetParam());
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
    };
    const std::vector<SurfaceMaterial> list{
        {}, {.traction = 0.1}, {.velocity = {2, 0, 1}}, {.walkable = false}, {.oneWay = true}};
    HeightField land{13, 13, {}, {24, 1, 24}};
    std::vector<uint8_t> indices(size_t{12} * 12);
    for (int i = 0; i < 13 * 13; ++i) land.heights.push_back(between(0, 0.7));
    for (uint8_t& index : indices) index = static_cast<uint8_t>(random() % 4);
    world.setMaterials(add(land), shareMaterials(list, indices)).orAbort();
    for (size_t i = 0; i < 15; ++i) {
        addMadeOf(list[i % 5], Box{{between(0.3, 2), 0.2, between(0.3, 2)}},
                  {{between(-7, 7), between(0.3, 1.5), between(-7, 7)}, risingAt(between(-25, 25)).rotation});
    }
    checksEveryStep = false;
    place(0, 4);
    MoverScratch other(Simd::scalar);
    for (int i = 0; i < 1500 && !HasFailure(); ++i) {
        if (i % 20 == 0)
            head(length(state.position) > 7 ? std::atan2(-state.position.z, -state.position.x) : between(0, 6.3));
        input.jump = random() % 40 == 0;
        input.dropThrough = random() % 30 == 0;
        std::vector<std::byte> bytes;
        ByteWriter writer(bytes);
        writeMoverState(writer, state);
        writeMoverInput(writer, input);
        ByteReader reader(bytes);
        MoverState predicted = *readMoverState(reader);
        mover().step(predicted, *readMoverInput(reader), world, dt, other);
        EXPECT_FALSE(step().skipped);
        EXPECT_TRUE(predicted == state) << i;
        EXPECT_GT(gap(), 0) << i;
    }
}

}  // namespace
}  // namespace surefoot
