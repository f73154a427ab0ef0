#pragma once

#include "mover/motor/limits.hpp"
#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

/// How the capsule's height follows from its horizontal move, as far as is known.
struct GroundPlane {
    Vec3 gradient;    ///< Metres up for each metre along X and along Z.
    double rise = 0;  ///< At no move.

    static GroundPlane through(const Vec3& move, const Vec3& normal) {
        const Vec3 slope = horizontalPart(normal) * (-1 / normal.y);
        return {slope, move.y - dot(slope, move)};
    }
    [[nodiscard]] Vec3 lay(const Vec3& move) const { return {move.x, rise + dot(gradient, move), move.z}; }
};

/// How obstacles may deflect a move.
enum class Deflection : uint8_t {
    sideways,  ///< The ground decides the height.
    neverUp,   ///< So that pushing against a steep slope does not climb it.
    anyWay,
};

struct SlideRules {
    Deflection deflection = Deflection::anyWay;
    GroundPlane ground;  ///< For `sideways`.
    double lift = 0;     ///< How much of the capsule's bottom is left out, so that steps pass beneath it.
    double highestNormalY = anyNormalY;  ///< Obstacles that face up more than this are left for a cast to find.
    uint32_t budget = 8;                 ///< How many obstacles `clear` may take on.
};

/// One sub-step, bent round whatever is in its way. It ends as near to where it was aimed as it can, so it is never
/// longer than it was meant to be and never goes backwards: at worst it stays where it started.
///
/// Only obstacles that the capsule would really enter are taken on, deepest first. The edges where flush faces meet
/// are never among them, which is why seams do not snag.
class Slide {
public:
    Slide(StepContext& context, const Vec3& start, const Vec3& wanted, const SlideRules& rules)
        : context_(context), rules_(rules), start_(start), wanted_(wanted), move_(wanted) {}

    /// Bends the move until the capsule is clear at its end. False if that cannot be done.
    bool clear();

    // The parts of `clear`, which heeds what is nearest to this axis until nothing is near or it has an answer.
    [[nodiscard]] Axis axisToClear() const { return axisAt(move(), rules_.lift); }
    [[nodiscard]] const SlideRules& rules() const { return rules_; }
    std::optional<bool> heed(const Encounter& found);

    /// Bends the move round something that a ground cast has found, for the whole capsule standing on `ground`.
    bool avoid(const Obstacle& obstacle, const GroundPlane& ground);

    [[nodiscard]] Vec3 move() const {
        return rules_.deflection == Deflection::sideways ? rules_.ground.lay(move_) : move_;
    }
    [[nodiscard]] Vec3 end() const { return start_ + move(); }

    /// Reports what the move ended against, and returns how many things that is.
    uint32_t reportContacts() const;

    /// What holds a capsule up, when the things that it ended against do so together.
    struct Support {
        Vec3 normal;
        Obstacle obstacle;
    };
    [[nodiscard]] std::optional<Support> support() const;

private:
    struct Blocker {
        Obstacle obstacle;
        GroundPlane ground;
        double lift;
        Proximity proximity;
    };
    static constexpr size_t capacity = 12;

    /// Left uninitialised until used: most sub-steps meet nothing.
    template <class T>
    union Slots {
        Slots() {}
        std::array<T, capacity> at;
    };

    [[nodiscard]] Axis axisAt(const Vec3& move, double lift) const { return context_.axisAt(start_ + move, lift); }
    [[nodiscard]] size_t indexOf(const Obstacle& obstacle) const;
    [[nodiscard]] bool isTouching(size_t index) const;
    bool take(size_t index, const Obstacle& obstacle, const GroundPlane& ground, double lift,
              const Proximity& proximity);
    [[nodiscard]] Proximity measure(const Obstacle& obstacle, const GroundPlane& ground, double lift,
                                    const Vec3& move) const;
    void measureAgain(size_t index, const Vec3& move, const GroundPlane& ground);
    void measureAtStart(size_t index);
    void setLimit(size_t index, const Vec3& move, const GroundPlane& ground);
    bool solve(size_t newest);
    bool solveFromStart();

    StepContext& context_;
    const SlideRules& rules_;
    Vec3 start_;
    Vec3 wanted_;
    Vec3 move_;
    size_t count_ = 0;
    uint32_t cleared_ = 0;
    uint32_t avoided_ = 0;
    bool isCautious_ = false;  ///< It was solved from the start, so it keeps any slight overlap that it had there.
    Slots<Blocker> blockers_;
    Slots<MoveLimit> limits_;
};

/// Tries a move, then ever shorter ones, until `attempt(move)` succeeds. Returns whether one did.
template <class Attempt>
bool tryShorter(Vec3 move, const Attempt& attempt) {
    for (int tries = 0; tries < tolerance::subStepTries; ++tries, move = move * tolerance::retryShare) {
        if (attempt(move)) return true;
    }
    return false;
}

/// Where a move from `start` ends once it has slid along things; `start` if it cannot be made.
Vec3 slideFreely(StepContext& context, const Vec3& start, const Vec3& move, Deflection deflection);

}  // namespace surefoot::detail
