#include <cmath>

#include "c/yard.hpp"

namespace surefoot::ctest {
namespace {

/// While button 1 is held it rises at 3 m/s, and counts its steps. Otherwise it halves the intent.
int32_t jetpack(void* /*user*/, sf_motor* motor, sf_input* input, void* state) {
    input->forward /= 2;
    if (input->buttons == 2) input->jump = 9;
    if (input->buttons != 1) return 0;
    ++*static_cast<uint64_t*>(state);
    const sf_vec3 up{0, 3, 0};
    return sf_motor_move(motor, &up, SF_MOVE_NO_LANDING, nullptr) == SF_OK;
}

TEST_F(CApi, AModeTakesStepsChangesTheInputAndKeepsItsState) {
    const std::array<sf_mode, 2> modes{
        {{sizeof(sf_mode), 3, [](void*, sf_motor*, sf_input*, void*) { return 0; }}, {sizeof(sf_mode), 8, jetpack}}};
    batch.mover = makeMover(modes.data(), 2);
    input.forward = 1;
    step(60);
    EXPECT_NEAR(state.position.z, -2, 1e-6);
    input.buttons = 1;
    step(20);
    EXPECT_NEAR(state.position.y, 1.91, 0.01);
    EXPECT_EQ(state.mode, SF_MODE_FIRST_CUSTOM + 1);
    EXPECT_EQ(state.mode_state[3], 20);

    const sf_state before = state;
    input.buttons = 2;
    step();
    EXPECT_TRUE(report.skipped != 0 && haveSameBytes(state, before));
}

TEST_F(CApi, TheMotorProbesAndMoves) {
    const sf_surface_id wall = add(box(5, 0.5, 1), {0, 0.5, -2});
    const sf_surface_id ladder = add(box(1, 2, 1), {0, 0, 0}, SF_SURFACE_FIXED, 0, 1);
    EXPECT_DONE(sf_world_set_volume(world, ladder, SF_VOLUME_LADDER, nullptr));
    step(5);
    drive([&](sf_motor* motor) {
        const sf_vec3 ahead{0, 0, -1}, fast{6, 0, -60};
        sf_motor_hit hit;
        EXPECT_DONE(sf_motor_probe(motor, &ahead, &hit));
        EXPECT_TRUE(hit.surface == wall && hit.normal.z > 0.99);
        EXPECT_NEAR(hit.distance, 0.59, 0.01);
        EXPECT_DONE(sf_motor_find_wall(motor, 0.1, &hit));
        EXPECT_EQ(hit.surface, 0U);
        sf_ledge ledge;
        EXPECT_DONE(sf_motor_find_ledge(motor, &ahead, 1.5, 1.5, &ledge));
        EXPECT_NEAR(ledge.height, 1, 0.02);
        const sf_probe probe{};
        sf_motor_volume volume;
        EXPECT_DONE(sf_motor_find_volume(motor, SF_VOLUME_LADDER, &probe, &volume));
        EXPECT_TRUE(volume.surface == ladder && volume.half_axes[1].y == 2);

        sf_vec3 left;
        EXPECT_DONE(sf_motor_move(motor, &fast, 0, &left));
        EXPECT_NEAR(left.x, 6, 1e-6);
        EXPECT_NEAR(left.z, 0, 1e-6);
        sf_contact contact;
        uint32_t count = 0;
        EXPECT_DONE(sf_motor_get_contacts(motor, &contact, 1, &count));
        EXPECT_EQ(contact.surface, wall);
    });
    EXPECT_NEAR(state.position.z, -0.59, 0.01);
    EXPECT_EQ(report.contact_count, 1U);

    drive([](sf_motor* motor) { EXPECT_DONE(sf_motor_resize(motor, std::nan(""), nullptr)); });
    EXPECT_TRUE(report.skipped);
}

TEST_F(CApi, ACharacterIgnoresWhatItOwns) {
    add(box(5, 2, 0.5), {0, 0, -2}, SF_SURFACE_FIXED, 8);
    const uint64_t owner = 8;
    batch.owners = &owner;
    input.forward = 1;
    step(60);
    EXPECT_NEAR(state.position.z, -4, 1e-6);
}

TEST_F(CApi, ACharacterWalksOnTheTrianglesOfASource) {
    sf_region asked{};
    const sf_collect_fn collect = [](void* user, const sf_region* region, sf_sink* sink) {
        *static_cast<sf_region*>(user) = *region;
        const std::array<sf_vec3, 3> corners{{{-99, 0, -99}, {99, 0, -99}, {0, 0, 99}}};
        EXPECT_DONE(sf_sink_add_triangles(sink, corners.data(), 1, 50, 1));
        EXPECT_REFUSES(sf_sink_name_surface(sink, 50), "sink: takes names only in an sf_find_fn");
    };
    sf_source* source = own(sf_source_destroy, sf_source_create, collect, &asked);
    std::array materials{usual(sf_material_init), usual(sf_material_init)};
    materials[1].speed_scale = 0.5;
    EXPECT_DONE(sf_source_set_materials(source, 50, materials.data(), 2));
    settings.mask = 6;
    batch.mover = makeMover();
    batch.world = nullptr;
    batch.source = source;
    step(5);
    input.forward = 1;
    step(60);
    EXPECT_TRUE(state.ground == 50 && state.ground_material == 1);
    EXPECT_NEAR(state.position.z, -2, 1e-6);
    EXPECT_TRUE(asked.mask == 6 && asked.dt == tick && asked.bounds.low.z < -2 && asked.bounds.high.z > -2);
}

TEST_F(CApi, ACharacterRidesTheShapeOfASource) {
    struct Platform {
        const sf_shape* shape;
        sf_surface surface = usual(sf_surface_init);
        std::string refusal;
    } platform{box(2, 0.5, 2)};
    platform.surface.kind = SF_SURFACE_MOVING;
    platform.surface.pose.position.y = -0.5;
    const sf_find_fn find = [](void*, const sf_region*, sf_sink* sink) { EXPECT_DONE(sf_sink_name_surface(sink, 9)); };
    const sf_describe_fn describe = [](void* user, sf_surface_id /*id*/, sf_sink* sink) {
        const auto& it = *static_cast<Platform*>(user);
        EXPECT_DONE(sf_sink_describe_surface(sink, it.shape, &it.surface, nullptr));
    };
    const sf_refused_fn refused = [](void* user, sf_surface_id /*id*/, const char* message) {
        static_cast<Platform*>(user)->refusal = message;
    };
    batch.world = nullptr;
    batch.source = own(sf_source_destroy, sf_source_create_with_shapes, nullptr, find, describe, refused, &platform);
    step(5);
    for (int i = 0; i < 60; ++i) {
        platform.surface.pose.position.x += 0.05;
        step();
    }
    EXPECT_EQ(state.ground, 9U);
    EXPECT_NEAR(state.position.x, 3, 1e-6);

    platform.surface.pose.position.x = std::nan("");
    step();
    EXPECT_TRUE(report.skipped);
    EXPECT_THAT(platform.refusal, testing::HasSubstr("pose"));
}

TEST_F(CApi, APredictionReplaysAmongWhatMovesWithAMoverThatIsGone) {
    const sf_mode mode{sizeof mode, 8, jetpack};
    sf_mover* mover = nullptr;
    EXPECT_DONE(sf_mover_create(&settings, &mode, 1, &mover));
    sf_prediction* prediction =
        own(sf_prediction_destroy, sf_prediction_create, mover, &state, uint32_t{sizeof state}, 0U, nullptr);
    EXPECT_DONE(sf_mover_destroy(mover));
    batch.mover = makeMover(&mode, 1);
    floor = add(box(9, 0.1, 9), {}, SF_SURFACE_MOVING);
    const sf_place_fn place = [](void* user, uint64_t at) {
        const auto& self = *static_cast<CApi*>(user);
        const sf_pose pose{{0, static_cast<double>(at) * 0.01, 0}, unturned};
        EXPECT_DONE(sf_world_move(self.world, self.floor, &pose));
    };
    const sf_surroundings around{
        .size = sizeof around, .world = world, .place_world = place, .user = static_cast<CApi*>(this)};
    input.forward = 1;
    for (int i = 0; i < 20; ++i)
        EXPECT_DONE(sf_prediction_advance(prediction, stepper, &around, &input, sizeof input, nullptr, 0));

    sf_reconciliation result;
    for (uint64_t at = 0; at < 20; ++at) {
        if (at == 10) state.position.x += 0.5;
        place(around.user, at);
        step();
        EXPECT_DONE(sf_prediction_reconcile(prediction, stepper, &around, at + 1, &state, sizeof state, &result));
        EXPECT_EQ(result.outcome, uint32_t{at == 10 ? SF_OUTCOME_CORRECTED : SF_OUTCOME_AGREED}) << at;
        EXPECT_EQ(result.replayed_ticks, at == 10 ? 9U : 0U);
    }
    EXPECT_GT(state.position.y, 1.1);
}

TEST_F(CApi, APredictorReplaysRulesOfYourOwn) {
    const sf_rules_fn addUp = [](void*, void* sum, const void* command, uint64_t, int32_t) {
        *static_cast<int32_t*>(sum) += *static_cast<const int32_t*>(command);
    };
    int32_t sum = 0;
    sf_predictor* predictor = own(sf_predictor_destroy, sf_predictor_create, &sum, 4U, 4U, 0U, 16U);
    for (const int32_t command : {1, 2, 3}) EXPECT_DONE(sf_predictor_advance(predictor, &command, 4, addUp, nullptr));
    sum = 100;
    EXPECT_DONE(sf_predictor_reconcile(predictor, 1, &sum, 4, addUp, nullptr, nullptr));
    EXPECT_DONE(sf_predictor_get_state(predictor, &sum, 4));
    EXPECT_EQ(sum, 105);
}

class CMatch : public CApi {
public:
    static void rules(void* user, sf_player_state* player, const sf_player_command* command, uint64_t,
                      int32_t replayed) {
        auto& self = *static_cast<CMatch*>(user);
        EXPECT_DONE(sf_player_command_to_input(command, &self.input, sizeof self.input));
        self.batch.states = &player->mover;
        self.step();
        player->game[0] = static_cast<uint8_t>(self.input.buttons);
        self.replays += replayed;
    }
    static void send(void* user, uint64_t /*player*/, const uint8_t* packet, uint32_t count) {
        EXPECT_DONE(sf_client_receive(static_cast<CMatch*>(user)->client, packet, count, rules, user, nullptr));
    }

