#pragma once

#include <span>

#include "surefoot/mover/settings.hpp"
#include "surefoot/simulation/input.hpp"

namespace surefoot::viewer {

/// A setting of the swept character that the panel can change.
struct Tunable {
    enum class Kind : uint8_t {
        number,
        rate,   ///< Infinity, which means at once, lies at the top of its range.
        limit,  ///< The same, where it means none.
        angle,
        count,
        flag,
    };

    enum class Group : uint8_t { character, feel, abilities };

    const char* key;    ///< As documents spell it.
    const char* label;  ///< With its unit.
    Kind kind;
    float least, most;  ///< Of the slider; an angle's are in degrees.
    Group group;
    double (*get)(const MoverSettings& settings);
    void (*set)(MoverSettings& settings, double value);
};

[[nodiscard]] std::span<const Tunable> tunables();
/// Gives a swept character those of the tunables that differ between `from` and `to`.
[[nodiscard]] input::Set tuningChange(const MoverSettings& from, const MoverSettings& to);

}  // namespace surefoot::viewer
