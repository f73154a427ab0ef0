#pragma once

#include "mover/modes/built_in.hpp"
#include "mover/motor/velocity.hpp"

namespace surefoot::detail {

/// What a move could meet of the things that can move.
struct Passage {
    /// No slide is longer than this share of its move.
    static constexpr double mostSlideShare = 1.1;
    static_assert(mostSlideShare * mostSlideShare > tolerance::overshootSquared);

    Bounds region;  ///< Around all that the motor would look at.
    Axis axis;      ///< At the start, and long enough for any height on the way.
    Vec3 end;
    double reach;       ///< From the axis, for a surface that stands still.
    double startReach;  ///< These two are for other characters.
    double endReach;
    double debrisInverseMass;  ///< Debris is kicked from further off. No body with less than this is any.
    bool heedsVolumes;

    /// `around` holds the capsule all the way. A move that `isDirect` is one sub-step that nothing deflects.
    static Passage of(const StepContext& context, const Bounds& around, const Vec3& move, bool isDirect) {
        const MoverState& state = context.state;
        const Vec3& start = state.position;
        const double run = horizontalLength(move) * (isDirect ? 1 : mostSlideShare);
        const double margin = tolerance::cullingMargin(2 * (context.reach + run)) + 2 * context.slop;
        // As far as `takeHits` looks.
        const double ahead = 2 * length(ownVelocity(state) + context.frameVelocity()) * context.dt + margin;
        const double carried = (std::abs(state.verticalVelocity) + length(context.frameVelocity())) * context.dt;
        const double wide = context.reach + run + margin;
        return {merged(around, grown(context.boundsAt(start), ahead)),
                Axis::between({start.x, around.low.y + context.reach, start.z}, around.high.y - context.reach),
                start + move,
                wide + carried,
                isDirect ? context.reach - tolerance::jostleDepthOf(context.settings) : wide,
                context.noticedReach(),
                0.5 / (context.push.pushMass * tolerance::debrisMassShare),
                detail::heedsVolumes(context.settings)};
    }

    enum class Company : uint8_t { none, apart, inTheWay };

    [[nodiscard]] Company company(const LevelScope& scope) const {
        Company found = Company::none;
        const FloatBox box = FloatBox::around(region);
        const auto search = [&](const SurfaceIndex& index, const auto& isInTheWay) {
            index.search(box, [&](const Surface& surface) {
                if (heedsVolumes && isVolume(surface)) found = Company::inTheWay;
                if (found != Company::inTheWay && scope.admits(surface))
                    found = isInTheWay(surface) ? Company::inTheWay : Company::apart;
            });
        };
        search(scope.store.moving(), [&](const Surface& surface) {
            return surface.inverseMass() > debrisInverseMass || mayBeWithin(surface, axis, reach + surface.travel);
        });
        if (found == Company::inTheWay) return found;
        search(scope.store.characters(), [&](const Surface& other) {
            if (!other.isUprightCapsule()) return true;
            const Vec3& place = other.def.pose.position;
            const NearRound near{&other, place.x, place.z, other.round->radius, Layer::character};
            return !near.isBeyond(axis.centre, startReach) || !near.isBeyond(end, endReach);
        });
        return found;
    }
};

}  // namespace surefoot::detail
