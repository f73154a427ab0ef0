#include "setting_list.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numbers>

namespace surefoot::godot {
namespace {

char capital(char letter) { return static_cast<char>(std::toupper(static_cast<unsigned char>(letter))); }

std::string textOf(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string rangeOf(const sf_setting_info& setting) {
    const bool isAngle = std::string_view(setting.unit) == "rad";
    const double unit = isAngle ? 180 / std::numbers::pi : 1;
    const double step = setting.type == SF_SETTING_INTEGER ? 1 : isAngle ? 0.1 : 0.001;
    // The inspector needs two ends, even where it lets a value pass them.
    constexpr double usualEnd = 100;
    const bool isOpenBelow = setting.min < -usualEnd, isOpenAbove = setting.max * unit > 1000;
    const double low = isOpenBelow ? -usualEnd : setting.min * unit + setting.min_excluded * step;
    const double high = isOpenAbove ? usualEnd : setting.max * unit - setting.max_excluded * step;
    return textOf(low) + "," + textOf(high) + "," + textOf(step) + (isOpenBelow ? ",or_less" : "") +
           (isOpenAbove ? ",or_greater" : "") + (isAngle ? ",radians_as_degrees" : "");
}

}  // namespace

const std::vector<sf_setting_info>& settingList() {
    static const std::vector<sf_setting_info> list = [] {
        std::vector<sf_setting_info> all;
        for (uint32_t index = 0; index < sf_setting_count(); ++index) {
            sf_setting_info info{.size = sizeof info};
            if (sf_setting_at(index, &info) != SF_OK || info.type == SF_SETTING_BITS) continue;
            const auto isKin = [&](const sf_setting_info& other) {
                return std::string_view(other.group) == info.group;
            };
            const auto lastKin = std::find_if(all.rbegin(), all.rend(), isKin);
            all.insert(lastKin == all.rend() ? all.end() : lastKin.base(), info);
        }
        return all;
    }();
    return list;
}

Field fieldOf(const sf_setting_info& setting) {
    Field field{.name = std::string(settingPrefix) + setting.name, .type = typeOf<bool>};
    if (setting.type == SF_SETTING_FLAG) return field;
    field.type = setting.type == SF_SETTING_NUMBER ? typeOf<double> : typeOf<int64_t>;
    if (setting.type == SF_SETTING_ENUM) {
        field.hint = Field::Hint::choice;
        field.hintText = titleOf(setting.choices);
        return field;
    }
    // A range cannot show infinity.
    if (std::isfinite(setting.default_value)) {
        field.hint = Field::Hint::range;
        field.hintText = rangeOf(setting);
    }
    if (const std::string unit = setting.unit; !unit.empty() && unit != "rad")
        field.hintText += (field.hintText.empty() ? "suffix:" : ",suffix:") + unit;
    return field;
}

const char* aliasOf(const sf_setting_info& setting) {
    const std::string_view name = setting.name;
    if (name == "slope_limit") return "floor_max_angle";
    if (name == "ground_snap_distance") return "floor_snap_length";
    if (name == "skin_width") return "safe_margin";
    return name == "max_slides" ? "max_slides" : nullptr;
}

std::string enumerationOf(const sf_setting_info& setting) {
    std::string name = titleOf(setting.name);
    std::erase(name, ' ');
    return name;
}

std::string titleOf(std::string_view name) {
    std::string title;
    for (const char letter : name) {
        const bool startsWord = title.empty() || title.back() == ' ' || title.back() == ',';
        title += letter == '_' ? ' ' : startsWord ? capital(letter) : letter;
    }
    return title;
}

std::vector<std::string> constantsOf(const std::string& prefix, std::string_view choices) {
    std::vector<std::string> names{prefix};
    for (const char letter : choices) {
        if (letter == ',') {
            names.push_back(prefix);
        } else {
            names.back() += letter;
        }
    }
    for (std::string& name : names) std::ranges::transform(name, name.begin(), capital);
    return names;
}

}  // namespace surefoot::godot
