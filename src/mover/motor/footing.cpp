#include "mover/motor/footing.hpp"

#include <algorithm>

#include "mover/motor/ground_rules.hpp"

namespace surefoot::detail {
namespace {

/// A round bottom meets the edge of a stair as steeply as it meets a cliff, so the normal cannot tell them apart.
/// This looks at what lies on either side of the touch.
class Survey {
public:
    Survey(StepContext& context, const GroundHit& touch)
        : context_(context),
          touch_(touch),
          inward_(normalized(-horizontalPart(touch.normal))),
          nudge_(context.reach / 32) {}

    /// The height of walkable floor on the character's side, at most `depth` below the touch.
    [[nodiscard]] std::optional<double> floorBefore(double depth) const {
        if (const auto floor = floorAt(nudge_, depth)) return floor;
        // A bevelled riser or a gap spoils the nearest look, and the furthest may overshoot a tread.
        const double underAxis = horizontalLength(touch_.normal) * context_.reach;
        if (const auto floor = floorAt(std::max(underAxis * 0.6, runFor(depth)), depth)) return floor;
        if (const auto floor = floorAt(underAxis / 2, depth)) return floor;
        return floorAt(underAxis, depth);
    }

    [[nodiscard]] bool hasFloorRightBefore(double depth) const { return floorAt(nudge_, depth).has_value(); }

    /// Faces hidden inside a steep slope have edges on it, which are not treads.
    [[nodiscard]] bool isBuried() const {
        const auto beyond = look(nudge_, touch_.point.y + context_.reach, touch_.point.y + 2 * context_.slop);
        return beyond && !isWalkable(*beyond);
    }

    /// Whether the next riser follows so closely that the two are one, as the courses of a leaning wall are.
    [[nodiscard]] bool isTooNarrow() const {
        if (touch_.normal.y > tolerance::narrowTreadNormalY) return false;
        const double width = narrowestTread();
        const double top = touch_.point.y + std::max(context_.reach, context_.stepHeight + nudge_);
        return look(width, top, touch_.point.y + width * context_.walkableGradient + 2 * context_.slop).has_value();
    }

    /// Whether the steep face that was touched ends below `top`, as a bevel or a pipe does and a bank does not.
    [[nodiscard]] bool endsBelow(double top) const {
        const auto beyond = look(std::max(runFor(top - touch_.point.y), narrowestTread()),
                                 top + std::max(context_.reach, context_.stepHeight), touch_.point.y);
        return !beyond || (isWalkable(*beyond) && beyond->point.y <= top + context_.slop);
    }

