#pragma once

#include "surefoot/scene/component.hpp"

namespace surefoot {

/// Just short of straight up, in radians, where a camera would lose its heading.
inline constexpr double defaultPitchLimit = 1.5697963267948967;

/// In radians. Positive looks up.
struct FirstPersonLookDef {
    double pitch = 0;  ///< Must lie within its limits.
    double minPitch = -defaultPitchLimit;
    double maxPitch = defaultPitchLimit;
};

namespace detail {
struct FirstPersonLookState {
    FirstPersonLookDef def;
    bool pitchUnwritten = true;
    uint64_t pitchLimitHits = 0;
};
void describe(Fields& fields, FirstPersonLookState& state);
}  // namespace detail

/// Pitches a child of a character, usually its camera, while the character yaws. It needs `Authority::kinematic`.
class FirstPersonLook : public Component<FirstPersonLook, detail::FirstPersonLookState> {
public:
    static constexpr std::string_view typeName = "first-person-look";
    using Component::Component;
    using Def = FirstPersonLookDef;
    static Result<Parts> make(const Def& def);

    [[nodiscard]] Def def() const { return state().def; }
    /// Replaces the pitch and its limits together.
    Status configure(const Def& def) const;

    /// In radians.
    [[nodiscard]] double pitch() const { return state().def.pitch; }
    /// Clamps to the limits. Refuses what is not finite.
    Status setPitch(double pitch) const;
    /// Adds to the pitch, in radians.
    Status look(double angle) const { return setPitch(pitch() + angle); }
    /// How often the pitch was clamped.
    [[nodiscard]] uint64_t pitchLimitHits() const { return state().pitchLimitHits; }

    /// Whether the pitch has yet to be written.
    [[nodiscard]] bool active() const { return state().pitchUnwritten; }
    /// Writes the node's rotation, whatever the authority. Returns whether it wrote.
    bool step(double dt) const;
};

}  // namespace surefoot
