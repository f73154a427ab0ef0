#include <cmath>

#include "base/checks.hpp"
#include "structs.hpp"

namespace surefoot::c {
namespace {

template <class Stored>
double loadAs(const sf_settings& settings, size_t offset) {
    Stored value{};
    std::memcpy(&value, reinterpret_cast<const std::byte*>(&settings) + offset, sizeof value);
    return value;
}

double load(const sf_settings& settings, const Setting& setting) {
    if (setting.bytes() == 8) return loadAs<double>(settings, setting.offset);
    return setting.bytes() == 4 ? loadAs<uint32_t>(settings, setting.offset)
                                : loadAs<uint8_t>(settings, setting.offset);
}

/// `value` is within the setting's range, and `settings` is long enough to hold it.
void store(sf_settings* settings, const Setting& setting, double value) {
    std::byte* place = reinterpret_cast<std::byte*>(settings) + setting.offset;
    if (setting.bytes() == 8) {
        std::memcpy(place, &value, sizeof value);
    } else {
        const auto whole = static_cast<uint32_t>(value);
        std::memcpy(place, &whole, setting.bytes());
    }
}

bool holds(const sf_settings* settings, const Setting& setting) {
    return setting.offset + setting.bytes() <= sizeFieldOf(settings);
}

sf_status requireInRange(const Setting& setting, double value) {
    const auto& [min, max, minExcluded, maxExcluded] = setting.range;
    const bool isWhole = setting.type != SF_SETTING_NUMBER;
    if ((minExcluded ? value > min : value >= min) && (maxExcluded ? value < max : value <= max) &&
        (!isWhole || value == std::floor(value)))
        return ok;
    if (isWhole)
        return refuseValue(setting.name, "a whole number from " + numberText(min) + " to " + numberText(max), value);
    if (min == -infinity || (max == infinity && value == infinity)) return statusOf(requireFinite(setting.name, value));
    std::string rule = (minExcluded ? "greater than " : "at least ") + numberText(min);
    if (max != infinity) rule += (maxExcluded ? " and less than " : " and at most ") + numberText(max);
    return refuseValue(setting.name, rule, value);
}

sf_status findSetting(const char* name, const Setting*& found) {
    SF_NEED(name);
    const auto at = std::ranges::find(settingsList, std::string_view(name), &Setting::name);
    if (at == settingsList.end()) return refuse("name", "\"" + std::string(name) + "\" is not a setting");
    found = &*at;
    return ok;
}

}  // namespace

Feel feelOfPreset(uint32_t preset) {
    return std::array{Feel{}, Feel::shooter(), Feel::platformer(), Feel::heavy(), Feel::arena()}.at(preset);
}

sf_settings toC(const AllSettings& all) {
    sf_settings settings{.size = sizeof(sf_settings)};
    for (const Setting& setting : settingsList) store(&settings, setting, setting.get(all));
    return settings;
}

sf_status readSettings(const sf_settings* given, AllSettings& all) {
    all = {};
    if (given == nullptr) return ok;
    sf_settings settings = toC(all);
    SF_TRY(readStruct("settings", given, settings));
    for (const Setting& setting : settingsList) {
        SF_TRY(requireInRange(setting, load(settings, setting)));
        setting.set(all, load(settings, setting));
    }
    SF_TRY(validate(all.mover));
    return statusOf(validate(all.push));
}

}  // namespace surefoot::c

using namespace surefoot;
using namespace surefoot::c;

sf_status sf_settings_init(sf_settings* settings, uint32_t size) {
    return guarded([&] { return giveStruct("settings", settings, size, toC(AllSettings{})); });
}

sf_status sf_settings_apply_preset(sf_settings* settings, uint32_t preset) {
    return guarded([&] {
        SF_TRY(requireStruct("settings", settings));
        if (preset >= presetNames.size()) return refuseValue("preset", "an sf_preset", preset);
        const AllSettings usual, wanted{.mover = {.feel = feelOfPreset(preset)}};
        for (const Setting& setting : settingsList) {
            if (!holds(settings, setting) && setting.get(wanted) != setting.get(usual))
                return refuse(setting.name, "is set by this preset, but lies beyond the size of the settings");
        }
        for (const Setting& setting : settingsList) {
            if (setting.group == "feel" && holds(settings, setting)) store(settings, setting, setting.get(wanted));
        }
        return ok;
    });
}

sf_status sf_settings_validate(const sf_settings* settings) {
    return guarded([&] {
        SF_NEED(settings);
        AllSettings all;
        return readSettings(settings, all);
    });
}

sf_status sf_settings_get(const sf_settings* settings, const char* name, double* value) {
    return guarded([&] {
        sf_settings read = toC(AllSettings{});
        SF_TRY(readStruct("settings", settings, read));
        const Setting* setting = nullptr;
        SF_TRY(findSetting(name, setting));
        SF_NEED(value);
        *value = load(read, *setting);
        return ok;
    });
}

sf_status sf_settings_set(sf_settings* settings, const char* name, double value) {
    return guarded([&] {
        SF_TRY(requireStruct("settings", settings));
        const Setting* setting = nullptr;
        SF_TRY(findSetting(name, setting));
        SF_TRY(requireInRange(*setting, value));
        if (!holds(settings, *setting)) return refuse(name, "lies beyond the size of the settings");
        store(settings, *setting, value);
        return ok;
    });
}

uint32_t sf_setting_count() { return static_cast<uint32_t>(settingsList.size()); }

sf_status sf_setting_at(uint32_t index, sf_setting_info* info) {
    return guarded([&] {
        SF_TRY(requireAtMost("index", index, sf_setting_count() - 1));
        const Setting& setting = settingsList[index];
        return giveStruct("info", info,
                          {.type = static_cast<uint32_t>(setting.type),
                           .offset = static_cast<uint32_t>(setting.offset),
                           .min_excluded = setting.range.minExcluded,
                           .max_excluded = setting.range.maxExcluded,
                           .default_value = setting.get({}),
                           .min = setting.range.min,
                           .max = setting.range.max,
                           // NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): they view literals
                           .name = setting.name.data(),
                           .group = setting.group.data(),
                           .unit = setting.unit.data(),
                           .description = setting.description.data(),
                           .choices = setting.choices.data()});
        // NOLINTEND(bugprone-suspicious-stringview-data-usage)
    });
}