    /// The height at which the touched face meets one that rises the other way, if that is at most `depth` below the
    /// touch and the two would bear a character.
    [[nodiscard]] std::optional<double> ditchBottom(double depth) const {
        constexpr int halvings = 5;
        const auto gradientOf = [&](const Vec3& normal) { return -dot(normal, inward_) / normal.y; };
        const double y = touch_.point.y;
        double near = 0, far = 2 * runFor(depth);
        for (int i = 0; i < halvings; ++i) {
            const double run = (near + far) / 2;
            const auto seen = look(-run, y + depth, y - depth - nudge_);
            if (seen && dot(seen->faceNormal, touch_.normal) > tolerance::sameNormalCos) {
                near = run;
            } else if (!seen || isWalkable(*seen) || !(gradientOf(seen->faceNormal) < 0)) {
                far = run;
            } else {
                const Vec3 crease = normalized(cross(touch_.normal, seen->faceNormal));
                const double own = gradientOf(touch_.normal), other = gradientOf(seen->faceNormal);
                const double fall = own * (y - seen->point.y - other * run) / (own - other);
                if (fall > depth + context_.slop || horizontalLength(crease) < context_.walkableNormalY) break;
                return y - fall;
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] double narrowestTread() const { return std::min(context_.reach / 8, context_.stepHeight / 6); }

    /// A little more than the level distance over which the touched slope changes height by `height`.
    [[nodiscard]] double runFor(double height) const {
        return std::min(height * touch_.normal.y / horizontalLength(touch_.normal), 2 * context_.reach) + nudge_;
    }

    [[nodiscard]] bool isWalkable(const GroundHit& seen) const {
        return seen.obstacle.walkable && seen.faceNormal.y >= context_.walkableNormalY;
    }

    [[nodiscard]] std::optional<GroundHit> look(double inwardDistance, double from, double to) const {
        const Vec3 spot = touch_.point + inward_ * inwardDistance;
        return context_.nearby.lookDown({spot.x, from, spot.z}, to, context_.slop, context_.highestOneWayStep());
    }

    [[nodiscard]] std::optional<double> floorAt(double outwardDistance, double depth) const {
        const double y = touch_.point.y;
        const double slopeAllowance = std::min(outwardDistance * context_.walkableGradient, context_.reach);
        const auto floor = look(-outwardDistance, y + nudge_, y - depth - slopeAllowance - context_.slop);
        if (!floor || !isWalkable(*floor)) return std::nullopt;
        // Where the floor would be if it went on to the touch.
        const double gain = floor->onFace ? -dot(floor->normal, inward_) / floor->normal.y * outwardDistance : 0;
        const double height = floor->point.y + gain;
        if (y - height > depth + context_.slop) return std::nullopt;
        return height;
    }

    StepContext& context_;
    const GroundHit& touch_;
    Vec3 inward_;
    double nudge_;
};

/// For a touch whose normal is too steep. `depth` is how far below it there must be floor, if any is needed.
bool isStep(StepContext& context, const GroundHit& touch, double depth, bool needsFloor) {
    if (touch.obstacle.kind() == SurfaceKind::character) return false;
    const Survey survey(context, touch);
    if (touch.faceNormal.y >= context.walkableNormalY) {
        if (needsFloor && touch.normal.y < tolerance::ledgeNormalY && !survey.floorBefore(depth)) return false;
        if (survey.isBuried()) return false;
        if (!survey.isTooNarrow()) return true;
    }
    // A face this near to upright would pass over the look beyond it.
    if (touch.onFace && touch.normal.y < tolerance::leastSlopeNormalY) return false;
    const auto floor = survey.floorBefore(depth);
    if (floor) return survey.endsBelow(*floor + depth);
    // The side of a ditch has no floor at its foot, only the other side. Most banks fail the first and cheaper look.
    if (!touch.onFace || !survey.endsBelow(touch.point.y + depth)) return false;
    const auto bottom = survey.ditchBottom(depth);
    return bottom && survey.endsBelow(*bottom + depth);
}

double depthOfStepDown(const StepContext& context) { return std::max(context.stepHeight, context.snapDistance); }

/// From one body to the next it does step up, so that a bridge of light planks can be crossed.
bool isKerbOfDebris(const StepContext& context, const GroundHit& touch) {
    if (touch.obstacle.layer != Layer::light || !context.isDebris(touch.obstacle.surface)) return false;
    const Surface* ground = context.nearby.find(context.state.ground);
    return (ground == nullptr || ground->inverseMass() == 0) &&
           touch.point.y > context.foothold().y + 2 * context.settings.skinWidth;
}

}  // namespace

Footing judgeFooting(StepContext& context, const GroundHit& touch, double distance) {
    if (!touch.obstacle.walkable || isKerbOfDebris(context, touch)) return Footing::tooSteep;
    if (isPlainFooting(context, touch, distance)) return Footing::ground;
    const double stepHeight = context.stepHeight;
    const double rise = context.restingHeight(touch) - context.state.position.y;
    const bool gentle = touch.normal.y >= context.walkableNormalY;

    // Measured between footholds, since the round bottom would otherwise ride over ledges that are too tall. On a
    // slope the footholds are far apart, and the floor at the ledge's foot has the last word.
    if (rise > stepHeight + slopeRiseOver(context, distance)) return Footing::tooHigh;
    if (touch.point.y - context.foothold().y > stepHeight + context.slop) {
        const bool isLedge = gentle || touch.faceNormal.y >= context.walkableNormalY;
        if (isLedge && (touch.onFace || !Survey(context, touch).hasFloorRightBefore(stepHeight)))
            return Footing::tooHigh;
    }
    if (gentle) return Footing::ground;
    const double depth = rise > context.slop ? stepHeight : depthOfStepDown(context);
    return isStep(context, touch, depth, rise < -context.slop) ? Footing::ground : Footing::tooSteep;
}

bool isLandable(StepContext& context, const GroundHit& touch) {
    if (!touch.obstacle.walkable) return false;
    return touch.normal.y >= context.walkableNormalY || isStep(context, touch, depthOfStepDown(context), true);
}

}  // namespace surefoot::detail
