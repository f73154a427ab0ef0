#pragma once

#include <cstdint>
#include <vector>

#include "audit/course.hpp"

namespace surefoot::audit {

/// What a player holds and presses in one step.
struct Control {
    double yaw = 0;
    double pace = 0;  ///< The forward intent.
    double rise = 0;
    bool jump = false;
    bool crouch = false;
    bool sprint = false;
    bool dropThrough = false;
};

/// A plan that leads from rest to rest: walk, swim or climb, perhaps jump or drop, land, and stop.
struct Leg {
    static constexpr uint32_t never = UINT32_MAX;
    /// The intent to rise with which a swimmer keeps its depth. With none at all it would float up.
    static constexpr double keepDepth = -0.001;

    double yaw = 0;
    double pace = 1;
    /// The most to walk; it swims or climbs for as long as that distance takes. A leg of none only comes to rest.
    uint32_t steps = 0;
    uint32_t jumpAt = never;     ///< A step, less than `steps`.
    uint32_t airFrom = 0;        ///< In the air, forward is held from this step of the flight...
    uint32_t airUntil = 0;       ///< ...until this one.
    double airTurn = 0;          ///< Added to the yaw at the top of a jump.
    double rise = 0;             ///< For a swimmer.
    double distance = infinity;  ///< It stops walking once it has come this far.
    bool jumpAtEdge = false;     ///< Jump at the last moment that the ground allows.
    bool downhill = false;       ///< Follow the lean of the ground, which on the rim of a hole leads to its middle.
    bool crouch = false;
    bool tucks = false;  ///< It crouches in the air, to lift its feet.
    bool sprint = false;
    bool dropThrough = false;
    bool wallJumps = false;  ///< It jumps off each wall that it meets in the air.
    bool ridesOn = false;    ///< It stops once a platform has taken it to another place.
};

struct Move {
    Leg approach;  ///< Finds a spot to start from, and is often empty.
    Leg leg;
    uint32_t wait = 0;  ///< Steps to stand still for first, so that a platform may come.
};

/// When a mark was first touched.
struct Touch {
    ZoneId zone = 0;
    uint64_t time = 0;
    SurfaceId ground = SurfaceId::none;
};

struct Trip {
    enum class End : uint8_t {
        rest,
        fell,
        crushed,     ///< By a platform.
        needsClock,  ///< It has come near a platform, and the walker was not one that moves them.
        unknown,
    };

    [[nodiscard]] static Trip from(const MoverState& state, uint64_t time) {
        return {
            .state = state, .time = time, .footing = state.position, .footingSurface = state.ground, .tookOffAt = time};
    }

    End end = End::rest;
    MoverState state;
    uint64_t time = 0;  ///< In steps from the start of the scene.
    Vec3 footing;       ///< Where it last stood, swam or held a ladder.
    SurfaceId footingSurface = SurfaceId::none;
    uint64_t tookOffAt = 0;     ///< The time at which it last left a footing, or else at which it began.
    uint32_t steepestStep = 0;  ///< After how many steps the ground leaned most.
    double steepestNormalY = 1;
    uint32_t triggers = 0;  ///< How many teleporters and jump pads it has met.
    bool jumped = false;
    bool flew = false;
    bool timed = false;  ///< It has come near a platform, so its outcome depends on when it began.
    std::vector<Touch> touches;
};

/// Carries out moves with the real mover, as a `Simulation` would. Keep one for each thread.
class alignas(64) Walker {
public:
    /// One that keeps time moves the level's platforms, so no other may work meanwhile.
    enum class Clock : uint8_t { none, kept };

    explicit Walker(const Course& course, Clock clock = Clock::none) : course_(course), clock_(clock) {}

    Trip perform(Trip trip, const Move& move);
    /// As a move's `wait` does.
    void wait(Trip& trip, uint32_t steps);
    /// Lets a character that fell go on until its fall is plain to see.
    void fallOn(Trip& trip);
    /// For a trip that has just fallen: the last point of the level that it passed over, at the height of a
    /// character's centre. All falls through one hole share its rim, wherever they took off.
    [[nodiscard]] Vec3 brink(const Trip& trip) const;
    [[nodiscard]] uint64_t stepsTaken() const { return stepsTaken_; }

    /// While set, each step is appended to it.
    struct Log {
        struct Step {
            Control control;
            Vec3 position;                  ///< After the step.
            bool turned = false;            ///< The ground has turned its heading.
            std::optional<ZoneId> trigger;  ///< The teleporter or the pad that then acts on it.
        };
        std::vector<Step> steps;
    };
    Log* log = nullptr;

private:
    [[nodiscard]] bool isNearPlatform(const MoverState& state) const;
    MoverReport advance(MoverState& state, const Control& control, uint64_t time);
    MoverReport step(Trip& trip, const Control& control);
    void meetZones(Trip& trip);
    void trigger(Trip& trip, ZoneId id);
    bool isLastChanceToJump(const Trip& trip, const Control& control);
    void walk(Trip& trip, const Leg& leg, Control& control);
    void fly(Trip& trip, const Leg& leg, Control& control);
    void comeToRest(Trip& trip, Control& control);

    const Course& course_;
    Clock clock_;
    MoverScratch scratch_;
    std::vector<Vec3> flight_;              ///< Since the last footing.
    std::vector<ZoneId> inside_, touched_;  ///< The zones that it was in before the step, and is in after it.
    std::vector<SurfaceHit> hits_;
    uint64_t stepsTaken_ = 0;
};

}  // namespace surefoot::audit
