#include <thread>

#include "c/yard.hpp"
#include "surefoot/geometry/queries.hpp"
#include "surefoot/geometry/shared_shape.hpp"
#include "surefoot/geometry/volumes.hpp"
#include "surefoot/mover/batch.hpp"
#include "surefoot/mover/byte_forms.hpp"

namespace surefoot::ctest {
namespace {

/// The same yard in C and in C++: every kind of shape, a belt, a lift, a crate and a pool.
class CAndCpp : public CApi {
public:
    static constexpr uint32_t crowd = 96;

    CAndCpp() {
        cpp.add(Box{{50, 0.5, 50}}, {.pose = {{0, -0.5, 0}}}).value();
        addBoth(own(sf_shape_destroy, sf_shape_create_sphere, 1.0), Sphere{1}, {-6, 0, -3});
        addBoth(own(sf_shape_destroy, sf_shape_create_capsule, 0.3, 0.8), Capsule{0.3, 0.8}, {-3, 1, -3});
        addBoth(own(sf_shape_destroy, sf_shape_create_cylinder, 0.7, 0.2), Cylinder{0.7, 0.2}, {0, 0, -3});
        addBoth(own(sf_shape_destroy, sf_shape_create_cone, 1.5, 0.5), Cone{1.5, 0.5}, {3, 0.5, -3});
        const std::vector<Vec3> points{{0, 0, 0}, {2, 0, 0}, {0, 0, 2}, {0.5, 1, 0.5}};
        const std::vector<sf_vec3> cPoints{{0, 0, 0}, {2, 0, 0}, {0, 0, 2}, {0.5, 1, 0.5}};
        addBoth(own(sf_shape_destroy, sf_shape_create_hull, cPoints.data(), 4U), ConvexHull{points}, {6, 0, -3});
        const std::vector<uint32_t> indices{0, 1, 3, 1, 2, 3};
        addBoth(own(sf_shape_destroy, sf_shape_create_mesh, cPoints.data(), 4U, indices.data(), 6U),
                TriangleMesh{points, indices}, {-6, 0, 3});
        const std::vector<double> heights{0, 1, 0, 2, 0, 1};
        const sf_vec3 scale{4, 0.2, 3};
        addBoth(own(sf_shape_destroy, sf_shape_create_height_field, heights.data(), 2U, 3U, &scale),
                HeightField{2, 3, heights, {4, 0.2, 3}}, {-2, 0, 3});

        const sf_surface_id belt = addBoth(box(2, 0.1, 2), Box{{2, 0.1, 2}}, {3, 0, 3});
        sf_material material = usual(sf_material_init);
        material.velocity = {1, 0, 0};
        material.traction = 0.5;
        material.speed_scale = 0.75;
        EXPECT_DONE(sf_world_set_materials(world, belt, &material, 1, nullptr, 0));
        cpp.setMaterials(SurfaceId{belt}, shareMaterials({{"", 0.5, 0.75, {1, 0, 0}}})).orAbort();

        const sf_surface_id pool = addBoth(box(2, 3, 2), Box{{2, 3, 2}}, {8, 0, 4}, SF_SURFACE_FIXED, 0, 1);
        const sf_vec3 current{0, 0, 1};
        EXPECT_DONE(sf_world_set_volume(world, pool, SF_VOLUME_WATER, &current));
        setMovementVolume(cpp, SurfaceId{pool}, {{VolumeKind::water, {0, 0, 1}}}).orAbort();

        lift = addBoth(box(2, 0.1, 2), Box{{2, 0.1, 2}}, {0, 0, 8}, SF_SURFACE_MOVING);
        const sf_surface_id crate = addBoth(box(2, 0.5, 0.5), Box{{2, 0.5, 0.5}}, {0, 0.5, 0}, SF_SURFACE_MOVING);
        sf_motion motion = usual(sf_motion_init);
        motion.inverse_mass = 0.05;
        motion.inverse_inertia = {0.1, 0.2, 0.3};
        EXPECT_DONE(sf_world_set_motion(world, crate, &motion, tick));
        cpp.setMotion(SurfaceId{crate}, {.inverseMass = 0.05, .inverseInertia = {0.1, 0.2, 0.3}}, tick).orAbort();
    }

