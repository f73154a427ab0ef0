#include <atomic>
#include <cmath>
#include <cstdlib>
#include <random>
#include <stdexcept>

#include "c/yard.hpp"

namespace {

/// While it is above 0, each `new` counts it down, and the one that reaches 0 fails.
std::atomic<long> newsUntilFailure{0};

}  // namespace

// Not inlined, or the compiler sees `free` given what `new` made.
[[gnu::noinline]] void* operator new(size_t size) {
    void* memory = newsUntilFailure > 0 && newsUntilFailure.fetch_sub(1) == 1 ? nullptr : std::malloc(size);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace surefoot::ctest {
namespace {

TEST_F(CApi, BadFlagsAndEnumsAreRefusedByName) {
    std::array states{state, state};
    std::array<sf_input, 2> inputs{};
    batch.count = 2;
    batch.states = states.data();
    batch.inputs = inputs.data();
    batch.reports = nullptr;
    states[1].up_settled = 2;
    EXPECT_REFUSES(sf_step(stepper, &batch, tick), "states[1].up_settled: must be 0 or 1, but is 2");
    states[1].up_settled = 0;
    inputs[1].root_motion = 255;
    EXPECT_REFUSES(sf_step(stepper, &batch, tick), "inputs[1].root_motion: must be 0 or 1, but is 255");
    inputs[1] = {.reserved = {0, 0, 7}};
    EXPECT_REFUSES(sf_step(stepper, &batch, tick), "inputs[1].reserved: must be 0, but is 7");
    EXPECT_TRUE(haveSameBytes(states[0], state));

    sf_surface surface = usual(sf_surface_init);
    surface.kind = 3;
    EXPECT_REFUSES(sf_world_add(world, box(1, 1, 1), &surface, nullptr),
                   "surface.kind: must be an sf_surface_kind, but is 3");
    sf_material material = usual(sf_material_init);
    std::ranges::fill(material.name, 'x');
    EXPECT_REFUSES(sf_world_set_materials(world, floor, &material, 1, nullptr, 0),
                   "materials[0].name: must end with a 0 within its 64 bytes");
}

TEST_F(CApi, ABatchThatMakesNoSenseIsRefused) {
    const auto faultWith = [&](const auto& change) {
        sf_batch changed = batch;
        change(changed);
        return faultOf(sf_step(stepper, &changed, tick));
    };
    const sf_mover* none = nullptr;
    EXPECT_EQ(faultWith([](sf_batch& it) { it.world = nullptr; }), "! world: is null, and so is the source");
    EXPECT_EQ(faultWith([&](sf_batch& it) { it.world = reinterpret_cast<sf_world*>(stepper); }),
              "! world: is not an object of this type");
    EXPECT_EQ(faultWith([](sf_batch& it) { it.mover = nullptr; }), "! mover: is null");
    EXPECT_EQ(faultWith([&](sf_batch& it) { it.movers = &none; }), "! movers: cannot be given together with a mover");
    EXPECT_EQ(faultWith([&](sf_batch& it) { it.mover = nullptr, it.movers = &none; }), "! movers[0]: is null");
    EXPECT_EQ(faultWith([](sf_batch& it) { it.states = nullptr; }), "! states: is null");
    EXPECT_EQ(faultWith([](sf_batch& it) { it.inputs = nullptr; }), "! inputs: is null");
    EXPECT_EQ(faultWith([](sf_batch& it) { it.report_size = 0; }),
              "! reports: has a size of 0, which is not the struct's sizeof");
    EXPECT_EQ(faultWith([](sf_batch& it) { it.inputs = reinterpret_cast<sf_input*>(&it.states->ground); }),
              "! inputs: overlap the states");
    EXPECT_THAT(faultWith([&](sf_batch& it) { it.capsules = &floor; }),
                testing::StartsWith("! capsules[0]: must name"));
    EXPECT_EQ(faultWith([&](sf_batch& it) { it.capsules = it.owners = &floor; }),
              "! capsules: cannot be given together with owners");
    EXPECT_EQ(faultWith([](sf_batch& it) { it.count = 0, it.states = nullptr, it.inputs = nullptr; }), "");
}

TEST_F(CApi, ForeignStatesAreRefusedOrSteppedWithoutHarm) {
    add(box(1, 1, 1), {1.5, 0, 0}, SF_SURFACE_MOVING);
    settings.swim_speed = settings.climb_speed = settings.mantle_height = settings.wall_run_time = 1;
    const std::array movers{batch.mover, static_cast<const sf_mover*>(makeMover())};
    input.forward = 1;
    step(5);
    const sf_state healthy = state;
    const std::array<double, 8> numbers{std::nan(""), HUGE_VAL, -HUGE_VAL, 1e300, -1e14, 1e-310, -1, 30};
    std::mt19937_64 random(1);
    int refused = 0, skipped = 0;
    for (size_t i = 0; i < 4000; ++i) {
        auto words = std::bit_cast<std::array<uint64_t, sizeof state / 8>>(healthy);
        for (size_t change = 0; change <= i % 3; ++change) {
            const uint64_t noise = random();
            const std::array values{noise, noise & 0x0000'0001'0101'0107, std::bit_cast<uint64_t>(numbers[noise % 8])};
            words[(noise >> 40) % words.size()] = values[random() % values.size()];
        }
        state = std::bit_cast<sf_state>(words);
        batch.mover = movers[i % 2];
        const sf_status status = sf_step(stepper, &batch, tick);
        refused += status == SF_INVALID_ARGUMENT;
        skipped += status == SF_OK && report.skipped != 0;
        ASSERT_TRUE(status == SF_OK || haveSameBytes(state, words));
        ASSERT_TRUE(status != SF_OK || report.skipped != 0 || std::isfinite(state.position.x + state.position.y));
    }
    EXPECT_GT(refused, 50);
    EXPECT_GT(skipped, 50);
}

TEST_F(CApi, ACallbackCannotChangeOrDestroyWhatIsCallingIt) {
    drive([&](sf_motor* /*motor*/) {
        EXPECT_FAILS(sf_world_remove(world, floor), SF_BUSY, "world: is in use by a call that has not returned");
        EXPECT_EQ(sf_world_destroy(world), SF_BUSY);
        EXPECT_EQ(sf_stepper_destroy(stepper), SF_BUSY);
        EXPECT_EQ(sf_step(stepper, &batch, tick), SF_BUSY);
        const sf_ray ray{{0, 5, 0}, {0, -1, 0}, 10};
        sf_hit hit;
        EXPECT_DONE(sf_cast_ray(world, &ray, nullptr, &hit));
    });

    sf_query query = usual(sf_query_init);
    query.user = world;
    query.accept = [](void* user, const sf_surface* surface) -> int32_t {
        return sf_world_remove(static_cast<sf_world*>(user), surface->id) == SF_BUSY;
    };
    const sf_ray ray{{0, 5, 0}, {0, -1, 0}, 10};
    sf_hit hit;
    EXPECT_DONE(sf_cast_ray(world, &ray, &query, &hit));
    EXPECT_EQ(hit.surface, floor);
    EXPECT_DONE(sf_world_remove(world, floor));
}

TEST_F(CApi, AnExceptionOnAnotherThreadComesBackAsAStatus) {
    const sf_mode mode{sizeof mode, 0,
                       [](void*, sf_motor*, sf_input*, void*) -> int32_t { throw std::runtime_error("oops"); }};
    std::vector<sf_state> states(300, state);
    const std::vector<sf_input> inputs(300);
    batch.mover = makeMover(&mode, 1);
    batch.count = 300;
    batch.states = states.data();
    batch.inputs = inputs.data();
    batch.reports = nullptr;
    stepper = own(sf_stepper_destroy, sf_stepper_create, own(sf_executor_destroy, sf_executor_create_pool, 3U), 0U);
    EXPECT_FAILS(sf_step(stepper, &batch, tick), SF_EXCEPTION, "oops");
    EXPECT_FAILS(sf_step(stepper, &batch, tick), SF_BROKEN,
                 "stepper: was left half changed by a failure, and can only be destroyed");
    EXPECT_DONE(sf_world_remove(world, floor));
}

/// Uses one object of each kind, and returns the first failure.
sf_status playAGame() {
    sf_status status = SF_OK;
    const auto then = [&](auto function, auto... arguments) {
        if (status == SF_OK) status = function(arguments...);
    };
    sf_shape *mesh = nullptr, *capsule = nullptr;
    sf_world* world = nullptr;
    sf_source* source = nullptr;
    sf_mover* mover = nullptr;
    sf_stepper* stepper = nullptr;
    sf_prediction* prediction = nullptr;
    sf_history* history = nullptr;
    sf_server* server = nullptr;
    sf_client* client = nullptr;
    static constexpr std::array<sf_vec3, 3> corners{{{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}};
    const std::array<uint32_t, 3> indices{0, 1, 2};
    const sf_collect_fn collect = [](void*, const sf_region*, sf_sink* sink) {
        for (int i = 0; i < 600; ++i) sf_sink_add_triangles(sink, corners.data(), 1, 50, 0);
    };
    const sf_surface solid{sizeof solid, SF_SURFACE_CHARACTER, 0, {}, 7, 7, {{}, unturned}, 1, 1};
    sf_player_state player;
    sf_material material;
    const sf_input input{.forward = 1, .crouch = 1};
    sf_report report;
    then(sf_player_state_init, &player, uint32_t{sizeof player});
    then(sf_material_init, &material, uint32_t{sizeof material});
    player.mover.position.y = 0.9;
    then(sf_shape_create_mesh, corners.data(), 3U, indices.data(), 3U, &mesh);
    then(sf_shape_create_capsule, 0.4, 0.5, &capsule);
    then(sf_world_create, &world);
    then(sf_world_add, world, mesh, nullptr, nullptr);
    then(sf_world_add, world, capsule, &solid, nullptr);
    then(sf_world_set_materials, world, 1U, &material, 1U, nullptr, 0U);
    then(sf_source_create, collect, nullptr, &source);
    then(sf_mover_create, nullptr, nullptr, 0U, &mover);
    then(sf_stepper_create, nullptr, 0U, &stepper);
    const sf_batch batch{sizeof batch, sizeof(sf_state), sizeof input,  sizeof report, 1,       0,        world, source,
                         mover,        nullptr,          &player.mover, &input,        &report, &solid.id};
    then(sf_step, stepper, &batch, tick);
    const sf_surroundings around{.size = sizeof around, .world = world};
    then(sf_prediction_create, mover, &player.mover, uint32_t{sizeof(sf_state)}, 0U, nullptr, &prediction);
    then(sf_prediction_advance, prediction, stepper, &around, &input, uint32_t{sizeof input}, nullptr, 0U);
    then(sf_history_create, 4U, 8.0, &history);
    then(sf_history_record, history, 0U, world, nullptr, nullptr, 0U);
    then(sf_server_create, nullptr, nullptr, nullptr, &server);
    then(sf_server_join, server, 1U, &player);
    const sf_send_fn send = [](void*, uint64_t, const uint8_t*, uint32_t) {};
    for (int i = 0; i < 2; ++i) then(sf_server_finish_tick, server, send, nullptr);
    then(sf_client_create, nullptr, &client);

    const bool allGone =
        (sf_shape_destroy(mesh) | sf_shape_destroy(capsule) | sf_world_destroy(world) | sf_source_destroy(source) |
         sf_mover_destroy(mover) | sf_stepper_destroy(stepper) | sf_prediction_destroy(prediction) |
         sf_history_destroy(history) | sf_server_destroy(server) | sf_client_destroy(client)) == SF_OK;
    return allGone ? status : SF_BUSY;
}

TEST(CMemory, EachAllocationMayFail) {
    long failures = 0;
    for (;; ++failures) {
        newsUntilFailure = failures + 1;
        const sf_status status = playAGame();
        const bool hasFailed = newsUntilFailure.exchange(0) == 0;
        ASSERT_EQ(status, hasFailed ? SF_OUT_OF_MEMORY : SF_OK) << "at " << failures << ": " << sf_last_error();
        if (!hasFailed) break;
    }
    EXPECT_GT(failures, 40);
}

TEST_F(CApi, StepsAndCastsSoonAllocateNothing) {
    input.forward = 1;
    step(3);
    const sf_ray ray{{0, 5, 0}, {0, -1, 0}, 10};
    sf_hit hit;
    newsUntilFailure = 1;
    const sf_status stepped = sf_step(stepper, &batch, tick),
                    cast = sf_cast_rays(world, &ray, 1, nullptr, 0, nullptr, &hit);
    EXPECT_EQ(newsUntilFailure.exchange(0), 1);
    EXPECT_TRUE(stepped == SF_OK && cast == SF_OK);
}

}  // namespace
}  // namespace surefoot::ctest
