#include "objects.hpp"
#include "surefoot/mover/byte_forms.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

/// Even a probe uses the step's working memory, so none may be made from a callback within another.
template <class Body>
sf_status withMotor(sf_motor* motor, const Body& body) {
    return guarded([&] {
        SF_CHANGE(motor);
        return body(motor->core);
    });
}

sf_status readMoveOptions(uint32_t flags, MoveOptions& options) {
    SF_TRY(requireAtMost("flags", flags, SF_MOVE_NO_STEPS | SF_MOVE_NO_SNAP | SF_MOVE_NO_LANDING));
    options = {.steps = (flags & SF_MOVE_NO_STEPS) == 0,
               .snaps = (flags & SF_MOVE_NO_SNAP) == 0,
               .lands = (flags & SF_MOVE_NO_LANDING) == 0};
    return ok;
}

sf_status giveMotorHit(const std::optional<MotorHit>& found, sf_motor_hit* hit) {
    const MotorHit is = found.value_or(MotorHit{});
    *hit = {toC(is.surface), toC(is.point), toC(is.normal), is.distance, toC(is.velocity), is.material};
    return ok;
}

}  // namespace

sf_status sf_motor_get_info(sf_motor* motor, sf_motor_info* info) {
    return withMotor(motor, [&](Motor& core) {
        const MoverState& state = core.state();
        return giveStruct("info", info,
                          {.grounded = state.grounded,
                           .crouched = state.crouched,
                           .mode = static_cast<uint8_t>(state.mode),
                           .dt = core.dt(),
                           .half_height = core.halfHeight(),
                           .climb_rate = core.climbRate(),
                           .position = toC(state.position),
                           .velocity = toC(core.velocity())});
    });
}

sf_status sf_motor_get_settings(sf_motor* motor, sf_settings* settings) {
    return withMotor(motor, [&](Motor& core) {
        return giveStruct("settings", settings, toC(AllSettings{core.settings(), motor->push}));
    });
}

sf_status sf_motor_get_ground_material(sf_motor* motor, sf_material* material) {
    return withMotor(motor, [&](Motor& core) {
        SF_TRY(requireStruct("material", material));
        const SurfaceMaterial* ground = core.groundMaterial();
        return giveStruct("material", material, ground != nullptr ? toC(*ground) : toC(SurfaceMaterial{}));
    });
}

sf_status sf_motor_get_material(sf_motor* motor, sf_surface_id id, uint32_t index, sf_material* material) {
    return withMotor(
        motor, [&](Motor& core) { return giveStruct("material", material, toC(core.material(SurfaceId{id}, index))); });
}

sf_status sf_motor_get_state(sf_motor* motor, sf_state* state, uint32_t stateSize) {
    return withMotor(motor, [&](Motor& core) { return giveStruct("state", state, stateSize, toC(core.state())); });
}

sf_status sf_motor_set_state(sf_motor* motor, const sf_state* state, uint32_t stateSize) {
    return withMotor(motor, [&](Motor& core) {
        SF_READ_STATE(read, state, stateSize);
        SF_TRY(validate(read));
        MoverState& present = core.state();
        if (read.grounded && read.jumping && !(present.grounded && present.jumping))
            return refuse("state.jumping", "must be 0 on the ground");
        if (!read.grounded && read.ground != SurfaceId::none && (present.grounded || read.ground != present.ground))
            return refuse("state.ground", "must be 0 in the air");
        present = read;
        return ok;
    });
}

sf_status sf_motor_get_report(sf_motor* motor, sf_report* report, uint32_t reportSize) {
    return withMotor(motor, [&](Motor& core) { return giveStruct("report", report, reportSize, toC(core.report())); });
}

sf_status sf_motor_get_contacts(sf_motor* motor, sf_contact* contacts, uint32_t capacity, uint32_t* count) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED_ARRAY(contacts, capacity);
        SF_NEED(count);
        return giveList(core.report().contacts, contacts, capacity, count, eachToC);
    });
}

sf_status sf_motor_intent(sf_motor* motor, const sf_input* input, uint32_t inputSize, double speed, sf_vec3* intent) {
    return withMotor(motor, [&](Motor& core) {
        SF_READ_INPUT(read, input, inputSize);
        SF_NEED(intent);
        if (!std::isfinite(read.forward + read.right + read.yaw)) SF_TRY(validate(read));
        return give(intent, toC(core.intent(read, speed)));
    });
}

sf_status sf_motor_is_walkable(sf_motor* motor, const sf_vec3* normal, uint8_t* walkable) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(normal);
        SF_NEED(walkable);
        return give(walkable, core.isWalkable(fromC(*normal)));
    });
}

