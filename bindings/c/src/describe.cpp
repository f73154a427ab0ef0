#include <cmath>
#include <vector>

#include "base/checks.hpp"
#include "structs.hpp"

// Writes settings.json. None of its texts needs escaping, which the test of the file checks.

namespace surefoot::c {
namespace {

using Texts = std::vector<std::string>;

std::string inQuotes(std::string_view text) { return std::string("\"").append(text).append("\""); }
std::string member(std::string_view key, const std::string& value) { return inQuotes(key) + ": " + value; }

/// On one line, or with one line for each item at a depth above 0.
std::string enclose(char open, const Texts& items, char close, size_t depth = 0) {
    const auto newLine = [](size_t indent) { return std::string("\n").append(2 * indent, ' '); };
    std::string text(1, open);
    for (size_t i = 0; i < items.size(); ++i)
        text.append(i > 0 ? "," : "").append(depth > 0 ? newLine(depth) : i > 0 ? " " : "").append(items[i]);
    return text.append(depth > 0 ? newLine(depth - 1) : "").append(1, close);
}

/// JSON has no infinity. These two texts are what JavaScript, Python and C# all parse as one.
std::string jsonNumber(double value) {
    if (std::isinf(value)) return inQuotes(value > 0 ? "Infinity" : "-Infinity");
    return numberText(value);
}

std::string jsonFlag(bool flag) { return flag ? "true" : "false"; }

std::string jsonValue(const Setting& setting, const AllSettings& all) {
    return setting.type == SF_SETTING_FLAG ? jsonFlag(setting.get(all) != 0) : jsonNumber(setting.get(all));
}

std::string inCamelCase(std::string_view name) {
    std::string camel;
    for (size_t i = 0; i < name.size(); ++i)
        camel += name[i] == '_' ? static_cast<char>(name[++i] - 'a' + 'A') : name[i];
    return camel;
}

std::string describeSetting(const Setting& setting) {
    constexpr std::array types{"number", "integer", "flag", "enum", "bits"};
    Texts parts{member("name", inQuotes(setting.name)),    member("camelName", inQuotes(inCamelCase(setting.name))),
                member("group", inQuotes(setting.group)),  member("type", inQuotes(types.at(setting.type))),
                member("default", jsonValue(setting, {})), member("unit", inQuotes(setting.unit))};
    if (setting.type == SF_SETTING_ENUM) {
        Texts values;
        for (std::string_view rest = setting.choices; !rest.empty();) {
            const size_t end = std::min(rest.find(','), rest.size());
            values.push_back(inQuotes(rest.substr(0, end)));
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        parts.push_back(member("enum", inQuotes(setting.enumName)));
        parts.push_back(member("values", enclose('[', values, ']')));
    } else if (setting.type != SF_SETTING_FLAG) {
        parts.push_back(member("min", jsonNumber(setting.range.min)));
        parts.push_back(member("minExcluded", jsonFlag(setting.range.minExcluded)));
        parts.push_back(member("max", jsonNumber(setting.range.max)));
        parts.push_back(member("maxExcluded", jsonFlag(setting.range.maxExcluded)));
    }
    parts.push_back(member("offset", std::to_string(setting.offset)));
    parts.push_back(member("description", inQuotes(setting.description)));
    return enclose('{', parts, '}');
}

/// Each with the settings in which it differs from the defaults.
std::string describePresets() {
    Texts presets;
    for (uint32_t preset = 0; preset < presetNames.size(); ++preset) {
        const AllSettings all{.mover = {.feel = feelOfPreset(preset)}};
        Texts changes;
        for (const Setting& setting : settingsList) {
            if (setting.get(all) != setting.get({})) changes.push_back(member(setting.name, jsonValue(setting, all)));
        }
        presets.push_back(member(presetNames[preset], enclose('{', changes, '}')));
    }
    return enclose('{', presets, '}', 2);
}

/// The names of the values lose the `prefix` that they share, and their capitals.
std::string describeEnum(std::string_view name, std::string_view prefix,
                         std::initializer_list<std::pair<std::string_view, int>> values) {
    Texts members;
    for (const auto& [constant, value] : values) {
        std::string own(constant.substr(prefix.size()));
        for (char& letter : own) letter = letter == '_' ? letter : static_cast<char>(letter - 'A' + 'a');
        members.push_back(member(own, std::to_string(value)));
    }
    return member(name, enclose('{', members, '}'));
}

std::string describeEnums() {
#define V(constant)         \
    {                       \
        #constant, constant \
    }
    const Texts enums{
        describeEnum("sf_status", "SF_",
                     {V(SF_OK), V(SF_INVALID_ARGUMENT), V(SF_BUFFER_TOO_SMALL), V(SF_BUSY), V(SF_UNSUPPORTED),
                      V(SF_OUT_OF_MEMORY), V(SF_EXCEPTION), V(SF_BROKEN)}),
        describeEnum("sf_surface_kind", "SF_SURFACE_",
                     {V(SF_SURFACE_FIXED), V(SF_SURFACE_MOVING), V(SF_SURFACE_CHARACTER)}),
        describeEnum("sf_volume_kind", "SF_VOLUME_", {V(SF_VOLUME_NONE), V(SF_VOLUME_WATER), V(SF_VOLUME_LADDER)}),
        describeEnum("sf_gravity_pull", "SF_PULL_", {V(SF_PULL_NONE), V(SF_PULL_CENTRE), V(SF_PULL_DOWN)}),
        describeEnum("sf_up_source", "SF_UP_",
                     {V(SF_UP_WORLD), V(SF_UP_PARENT), V(SF_UP_GRAVITY), V(SF_UP_GROUND), V(SF_UP_MANUAL)}),
        describeEnum("sf_preset", "SF_PRESET_",
                     {V(SF_PRESET_DEFAULT), V(SF_PRESET_SHOOTER), V(SF_PRESET_PLATFORMER), V(SF_PRESET_HEAVY),
                      V(SF_PRESET_ARENA)}),
        describeEnum(
            "sf_mode_id", "SF_MODE_",
            {V(SF_MODE_WALKING), V(SF_MODE_SWIMMING), V(SF_MODE_CLIMBING), V(SF_MODE_FLYING), V(SF_MODE_NOCLIP),
             V(SF_MODE_MANTLING), V(SF_MODE_WALL_RUNNING), V(SF_MODE_SLIDING), V(SF_MODE_FIRST_CUSTOM)}),
        describeEnum("sf_outcome", "SF_OUTCOME_",
                     {V(SF_OUTCOME_AGREED), V(SF_OUTCOME_CORRECTED), V(SF_OUTCOME_AHEAD), V(SF_OUTCOME_STALE),
                      V(SF_OUTCOME_TOO_OLD), V(SF_OUTCOME_TOO_FAR), V(SF_OUTCOME_RESTARTED)}),
    };
#undef V
    return enclose('{', enums, '}', 2);
}

std::string describeStruct(std::string_view name, size_t size, std::span<const Field> fields) {
    Texts described;
    for (const Field& field : fields) {
        if (field.isReserved()) continue;
        Texts parts{member("name", inQuotes(field.name)), member("type", inQuotes(field.type)),
                    member("offset", std::to_string(field.offset))};
        if (field.count > 0) parts.push_back(member("count", std::to_string(field.count)));
        if (!field.enumName.empty()) parts.push_back(member("enum", inQuotes(field.enumName)));
        described.push_back(enclose('{', parts, '}'));
    }
    const Texts parts{member("size", std::to_string(size)), member("fields", enclose('[', described, ']', 3))};
    return member(name, enclose('{', parts, '}'));
}

template <class... Structs>
std::string describeStructs(const std::tuple<Structs...>* /*list*/) {
    return enclose('{', {describeStruct(Layout<Structs>::name, sizeof(Structs), Layout<Structs>::fields)...}, '}', 2);
}

std::string describeAll() {
    Texts settings;
    for (const Setting& setting : settingsList) settings.push_back(describeSetting(setting));
    const Texts parts{member("formatVersion", "1"),
                      member("abiVersion", std::to_string(SF_ABI_VERSION)),
                      member("settings", enclose('[', settings, ']', 2)),
                      member("presets", describePresets()),
                      member("enums", describeEnums()),
                      member("structs", describeStructs(static_cast<const PlainStructs*>(nullptr)))};
    return enclose('{', parts, '}', 1) + "\n";
}

}  // namespace
}  // namespace surefoot::c

sf_status sf_describe(char* json, uint32_t capacity, uint32_t* count) {
    using namespace surefoot::c;
    return guarded([&] {
        SF_NEED_ARRAY(json, capacity);
        SF_NEED(count);
        const std::string text = describeAll();
        return giveList(std::span(text.c_str(), text.size() + 1), json, capacity, count,
                        [](char each) { return each; });
    });
}