    sf_surface_id addBoth(const sf_shape* shape, Shape same, const sf_vec3& at, uint8_t kind = SF_SURFACE_FIXED,
                          uint64_t owner = 0, uint8_t sensor = 0) {
        const SurfaceDef def{
            .pose = {{at.x, at.y, at.z}}, .kind = SurfaceKind{kind}, .sensor = sensor != 0, .owner = owner};
        cpp.add(shareShape(std::move(same)), def).value();
        return add(shape, at, kind, owner, sensor);
    }

    /// Steps a crowd on both sides, and compares all that comes out.
    void compareCrowds(bool isSolid, bool inHalves) {
        EXPECT_DONE(sf_settings_apply_preset(&settings, SF_PRESET_PLATFORMER));
        settings.swim_speed = 2;
        settings.weight = 70;
        const sf_mover* swimmer = makeMover();
        const Mover plain = *Mover::create({.moveSpeed = 4});
        const Mover cppSwimmer =
            *Mover::create({.moveSpeed = 4, .feel = Feel::platformer(), .abilities = {.swimSpeed = 2}}, {.weight = 70});

        std::vector<const sf_mover*> movers;
        std::vector<const Mover*> cppMovers;
        std::vector<sf_state> states;
        std::vector<MoverState> cppStates;
        std::vector<sf_surface_id> capsules;
        std::vector<SurfaceId> cppCapsules;
        const sf_shape* capsule = own(sf_shape_destroy, sf_shape_create_capsule, 0.4, 0.5);
        for (uint32_t i = 0; i < crowd; ++i) {
            const uint32_t row = i / 12;
            const sf_vec3 at{i % 12 * 1.6 - 9, 2.5, row * 2.0 - 5};
            movers.push_back(i % 2 == 0 ? batch.mover : swimmer);
            cppMovers.push_back(i % 2 == 0 ? &plain : &cppSwimmer);
            states.push_back(stateAt(at));
            cppStates.push_back({.position = {at.x, at.y, at.z}});
            if (!isSolid) continue;
            capsules.push_back(addBoth(capsule, Capsule{0.4, 0.5}, at, SF_SURFACE_CHARACTER, i + 1));
            cppCapsules.push_back(SurfaceId{capsules.back()});
        }
        std::vector<sf_input> inputs(crowd);
        std::vector<sf_report> reports(crowd);
        std::vector<MoverInput> cppInputs(crowd);
        std::vector<MoverReport> cppReports(crowd);
        std::vector<MoverCache> caches(crowd);
        const MoverBatch cppBatch{cppMovers, cppStates, cppInputs, caches, cppReports, cppCapsules};
        batch.count = crowd;
        batch.mover = nullptr;
        batch.movers = movers.data();
        batch.states = states.data();
        batch.inputs = inputs.data();
        batch.reports = reports.data();
        batch.capsules = capsules.data();

        BatchStepper cppStepper;
        for (uint32_t at = 0; at < 70; ++at) {
            const sf_pose pose{{0, at * 0.01, 8}, unturned};
            EXPECT_DONE(sf_world_move(world, lift, &pose));
            cpp.move(SurfaceId{lift}, {{0, at * 0.01, 8}}).orAbort();
            for (uint32_t i = 0; i < crowd; ++i) {
                const bool jump = (i + at) % 50 == 0, crouch = i % 7 == 0;
                inputs[i] = {.forward = 1, .yaw = i + at * 0.02, .jump = jump, .crouch = crouch};
                cppInputs[i] = {.forward = 1, .yaw = i + at * 0.02, .jump = jump, .crouch = crouch};
            }
            if (inHalves) {
                EXPECT_DONE(sf_ride(stepper, &batch, tick));
                cppStepper.ride(cppBatch, cpp, tick).orAbort();
            }
            EXPECT_DONE((inHalves ? sf_walk : sf_step)(stepper, &batch, tick));
            (inHalves ? cppStepper.walk(cppBatch, cpp, tick) : cppStepper.step(cppBatch, cpp, tick)).orAbort();
            for (uint32_t i = 0; i < crowd; ++i) {
                ASSERT_TRUE(haveSameBytes(states[i], cppStates[i])) << i << " at " << at;
                ASSERT_TRUE(isSameReport(reports[i], cppReports[i])) << i << " at " << at;
                swimmingSteps += states[i].mode == SF_MODE_SWIMMING;
            }
        }
        EXPECT_GT(contactsSeen, 50U);
        EXPECT_GT(impulsesSeen, 5U);
        EXPECT_GT(swimmingSteps, 5U);
    }