    sf_client* client = own(sf_client_destroy, sf_client_create, nullptr);
    int replays = 0;
};

TEST_F(CMatch, AClientPredictsItsServerExactly) {
    const sf_interest_fn interest = [](void*, uint64_t, const sf_replica* it) { return it->type == 2 ? 0.0 : 1.0; };
    sf_server* server = own(sf_server_destroy, sf_server_create, nullptr, interest, nullptr);
    sf_player_state player = usual(sf_player_state_init);
    player.mover = state;
    EXPECT_DONE(sf_server_join(server, 1, &player));
    sf_replica replica = usual(sf_replica_init);
    for (const uint32_t type : {2U, 3U}) {
        replica.id = replica.type = type;
        replica.pose.position.x = 5;
        EXPECT_DONE(sf_server_show(server, &replica, 1, 0));
    }

    const sf_control_fn control = [](void*, sf_controls* controls) { *controls = {.forward = 1, .held = 7}; };
    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 40) replays = 0;
        EXPECT_DONE(sf_client_update(client, tick, control, rules, this, nullptr));
        const uint8_t* packet = nullptr;
        uint32_t count = 0;
        EXPECT_DONE(sf_client_take_packet(client, &packet, &count));
        if (count > 0) {
            EXPECT_DONE(sf_server_receive(server, 1, packet, count));
        }
        sf_turn turn;
        EXPECT_DONE(sf_server_get_turn(server, 1, &turn));
        rules(this, &player, &turn.command, 0, 0);
        EXPECT_DONE(sf_server_set_state(server, 1, &player));
        EXPECT_DONE(sf_server_finish_tick(server, send, this));
    }
    EXPECT_EQ(replays, 0);
    EXPECT_LT(player.mover.position.z, -5);
    sf_player_state predicted{.size = sizeof predicted};
    EXPECT_DONE(sf_client_get_state(client, &predicted));
    EXPECT_TRUE(predicted.game[0] == 7 && predicted.mover.position.z <= player.mover.position.z);
    uint32_t count = 0;
    replica = {};
    EXPECT_DONE(sf_client_get_replicas(client, SF_REPLICAS_INTERPOLATED, &replica, sizeof replica, 1, &count));
    EXPECT_TRUE(count == 1 && replica.type == 3 && replica.pose.position.x == 5);

    const sf_control_fn careless = [](void*, sf_controls* controls) { controls->jump = 2; };
    EXPECT_REFUSES(sf_client_update(client, 2 * tick, careless, rules, this, nullptr),
                   "a callback gave controls.jump: must be 0 or 1, but is 2");
}

}  // namespace
}  // namespace surefoot::ctest
