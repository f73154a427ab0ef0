#include <algorithm>

#include "mover/motor/depenetration.hpp"
#include "mover/motor/riding.hpp"
#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"
#include "mover/motor/velocity.hpp"

namespace surefoot::detail {
namespace {

/// Gets one character out of one moving surface.
class Shove {
public:
    Shove(StepContext& context, const Overlap& overlap)
        : context_(context), state_(context.state), overlap_(overlap), surface_(*overlap.obstacle.surface) {
        const Surface* pressing = context.nearby.find(state_.pressedBy);
        // A document keeps the side, but not the surface.
        const bool isLoaded = state_.pressedBy == SurfaceId::none && state_.pressNormal != Vec3{};
        // The side on which a body pressed it says nothing of where a platform came from.
        const bool sharesSide = pressing == nullptr || pressing->inverseMass() == 0 || surface_.inverseMass() > 0;
        const bool isDeep =
            sharesSide && state_.pressNormal != Vec3{} && overlap.depth > context.longestSubStep() + 4 * context.slop;
        continues_ = isLoaded || isDeep || pressing == &surface_ ||
                     (pressing != nullptr && pressing->def.owner != 0 && pressing->def.owner == surface_.def.owner);
        // Once a press is past the axis, the shortest way out is on its far side.
        const bool hasFlipped = continues_ && dot(overlap.normal, state_.pressNormal) < tolerance::headOnCos;
        side_ = hasFlipped ? state_.pressNormal : overlap.normal;
    }

    /// Returns whether the character got out.
    bool run() {
        return stepOutFrom(state_.position, overlap_) || backAway() || squeezeOut() ||
               (surface_.inverseMass() == 0 && forceThrough());
    }

    [[nodiscard]] const Overlap& overlap() const { return overlap_; }
    [[nodiscard]] const Vec3& side() const { return side_; }

    /// The deepest that is not with the ground, which cannot shove its own rider.
    static std::optional<Overlap> findOverlap(StepContext& context) {
        const auto deepest = [&] {
            return deepestOverlap(context, context.state.position, context.allowed.only(Layer::heavy),
                                  3 * context.slop);
        };
        auto overlap = deepest();
        if (!overlap || overlap->obstacle.id != context.state.ground) return overlap;
        if (context.view().only != nullptr) return std::nullopt;
        View& view = context.nearby.changeView();
        const SurfaceId ground = std::exchange(view.ground, SurfaceId::none);
        const size_t ignoredCount = view.ignoredCount;
        view.ignore(*overlap->obstacle.surface);
        overlap = deepest();
        context.nearby.changeView().ground = ground;
        view.ignoredCount = ignoredCount;
        return overlap && overlap->obstacle.id != context.state.ground ? overlap : std::nullopt;
    }

private:
    /// Takes the nearest free place, unless that is through the surface, or is a climb that it has to be walked up.
    bool stepOutFrom(const Vec3& start, const std::optional<Overlap>& deepest) {
        const auto free = pushOut(context_, start, context_.allowed, deepest);
        if (!free) return false;
        const Vec3 way = *free - start;
        const bool climbs = state_.grounded && way.y > 4 * context_.slop && side_.y < context_.walkableNormalY;
        if (climbs || dot(way, side_) < -context_.slop || (continues_ && length(way) > context_.reach)) return false;
        state_.position = *free;
        return true;
    }

    /// Calls `move` with the surface out of view.
    void unseen(const auto& move) {
        const bool isNew = context_.nearby.changeView().ignore(surface_);
        move();
        if (isNew) --context_.nearby.changeView().ignoredCount;
    }

    /// On foot this is a walk, so it steps up kerbs and obeys the slope limit.
    bool backAway() {
        constexpr int mostPaces = 8;
        for (int pace = 0; pace < mostPaces; ++pace) {
            const double lean = state_.grounded ? horizontalLength(side_) : 1;
            if (lean < tolerance::leastWallLean) return false;
            const Vec3 direction = (state_.grounded ? horizontalPart(side_) : side_) / lean;
            const Vec3 move = direction * std::min(overlap_.depth / lean, context_.longestSubStep());
            const Vec3 before = state_.position;
            unseen([&] {
                if (state_.grounded) return groundSubStep(context_, move);
                state_.position = slideFreely(context_, before, move, Deflection::anyWay);
            });
            const auto left = findOverlap(context_);
            if (!left || left->obstacle.surface != &surface_) return true;
            overlap_ = *left;
            if (dot(state_.position - before, direction) < context_.slop) break;
        }
        return false;
    }

    /// Rather than be passed by a platform, it is forced into a body, which can give, or deeper under a moving lid.
    bool forceThrough() {
        View& view = context_.nearby.changeView();
        const size_t ignoredCount = view.ignoredCount;
        // To a character of endless mass, all bodies are light.
        const double mass = std::exchange(view.mass, view.mass > 0 ? infinity : 0);
        std::optional<Overlap> above;
        unseen([&] {
            const Vec3 stepped = state_.position + upBy(std::min(context_.stepHeight, context_.longestSubStep()));
            above = deepestOverlap(context_, stepped, context_.allowed.only(Layer::heavy), 0);
        });
        const bool hasLid = above && horizontalLength(above->normal) < tolerance::leastWallLean &&
                            horizontalLength(side_) >= tolerance::leastWallLean &&
                            context_.nearby.changeView().ignore(*above->obstacle.surface);
        const bool isOut =
            (hasLid || context_.nearby.mayHaveBodies()) && (stepOutFrom(state_.position, overlap_) || backAway());
        context_.nearby.changeView().mass = mass;
        view.ignoredCount = ignoredCount;
        return isOut;
    }

