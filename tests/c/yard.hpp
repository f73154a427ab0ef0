#pragma once

#include <gmock/gmock.h>
#include <surefoot.h>

#include <cstring>
#include <fstream>
#include <functional>
#include <ranges>
#include <sstream>
#include <string>
#include <vector>

namespace surefoot::ctest {

inline constexpr double tick = 1.0 / 60;
inline constexpr sf_quat unturned{0, 0, 0, 1};

/// The last error of a failure, or nothing.
inline std::string faultOf(sf_status status) { return status == SF_OK ? "" : std::string("! ") + sf_last_error(); }

#define EXPECT_DONE(call) EXPECT_EQ(surefoot::ctest::faultOf(call), "")
#define EXPECT_FAILS(call, status, message)     \
    do {                                        \
        EXPECT_EQ(call, status);                \
        EXPECT_STREQ(sf_last_error(), message); \
    } while (false)
#define EXPECT_REFUSES(call, message) EXPECT_FAILS(call, SF_INVALID_ARGUMENT, message)

inline std::string sourceText(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(SUREFOOT_SOURCE_DIR "/" + path).rdbuf();
    return text.str();
}

template <class A, class B>
bool haveSameBytes(const A& a, const B& b) {
    static_assert(sizeof a == sizeof b);
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

template <class Struct>
Struct usual(sf_status (*init)(Struct*, uint32_t)) {
    Struct value;
    EXPECT_DONE(init(&value, sizeof value));
    return value;
}

inline sf_state stateAt(const sf_vec3& position) {
    sf_state state;
    EXPECT_DONE(sf_state_init(&state, sizeof state, &position));
    return state;
}

/// One character above a floor whose top is at 0. It destroys all that it is given to `own`.
class CApi : public testing::Test {
public:
    CApi() {
        world = own(sf_world_destroy, sf_world_create);
        stepper = own(sf_stepper_destroy, sf_stepper_create, nullptr, 0U);
        floor = add(box(50, 0.5, 50), {0, -0.5, 0});
        settings.move_speed = 4;
        batch.world = world;
        batch.mover = makeMover();
        batch.count = 1;
        batch.states = &state;
        batch.inputs = &input;
        batch.reports = &report;
    }
    ~CApi() override {
        // In the order of their making, which is the worst.
        for (const auto& destroy : destroyers_) EXPECT_DONE(destroy());
    }

    template <class Handle, class Create, class... Arguments>
    Handle* own(sf_status (*destroy)(Handle*), Create create, Arguments... arguments) {
        Handle* handle = nullptr;
        EXPECT_DONE(create(arguments..., &handle));
        destroyers_.emplace_back([=] { return destroy(handle); });
        return handle;
    }

    sf_shape* box(double x, double y, double z) { return own(sf_shape_destroy, sf_shape_create_box, x, y, z); }

    sf_mover* makeMover(const sf_mode* modes = nullptr, uint32_t count = 0) {
        return own(sf_mover_destroy, sf_mover_create, &settings, modes, count);
    }

    sf_surface_id add(const sf_shape* shape, const sf_vec3& position, uint8_t kind = SF_SURFACE_FIXED,
                      uint64_t owner = 0, uint8_t sensor = 0) const {
        sf_surface surface = usual(sf_surface_init);
        surface.pose.position = position;
        surface.kind = kind;
        surface.owner = owner;
        surface.sensor = sensor;
        sf_surface_id id = 0;
        EXPECT_DONE(sf_world_add(world, shape, &surface, &id));
        return id;
    }

    void step(int count = 1) const {
        for (int i = 0; i < count; ++i) ASSERT_EQ(faultOf(sf_step(stepper, &batch, tick)), "");
    }

    /// Takes one step in which `move` has the motor.
    void drive(std::function<void(sf_motor*)> move) const {
        const auto call = [](void* user, sf_motor* motor, uint32_t /*index*/) {
            (*static_cast<decltype(move)*>(user))(motor);
        };
        EXPECT_DONE(sf_drive(stepper, &batch, tick, call, &move));
    }

    sf_world* world = nullptr;
    sf_stepper* stepper = nullptr;
    sf_surface_id floor = 0;
    sf_settings settings = usual(sf_settings_init);
    sf_state state = stateAt({0, 0.92, 0});
    sf_input input{};
    sf_report report{};
    sf_batch batch = SF_BATCH_INIT;

private:
    std::vector<std::function<sf_status()>> destroyers_;
};

}  // namespace surefoot::ctest
