#pragma once

#include <optional>
#include <vector>

#include "structs.hpp"
#include "surefoot/geometry/surface_history.hpp"
#include "surefoot/geometry/volumes.hpp"
#include "surefoot/mover/predictor.hpp"
#include "surefoot/mover/state.hpp"

// Takes values from their C form to their C++ form and back.

namespace surefoot::c {

/// Between two structs with the same layout; values.cpp asserts that they have.
template <class To, class From>
To sameBytes(const From& from) {
    static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To>);
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

inline Vec3 fromC(const sf_vec3& vector) { return {vector.x, vector.y, vector.z}; }
inline Quat fromC(const sf_quat& turn) { return {turn.x, turn.y, turn.z, turn.w}; }
inline Pose fromC(const sf_pose& pose) { return {fromC(pose.position), fromC(pose.rotation)}; }
inline Bounds fromC(const sf_bounds& bounds) { return {fromC(bounds.low), fromC(bounds.high)}; }
inline Ray fromC(const sf_ray& ray) { return sameBytes<Ray>(ray); }
inline Sweep fromC(const sf_sweep& sweep) { return sameBytes<Sweep>(sweep); }
inline VolumeProbe fromC(const sf_probe& probe) { return {fromC(probe.from), fromC(probe.to), probe.radius}; }
inline PastTime fromC(const sf_past_time& time) { return {time.tick, time.fraction}; }

inline sf_surface_id toC(SurfaceId id) { return static_cast<sf_surface_id>(id); }
inline sf_vec3 toC(const Vec3& vector) { return {vector.x, vector.y, vector.z}; }
inline sf_quat toC(const Quat& turn) { return {turn.x, turn.y, turn.z, turn.w}; }
inline sf_pose toC(const Pose& pose) { return {toC(pose.position), toC(pose.rotation)}; }
inline sf_bounds toC(const Bounds& bounds) { return {toC(bounds.low), toC(bounds.high)}; }
inline sf_past_time toC(const PastTime& time) { return {time.tick, time.fraction}; }
inline sf_state toC(const MoverState& state) { return sameBytes<sf_state>(state); }
inline sf_contact toC(const MoverContact& contact) { return sameBytes<sf_contact>(contact); }
inline sf_impulse toC(const BodyImpulse& given) {
    return {toC(given.surface), toC(given.point), toC(given.impulse), given.hit};
}
inline sf_hit toC(const SurfaceHit& hit) {
    return {toC(hit.surface), hit.owner, toC(hit.point), toC(hit.normal), hit.distance, hit.triangle, hit.material, 1};
}
inline sf_hit toC(const std::optional<SurfaceHit>& hit) { return hit ? toC(*hit) : sf_hit{}; }
/// Its contacts and impulses are counted, and start at 0.
inline sf_report toC(const MoverReport& report) {
    return {.jumped = report.jumped,
            .landed = report.landed,
            .left_ground = report.leftGround,
            .hit_ceiling = report.hitCeiling,
            .crushed = report.crushed,
            .budget_exhausted = report.budgetExhausted,
            .skipped = report.skipped,
            .mode_changed = report.modeChanged,
            .slides = report.slides,
            .step_ups = report.stepUps,
            .step_rise = report.stepRise,
            .landing_speed = report.landingSpeed,
            .ground_turn = report.groundTurn,
            .wanted_velocity = toC(report.wantedVelocity),
            .crushed_by = toC(report.crushedBy),
            .contact_count = static_cast<uint32_t>(report.contacts.size()),
            .impulse_count = static_cast<uint32_t>(report.impulses.size())};
}
sf_input toC(const MoverInput& input);
sf_surface toC(const SurfaceDef& surface);
sf_motion toC(const SurfaceMotion& motion);
sf_material toC(const SurfaceMaterial& material);
sf_reconciliation toC(const Reconciliation& result);

/// For `giveList`.
inline constexpr auto eachToC = [](const auto& value) { return toC(value); };

// Each of these checks the pointer, the size, the flags and the enums. Ranges are left to the C++ library.

sf_status readState(std::string_view name, const sf_state* given, uint32_t size, MoverState& state);
sf_status readInput(std::string_view name, const sf_input* given, uint32_t size, MoverInput& input);
sf_status readSurface(std::string_view name, const sf_surface* given, SurfaceDef& surface);
sf_status readMotion(const sf_motion* given, SurfaceMotion& motion);
sf_status readMaterials(const sf_material* given, uint32_t count, std::vector<SurfaceMaterial>& materials);
/// Null stands for the default query.
sf_status readQuery(std::string_view name, const sf_query* given, SurfaceQuery& query);
/// Refuses SF_VOLUME_NONE.
sf_status readVolumeKind(uint32_t given, VolumeKind& kind);

/// Declares `variable`, and reads into it the state or the input that a function was given.
#define SF_READ_STATE(variable, given, size) \
    surefoot::MoverState variable;           \
    SF_TRY(surefoot::c::readState(#given, given, size, variable))
#define SF_READ_INPUT(variable, given, size) \
    surefoot::MoverInput variable;           \
    SF_TRY(surefoot::c::readInput(#given, given, size, variable))

}  // namespace surefoot::c
