#include "surefoot/mover/fast_paths.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "mover/batch/stride.hpp"
#include "surefoot/geometry/volumes.hpp"

namespace surefoot {
namespace {

TriangleMesh rollingSheet(uint32_t cells, double cellSize, double height) {
    TriangleMesh mesh;
    for (uint32_t column = 0; column <= cells; ++column) {
        for (uint32_t row = 0; row <= cells; ++row) {
            const double x = (column - cells / 2.0) * cellSize, z = (row - cells / 2.0) * cellSize;
            const auto here = static_cast<uint32_t>(mesh.vertices.size()), across = here + cells + 1;
            mesh.vertices.push_back({x, height * math::sin(0.9 * x) * math::cos(0.7 * z), z});
            if (column < cells && row < cells)
                mesh.indices.insert(mesh.indices.end(), {here, here + 1, across, here + 1, across + 1, across});
        }
    }
    return mesh;
}

/// Each riser leans back, so that a walker stands on faces that are too steep to be ground.
TriangleMesh flightOfBevelledStairs() {
    TriangleMesh mesh;
    for (uint32_t i = 0; i < 12; ++i) {
        const double x = 0.25 * i + (i % 2 == 1 ? -0.13 : 0), y = 0.2 * ((i + 1) >> 1U);
        mesh.vertices.insert(mesh.vertices.end(), {{x, y, -3}, {x, y, 3}});
        if (i > 0) mesh.indices.insert(mesh.indices.end(), {2 * i - 2, 2 * i - 1, 2 * i, 2 * i - 1, 2 * i + 1, 2 * i});
    }
    return mesh;
}

/// A walled yard whose floor is three overlapping coplanar ones, with hills, kerbs, stairs, a bank, a low roof, a
/// pond, a ladder and a lift.
struct FastYard {
    static constexpr size_t count = 48;

    FastYard(int seed, FastPaths paths) : stepper(nullptr, Simd::automatic, paths) {
        Random random(seed);
        const Vec3 centre = seed % 2 == 0 ? Vec3{} : Vec3{3000, -200, 7000};
        const auto add = [&](Shape shape, const Vec3& place, double yaw = 0, SurfaceKind kind = SurfaceKind::fixed) {
            return *world.add(std::move(shape),
                              {.pose = {centre + place, rotationAbout({0, 1, 0}, yaw)}, .kind = kind});
        };
        add(Box{{13, 0.5, 13}}, {0, -0.5, 0});
        const SurfaceId tiles = add(rollingSheet(12, 1.5, 0), {1, 0, 0});
        add(rollingSheet(3, 5, 0), {-2, 0, 1}, 0.4);
        add(rollingSheet(24, 0.4, 0.5), {6, 0, 6});
        add(Sphere{1}, {-8, -0.7, 8});
        add(Box{{2, 0.1, 2}}, {4, 2.05, 4});
        for (const double side : {-12.0, 12.0}) {
            add(Box{{0.2, 3, 13}}, {side, 3, 0});
            add(Box{{13, 3, 0.2}}, {0, 3, side});
        }
        for (int i = 0; i < 14; ++i) {
            add(Box{{1, random.between(0.02, i % 2 == 0 ? 0.3 : 2), 0.6}},
                {random.between(-11, 11), 0, random.between(-11, 11)}, random.between(0, 3));
        }
        add(flightOfBevelledStairs(), {-10, 0, 2}, random.between(1, 2));
        add(ConvexHull{{{-2, 0, -1}, {2, 0, -1}, {-2, 0, 1}, {2, 0, 1}, {-2, 2.5, 0}, {2, 2.5, 0}}}, {0, 0, -9}, 0.2);
        const auto addVolume = [&](VolumeKind kind, const Vec3& half, const Vec3& place) {
            const SurfaceKind moves = seed % 6 == 3 ? SurfaceKind::moving : SurfaceKind::fixed;
            const SurfaceId id = *world.add(Box{half}, {.pose = {centre + place}, .kind = moves, .sensor = true});
            setMovementVolume(world, id, MovementVolumeDef{kind}).orAbort();
        };
        addVolume(VolumeKind::water, {2, 1.5, 2}, {8, 1.5, -7});
        addVolume(VolumeKind::ladder, {0.1, 2, 4}, {11.7, 2, 0});
        if (seed % 3 == 0) lift = add(Box{{1.5, 0.1, 1.5}}, {-6, 0, -6}, 0, SurfaceKind::moving);
        // Posts that could move, which walkers pass closely on the stairs.
        for (int i = 0; i < 12 && seed % 3 == 0; ++i)
            add(Box{{0.05, 0.6, 0.05}}, {random.between(-12, -7), 0.3, random.between(-1, 3)}, 0.7,
                SurfaceKind::moving);
        if (seed % 4 == 1) {
            std::vector<uint8_t> indices(size_t{2} * 12 * 12);
            for (uint8_t& index : indices) index = static_cast<uint8_t>(random.below(12));
            std::vector<SurfaceMaterial> list(12, {.traction = 0.5, .speedScale = 0.8});
            list[0] = {.velocity = {1, 0, 0}};
            list[1] = {.traction = 0.05};
            world.setMaterials(tiles, shareMaterials(list, indices)).orAbort();
            world.move(tiles, {centre + Vec3{1, 0.01, 0}}).orAbort();
        }
        for (size_t i = 0; i < count; ++i) {
            states.push_back({.position = centre + Vec3{random.between(-11, 11), 3.2, random.between(-11, 11)}});
            const bool isSolid = seed % 3 == 1 && i % 2 == 0;
            capsules.push_back(isSolid ? *world.add(Capsule{0.4, 0.5}, {.kind = SurfaceKind::character, .owner = i + 1})
                                       : SurfaceId::none);
        }
    }

