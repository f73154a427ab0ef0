#pragma once

#include "surefoot/scene/component.hpp"

namespace surefoot {

namespace detail {
struct PoseTargetState {
    Pose pose;
    Pose previous;
};
void describe(Fields& fields, PoseTargetState& state);
}  // namespace detail

/// Where animation wants a node under `blended` authority, in its parent's frame.
class PoseTarget : public Component<PoseTarget, detail::PoseTargetState> {
public:
    static constexpr std::string_view typeName = "pose-target";
    using Component::Component;
    using Def = Pose;
    static Result<Parts> make(const Pose& pose);

    [[nodiscard]] Pose pose() const { return state().pose; }
    /// As it was before this step's animation.
    [[nodiscard]] Pose previousPose() const { return state().previous; }
    /// Refuses a pose that is not finite.
    Status setPose(const Pose& pose) const;
};

}  // namespace surefoot
