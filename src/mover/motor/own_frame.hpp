#pragma once

#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

/// Puts a character's state and view into its own frame, where up is +Y, from `enter` to `leave`. What has not changed
/// by then gets its bits back, so that a character at rest stays exactly so. It does nothing for one whose up is the
/// world's.
class OwnFrame {
public:
    explicit OwnFrame(StepContext& context) : context_(context) {}
    OwnFrame(const OwnFrame&) = delete;
    OwnFrame& operator=(const OwnFrame&) = delete;

    void enter() {
        if (context_.state.frame != Quat{}) enterTurned();
    }
    void leave() {
        if (context_.view().frame != nullptr) leaveTurned();
    }

    /// Turns the character until `up`, a unit vector in the world's frame, is its up, or there is no room to turn on.
    /// It may be called inside or outside the frame, and may end in either.
    void turnTo(const Vec3& up);

private:
    static constexpr std::array directions{&MoverState::groundNormal, &MoverState::groundFaceNormal,
                                           &MoverState::groundVelocity, &MoverState::pressNormal};
    /// Left uninitialised until used.
    union Entry {
        Entry() {}
        struct {
            Pose frame;
            std::array<Vec3, directions.size()> inWorld, inOwn;
        } at;
    };

    void enterTurned();
    void leaveTurned();
    void turnBy(const Quat& turn, bool aboutFoot);
    bool tryTurn(const Quat& turn);
    bool findRoom();

    StepContext& context_;
    Entry entry_;
};

/// The turn by the shortest arc from the up of `frame` to the unit vector `up`.
struct Arc {
    Vec3 axis;
    double angle = 0;

    static Arc between(const Quat& frame, const Vec3& up);
};

/// `frame` once it has been turned so.
Quat turnedTo(const Quat& frame, const Vec3& up);

}  // namespace surefoot::detail
