#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "surefoot/mover/mover.hpp"

namespace surefoot::audit {

/// The character and the level that it is in.
struct Course {
    Course(const Surroundings& itsSurroundings, const Mover& itsMover, double itsDt);

    [[nodiscard]] const MoverSettings& settings() const { return mover.settings(); }
    [[nodiscard]] uint32_t stepsIn(double seconds) const;
    /// How many steps it takes to walk `distance` from rest.
    [[nodiscard]] uint32_t stepsFor(double distance, double pace) const;
    [[nodiscard]] double standingHeight() const { return settings().halfHeight + settings().radius; }
    /// Where a ray first meets something that the character can touch.
    [[nodiscard]] std::optional<Vec3> firstHit(const Vec3& from, const Vec3& direction) const;
    /// Where the centre would be if it stood up.
    [[nodiscard]] Vec3 upright(const MoverState& state) const;

    Surroundings surroundings;
    Mover mover;
    double dt;
    double abyss;  ///< A centre below this height has left the level.
    /// The side of the squares within which places count as one. Its diagonal is less than the capsule is wide, so no
    /// wall can stand between two places in one square.
    double cell;
};

/// What a player holds and presses in one step.
struct Control {
    double yaw = 0;
    double pace = 0;  ///< The forward intent.
    bool jump = false;
    bool crouch = false;
};

/// A plan that leads from rest to rest: walk, perhaps jump or drop, land, and stop.
struct Leg {
    static constexpr uint32_t never = UINT32_MAX;

    double yaw = 0;
    double pace = 1;
    uint32_t steps = 0;       ///< The most to walk. A leg of none does nothing but come to rest.
    uint32_t jumpAt = never;  ///< A step, less than `steps`.
    uint32_t airFrom = 0;     ///< In the air, forward is held from this step of the flight...
    uint32_t airUntil = 0;    ///< ...until this one.
    double airTurn = 0;       ///< Added to the yaw at the top of a jump.
    bool jumpAtEdge = false;  ///< Jump at the last moment that the ground allows.
    bool downhill = false;    ///< Follow the lean of the ground, which on the rim of a hole leads to its middle.
    bool crouch = false;
};

/// The first leg finds a spot to start the second from, and is often empty.
using Move = std::array<Leg, 2>;

struct Trip {
    enum class End : uint8_t { rest, fell, unknown };

    End end = End::rest;
    MoverState state;
    Vec3 footing;  ///< Where it last stood.
    SurfaceId footingSurface = SurfaceId::none;
    uint32_t steps = 0;
    uint32_t steepestStep = 0;  ///< After how many steps the ground leaned most.
    double steepestNormalY = 1;
    bool jumped = false;
    bool flew = false;
};

/// Carries out moves with the real mover. Keep one for each thread.
class alignas(64) Walker {
public:
    explicit Walker(const Course& course) : course_(course) {}

    Trip perform(const MoverState& start, const Move& move);
    /// Lets a character that fell go on until its fall is plain to see.
    void fallOn(Trip& trip);
    /// For a trip that has just fallen: the last point of the level that it passed over, at the height of a
    /// character's centre. All falls through one hole share its rim, wherever they took off.
    [[nodiscard]] Vec3 brink(const Trip& trip) const;
    [[nodiscard]] uint64_t stepsTaken() const { return stepsTaken_; }

    /// While set, each step's control and the position after it are appended to these.
    struct Log {
        std::vector<Control> controls;
        std::vector<Vec3> positions;
    };
    Log* log = nullptr;

private:
    MoverReport step(Trip& trip, const Control& control);
    MoverReport advance(MoverState& state, const Control& control);
    bool isLastChanceToJump(const MoverState& state, const Control& control);
    void walk(Trip& trip, const Leg& leg, Control& control);
    void fly(Trip& trip, const Leg& leg, Control& control);
    void comeToRest(Trip& trip, Control& control);

    const Course& course_;
    MoverScratch scratch_;
    std::vector<Vec3> flight_;  ///< Since the last footing.
    uint64_t stepsTaken_ = 0;
};

[[nodiscard]] inline double levelDistance(const Vec3& a, const Vec3& b) { return length({a.x - b.x, 0, a.z - b.z}); }
/// The heading that faces along `direction`.
[[nodiscard]] double yawAlong(const Vec3& direction);

}  // namespace surefoot::audit