    void step(std::span<const Mover* const> movers, std::span<const MoverInput> inputs, int tick, double dt) {
        if (lift != SurfaceId::none) {
            const Vec3 velocity{tick % 120 < 60 ? 2.0 : -2.0, 0, 0};
            world.move(lift, {world.find(lift)->pose.position + velocity * dt}).orAbort();
            world.setMotion(lift, {velocity}, dt).orAbort();
        }
        stepper.step({movers, states, inputs, caches, reports, capsules}, world, dt).orAbort();
    }

    CollisionWorld world;
    SurfaceId lift = SurfaceId::none;
    std::vector<MoverState> states;
    std::vector<MoverCache> caches{count};
    std::vector<MoverReport> reports{count};
    std::vector<SurfaceId> capsules;
    BatchStepper stepper;
};

std::vector<double> numbersIn(const MoverReport& report) {
    std::vector<double> numbers{report.stepRise, report.landingSpeed, report.groundTurn};
    const auto add = [&](const Vec3& v) { numbers.insert(numbers.end(), {v.x, v.y, v.z}); };
    add(report.wantedVelocity);
    for (const uint32_t each : {report.slides, report.stepUps}) numbers.push_back(each);
    for (const bool flag : {report.jumped, report.landed, report.leftGround, report.hitCeiling, report.crushed,
                            report.budgetExhausted, report.skipped, report.modeChanged})
        numbers.push_back(flag ? 1 : 0);
    for (const MoverContact& contact : report.contacts) {
        add(contact.point);
        add(contact.normal);
        add({static_cast<double>(contact.surface), 1.0 * contact.triangle, 1.0 * contact.material});
    }
    return numbers;
}

testing::AssertionResult haveTheSameBits(const MoverState& state, const MoverReport& report,
                                         const MoverState& otherState, const MoverReport& otherReport) {
    using Bytes = std::array<std::byte, sizeof(MoverState)>;
    if (std::bit_cast<Bytes>(state) != std::bit_cast<Bytes>(otherState))
        return testing::AssertionFailure() << "the states differ";
    const std::vector<double> ours = numbersIn(report), theirs = numbersIn(otherReport);
    if (!std::ranges::equal(std::as_bytes(std::span(ours)), std::as_bytes(std::span(theirs))))
        return testing::AssertionFailure() << "the reports differ";
    return testing::AssertionSuccess();
}

/// Which steps the fast paths have taken, so that a comparison cannot pass for want of any.
struct FastSteps {
    int open = 0, alongWalls = 0, onSteepFaces = 0, withAbilities = 0;

    /// Tries the stride on copies.
    void count(const FastYard& yard, size_t i, const Mover& mover, const MoverInput& input, double dt) {
        MoverState trial = yard.states[i];
        MoverCache cache = yard.caches[i];
        detail::Memo& memo = detail::memoIn(cache);
        if (memo.standsStill()) return;
        memo.face(input.yaw);
        const detail::Walker& walker = block->add(mover, trial, input, memo, i + 1);
        block->walk(yard.world, dt, scratch);
        EXPECT_TRUE(walker.strides || trial == yard.states[i]);
        if (!walker.strides) return;
        ++(trial.groundNormal.y < 0.7 ? onSteepFaces : walker.report.contacts.empty() ? open : alongWalls);
        withAbilities += mover.settings().abilities != Abilities{} ? 1 : 0;
    }

