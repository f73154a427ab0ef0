#include <cmath>
#include <set>

#include "c/yard.hpp"

namespace surefoot::ctest {
namespace {

/// A good argument, and the bad values that its type suggests.
struct Argument {
    template <class T>
    Argument(T value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
            bits = static_cast<uint64_t>(value);
        else if constexpr (!std::is_null_pointer_v<T>)
            std::memcpy(&bits, static_cast<const void*>(&value), sizeof bits);
    }
    template <class T>
    [[nodiscard]] T as() const {
        T value;
        std::memcpy(static_cast<void*>(&value), &bits, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
        return value;
    }

    uint64_t bits = 0;
    bool isFree = false;
};

/// An argument that may be null, NaN or as large as it likes, or a count that must be believed.
Argument any(Argument argument) {
    argument.isFree = true;
    return argument;
}

template <class T>
std::vector<Argument> badValues(const Argument& good, bool readsSize) {
    using Target = std::remove_pointer_t<T>;
    static const std::array<uint64_t, 128> zeros{};
    std::vector<Argument> bad;
    if constexpr (std::is_same_v<T, double>) {
        if (!good.isFree) bad = {std::nan(""), -HUGE_VAL};
    } else if constexpr (std::is_same_v<T, uint32_t>) {
        if (!good.isFree) bad = {UINT32_MAX};
    } else if constexpr (std::is_pointer_v<T>) {
        if (good.bits == 0) return bad;
        if (!good.isFree) bad.emplace_back(nullptr);
        if constexpr (std::is_class_v<Target> && !requires { sizeof(Target); }) {
            bad.emplace_back(zeros.data());
            bad.emplace_back(good.bits + 1);
        } else if constexpr (std::is_object_v<Target>) {
            if (alignof(Target) > 1) bad.emplace_back(good.bits + 1);
            if (readsSize && requires(Target value) { value.size; }) bad.emplace_back(zeros.data());
        }
    }
    return bad;
}

class CArguments : public CApi {
public:
    using Call = std::function<sf_status(const std::vector<Argument>&)>;

    /// Spoils each argument in turn, and then makes the good call.
    void spoilEach(const std::string& name, const std::vector<Argument>& good,
                   const std::vector<std::vector<Argument>>& bad, const Call& call) {
        tried.insert(name);
        for (size_t i = 0; i < good.size(); ++i) {
            for (const Argument& value : bad[i]) {
                std::vector<Argument> spoilt = good;
                spoilt[i] = value;
                EXPECT_EQ(call(spoilt), SF_INVALID_ARGUMENT) << name << ", argument " << i << " as " << value.bits;
                EXPECT_STRNE(sf_last_error_field(), "") << name << ": " << sf_last_error();
            }
        }
        EXPECT_EQ(faultOf(call(good)), "") << name;
    }

    template <class... Parameters>
    void spoil(const std::string& name, sf_status (*function)(Parameters...), const std::vector<Argument>& good) {
        ASSERT_EQ(good.size(), sizeof...(Parameters)) << name;
        const bool readsSize = !name.ends_with("_init") && name != "sf_client_get_replicas";
        [&]<size_t... at>(std::index_sequence<at...>) {
            spoilEach(name, good, {badValues<Parameters>(good[at], readsSize)...},
                      [&](const std::vector<Argument>& given) { return function(given[at].as<Parameters>()...); });
        }(std::index_sequence_for<Parameters...>());
    }

#define SPOIL(function, ...) spoil(#function, function, {__VA_ARGS__})

