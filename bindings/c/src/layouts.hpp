#pragma once

#include <surefoot.h>

#include <array>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "settings_list.hpp"

// The fields of each struct of the header. Both the checks of flags and settings.json come from here.

namespace surefoot::c {

struct Field {
    std::string_view name;
    std::string_view type;  ///< Such as "f64", "flag", or a struct's name.
    size_t offset = 0, size = 0;
    size_t count = 0;           ///< Of an array's elements; otherwise 0.
    std::string_view enumName;  ///< If its values are those of an enum.

    [[nodiscard]] constexpr bool isReserved() const { return name.starts_with("reserved"); }
};

template <class Struct>
struct Layout;

template <class T>
constexpr std::string_view typeNameOf() {
    if constexpr (std::is_class_v<T>) return Layout<T>::name;
    if (std::is_pointer_v<T>) return "pointer";
    if (std::is_same_v<T, double>) return "f64";
    if (std::is_same_v<T, char>) return "char";
    return sizeof(T) == 1 ? "u8" : sizeof(T) == 2 ? "u16" : sizeof(T) == 4 ? "u32" : "u64";
}

template <class T>
constexpr Field fieldOf(std::string_view name, size_t offset, std::string_view enumName = {}) {
    return {name, typeNameOf<std::remove_extent_t<T>>(), offset, sizeof(T), std::extent_v<T>, enumName};
}

/// Whether the fields follow each other with no gap, so that none is left out and every compiler agrees on them.
constexpr bool tiles(const auto& fields, size_t size) {
    size_t end = 0;
    for (const Field& field : fields) {
        if (field.offset != end) return false;
        end += field.size;
    }
    return end == size;
}

#define SF_LAYOUT(type, ...)                             \
    template <>                                          \
    struct Layout<type> {                                \
        using Struct = type;                             \
        static constexpr std::string_view name = #type;  \
        static constexpr std::array fields{__VA_ARGS__}; \
        static_assert(tiles(fields, sizeof(type)));      \
    }
#define F(member) fieldOf<decltype(Struct::member)>(#member, offsetof(Struct, member))
#define FLAG(member) (Field{#member, "flag", offsetof(Struct, member), 1})
#define ENUM(member, type) fieldOf<decltype(Struct::member)>(#member, offsetof(Struct, member), #type)

// NOLINTBEGIN(bugprone-sizeof-expression): some fields are pointers
SF_LAYOUT(sf_vec2, F(x), F(y));
SF_LAYOUT(sf_vec3, F(x), F(y), F(z));
SF_LAYOUT(sf_quat, F(x), F(y), F(z), F(w));
SF_LAYOUT(sf_pose, F(position), F(rotation));
SF_LAYOUT(sf_bounds, F(low), F(high));
SF_LAYOUT(sf_surface, F(size), ENUM(kind, sf_surface_kind), FLAG(sensor), F(reserved), F(id), F(owner), F(pose),
          F(groups), F(mask));
SF_LAYOUT(sf_motion, F(size), F(reserved), F(linear_velocity), F(angular_velocity), F(inverse_mass), F(centre),
          F(inverse_inertia), F(inertia_axes));
SF_LAYOUT(sf_material, F(size), FLAG(one_way), FLAG(walkable), F(reserved), F(traction), F(speed_scale), F(velocity),
          F(name));
SF_LAYOUT(sf_ray, F(origin), F(direction), F(max_distance));
SF_LAYOUT(sf_sweep, F(start), F(direction), F(max_distance));
SF_LAYOUT(sf_probe, F(from), F(to), F(radius));
SF_LAYOUT(sf_hit, F(surface), F(owner), F(point), F(normal), F(distance), F(triangle), F(material), FLAG(found),
          F(reserved));
SF_LAYOUT(sf_region, F(size), F(reserved), F(bounds), F(groups), F(mask), F(self), F(dt));
SF_LAYOUT(sf_state, F(position), F(vertical_velocity), FLAG(grounded), FLAG(wedged), FLAG(riding), FLAG(crouched),
          FLAG(jumping), F(air_jumps_used), F(reserved), F(ground), F(ground_normal), F(walk_velocity), F(momentum),
          F(coyote_time_left), F(jump_buffer_left), F(eye_lag), F(ground_velocity), F(ground_pose),
          F(ground_face_normal), F(instant_velocity), F(slide_velocity), F(frame), F(resized_half_height),
          F(weight_velocity), F(last_platform), F(pressed_by), F(press_normal), F(mode_state), ENUM(mode, sf_mode_id),
          FLAG(ground_velocity_guessed), FLAG(up_settled), F(ground_material), F(reserved2), F(mode_vector),
          F(wall_run_spent));
SF_LAYOUT(sf_input, F(forward), F(right), F(yaw), F(displacement), F(launch), FLAG(jump), FLAG(jump_released),
          FLAG(crouch), FLAG(weightless), F(buttons), F(up), FLAG(drop_through), F(reserved), F(rise), FLAG(sprint),
          FLAG(fly), FLAG(noclip), FLAG(root_motion), F(reserved2));
SF_LAYOUT(sf_report, FLAG(jumped), FLAG(landed), FLAG(left_ground), FLAG(hit_ceiling), FLAG(crushed),
          FLAG(budget_exhausted), FLAG(skipped), FLAG(mode_changed), F(slides), F(step_ups), F(step_rise),
          F(landing_speed), F(ground_turn), F(wanted_velocity), F(crushed_by), F(first_contact), F(contact_count),
          F(first_impulse), F(impulse_count));
SF_LAYOUT(sf_contact, F(surface), F(point), F(normal), F(triangle), F(material));
SF_LAYOUT(sf_impulse, F(surface), F(point), F(impulse), FLAG(hit), F(reserved));
SF_LAYOUT(sf_view, F(size), F(reserved), F(velocity), F(up), F(eye), F(ground_point), F(half_height));
SF_LAYOUT(sf_motor_info, F(size), FLAG(grounded), FLAG(crouched), ENUM(mode, sf_mode_id), F(reserved), F(dt),
          F(half_height), F(climb_rate), F(position), F(velocity));
SF_LAYOUT(sf_motor_hit, F(surface), F(point), F(normal), F(distance), F(velocity), F(material), F(reserved));
SF_LAYOUT(sf_ledge, F(surface), F(position), F(height));
SF_LAYOUT(sf_motor_volume, F(surface), F(velocity), F(centre), F(half_axes));
SF_LAYOUT(sf_reconciliation, ENUM(outcome, sf_outcome), F(replayed_ticks), F(correction));
SF_LAYOUT(sf_prediction_settings, F(size), F(history_ticks), F(dt), F(fade_time), F(snap_distance), FLAG(walks_first),
          F(reserved));
SF_LAYOUT(sf_fade, F(fade_time), F(snap_distance), F(offset), F(drawn_before));
SF_LAYOUT(sf_past_time, F(tick), F(fraction));
SF_LAYOUT(sf_controls, F(forward), F(right), F(rise), F(yaw), F(pitch), FLAG(jump), FLAG(jump_released), FLAG(crouch),
          FLAG(sprint), FLAG(drop_through), F(reserved), F(held), F(pressed));
SF_LAYOUT(sf_player_command, F(bytes));
SF_LAYOUT(sf_player_state, F(size), F(reserved), F(game), F(mover));
SF_LAYOUT(sf_replica, F(size), ENUM(mode, sf_mode_id), FLAG(grounded), FLAG(crouched), F(reserved), F(id), F(type),
          F(data), F(pose), F(velocity), F(yaw), F(pitch), F(half_height));
SF_LAYOUT(sf_net_settings, F(size), F(update_interval), F(dt), F(resolution), F(match), F(max_replicas),
          F(packet_bytes), F(first_tick), F(interest_radius), F(max_rewind_ticks), F(reserved), F(spare_ticks),
          F(spare_updates), F(fade_time), F(snap_distance));
SF_LAYOUT(sf_turn, F(seen), F(command), FLAG(guessed), F(reserved));
SF_LAYOUT(sf_client_info, F(size), FLAG(playing), F(reserved), F(tick), F(confirmed_tick), F(fraction),
          F(visual_position), F(view_time));

// These hold pointers, so their layouts differ from one machine to another.
SF_LAYOUT(sf_query, F(size), F(groups), F(mask), FLAG(include_sensors), F(reserved), F(ignore_owner_count),
          F(ignore_surface_count), F(ignore_owners), F(ignore_surfaces), F(accept), F(user));
SF_LAYOUT(sf_mode, F(size), F(state_size), F(step), F(user));
SF_LAYOUT(sf_batch, F(size), F(state_size), F(input_size), F(report_size), F(count), F(reserved), F(world), F(source),
          F(mover), F(movers), F(states), F(inputs), F(reports), F(capsules), F(owners));
SF_LAYOUT(sf_surroundings, F(size), F(reserved), F(self), F(world), F(source), F(place_world), F(user));
// NOLINTEND(bugprone-sizeof-expression)

template <>
struct Layout<sf_settings> {
    using Struct = sf_settings;
    static constexpr std::string_view name = "sf_settings";
    static constexpr auto fields = [] {
        std::array<Field, settingsList.size() + 2> all{F(size), F(reserved)};
        for (size_t i = 0; i < settingsList.size(); ++i) {
            const Setting& setting = settingsList[i];
            const size_t bytes = setting.bytes();
            all[i + 2] = {setting.name,    bytes == 8 ? "f64" : bytes == 4 ? "u32" : "flag", setting.offset, bytes, 0,
                          setting.enumName};
        }
        std::ranges::sort(all, {}, &Field::offset);
        return all;
    }();
    static_assert(tiles(fields, sizeof(sf_settings)), "Each field of sf_settings must be in the list of settings");
};

#undef SF_LAYOUT
#undef F
#undef FLAG
#undef ENUM

/// Those that are the same on every machine. Each comes after those that it holds.
using PlainStructs =
    std::tuple<sf_vec2, sf_vec3, sf_quat, sf_pose, sf_bounds, sf_surface, sf_motion, sf_material, sf_ray, sf_sweep,
               sf_probe, sf_hit, sf_region, sf_settings, sf_state, sf_input, sf_report, sf_contact, sf_impulse, sf_view,
               sf_motor_info, sf_motor_hit, sf_ledge, sf_motor_volume, sf_reconciliation, sf_prediction_settings,
               sf_fade, sf_past_time, sf_controls, sf_player_command, sf_player_state, sf_replica, sf_net_settings,
               sf_turn, sf_client_info>;

}  // namespace surefoot::c