    std::unique_ptr<detail::StrideBlock> block = std::make_unique<detail::StrideBlock>();
    MoverScratch scratch;
};

class FastAndGeneral : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seeds, FastAndGeneral, testing::Range(1, 7));

TEST_P(FastAndGeneral, GiveTheSameStatesAndReportsInEveryStep) {
    const double dt = 1.0 / std::array{60, 60, 144, 20, 30}[GetParam() % 5];
    const std::array kinds{
        *Mover::create({.moveSpeed = 5}),
        *Mover::create({.moveSpeed = 6, .feel = Feel::shooter()}),
        *Mover::create({.moveSpeed = 4, .slopeLimit = 1.3, .feel = Feel::platformer(), .jumpHeight = 1}),
        *Mover::create({.halfHeight = 0.1, .moveSpeed = 3, .stepHeight = 0.35}, {.characterPush = 0.5}),
        *Mover::create({.moveSpeed = 4,
                        .feel = {.sprintScale = 1.5},
                        .abilities = {.swimSpeed = 2, .climbSpeed = 2, .flySpeed = 3}}),
        *Mover::create({.moveSpeed = 5,
                        .feel = {.crouchJump = true, .airDrag = 0.3},
                        .abilities = {.mantleHeight = 1.5, .wallRunTime = 1, .slideStartSpeed = 2}})};
    std::vector<const Mover*> movers(FastYard::count);
    for (size_t i = 0; i < movers.size(); ++i) movers[i] = &kinds[i / 2 % kinds.size()];
    FastYard fast(GetParam(), FastPaths::on), general(GetParam(), FastPaths::off);
    std::vector<MoverInput> inputs(movers.size());
    Random random(GetParam());
    FastSteps taken;
    int standstills = 0;
    constexpr int ticks = 500;
    for (int tick = 0; tick < ticks; ++tick) {
        for (size_t i = 0; i < inputs.size(); ++i) {
            if (tick == 0 || random.chance(dt / 4))
                inputs[i] = {.forward = random.between(0.3, 1.2),
                             .yaw = random.between(-4, 4),
                             .crouch = random.chance(0.1),
                             .sprint = random.chance(0.5),
                             .fly = random.chance(0.05)};
            if (i % 3 == 0) inputs[i].yaw += dt;
            inputs[i].jump = random.chance(dt / 6);

            standstills += detail::memoIn(fast.caches[i]).standsStill() ? 1 : 0;
            if (tick % 2 == 0) taken.count(fast, i, *movers[i], inputs[i], dt);
        }
        for (FastYard* yard : {&fast, &general}) {
            // A wall goes, and those who stood pressed against it must notice.
            if (tick == ticks - 30) yard->world.remove(SurfaceId{7});
            yard->step(movers, inputs, tick, dt);
        }
        for (size_t i = 0; i < inputs.size(); ++i)
            ASSERT_TRUE(haveTheSameBits(fast.states[i], fast.reports[i], general.states[i], general.reports[i]))
                << tick << " " << i;
    }
    EXPECT_GT(taken.open, ticks);
    EXPECT_GT(taken.withAbilities, ticks / 2);
    EXPECT_GT(standstills, 0);
    // At the lower rates most moves are several sub-steps, and only open ones of those are for the stride.
    if (dt > 0.02) return;
    EXPECT_GT(taken.alongWalls, ticks / 2);
    EXPECT_GT(taken.onSteepFaces, 0);
}

TEST(FastPaths, ALookPastAStairsEdgeSeesAPlatformThatTheCapsuleCannotReach) {
    // The platform leaves a tread of 4.5 cm, which is too narrow to stand on.
    const Pose diagonal{{}, rotationAbout({0, 1, 0}, math::pi / 4)};
    CollisionWorld world;
    world.add(Box{{9, 0.5, 9}}, {.pose = {{0, -0.5, 0}}}).value();
    world.add(Box{{3, 0.29, 1}}, {.pose = diagonal * Pose{{0, 0, -1.5}}}).value();
    world.add(Box{{3, 0.6, 1}}, {.pose = diagonal * Pose{{0, 0, -1.545}}, .kind = SurfaceKind::moving}).value();
    const Mover mover = *Mover::create({.moveSpeed = 0.2});
    const std::array movers{&mover};
    std::array states{MoverState{.position = {0, 0.92, 0}}};
    MoverState general = states[0];
    std::array<MoverCache, 1> caches;
    std::array<MoverReport, 1> reports;
    BatchStepper stepper;
    MoverScratch scratch;
    for (int tick = 0; tick < 120; ++tick) {
        const std::array inputs{MoverInput{.forward = 1, .yaw = math::pi / 4 + 1e-3 * tick}};
        stepper.step({movers, states, inputs, caches, reports}, world, 1.0 / 60).orAbort();
        const MoverReport report = mover.step(general, inputs[0], world, 1.0 / 60, scratch);
        ASSERT_TRUE(haveTheSameBits(states[0], reports[0], general, report)) << tick;
    }
    EXPECT_EQ(reports[0].contacts.size(), 1U);
    EXPECT_NEAR(general.position.y, 0.91, 1e-3);
}

/// The same characters on a wide floor twice over: with the fast paths, and without.
class OpenFloors : public testing::TestWithParam<int> {
protected:
    static constexpr size_t count = 24;
    static constexpr double dt = 1.0 / 60;

