#include "surefoot/mover/fast_paths.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "mover/batch/memo.hpp"
#include "mover/mover_step.hpp"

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

/// A walled yard whose floor is three overlapping coplanar ones, with hills, kerbs, a low roof and a lift.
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
        if (seed % 3 == 0) lift = add(Box{{1.5, 0.1, 1.5}}, {-6, 0, -6}, 0, SurfaceKind::moving);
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

class FastAndGeneral : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seeds, FastAndGeneral, testing::Range(1, 7));

TEST_P(FastAndGeneral, GiveTheSameStatesAndReportsInEveryStep) {
    const double dt = 1.0 / std::array{60, 60, 144, 20, 30}[GetParam() % 5];
    const std::array kinds{
        *Mover::create({.moveSpeed = 5}), *Mover::create({.moveSpeed = 6, .feel = Feel::shooter()}),
        *Mover::create({.moveSpeed = 4, .slopeLimit = 1.3, .feel = Feel::platformer(), .jumpHeight = 1}),
        *Mover::create({.halfHeight = 0.1, .moveSpeed = 3, .stepHeight = 0.35}, {.characterPush = 0.5})};
    std::vector<const Mover*> movers(FastYard::count);
    for (size_t i = 0; i < movers.size(); ++i) movers[i] = &kinds[i / 2 % kinds.size()];
    FastYard fast(GetParam(), FastPaths::on), general(GetParam(), FastPaths::off);
    std::vector<MoverInput> inputs(movers.size());
    Random random(GetParam());
    MoverScratch scratch;
    int strides = 0, standstills = 0;
    constexpr int ticks = 500;
    for (int tick = 0; tick < ticks; ++tick) {
        for (size_t i = 0; i < inputs.size(); ++i) {
            if (tick == 0 || random.chance(dt / 4))
                inputs[i] = {
                    .forward = random.between(0.3, 1.2), .yaw = random.between(-4, 4), .crouch = random.chance(0.1)};
            if (i % 3 == 0) inputs[i].yaw += dt;
            inputs[i].jump = random.chance(dt / 6);

            standstills += detail::memoIn(fast.caches[i]).standsStill ? 1 : 0;
            if (tick % 10 != 0) continue;
            MoverState trial = general.states[i];
            detail::LevelHints hints = detail::memoIn(general.caches[i]).hints;
            MoverReport report;
            const detail::MoverStep mover(*movers[i], {general.world, i + 1}, scratch, &hints);
            const bool strode = mover.stride(trial, inputs[i], math::sinCos(inputs[i].yaw), dt, report);
            ASSERT_TRUE(strode || trial == general.states[i]);
            strides += strode ? 1 : 0;
        }
        for (FastYard* yard : {&fast, &general}) {
            // A wall goes, and those who stood pressed against it must notice.
            if (tick == ticks - 30) yard->world.remove(SurfaceId{7});
            yard->step(movers, inputs, tick, dt);
        }
        for (size_t i = 0; i < inputs.size(); ++i) {
            using Bytes = std::array<std::byte, sizeof(MoverState)>;
            ASSERT_TRUE(std::bit_cast<Bytes>(fast.states[i]) == std::bit_cast<Bytes>(general.states[i]))
                << tick << " " << i;
            const std::vector<double> ours = numbersIn(fast.reports[i]), theirs = numbersIn(general.reports[i]);
            ASSERT_TRUE(std::ranges::equal(std::as_bytes(std::span(ours)), std::as_bytes(std::span(theirs))))
                << tick << " " << i;
        }
    }
    EXPECT_GT(strides, ticks / 2);
    EXPECT_GT(standstills, 0);
}

}  // namespace
}  // namespace surefoot
