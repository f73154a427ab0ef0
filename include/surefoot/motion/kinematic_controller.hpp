#pragma once

#include <optional>
#include <vector>

#include "surefoot/scene/component.hpp"

namespace surefoot {

/// A change of position or rotation at an even pace.
template <class T>
struct KinematicCommand {
    T to;
    double duration = 0;    ///< In seconds. At 0 it arrives in one step.
    double elapsed = 0;     ///< In seconds.
    std::optional<T> from;  ///< If absent, it is the node's own at the first step.
};

/// A place on a path, and when to be there.
struct Waypoint {
    double time = 0;  ///< In seconds from the start of the path.
    Vec3 position;    ///< In the parent's frame, in metres.
};

/// Straight lines between timed points. To wait, give one position twice.
struct KinematicPath {
    std::vector<Waypoint> waypoints;  ///< Two or more, at rising times from 0 on.
    bool loop = false;   ///< Starts again at the last time. End at the first position, or the node jumps there.
    double elapsed = 0;  ///< In seconds.
};

/// All in the parent's frame. A move and a path exclude each other.
struct KinematicControllerDef {
    std::optional<KinematicCommand<Vec3>> move;
    std::optional<KinematicCommand<Quat>> turn;
    std::optional<KinematicPath> path;
};

namespace detail {
struct KinematicState {
    std::optional<KinematicCommand<Vec3>> move;
    std::optional<KinematicCommand<Quat>> turn;
    std::optional<double> pathElapsed;  ///< Present while the path is followed.
    uint64_t skippedSteps = 0;
};
struct KinematicSettings {
    std::vector<Waypoint> waypoints;
    bool loop = false;
};
void describe(Fields& fields, KinematicState& state);
void describe(Fields& fields, KinematicSettings& settings);
}  // namespace detail

/// Carries a node through timed moves, turns and paths, ending exactly on the goal. With a kinematic-position body it
/// makes a lift or a door. It needs `Authority::kinematic`.
class KinematicController : public Component<KinematicController, detail::KinematicState, detail::KinematicSettings> {
public:
    static constexpr std::string_view typeName = "kinematic-controller";
    using Component::Component;
    using Def = KinematicControllerDef;
    static Result<Parts> make(const Def& def);

    /// The commands in progress.
    [[nodiscard]] Def def() const;
    /// Replaces them all.
    Status configure(const Def& def) const;

    /// Replaces any move or path. `duration` is in seconds.
    Status moveTo(const Vec3& position, double duration = 0) const;
    /// Replaces any move or path.
    Status followPath(KinematicPath path) const;
    /// Replaces any turn, and takes the shorter arc. `duration` is in seconds.
    Status rotateTo(const Quat& rotation, double duration = 0) const;
    /// Stops a move or a path where it is.
    void cancelMove() const;
    /// Stops a turn where it is.
    void cancelTurn() const { state().turn.reset(); }

    /// Whether a move or a path is in progress.
    [[nodiscard]] bool moving() const { return state().move || state().pathElapsed; }
    [[nodiscard]] bool turning() const { return state().turn.has_value(); }
    [[nodiscard]] bool active() const { return moving() || turning(); }
    /// Advances `dt` seconds, whatever the authority. Returns whether it wrote the node's pose.
    bool step(double dt) const;
    /// How many steps changed nothing because their result was not finite.
    [[nodiscard]] uint64_t skippedSteps() const { return state().skippedSteps; }
};

}  // namespace surefoot
