#include "mover/motor/footing.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// A ledge with no floor close below lets go once the axis is about 0.7 of the radius beyond it.
constexpr double ledgeNormalY = 0.7;
/// Treads too narrow to stand on are met more steeply than this, so other edges are spared the look.
constexpr double narrowTreadNormalY = 0.5;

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
        if (touch_.normal.y > narrowTreadNormalY) return false;
        const double width = narrowestTread();
        const double top = touch_.point.y + std::max(context_.reach, context_.settings.stepHeight + nudge_);
        return look(width, top, touch_.point.y + width * context_.walkableGradient + 2 * context_.slop).has_value();
    }

    /// Whether the steep face that was touched ends below `top`, as a bevel or a pipe does and a bank does not.
    [[nodiscard]] bool endsBelow(double top) const {
        const auto beyond = look(std::max(runFor(top - touch_.point.y), narrowestTread()),
                                 top + std::max(context_.reach, context_.settings.stepHeight), touch_.point.y);
        return !beyond || (isWalkable(*beyond) && beyond->point.y <= top + context_.slop);
    }

private:
    [[nodiscard]] double narrowestTread() const {
        return std::min(context_.reach / 8, context_.settings.stepHeight / 6);
    }

    /// A little more than the level distance over which the touched slope changes height by `height`.
    [[nodiscard]] double runFor(double height) const {
        return std::min(height * touch_.normal.y / horizontalLength(touch_.normal), 2 * context_.reach) + nudge_;
    }

    [[nodiscard]] bool isWalkable(const GroundHit& seen) const { return seen.faceNormalY >= context_.walkableNormalY; }

    [[nodiscard]] std::optional<GroundHit> look(double inwardDistance, double from, double to) const {
        const Vec3 spot = touch_.point + inward_ * inwardDistance;
        return context_.nearby.lookDown({spot.x, from, spot.z}, to, context_.slop);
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
    if (touch.kind() == SurfaceKind::character) return false;
    const Survey survey(context, touch);
    if (touch.faceNormalY >= context.walkableNormalY) {
        if (needsFloor && touch.normal.y < ledgeNormalY && !survey.floorBefore(depth)) return false;
        if (survey.isBuried()) return false;
        if (!survey.isTooNarrow()) return true;
    }
    // A face this near to upright would pass over the look beyond it.
    if (touch.onFace && touch.normal.y < 0.05) return false;
    const auto floor = survey.floorBefore(depth);
    return floor && survey.endsBelow(*floor + depth);
}

double depthOfStepDown(const MoverSettings& settings) {
    return std::max(settings.stepHeight, settings.groundSnapDistance);
}

}  // namespace

Footing judgeFooting(StepContext& context, const GroundHit& touch, double distance) {
    const double stepHeight = context.settings.stepHeight;
    const double rise = context.restingHeight(touch) - context.state.position.y;
    const double slopeRise = distance * context.walkableGradient + 2 * context.slop;
    const bool gentle = touch.normal.y >= context.walkableNormalY;
    if (gentle && touch.onFace && rise <= slopeRise) return Footing::ground;

    // Measured between footholds, since the round bottom would otherwise ride over ledges that are too tall. On a
    // slope the footholds are far apart, and the floor at the ledge's foot has the last word.
    if (rise > stepHeight + slopeRise) return Footing::tooHigh;
    if (touch.point.y - context.foothold().y > stepHeight + context.slop) {
        const bool isLedge = gentle || touch.faceNormalY >= context.walkableNormalY;
        if (isLedge && (touch.onFace || !Survey(context, touch).hasFloorRightBefore(stepHeight)))
            return Footing::tooHigh;
    }
    if (gentle) return Footing::ground;
    const double depth = rise > context.slop ? stepHeight : depthOfStepDown(context.settings);
    return isStep(context, touch, depth, rise < -context.slop) ? Footing::ground : Footing::tooSteep;
}

bool isLandable(StepContext& context, const GroundHit& touch) {
    return touch.normal.y >= context.walkableNormalY || isStep(context, touch, depthOfStepDown(context.settings), true);
}

void standOn(StepContext& context, const Surface* surface, SurfaceId id, const Vec3& normal) {
    MoverState& state = context.state;
    if (!state.grounded) {
        context.report.landed = true;
        context.report.landingSpeed = std::max(0.0, -state.verticalVelocity);
        state.grounded = true;
        state.jumping = false;
        state.airJumpsUsed = 0;
        state.coyoteTimeLeft = 0;
    }
    state.verticalVelocity = 0;
    state.wedged = false;
    state.groundNormal = normal;
    if (id == state.ground) return;
    state.ground = id;
    state.riding = surface != nullptr && surface->def.kind != SurfaceKind::fixed;
    state.groundPose = state.riding ? surface->def.pose : Pose{};
    state.groundVelocity = {};
}

void leaveGround(const MoverSettings& settings, MoverState& state) {
    state.verticalVelocity = state.groundVelocity.y;
    if (settings.feel.keepPlatformMomentum) {
        state.momentum = {state.momentum.x + state.groundVelocity.x, state.momentum.y + state.groundVelocity.z};
    }
    state.grounded = state.wedged = state.riding = false;
    state.ground = SurfaceId::none;
    state.groundNormal = {0, 1, 0};
    state.groundPose = {};
}

void fallOff(StepContext& context) {
    leaveGround(context.settings, context.state);
    context.state.coyoteTimeLeft = context.settings.feel.coyoteTime;
    context.report.leftGround = true;
}

}  // namespace surefoot::detail