    void spoilShapesAndWorlds() {
        const std::array<sf_vec3, 4> points{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        const std::array<float, 9> floats{0, 0, 0, 1, 0, 0, 0, 0, 1};
        const std::array<uint32_t, 3> indices{0, 1, 2};
        const std::array<double, 4> heights{};
        std::array<sf_shape*, 9> made{};
        SPOIL(sf_shape_create_sphere, 1.0, &made[0]);
        SPOIL(sf_shape_create_box, 1.0, 1.0, 1.0, &made[1]);
        SPOIL(sf_shape_create_capsule, 1.0, 1.0, &made[2]);
        SPOIL(sf_shape_create_cylinder, 1.0, 1.0, &made[3]);
        SPOIL(sf_shape_create_cone, 1.0, 1.0, &made[4]);
        SPOIL(sf_shape_create_hull, points.data(), any(4), &made[5]);
        SPOIL(sf_shape_create_mesh, points.data(), any(4), indices.data(), any(3), &made[6]);
        SPOIL(sf_shape_create_mesh_f32, floats.data(), any(3), indices.data(), any(3), &made[7]);
        SPOIL(sf_shape_create_height_field, heights.data(), any(2), any(2), &vector, &made[8]);
        std::array<sf_vec3, 36> corners{};
        SPOIL(sf_shape_triangulate, made[1], 8, corners.data(), any(36), &count);
        EXPECT_EQ(count, 36U);
        for (sf_shape* each : made) SPOIL(sf_shape_destroy, any(each));

        sf_world* other = nullptr;
        SPOIL(sf_world_create, &other);
        SPOIL(sf_surface_init, &surface, sizeof surface);
        SPOIL(sf_motion_init, &motion, sizeof motion);
        SPOIL(sf_material_init, &material, sizeof material);
        surface.kind = SF_SURFACE_MOVING;
        surface.sensor = 1;
        SPOIL(sf_world_add, other, shape, any(&surface), any(&id));
        SPOIL(sf_world_move, other, id, &pose);
        SPOIL(sf_world_set_motion, other, id, &motion, tick);
        SPOIL(sf_world_set_materials, other, id, &material, 1, nullptr, 0);
        SPOIL(sf_world_set_volume, other, id, SF_VOLUME_LADDER, any(&vector));
        SPOIL(sf_world_set_gravity_zone, other, id, SF_PULL_DOWN, 0, any(&pose));
        SPOIL(sf_world_get_surface, other, id, &surface);
        SPOIL(sf_world_get_motion, other, id, &motion);
        SPOIL(sf_world_get_material, other, id, any(0), &material);
        sf_bounds bounds{};
        SPOIL(sf_world_measure, other, any(&count), any(&bounds), any(&wide));
        SPOIL(sf_world_list_surfaces, other, any(&bounds), &wide, any(1), &count);
        EXPECT_EQ(wide, id);
        SPOIL(sf_find_volume, other, SF_VOLUME_LADDER, &probe, any(1), any(1), 0, &wide, any(&result));
        EXPECT_TRUE(wide == id && haveSameBytes(result, vector));
        SPOIL(sf_find_gravity, other, &probe.from, any(1), any(1), 0, &result);
        EXPECT_EQ(result.y, -1);
        SPOIL(sf_world_remove, other, id);
        SPOIL(sf_world_destroy, any(other));
    }

    void spoilCasts() {
        sf_executor *pool = nullptr, *jobs = nullptr;
        const sf_parallel_fn idle = [](void*, uint32_t, sf_task_fn, void*) {};
        SPOIL(sf_executor_create_pool, 2, &pool);
        SPOIL(sf_executor_create, 2, idle, nullptr, &jobs);
        sf_query query;
        sf_hit hit;
        const sf_ray ray{{0, 5, 0}, {0, -1, 0}, 10};
        const sf_sweep sweep{{{0, 5, 0}, unturned}, {0, -1, 0}, 10};
        SPOIL(sf_query_init, &query, sizeof query);
        SPOIL(sf_cast_ray, world, &ray, any(&query), &hit);
        SPOIL(sf_cast_shape, world, shape, &sweep, any(&query), &hit);
        SPOIL(sf_cast_rays, world, &ray, any(1), &query, 1, any(pool), &hit);
        SPOIL(sf_cast_shapes, world, shape, &sweep, any(1), &query, 1, any(jobs), &hit);
        SPOIL(sf_cast_ray_at_surface, world, &ray, floor, &pose, &hit);
        EXPECT_NEAR(hit.distance, 4.5, 1e-6);
        SPOIL(sf_cast_ray_at_shape, shape, &ray, &pose, &hit);
        EXPECT_NEAR(hit.distance, 4, 1e-6);
        SPOIL(sf_cast_ray_all, world, &ray, any(&query), &hit, any(1), &count);
        SPOIL(sf_overlap_shape, world, shape, &pose, any(&query), &hit, any(1), &count);
        EXPECT_TRUE(count == 1 && hit.surface == floor);
        SPOIL(sf_overlap_point, world, &vector, any(&query), &hit, any(1), &count);
        EXPECT_EQ(count, 0U);
        for (sf_executor* each : {pool, jobs}) SPOIL(sf_executor_destroy, any(each));

        sf_history* history = nullptr;
        const sf_past_time time{7, 0};
        surface = usual(sf_surface_init);
        surface.id = 99;
        SPOIL(sf_history_create, 8, 1.0, &history);
        SPOIL(sf_history_record, history, 7, world, &shape, &surface, any(1));
        SPOIL(sf_history_get_ticks, history, any(&wide), any(&count));
        EXPECT_TRUE(wide == 7 && count == 1);
        SPOIL(sf_history_cast_ray, history, world, &ray, &time, any(&query), &hit);
        EXPECT_EQ(hit.surface, 99U);
        std::array<sf_hit, 2> hits{};
        SPOIL(sf_history_cast_ray_all, history, world, &ray, &time, any(&query), hits.data(), any(2), &count);
        EXPECT_EQ(hits[1].surface, floor);
        SPOIL(sf_history_destroy, any(history));
    }

    void spoilSources() {
        const sf_collect_fn collect = [](void* user, const sf_region*, sf_sink* sink) {
            const std::array<sf_vec3, 3> corners{};
            static_cast<CArguments*>(user)->SPOIL(sf_sink_add_triangles, sink, corners.data(), any(1), 50, 0);
        };
        const sf_find_fn find = [](void* user, const sf_region*, sf_sink* sink) {
            static_cast<CArguments*>(user)->SPOIL(sf_sink_name_surface, sink, 51);
        };
        const sf_describe_fn describe = [](void* user, sf_surface_id, sf_sink* sink) {
            auto& self = *static_cast<CArguments*>(user);
            const sf_surface far{sizeof far, SF_SURFACE_MOVING, 0, {}, 0, 0, {{9, 9, 9}, unturned}};
            self.SPOIL(sf_sink_describe_surface, sink, self.shape, &far, any(&self.motion));
        };
        sf_source *plain = nullptr, *source = nullptr;
        SPOIL(sf_source_create, collect, nullptr, &plain);
        SPOIL(sf_source_create_with_shapes, any(collect), find, describe, nullptr, any(this), &source);
        SPOIL(sf_source_set_materials, source, 50, &material, 1);
        batch.source = source;
        step();
        batch.source = nullptr;
        for (sf_source* each : {plain, source}) SPOIL(sf_source_destroy, any(each));
    }

    void spoilMovers() {
        double number = 0;
        sf_setting_info info{.size = sizeof info};
        std::vector<char> json(100000);
        SPOIL(sf_settings_init, &settings, sizeof settings);
        SPOIL(sf_settings_apply_preset, &settings, SF_PRESET_HEAVY);
        SPOIL(sf_settings_validate, &settings);
        SPOIL(sf_settings_get, &settings, "radius", &number);
        SPOIL(sf_settings_set, &settings, "radius", 0.3);
        SPOIL(sf_setting_at, 0, &info);
        SPOIL(sf_describe, json.data(), any(json.size()), &count);
        SPOIL(sf_state_init, &state, sizeof state, any(&vector));
        SPOIL(sf_state_validate, &state, sizeof state);
        SPOIL(sf_input_validate, &input, sizeof input);
        SPOIL(sf_state_set_velocity, &state, sizeof state, &vector);
        SPOIL(sf_state_get_velocity, &state, sizeof state, &result);
        EXPECT_TRUE(haveSameBytes(result, vector));
        SPOIL(sf_state_write, &state, sizeof state, bytes.data(), any(bytes.size()), &count);
        SPOIL(sf_state_read, bytes.data(), any(count), &state, sizeof state, any(&count));
        SPOIL(sf_input_write, &input, sizeof input, bytes.data(), any(bytes.size()), &count);
        SPOIL(sf_input_read, bytes.data(), any(count), &input, sizeof input, any(&count));

        sf_mover* mover = nullptr;
        sf_view view{.size = sizeof view};
        const sf_mode mode{sizeof mode, 0, [](void*, sf_motor*, sf_input*, void*) { return 0; }};
        SPOIL(sf_mover_create, any(&settings), &mode, 1, &mover);
        SPOIL(sf_mover_get_settings, mover, &settings);
        SPOIL(sf_mover_jump, mover, &state, sizeof state, any(&flag));
        SPOIL(sf_mover_launch, mover, &state, sizeof state, &vector);
        SPOIL(sf_mover_view, mover, &state, sizeof state, &view);
        EXPECT_TRUE(view.eye.y == 1.5 && view.up.y == 1 && view.half_height == 0.5);
        SPOIL(sf_mover_destroy, any(mover));

        sf_stepper* other = nullptr;
        const sf_contact* contacts = nullptr;
        const sf_impulse* impulses = nullptr;
        const sf_drive_fn spoiler = [](void* user, sf_motor* motor, uint32_t) {
            static_cast<CArguments*>(user)->spoilMotor(motor);
        };
        SPOIL(sf_stepper_create, nullptr, 0, &other);
        SPOIL(sf_step, other, &batch, tick);
        SPOIL(sf_walk, other, &batch, tick);
        SPOIL(sf_ride, other, &batch, tick);
        SPOIL(sf_drive, other, &batch, tick, spoiler, any(this));
        SPOIL(sf_stepper_contacts, other, &contacts, &count);
        SPOIL(sf_stepper_impulses, other, &impulses, &count);
        SPOIL(sf_stepper_destroy, any(other));
    }

    void spoilMotor(sf_motor* motor) {
        sf_motor_info info{.size = sizeof info};
        sf_state copy;
        std::array<sf_contact, 8> contacts{};
        sf_motor_hit hit;
        sf_ledge ledge;
        sf_motor_volume volume;
        SPOIL(sf_motor_get_info, motor, &info);
        SPOIL(sf_motor_get_settings, motor, &settings);
        SPOIL(sf_motor_get_ground_material, motor, &material);
        SPOIL(sf_motor_get_material, motor, floor, any(0), &material);
        SPOIL(sf_motor_get_state, motor, &copy, sizeof copy);
        SPOIL(sf_motor_set_state, motor, &copy, sizeof copy);
        SPOIL(sf_motor_get_report, motor, &report, sizeof report);
        SPOIL(sf_motor_get_contacts, motor, contacts.data(), any(8), &count);
        SPOIL(sf_motor_intent, motor, &input, sizeof input, any(1.0), &result);
        SPOIL(sf_motor_is_walkable, motor, &vector, &flag);
        SPOIL(sf_motor_convert, motor, SF_POINT_TO_WORLD, &vector, &result);
        SPOIL(sf_motor_set_velocity, motor, &vector);
        SPOIL(sf_motor_leave_ground, motor);
        SPOIL(sf_motor_jump, motor, any(&flag));
        SPOIL(sf_motor_launch, motor, &vector);
        SPOIL(sf_motor_move, motor, &vector, 0, any(&result));
        SPOIL(sf_motor_move_by, motor, &vector, 0);
        SPOIL(sf_motor_resize, motor, any(0.3), any(&flag));
        SPOIL(sf_motor_set_crouched, motor, 1, any(&flag));
        SPOIL(sf_motor_push_bodies, motor, &vector);
        SPOIL(sf_motor_drop_through, motor);
        SPOIL(sf_motor_probe, motor, &vector, &hit);
        SPOIL(sf_motor_find_wall, motor, any(1.0), &hit);
        SPOIL(sf_motor_find_floor, motor, &vector, any(1.0), any(0.1), &hit);
        SPOIL(sf_motor_find_ledge, motor, &vector, any(1.0), any(1.0), &ledge);
        SPOIL(sf_motor_find_volume, motor, SF_VOLUME_WATER, &probe, &volume);
    }

    void spoilPrediction() {
        sf_prediction* prediction = nullptr;
        sf_prediction_settings how;
        const sf_surroundings around{.size = sizeof around, .world = world};
        SPOIL(sf_prediction_settings_init, &how, sizeof how);
        SPOIL(sf_prediction_create, batch.mover, &state, sizeof state, 0, any(&how), &prediction);
        SPOIL(sf_prediction_advance, prediction, stepper, &around, &input, sizeof input, any(&report), sizeof report);
        SPOIL(sf_prediction_get_input, prediction, 0, &input, sizeof input);
        SPOIL(sf_prediction_reconcile, prediction, stepper, &around, 1, &state, sizeof state, any(&outcome));
        SPOIL(sf_prediction_set_mover, prediction, batch.mover);
        SPOIL(sf_prediction_get_state, prediction, &state, sizeof state);
        SPOIL(sf_prediction_get_ticks, prediction, any(&wide), any(&id));
        SPOIL(sf_prediction_get_visual_position, prediction, 0.5, &result);
        SPOIL(sf_prediction_destroy, any(prediction));

        sf_predictor* predictor = nullptr;
        const sf_rules_fn rules = [](void*, void*, const void*, uint64_t, int32_t) {};
        SPOIL(sf_predictor_create, bytes.data(), 4, 2, 0, 16, &predictor);
        SPOIL(sf_predictor_advance, predictor, bytes.data(), 2, rules, nullptr);
        SPOIL(sf_predictor_get_command, predictor, 0, bytes.data(), 2);
        SPOIL(sf_predictor_reconcile, predictor, 1, bytes.data(), 4, rules, nullptr, any(&outcome));
        SPOIL(sf_predictor_get_state, predictor, bytes.data(), 4);
        SPOIL(sf_predictor_get_ticks, predictor, any(&wide), any(&id));
        SPOIL(sf_predictor_destroy, any(predictor));

        sf_fade fade{0.1, 2};
        SPOIL(sf_fade_begin_step, &fade, &probe.from, tick);
        SPOIL(sf_fade_hide, &fade, &probe.from, &vector);
        SPOIL(sf_fade_get_drawn, &fade, &vector, 1.0, &result);
        EXPECT_EQ(result.x, 0);
    }

    void spoilMultiplayer() {
        sf_controls controls{};
        sf_player_command command;
        sf_player_state player;
        sf_net_settings net;
        sf_replica replica;
        SPOIL(sf_stable_id, "door", &wide);
        SPOIL(sf_player_command_from_controls, &controls, &command);
        SPOIL(sf_player_command_to_controls, &command, &controls);
        SPOIL(sf_player_command_to_input, &command, &input, sizeof input);
        SPOIL(sf_player_command_aim, &command, &state, sizeof state, &result);
        EXPECT_EQ(result.z, -1);
        SPOIL(sf_player_state_init, &player, sizeof player);
        SPOIL(sf_net_settings_init, &net, sizeof net);
        SPOIL(sf_replica_init, &replica, sizeof replica);
        SPOIL(sf_replica_of_character, 5, batch.mover, &state, sizeof state, &command, &replica);

        sf_server* server = nullptr;
        sf_client* client = nullptr;
        std::vector<uint8_t> update;
        const sf_send_fn send = [](void* user, uint64_t, const uint8_t* packet, uint32_t length) {
            static_cast<std::vector<uint8_t>*>(user)->assign(packet, packet + length);
        };
        const sf_control_fn control = [](void*, sf_controls*) {};
        const sf_player_rules_fn rules = [](void*, sf_player_state*, const sf_player_command*, uint64_t, int32_t) {};
        const uint8_t* packet = nullptr;
        sf_turn turn;
        sf_client_info info{.size = sizeof info};
        SPOIL(sf_server_create, any(&net), nullptr, nullptr, &server);
        SPOIL(sf_client_create, any(&net), &client);
        SPOIL(sf_server_join, server, 1, &player);
        SPOIL(sf_server_get_turn, server, 1, &turn);
        SPOIL(sf_server_set_state, server, 1, &player);
        SPOIL(sf_server_show, server, &replica, 1.0, 0);
        for (int i = 0; i < 2; ++i) SPOIL(sf_server_finish_tick, server, send, any(&update));
        SPOIL(sf_client_receive, client, update.data(), any(update.size()), rules, nullptr, any(&outcome));
        SPOIL(sf_client_update, client, 0.1, control, rules, nullptr, any(&count));
        SPOIL(sf_client_take_packet, client, &packet, &count);
        SPOIL(sf_server_receive, server, 1, packet, any(count));
        SPOIL(sf_client_get_state, client, &player);
        SPOIL(sf_client_get_info, client, &info);
        SPOIL(sf_client_get_replicas, client, SF_REPLICAS_LATEST, &replica, sizeof replica, any(1), &count);
        SPOIL(sf_server_get_tick, server, &wide);
        SPOIL(sf_server_hide, server, 5);
        SPOIL(sf_server_leave, server, 1);
        SPOIL(sf_server_destroy, any(server));
        SPOIL(sf_client_destroy, any(client));
    }

#undef SPOIL

    std::set<std::string> tried;
    const sf_shape* shape = box(1, 1, 1);
    const sf_vec3 vector{1, 1, 1};
    const sf_pose pose{{}, unturned};
    const sf_probe probe{};
    sf_surface surface{};
    sf_motion motion{};
    sf_material material{};
    sf_reconciliation outcome{};
    sf_vec3 result{};
    std::array<uint8_t, SF_MAX_STATE_BYTES> bytes{};
    uint64_t id = 0, wide = 0;
    uint32_t count = 0;
    uint8_t flag = 0;
};

TEST_F(CArguments, EveryCallRefusesEachBadArgument) {
    spoilShapesAndWorlds();
    spoilCasts();
    spoilSources();
    spoilMovers();
    spoilPrediction();
    spoilMultiplayer();

    std::set<std::string> declared;
    std::istringstream header(sourceText("bindings/c/include/surefoot.h"));
    const std::string start = "SF_API sf_status ";
    for (std::string line; std::getline(header, line);) {
        if (line.starts_with(start)) declared.insert(line.substr(start.size(), line.find('(') - start.size()));
    }
    EXPECT_THAT(tried, testing::ContainerEq(declared));
}

}  // namespace
}  // namespace surefoot::ctest
