#include "body.hpp"
#include "setting_list.hpp"

namespace surefoot::godot {
namespace {

std::string textOfName(const void* name) { return Variant(*static_cast<const StringName*>(name)).text(); }

/// Hides what it inherits but has no use for.
GDExtensionBool hideInherited(void* /*instance*/, GDExtensionPropertyInfo* property) {
    const std::string name = textOfName(property->name);
    if (name != "sync_to_physics" && name != "constant_linear_velocity" && name != "constant_angular_velocity")
        return 0;
    property->usage = 0;
    return 1;
}

void registerSignals(const ClassRegistry& body) {
    const Field node{"body", Object::type, "Node3D"}, impulse{"impulse", Vector3::type};
    body.signal("jumped");
    body.signal("left_floor");
    body.signal("hit_ceiling");
    body.signal("landed", {{"speed", typeOf<double>}});
    body.signal("stepped_up", {{"height", typeOf<double>}});
    body.signal("crushed", {node});
    body.signal("mode_changed", {{"mode", typeOf<int64_t>, "SurefootBody3D.Mode"}});
    body.signal("pushed_body", {node, impulse});
    body.signal("hit_by_body", {node, impulse});
}

}  // namespace

void Body::registerClass() {
    static constexpr GDExtensionClassCallVirtual warn = [](void* self, const void* const* /*arguments*/, void* result) {
        const std::string problem = static_cast<Body*>(self)->settingsProblem();
        const Variant warnings{PackedStringArray{}};
        if (!problem.empty()) warnings.call("append", String(problem));
        *static_cast<PackedStringArray*>(result) = warnings.as<PackedStringArray>();
    };
    const Class<Body> body({.validate_property_func = hideInherited,
                            .notification_func = [](void* self, int32_t what,
                                                    GDExtensionBool) { static_cast<Body*>(self)->notified(what); },
                            .get_virtual_func =
                                [](void* /*data*/, const void* name, uint32_t /*hash*/) {
                                    return textOfName(name) == "_get_configuration_warnings" ? warn : nullptr;
                                }});
    body.enumeration("MotionMode", constantsOf("MOTION_MODE_", "grounded,floating"));
    body.enumeration("Mode",
                     constantsOf("MODE_", "walking,swimming,climbing,flying,noclip,mantling,wall_running,sliding"));
    registerSignals(body);

    // As in CharacterBody3D.
    body.accessors<&Body::setMotionMode, &Body::motionMode>({.name = "motion_mode",
                                                             .className = "SurefootBody3D.MotionMode",
                                                             .hint = Field::Hint::choice,
                                                             .hintText = "Grounded,Floating"});
    body.accessors<&Body::setUpDirection, &Body::upDirection>({.name = "up_direction"});
    body.accessors<&Body::setVelocity, &Body::velocity>({.name = "velocity", .hintText = "suffix:m/s"});
    body.method<&Body::moveAndSlide>("move_and_slide");
    body.method<&Body::isOnFloor>("is_on_floor");
    body.method<&Body::isOnFloorOnly>("is_on_floor_only");
    body.method<&Body::isOnWall>("is_on_wall");
    body.method<&Body::isOnWallOnly>("is_on_wall_only");
    body.method<&Body::isOnCeiling>("is_on_ceiling");
    body.method<&Body::isOnCeilingOnly>("is_on_ceiling_only");
    body.method<&Body::floorNormal>("get_floor_normal");
    body.method<&Body::floorAngle>("get_floor_angle");
    body.method<&Body::wallNormal>("get_wall_normal");
    body.method<&Body::positionDelta>("get_position_delta");
    body.method<&Body::realVelocity>("get_real_velocity");
    body.method<&Body::platformVelocity>("get_platform_velocity");
    body.method<&Body::slideCollisionCount>("get_slide_collision_count");
    body.method<&Body::slideCollision>("get_slide_collision", {"index"});
    body.method<&Body::lastSlideCollision>("get_last_slide_collision");

    body.method<&Body::moveAndSlideFor>("move_and_slide_for", {"delta"});
    body.method<&Body::moveByIntent>("move_by_intent", {"delta"});
    body.method<&Body::moveManyByIntent>("move_many_by_intent", {"bodies", "delta"});
    body.method<&Body::saveState>("save_state");
    body.method<&Body::loadState>("load_state", {"state"});
    body.method<&Body::syncScene>("sync_scene");
    body.method<&Body::refreshCollision>("refresh_collision", {"node"});
    body.method<&Body::mode>("get_mover_mode", {}, "SurefootBody3D.Mode");
    body.method<&Body::frame>("get_mover_frame");
    body.method<&Body::isCrouched>("is_mover_crouched");
    body.method<&Body::capsuleDrop>("get_capsule_drop");
    body.method<&Body::eyePosition>("get_eye_position");
    body.method<&Body::exactCentre>("get_exact_centre");
    body.method<&Body::floorCollider>("get_floor_collider", {}, "Node3D");
    body.method<&Body::platformTurn>("get_platform_turn");
    registerIntent(body);
    registerSettings(body);
}

}  // namespace surefoot::godot
