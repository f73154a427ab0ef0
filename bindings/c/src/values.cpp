#include "values.hpp"

namespace surefoot::c {

// The caller's arrays are used in place, as arrays of the C++ structs.
#define SF_SAME(CStruct, cField, CppStruct, cppField)                           \
    static_assert(sizeof(CStruct) == sizeof(CppStruct) &&                       \
                  offsetof(CStruct, cField) == offsetof(CppStruct, cppField) && \
                  sizeof(CStruct::cField) == sizeof(CppStruct::cppField))
SF_SAME(sf_state, position, MoverState, position);
SF_SAME(sf_state, vertical_velocity, MoverState, verticalVelocity);
SF_SAME(sf_state, grounded, MoverState, grounded);
SF_SAME(sf_state, wedged, MoverState, wedged);
SF_SAME(sf_state, riding, MoverState, riding);
SF_SAME(sf_state, crouched, MoverState, crouched);
SF_SAME(sf_state, jumping, MoverState, jumping);
SF_SAME(sf_state, air_jumps_used, MoverState, airJumpsUsed);
SF_SAME(sf_state, ground, MoverState, ground);
SF_SAME(sf_state, ground_normal, MoverState, groundNormal);
SF_SAME(sf_state, walk_velocity, MoverState, walkVelocity);
SF_SAME(sf_state, momentum, MoverState, momentum);
SF_SAME(sf_state, coyote_time_left, MoverState, coyoteTimeLeft);
SF_SAME(sf_state, jump_buffer_left, MoverState, jumpBufferLeft);
SF_SAME(sf_state, eye_lag, MoverState, eyeLag);
SF_SAME(sf_state, ground_velocity, MoverState, groundVelocity);
SF_SAME(sf_state, ground_pose, MoverState, groundPose);
SF_SAME(sf_state, ground_face_normal, MoverState, groundFaceNormal);
SF_SAME(sf_state, instant_velocity, MoverState, instantVelocity);
SF_SAME(sf_state, slide_velocity, MoverState, slideVelocity);
SF_SAME(sf_state, frame, MoverState, frame);
SF_SAME(sf_state, resized_half_height, MoverState, resizedHalfHeight);
SF_SAME(sf_state, weight_velocity, MoverState, weightVelocity);
SF_SAME(sf_state, last_platform, MoverState, lastPlatform);
SF_SAME(sf_state, pressed_by, MoverState, pressedBy);
SF_SAME(sf_state, press_normal, MoverState, pressNormal);
SF_SAME(sf_state, mode_state, MoverState, modeState);
SF_SAME(sf_state, mode, MoverState, mode);
SF_SAME(sf_state, ground_velocity_guessed, MoverState, groundVelocityGuessed);
SF_SAME(sf_state, up_settled, MoverState, upSettled);
SF_SAME(sf_state, ground_material, MoverState, groundMaterial);
SF_SAME(sf_state, mode_vector, MoverState, modeVector);
SF_SAME(sf_state, wall_run_spent, MoverState, wallRunSpent);
SF_SAME(sf_input, forward, MoverInput, forward);
SF_SAME(sf_input, right, MoverInput, right);
SF_SAME(sf_input, yaw, MoverInput, yaw);
SF_SAME(sf_input, displacement, MoverInput, displacement);
SF_SAME(sf_input, launch, MoverInput, launch);
SF_SAME(sf_input, jump, MoverInput, jump);
SF_SAME(sf_input, jump_released, MoverInput, jumpReleased);
SF_SAME(sf_input, crouch, MoverInput, crouch);
SF_SAME(sf_input, weightless, MoverInput, weightless);
SF_SAME(sf_input, buttons, MoverInput, buttons);
SF_SAME(sf_input, up, MoverInput, up);
SF_SAME(sf_input, drop_through, MoverInput, dropThrough);
SF_SAME(sf_input, rise, MoverInput, rise);
SF_SAME(sf_input, sprint, MoverInput, sprint);
SF_SAME(sf_input, fly, MoverInput, fly);
SF_SAME(sf_input, noclip, MoverInput, noclip);
SF_SAME(sf_input, root_motion, MoverInput, rootMotion);
SF_SAME(sf_contact, surface, MoverContact, surface);
SF_SAME(sf_contact, point, MoverContact, point);
SF_SAME(sf_contact, normal, MoverContact, normal);
SF_SAME(sf_contact, triangle, MoverContact, triangle);
SF_SAME(sf_contact, material, MoverContact, material);
SF_SAME(sf_ray, origin, Ray, origin);
SF_SAME(sf_ray, direction, Ray, direction);
SF_SAME(sf_ray, max_distance, Ray, maxDistance);
SF_SAME(sf_sweep, start, Sweep, start);
SF_SAME(sf_sweep, direction, Sweep, direction);
SF_SAME(sf_sweep, max_distance, Sweep, maxDistance);
#undef SF_SAME

static_assert(static_cast<int>(SurfaceKind::character) == SF_SURFACE_CHARACTER);
static_assert(static_cast<int>(ModeId::sliding) == SF_MODE_SLIDING);
static_assert(static_cast<int>(ModeId::firstCustom) == SF_MODE_FIRST_CUSTOM);
static_assert(static_cast<int>(Reconciliation::Outcome::restarted) == SF_OUTCOME_RESTARTED);
static_assert(noTriangle == SF_NO_TRIANGLE);

sf_input toC(const MoverInput& input) {
    auto result = sameBytes<sf_input>(input);
    // In C++ these are padding.
    std::ranges::fill(result.reserved, uint8_t{0});
    result.reserved2 = 0;
    return result;
}

sf_surface toC(const SurfaceDef& surface) {
    return {.size = sizeof(sf_surface),
            .kind = static_cast<uint8_t>(surface.kind),
            .sensor = surface.sensor,
            .id = toC(surface.id),
            .owner = surface.owner,
            .pose = toC(surface.pose),
            .groups = surface.filter.groups,
            .mask = surface.filter.mask};
}

sf_motion toC(const SurfaceMotion& motion) {
    return {.size = sizeof(sf_motion),
            .linear_velocity = toC(motion.linearVelocity),
            .angular_velocity = toC(motion.angularVelocity),
            .inverse_mass = motion.inverseMass,
            .centre = toC(motion.centre),
            .inverse_inertia = toC(motion.inverseInertia),
            .inertia_axes = toC(motion.inertiaAxes)};
}

sf_material toC(const SurfaceMaterial& material) {
    sf_material result{.size = sizeof(sf_material),
                       .one_way = material.oneWay,
                       .walkable = material.walkable,
                       .traction = material.traction,
                       .speed_scale = material.speedScale,
                       .velocity = toC(material.velocity)};
    // Every name came through `readMaterials`, so it fits.
    material.name.copy(result.name, sizeof result.name - 1);
    return result;
}

sf_reconciliation toC(const Reconciliation& result) {
    return {static_cast<uint32_t>(result.outcome), result.replayedTicks, toC(result.correction)};
}

sf_status readState(std::string_view name, const sf_state* given, uint32_t size, MoverState& state) {
    sf_state value = toC(MoverState{});
    SF_TRY(readStruct(name, given, size, value));
    state = sameBytes<MoverState>(value);
    return ok;
}

sf_status readInput(std::string_view name, const sf_input* given, uint32_t size, MoverInput& input) {
    sf_input value{};
    SF_TRY(readStruct(name, given, size, value));
    input = sameBytes<MoverInput>(value);
    return ok;
}

sf_status readSurface(std::string_view name, const sf_surface* given, SurfaceDef& surface) {
    sf_surface value = toC(SurfaceDef{});
    SF_TRY(readStruct(name, given, value));
    if (value.kind > SF_SURFACE_CHARACTER)
        return refuseValue(std::string(name) + ".kind", "an sf_surface_kind", value.kind);
    surface = {.id = SurfaceId{value.id},
               .pose = fromC(value.pose),
               .kind = static_cast<SurfaceKind>(value.kind),
               .filter = {value.groups, value.mask},
               .sensor = value.sensor != 0,
               .owner = value.owner};
    return ok;
}

sf_status readMotion(const sf_motion* given, SurfaceMotion& motion) {
    sf_motion value = toC(SurfaceMotion{});
    SF_TRY(readStruct("motion", given, value));
    motion = {fromC(value.linear_velocity), fromC(value.angular_velocity), value.inverse_mass,
              fromC(value.centre),          fromC(value.inverse_inertia),  fromC(value.inertia_axes)};
    return ok;
}

sf_status readMaterials(const sf_material* given, uint32_t count, std::vector<SurfaceMaterial>& materials) {
    SF_TRY(requireAtMost("material_count", count, SurfaceMaterials::capacity));
    return readEach("materials", given, count, [&](std::string_view name, const sf_material* each) {
        sf_material value = toC(SurfaceMaterial{});
        SF_TRY(readStruct(name, each, value));
        if (std::ranges::find(value.name, 0) == std::end(value.name))
            return refuse(std::string(name) + ".name", "must end with a 0 within its 64 bytes");
        SurfaceMaterial material{value.name,         value.traction,     value.speed_scale, fromC(value.velocity),
                                 value.one_way != 0, value.walkable != 0};
        if (const Status valid = validate(material); !valid) return statusOf(Status(valid.error().within(name)));
        materials.push_back(std::move(material));
        return ok;
    });
}

sf_status readQuery(std::string_view name, const sf_query* given, SurfaceQuery& query) {
    if (given == nullptr) return ok;
    sf_query value{.groups = UINT32_MAX, .mask = UINT32_MAX};
    SF_TRY(readStruct(name, given, value));
    SF_TRY(requireArray("ignore_owners", value.ignore_owners, value.ignore_owner_count));
    SF_TRY(requireArray("ignore_surfaces", value.ignore_surfaces, value.ignore_surface_count));
    query.filter = {value.groups, value.mask};
    query.includeSensors = value.include_sensors != 0;
    query.ignoreOwners = {value.ignore_owners, value.ignore_owner_count};
    query.ignoreSurfaces = {reinterpret_cast<const SurfaceId*>(value.ignore_surfaces), value.ignore_surface_count};
    if (value.accept == nullptr) return ok;
    query.predicate = [accept = value.accept, user = value.user](const SurfaceDef& surface) {
        const sf_surface described = toC(surface);
        return accept(user, &described) != 0;
    };
    return ok;
}

sf_status readVolumeKind(uint32_t given, VolumeKind& kind) {
    if (given != SF_VOLUME_WATER && given != SF_VOLUME_LADDER)
        return refuseValue("kind", "SF_VOLUME_WATER or SF_VOLUME_LADDER", given);
    kind = given == SF_VOLUME_WATER ? VolumeKind::water : VolumeKind::ladder;
    return ok;
}

}  // namespace surefoot::c