    bool isSameReport(const sf_report& a, const MoverReport& b) {
        const sf_contact* contacts = nullptr;
        const sf_impulse* impulses = nullptr;
        uint32_t contactCount = 0, impulseCount = 0;
        if (sf_stepper_contacts(stepper, &contacts, &contactCount) != SF_OK ||
            sf_stepper_impulses(stepper, &impulses, &impulseCount) != SF_OK)
            return false;
        contactsSeen += a.contact_count;
        impulsesSeen += a.impulse_count;
        const auto isSameImpulse = [](const sf_impulse& x, const BodyImpulse& y) {
            return SurfaceId{x.surface} == y.surface && haveSameBytes(x.point, y.point) &&
                   haveSameBytes(x.impulse, y.impulse) && x.hit == y.hit;
        };
        return a.jumped == b.jumped && a.landed == b.landed && a.left_ground == b.leftGround &&
               a.hit_ceiling == b.hitCeiling && a.crushed == b.crushed && a.skipped == b.skipped &&
               a.mode_changed == b.modeChanged && a.slides == b.slides && a.step_ups == b.stepUps &&
               a.step_rise == b.stepRise && a.landing_speed == b.landingSpeed &&
               haveSameBytes(a.wanted_velocity, b.wantedVelocity) &&
               std::ranges::equal(std::span(contacts, contactCount).subspan(a.first_contact, a.contact_count),
                                  b.contacts, haveSameBytes<sf_contact, MoverContact>) &&
               std::ranges::equal(std::span(impulses, impulseCount).subspan(a.first_impulse, a.impulse_count),
                                  b.impulses, isSameImpulse);
    }

    CollisionWorld cpp;
    sf_surface_id lift = 0;
    size_t contactsSeen = 0, impulsesSeen = 0, swimmingSteps = 0;
};

TEST_F(CAndCpp, ACrowdGetsTheSameBits) { compareCrowds(false, false); }

TEST_F(CAndCpp, SoDoesASolidOneOnThreadsInHalves) {
    stepper = own(sf_stepper_destroy, sf_stepper_create, own(sf_executor_destroy, sf_executor_create_pool, 3U), 0U);
    compareCrowds(true, true);
}

TEST_F(CAndCpp, SoDoesOneOnTheCallersJobsWithoutShortCuts) {
    int calls = 0;
    const sf_parallel_fn jobs = [](void* user, uint32_t count, sf_task_fn run, void* task) {
        ++*static_cast<int*>(user);
        std::thread other(run, task, 0);
        for (uint32_t i = 1; i < count; ++i) run(task, i);
        other.join();
    };
    stepper = own(sf_stepper_destroy, sf_stepper_create, own(sf_executor_destroy, sf_executor_create, 2U, jobs, &calls),
                  uint32_t{SF_STEPPER_SCALAR | SF_STEPPER_NO_FAST_PATHS});
    compareCrowds(false, false);
    EXPECT_GE(calls, 70);
}

TEST_F(CAndCpp, SoDoesOneThatGoesOneByOne) {
    const std::vector<uint64_t> owners(crowd);
    batch.owners = owners.data();
    compareCrowds(false, false);
}

bool isSameHit(const sf_hit& a, const std::optional<SurfaceHit>& b) {
    if (!b) return haveSameBytes(a, sf_hit{});
    const auto vector = [](const sf_vec3& v) { return Vec3{v.x, v.y, v.z}; };
    return a.found == 1 && *b == SurfaceHit{SurfaceId{a.surface}, a.owner,    vector(a.point), vector(a.normal),
                                            a.distance,           a.triangle, a.material};
}

TEST_F(CAndCpp, CastsGetTheSameBits) {
    constexpr uint32_t count = 600;
    std::vector<sf_ray> rays;
    std::vector<sf_sweep> sweeps;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t row = i / 30;
        rays.push_back({{i % 30 * 0.6 - 9, 4, row * 0.6 - 5}, {0.1, -1, 0}, 10});
        sweeps.push_back({{rays.back().origin, unturned}, {0.1, -1, 0}, 10});
    }
    sf_query query = usual(sf_query_init);
    query.include_sensors = 1;
    query.ignore_surfaces = &floor;
    query.ignore_surface_count = 1;
    const std::array ignored{SurfaceId{floor}};
    const SurfaceQuery cppQuery{.ignoreSurfaces = ignored, .includeSensors = true};
    const sf_shape* ball = own(sf_shape_destroy, sf_shape_create_sphere, 0.2);
    sf_executor* pool = own(sf_executor_destroy, sf_executor_create_pool, 2U);
    std::vector<sf_hit> rayHits(count), ballHits(count);
    const std::vector<sf_query> queries(count, query);
    EXPECT_DONE(sf_cast_rays(world, rays.data(), count, &query, 1, pool, rayHits.data()));
    EXPECT_DONE(sf_cast_shapes(world, ball, sweeps.data(), count, queries.data(), count, nullptr, ballHits.data()));