    OpenFloors() {
        const Pose pose{centre, rotationAbout({0, 1, 0}, GetParam() % 2 == 0 ? 0 : 0.7)};
        floor = GetParam() % 3 == 0 ? *world.add(rollingSheet(4, 12, 0), {.pose = pose})
                                    : *world.add(Box{{24, 0.5, 24}}, {.pose = pose * Pose{{0, -0.5, 0}}});
        for (size_t i = 0; i < count; ++i) fast[i] = general[i] = {.position = spot(12) + Vec3{0, 1, 0}};
    }

    Vec3 spot(double spread) {
        return centre + Vec3{random.between(-spread, spread), 0, random.between(-spread, spread)};
    }

    /// Returns how many of the steps began on open floor.
    int run(int ticks) {
        int onOpenFloor = 0;
        for (int tick = 0; tick < ticks && !HasFailure(); ++tick) {
            for (size_t i = 0; i < count; ++i) {
                // Each goes round in a circle.
                inputs[i].forward = 1;
                inputs[i].yaw += dt * (1 + 0.1 * static_cast<double>(i));
                onOpenFloor += detail::memoIn(caches[i]).holds == detail::Memo::Holds::openFloor ? 1 : 0;
            }
            const std::array movers{&std::as_const(mover)};
            stepper.step({movers, fast, inputs, caches, reports}, world, dt).orAbort();
            for (size_t i = 0; i < count; ++i) {
                const MoverReport report = mover.step(general[i], inputs[i], world, dt, scratch);
                EXPECT_TRUE(haveTheSameBits(fast[i], reports[i], general[i], report)) << tick << " " << i;
            }
        }
        return onOpenFloor;
    }

    void changeEach(const auto& change) {
        for (size_t i = 0; i < count; ++i) {
            change(fast[i]);
            general[i] = fast[i];
        }
    }

    Random random{static_cast<uint64_t>(GetParam())};
    const Vec3 centre = GetParam() < 3 ? Vec3{} : Vec3{5000.1, 300.3, -9000};
    CollisionWorld world;
    SurfaceId floor = SurfaceId::none;
    Mover mover = *Mover::create({.radius = 0.3, .moveSpeed = GetParam() == 4 ? 14.0 : 5.0, .feel = Feel::shooter()});
    std::array<MoverState, count> fast, general;
    std::array<MoverInput, count> inputs;
    std::array<MoverCache, count> caches;
    std::array<MoverReport, count> reports;
    BatchStepper stepper;
    MoverScratch scratch;
};
INSTANTIATE_TEST_SUITE_P(Seeds, OpenFloors, testing::Range(0, 6));

TEST_P(OpenFloors, EndShortOfWhateverLiesOnOrOverThem) {
    // Rugs that are flush with the floor, or a hair above or below it; a roof; a ball; and a crate that could move.
    for (const double height : {0.0, 1e-6, -1e-6, 0.02})
        world.add(rollingSheet(1, 3, 0), {.pose = {spot(12) + Vec3{0, height, 0}}}).value();
    world.add(Box{{2, 0.1, 2}}, {.pose = {spot(12) + Vec3{0, 1.7, 0}}}).value();
    world.add(Sphere{0.5}, {.pose = {spot(12)}}).value();
    world.add(Box{{1, 1, 1}}, {.pose = {spot(12)}, .kind = SurfaceKind::moving}).value();
    EXPECT_GT(run(400), 1000);
}

TEST_P(OpenFloors, AreLeftAsSoonAsTheLevelTheMoverOrTheStateChanges) {
    const auto settle = [&] { EXPECT_GT(run(70), 100); };
    settle();
    std::vector<SurfaceId> walls;
    walls.reserve(count);
    for (const MoverState& state : fast)
        walls.push_back(*world.add(Box{{0.1, 1, 0.1}}, {.pose = {state.position + Vec3{0.45, 0, 0}}}));
    run(10);
    for (const SurfaceId wall : walls) world.remove(wall);
    settle();
    changeEach([](MoverState& state) { state.position.y += 0.05; });
    settle();
    changeEach([](MoverState& state) { state.groundNormal = state.groundFaceNormal = normalized(Vec3{0.3, 1, 0}); });
    settle();
    changeEach([](MoverState& state) { state.crouched = true; });
    for (MoverInput& input : inputs) input.crouch = true;
    settle();
    mover = *Mover::create({.radius = 0.35, .moveSpeed = 5});
    settle();
    world.setMaterials(floor, shareMaterials({{.speedScale = 0.5}})).orAbort();
    EXPECT_LE(run(30), static_cast<int>(count));
    world.remove(floor);
    run(5);
    EXPECT_FALSE(fast[0].grounded);
}

}  // namespace
}  // namespace surefoot
