#pragma once

#include <surefoot.h>

#include "classes.hpp"

// The library's one list of settings, in the inspector's terms.

namespace surefoot::godot {

/// Scripts commonly have their own `gravity` and `jump_speed`, and may not reuse a name of their base class.
inline constexpr std::string_view settingPrefix = "mover_";

/// By group. It leaves out the groups and the mask, which are the node's collision layer and mask.
const std::vector<sf_setting_info>& settingList();

Field fieldOf(const sf_setting_info& setting);
/// The name of `CharacterBody3D`'s property for the same thing, or null.
const char* aliasOf(const sf_setting_info& setting);
/// "UpSource" for "up_source".
std::string enumerationOf(const sf_setting_info& setting);
/// "Up Source" for "up_source".
std::string titleOf(std::string_view name);
/// Names in capitals, for choices with commas between.
std::vector<std::string> constantsOf(const std::string& prefix, std::string_view choices);

}  // namespace surefoot::godot