    for (uint32_t i = 0; i < count; ++i) {
        const Vec3 from{rays[i].origin.x, 4, rays[i].origin.z};
        ASSERT_TRUE(isSameHit(rayHits[i], *castRay(cpp, {from, {0.1, -1, 0}, 10}, cppQuery))) << i;
        ASSERT_TRUE(isSameHit(ballHits[i], *castShape(cpp, Sphere{0.2}, {{from}, {0.1, -1, 0}, 10}, cppQuery))) << i;
        sf_hit one;
        ASSERT_TRUE(sf_cast_ray(world, &rays[i], &query, &one) == SF_OK && haveSameBytes(one, rayHits[i]));
        ASSERT_TRUE(sf_cast_shape(world, ball, &sweeps[i], &query, &one) == SF_OK && haveSameBytes(one, ballHits[i]));
    }
    EXPECT_THAT(std::ranges::count(rayHits, 1, &sf_hit::found), testing::AllOf(testing::Gt(100), testing::Lt(500)));
}

TEST_F(CAndCpp, ByteFormsAreTheSame) {
    input.forward = 1;
    step(30);
    std::vector<std::byte> expected;
    ByteWriter out(expected);
    writeMoverState(out, std::bit_cast<MoverState>(state));
    writeMoverInput(out, {.forward = 1});

    std::array<uint8_t, 640> bytes{};
    uint32_t stateBytes = 0, inputBytes = 0, used = 0;
    EXPECT_DONE(sf_state_write(&state, sizeof state, bytes.data(), SF_MAX_STATE_BYTES, &stateBytes));
    EXPECT_DONE(sf_input_write(&input, sizeof input, &bytes[stateBytes], SF_MAX_INPUT_BYTES, &inputBytes));
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(bytes).first(stateBytes + inputBytes)), expected));

    sf_state readState;
    sf_input readInput;
    EXPECT_REFUSES(sf_state_read(bytes.data(), stateBytes + inputBytes, &readState, sizeof readState, nullptr),
                   "bytes: go on after the end of the form");
    EXPECT_REFUSES(sf_state_read(bytes.data(), stateBytes - 1, &readState, sizeof readState, nullptr),
                   "the bytes are cut short or damaged");
    EXPECT_DONE(sf_state_read(bytes.data(), stateBytes + inputBytes, &readState, sizeof readState, &used));
    EXPECT_DONE(sf_input_read(&bytes[used], inputBytes, &readInput, sizeof readInput, nullptr));
    EXPECT_TRUE(haveSameBytes(readState, state) && haveSameBytes(readInput, input));
}

}  // namespace
}  // namespace surefoot::ctest