    /// Caught square between two narrow things, such as a door's edge and its frame, it slips out beside them.
    bool squeezeOut() {
        constexpr int paces = 4;
        if (overlap_.depth <= tolerance::harmlessDepthOf(context_.settings)) return false;
        const bool isFromAbove = horizontalLength(side_) < tolerance::leastWallLean;
        const Vec3 along = isFromAbove ? Vec3{1, 0, 0} : normalized(Vec3{side_.z, 0, -side_.x});
        const std::array directions{along, -along, Vec3{0, 0, 1}, Vec3{0, 0, -1}};
        std::array<Vec3, directions.size()> reached;
        reached.fill(state_.position);
        for (int pace = 0; pace < paces; ++pace) {
            for (size_t i = 0; i < (isFromAbove ? 4 : 2); ++i) {
                unseen([&] {
                    reached[i] = slideFreely(context_, reached[i], directions[i] * (context_.reach / paces),
                                             Deflection::neverUp);
                });
                if (stepOutFrom(reached[i], std::nullopt)) return true;
            }
        }
        return false;
    }

    StepContext& context_;
    MoverState& state_;
    Overlap overlap_;
    const Surface& surface_;
    bool continues_ = false;  ///< It was pressed by this surface already.
    Vec3 side_;               ///< From the surface to where the character came in.
};

}  // namespace

bool undoMoveIntoPress(StepContext& context, const MoverState& before, const Vec3& side) {
    MoverState& state = context.state;
    const Vec3 moved = state.position - before.position;
    const bool isAcross = horizontalLength(side) >= tolerance::leastWallLean;
    if (dot(moved, isAcross && before.grounded ? horizontalPart(side) : side) >= -context.slop / 8) return false;
    state = before;
    return true;
}

void giveWay(StepContext& context) {
    constexpr int mostShoves = 4;
    MoverState& state = context.state;
    // What pressed it before comes first, so that the others can be dealt with while that is out of view.
    std::optional<Overlap> overlap;
    if (const Surface* pressing = context.nearby.find(state.pressedBy);
        pressing != nullptr && context.view().sees(*pressing)) {
        context.nearby.changeView().only = pressing;
        overlap = Shove::findOverlap(context);
        context.nearby.changeView().only = nullptr;
    }
    const Surface* pressedBy = nullptr;
    Vec3 side;
    for (int taken = 0; taken < mostShoves; ++taken, overlap.reset()) {
        if (!overlap) overlap = Shove::findOverlap(context);
        if (!overlap) break;
        const MoverState before = state;
        // A platform cannot be held back by a body.
        if (pressedBy != nullptr && pressedBy->inverseMass() > 0 && overlap->obstacle.surface->inverseMass() == 0) {
            pressedBy = nullptr;
            side = {};
        }
        Shove shove(context, *overlap);
        const double allowed = context.allowed[Layer::heavy];
        const bool isOut = shove.run();
        // An overlap that it had to bear on the way would hide the next surface from it.
        if (std::exchange(context.allowed[Layer::heavy], allowed) != allowed) context.hasDepenetrated = false;
        // It is better shoved up a kerb, deeper into a lid, than passed by a wall.
        const bool isUndone =
            horizontalLength(side) >= tolerance::leastWallLean && undoMoveIntoPress(context, before, side);
        if (isOut && !isUndone) continue;
        const Surface& surface = *overlap->obstacle.surface;
        context.nearby.changeView().ignore(surface);
        if (!context.report.crushed) reportCrush(context, isUndone ? *overlap : shove.overlap());
        if (pressedBy == nullptr) {
            pressedBy = &surface;
            side = shove.side();
        } else if (surface.inverseMass() == 0 && std::abs(dot(side, shove.side())) < tolerance::headOnCos) {
            side = normalized(side + shove.side());
        }
    }
    state.pressedBy = pressedBy != nullptr ? pressedBy->def.id : SurfaceId::none;
    state.pressNormal = side + Vec3{};
}

Vec3 resistPress(StepContext& context, const Vec3& move) {
    MoverState& state = context.state;
    if (state.pressedBy == SurfaceId::none) {
        const auto overlap = Shove::findOverlap(context);
        state.pressedBy = overlap ? overlap->obstacle.id : SurfaceId::none;
        if (!overlap) state.pressNormal = {};
    }
    const Surface* surface = context.nearby.find(state.pressedBy);
    if (surface == nullptr) return move;
    context.nearby.changeView().ignore(*surface);
    // It may be in a second one too, which must not push it through the first.
    const auto second = Shove::findOverlap(context);
    if (second && second->depth > tolerance::harmlessDepthOf(context.settings))
        context.nearby.changeView().ignore(*second->obstacle.surface);
    const Vec3& side = state.pressNormal;
    if (state.grounded && horizontalLength(side) < tolerance::leastWallLean) return move;
    const Vec3 normal = state.grounded ? normalized(horizontalPart(side)) : side;
    if (dot(move, normal) >= 0) return move;
    const Vec3 end = upBy(side.y > 0 ? -context.halfHeight : context.halfHeight);
    context.noteContact(Obstacle::whole(*surface, Layer::heavy),
                        {0, side, state.position + end - side * context.reach, true});
    if (side.y < tolerance::ceilingNormalY && !state.grounded) endRise(context);
    return move - normal * dot(move, normal);
}

}  // namespace surefoot::detail
