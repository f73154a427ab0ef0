#pragma once

#include "mover/motor/footing.hpp"
#include "mover/motor/ground_rules.hpp"

// A sub-step on the ground has two passes. The capsule, with its bottom raised by the step height, slides along walls.
// Then its lower sphere is cast down, and that one ground cast is slope following, stepping up and snapping down. If
// the ground cast finds something that cannot be stood on, that joins the walls and both passes run again.

namespace surefoot::detail {

/// One try at a sub-step. It changes the character only if it succeeds.
class GroundSubStep {
public:
    GroundSubStep(StepContext& context, const Vec3& wanted)
        : context_(context),
          start_(context.state.position),
          wanted_(wanted),
          distance_(horizontalLength(wanted)),
          rules_(rulesOnFoot(context, distance_)),
          slide_(context, start_, wanted, rules_) {}

    enum class Outcome : uint8_t { stood, lostGround, failed, tryAgain };

    Outcome run();
    /// Where it ended after `lostGround`.
    [[nodiscard]] const Vec3& airborneAt() const { return airborneAt_; }

    // The parts of `run`, for a caller that asks many characters' questions together.

    [[nodiscard]] Slide& slide() { return slide_; }
    [[nodiscard]] SUREFOOT_INLINE GroundCast castAtEnd() const {
        const Vec3 end = slide_.end();
        GroundCast cast = castAfterSlide(context_, rules_, start_, end);
        if (context_.view().hasMaterials)
            cast.oneWay.highestStep = context_.highestOneWayStep() + std::max(end.y - start_.y, 0.0);
        return cast;
    }
    /// Acts on what that cast has touched.
    Outcome judge(const GroundHit& touch);

private:
    Outcome findGround();
    [[nodiscard]] Obstacle obstacleInTheWay(const GroundHit& touch, const Vec3& position) const;
    Outcome avoid(const Obstacle& obstacle, const GroundPlane& ground);
    Outcome stand(const GroundHit& touch);
    [[nodiscard]] bool headsInto(const GroundHit& touch) const;
    [[nodiscard]] std::optional<GroundHit> floorPast(const GroundHit& touch, Footing footing) const;
    Outcome refuse(const GroundHit& touch, Footing footing);
    Outcome leave(double lowestFree);

    StepContext& context_;
    Vec3 start_;
    Vec3 wanted_;
    double distance_;
    SlideRules rules_;
    bool hasAvoided_ = false;
    Vec3 airborneAt_;
    Slide slide_;
};

}  // namespace surefoot::detail
