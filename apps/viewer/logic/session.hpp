#pragma once

#include <memory>

#include "logic/jump_meter.hpp"
#include "logic/pilot.hpp"
#include "surefoot/mover/settings.hpp"
#include "surefoot/replay/player.hpp"

namespace surefoot::viewer {

/// The character called `id` or, given none, "hero" or else the first that is not one of the crowd. False if the scene
/// has none to play.
[[nodiscard]] Result<Node> chooseHero(const Scene& scene, const std::string& id);

/// A timeline that is either watched or, at its end, played live. Every change goes into its recording as an input.
class Session {
public:
    /// It is live if the recording has no steps.
    [[nodiscard]] static Result<Session> create(Recording recording, const std::string& heroId = {},
                                                const WarningSink& warnings = {}, bool followPoses = false);
    /// Takes `steps` steps with these inputs alone, then goes back to watch them.
    Status perform(std::span<const TimedInput> script, uint64_t steps);

    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] const Simulation& simulation() const { return player_.simulation(); }
    [[nodiscard]] uint64_t step() const { return simulation().stepNumber(); }
    [[nodiscard]] uint64_t lastStep() const { return player_.recording().lastStep(); }
    /// Around all colliders at the start.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    // Time. A step that fails pauses it.

    [[nodiscard]] FrameClock& clock() { return clock_; }
    [[nodiscard]] bool paused() const { return clock_.paused(); }
    [[nodiscard]] bool live() const { return live_; }
    /// Hears the player, once a frame. Acting at the end of the timeline takes over, since that loses nothing.
    void listen(const Wish& wish, double heading, bool strafes);
    Status advance(double elapsed);
    /// Goes to a step, and pauses. Steps beyond the end are played live.
    Status seek(uint64_t wanted);
    /// Plays live from here. The next step replaces the rest of the timeline.
    void takeOver();

    // The hero.

    /// False if there is none.
    [[nodiscard]] Node hero() const { return simulation().scene().find(trail_->heroId); }
    /// Of a swept hero, with any tuning that awaits the next step.
    [[nodiscard]] std::optional<MoverSettings> settings() const;
    /// Takes effect in the next step, which is live.
    Status tune(const MoverSettings& settings);
    [[nodiscard]] bool tuningWaits() const { return tuning_.has_value(); }
    /// Puts it back at its spawn in the next step, which is live. Falling off the level does so too.
    void respawn();
    /// Makes the next node of the type "place" its spawn, and puts it there. Returns that node, if there is one.
    Node visitNextPlace();
    /// In its parent's frame. At first, where the hero starts.
    void setSpawn(const Vec3& spawn) { spawn_ = spawn; }
    /// Its position in the world at each step that has been reached.
    [[nodiscard]] std::span<const Vec3> trail() const { return trail_->points; }

    // For drawing between the last two steps.

    [[nodiscard]] Mat4 matrixOf(Node node) const { return poses_.renderMatrix(node, alpha()); }
    [[nodiscard]] Vec3 eye() const { return lerp(earlierEye_, laterEye_, alpha()); }
    /// Of the hero in the last step, in m/s.
    [[nodiscard]] Vec3 velocity() const;
    /// Of a swept hero, as of the present step.
    [[nodiscard]] JumpMeter jump() const { return step() < trail_->jumps.size() ? trail_->jumps[step()] : JumpMeter(); }

private:
    struct Trail {
        std::string heroId;
        std::vector<Vec3> points;
        std::vector<JumpMeter> jumps;  ///< One for each point.

        void mark(const Scene& scene, uint64_t step);
    };

    Session(Player player, std::shared_ptr<Trail> trail) : player_(std::move(player)), trail_(std::move(trail)) {}
    [[nodiscard]] double alpha() const { return clock_.paused() ? 1 : clock_.alpha(); }
    [[nodiscard]] bool heroFellOff() const;
    Status takeStep();
    Status playLiveStep();
    void capture();
    /// Captures so that nothing is drawn gliding to where it now is.
    void settle();

    Player player_;
    std::shared_ptr<Trail> trail_;
    FrameClock clock_;
    PoseHistory poses_;
    Pilot pilot_;
    Bounds bounds_;
    Vec3 spawn_, earlierEye_, laterEye_;
    size_t placesVisited_ = 0;
    std::optional<MoverSettings> tuning_;
    bool live_ = false, respawning_ = false;
};

}  // namespace surefoot::viewer