sf_status sf_motor_convert(sf_motor* motor, uint32_t conversion, const sf_vec3* vector, sf_vec3* converted) {
    return withMotor(motor, [&](Motor& core) {
        constexpr std::array ways{&Motor::pointToWorld, &Motor::pointFromWorld, &Motor::directionToWorld,
                                  &Motor::directionFromWorld};
        if (conversion >= ways.size()) return refuseValue("conversion", "an sf_conversion", conversion);
        SF_NEED(vector);
        SF_NEED(converted);
        return give(converted, toC((core.*ways[conversion])(fromC(*vector))));
    });
}

sf_status sf_motor_set_velocity(sf_motor* motor, const sf_vec3* velocity) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(velocity);
        core.setVelocity(fromC(*velocity));
        return ok;
    });
}

sf_status sf_motor_leave_ground(sf_motor* motor) {
    return withMotor(motor, [&](Motor& core) {
        core.leaveGround();
        return ok;
    });
}

sf_status sf_motor_jump(sf_motor* motor, uint8_t* jumped) {
    return withMotor(motor, [&](Motor& core) { return give(jumped, core.jump()); });
}

sf_status sf_motor_launch(sf_motor* motor, const sf_vec3* velocity) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(velocity);
        core.launch(fromC(*velocity));
        return ok;
    });
}

sf_status sf_motor_move(sf_motor* motor, const sf_vec3* velocity, uint32_t flags, sf_vec3* left) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(velocity);
        SF_MAY_HAVE(left);
        MoveOptions options;
        SF_TRY(readMoveOptions(flags, options));
        return give(left, toC(core.move(fromC(*velocity), options)));
    });
}

sf_status sf_motor_move_by(sf_motor* motor, const sf_vec3* displacement, uint32_t flags) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(displacement);
        MoveOptions options;
        SF_TRY(readMoveOptions(flags, options));
        core.moveBy(fromC(*displacement), options);
        return ok;
    });
}

sf_status sf_motor_resize(sf_motor* motor, double halfHeight, uint8_t* done) {
    return withMotor(motor, [&](Motor& core) { return give(done, core.resize(halfHeight)); });
}

sf_status sf_motor_set_crouched(sf_motor* motor, uint32_t crouched, uint8_t* done) {
    return withMotor(motor, [&](Motor& core) {
        SF_TRY(requireAtMost("crouched", crouched, 1));
        return give(done, core.setCrouched(crouched != 0));
    });
}

sf_status sf_motor_push_bodies(sf_motor* motor, const sf_vec3* velocity) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(velocity);
        core.pushBodies(fromC(*velocity));
        return ok;
    });
}

sf_status sf_motor_drop_through(sf_motor* motor) {
    return withMotor(motor, [&](Motor& core) {
        core.dropThrough();
        return ok;
    });
}

sf_status sf_motor_probe(sf_motor* motor, const sf_vec3* displacement, sf_motor_hit* hit) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(displacement);
        SF_NEED(hit);
        return giveMotorHit(core.probe(fromC(*displacement)), hit);
    });
}

sf_status sf_motor_find_wall(sf_motor* motor, double distance, sf_motor_hit* hit) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(hit);
        return giveMotorHit(core.findWall(distance), hit);
    });
}

sf_status sf_motor_find_floor(sf_motor* motor, const sf_vec3* from, double depth, double radius, sf_motor_hit* hit) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(from);
        SF_NEED(hit);
        return giveMotorHit(core.findFloor(fromC(*from), depth, radius), hit);
    });
}

sf_status sf_motor_find_ledge(sf_motor* motor, const sf_vec3* direction, double reach, double height, sf_ledge* ledge) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(direction);
        SF_NEED(ledge);
        const Ledge found = core.findLedge(fromC(*direction), reach, height).value_or(Ledge{});
        *ledge = {toC(found.surface), toC(found.position), found.height};
        return ok;
    });
}

sf_status sf_motor_find_volume(sf_motor* motor, uint32_t kind, const sf_probe* probe, sf_motor_volume* volume) {
    return withMotor(motor, [&](Motor& core) {
        SF_NEED(probe);
        SF_NEED(volume);
        VolumeKind wanted{};
        SF_TRY(readVolumeKind(kind, wanted));
        const MotorVolume found = core.findVolume(wanted, fromC(*probe)).value_or(MotorVolume{});
        const auto& [x, y, z] = found.halfAxes;
        *volume = {toC(found.surface), toC(found.velocity), toC(found.centre), {toC(x), toC(y), toC(z)}};
        return ok;
    });
}
