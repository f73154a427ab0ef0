#include <algorithm>

#include "mover/motor/limits.hpp"
#include "mover/motor/sub_steps.hpp"

namespace surefoot::detail {
namespace {

struct Overlap {
    Obstacle obstacle;
    double depth = 0;
};

std::optional<Overlap> deepestOverlap(StepContext& context, const Vec3& position, double allowedDepth) {
    const Axis axis = context.axisAt(position);
    auto obstacle = context.nearby.enclosing(position);
    if (!obstacle) {
        const Encounter* nearest = context.nearby.nearest(axis, context.reach - allowedDepth);
        if (nearest == nullptr) return std::nullopt;
        obstacle = nearest->obstacle;
    }
    // One face of a solid that the axis passes through does not know which side is out.
    const Surface* surface = obstacle->surface;
    if (surface != nullptr && !surface->planes.empty() && obstacle->measure(axis).distance <= 0) {
        obstacle = Obstacle::whole(*surface);
    }
    const double depth = context.reach - context.nearby.measure(*obstacle, axis).distance;
    if (depth <= allowedDepth) return std::nullopt;
    return Overlap{*obstacle, depth};
}

double depthAt(StepContext& context, const Vec3& position) {
    const auto overlap = deepestOverlap(context, position, 0);
    return overlap ? overlap->depth : 0;
}

std::optional<Overlap> deepestOverlapWithLevel(StepContext& context, const Vec3& position, double allowedDepth) {
    const double moving = context.nearby.give(SurfaceKind::moving);
    const double character = context.nearby.give(SurfaceKind::character);
    context.nearby.setGive(SurfaceKind::moving, infinity);
    context.nearby.setGive(SurfaceKind::character, infinity);
    const auto overlap = deepestOverlap(context, position, allowedDepth);
    context.nearby.setGive(SurfaceKind::moving, moving);
    context.nearby.setGive(SurfaceKind::character, character);
    return overlap;
}

/// The nearest free place that can be reached without passing through anything, if it is a short way off.
/// `deepest` is the overlap at `start`, if that is known.
std::optional<Vec3> pushOut(StepContext& context, const Vec3& start, const std::optional<Overlap>& deepest = {}) {
    constexpr size_t capacity = 12;
    constexpr int rounds = 48;
    std::array<Obstacle, capacity> obstacles;
    std::array<MoveLimit, capacity> limits;
    size_t count = 0;
    Vec3 move;
    double furthest = 0;
    bool isShoved = false;
    for (int round = 0; round < rounds; ++round) {
        auto overlap = round == 0 ? deepest : std::nullopt;
        // A wall met on the way must be heeded even though what shoves is deeper.
        if (isShoved) overlap = deepestOverlapWithLevel(context, start + move, 2 * context.slop);
        if (!overlap) overlap = deepestOverlap(context, start + move, 2 * context.slop);
        if (!overlap) return start + move;
        if (round == 0) furthest = 4 * overlap->depth + context.settings.skinWidth;
        const auto isKnown = [&](const Obstacle& known) { return known.isSameAs(overlap->obstacle); };
        if (std::ranges::none_of(std::span(obstacles).first(count), isKnown)) {
            if (count == capacity) break;
            obstacles[count++] = overlap->obstacle;
        }
        for (size_t i = 0; i < count; ++i) {
            const Proximity there = context.nearby.measure(obstacles[i], context.axisAt(start + move));
            limits[i] = {there.normal, dot(there.normal, move) + context.reach - there.distance};
        }
        const auto goal = closestAllowed(std::span(limits).first(count), {});
        if (!goal || length(*goal) > furthest) break;
        // What moves into a character must not shove it through a thin wall, so that goes a sub-step at a time.
        const double distance = length(*goal - move);
        if (distance < context.slop / 8) break;
        const SurfaceKind kind = overlap->obstacle.kind();
        const bool isPaced = (isShoved || kind != SurfaceKind::fixed) && distance > context.longestSubStep();
        isShoved = isShoved || isPaced || kind == SurfaceKind::moving;
        move = isPaced ? lerp(move, *goal, context.longestSubStep() / distance) : *goal;
    }
    return std::nullopt;
}

/// For when pushes cancel out, as in a crack. Looks along a few directions, nearest first, and crosses no face that
/// the axis is not in already.
std::optional<Vec3> searchForRoom(StepContext& context, const Vec3& start) {
    constexpr double diagonal = 0.7071067811865476;
    constexpr std::array<Vec3, 10> directions{{{0, 1, 0},
                                               {1, 0, 0},
                                               {-1, 0, 0},
                                               {0, 0, 1},
                                               {0, 0, -1},
                                               {diagonal, 0, diagonal},
                                               {-diagonal, 0, diagonal},
                                               {diagonal, 0, -diagonal},
                                               {-diagonal, 0, -diagonal},
                                               {0, -1, 0}}};
    constexpr int paces = 32;
    const double pace = context.reach / 2;
    const double crossing = context.reach - pace / 2;
    const bool startsCrossing = depthAt(context, start) >= crossing;
    std::array<bool, directions.size()> hasLeftFace{};
    std::array<bool, directions.size()> isClosed{};
    hasLeftFace.fill(!startsCrossing);
    for (int taken = 1; taken <= paces; ++taken) {
        for (size_t i = 0; i < directions.size(); ++i) {
            if (isClosed[i]) continue;
            const Vec3 position = start + directions[i] * (pace * taken);
            const double depth = depthAt(context, position);
            isClosed[i] = hasLeftFace[i] && depth >= crossing;
            hasLeftFace[i] = hasLeftFace[i] || depth < crossing;
            if (depth >= pace) continue;
            if (const auto free = pushOut(context, position)) return free;
        }
    }
    return std::nullopt;
}

void setGiveOfMovers(StepContext& context, double give) {
    context.nearby.setGive(SurfaceKind::moving, give);
    context.nearby.setGive(SurfaceKind::character, give);
}

/// The level comes first: it gives up its skin only where it must, and never more unless there is no room anywhere.
Vec3 fitIntoLevel(StepContext& context, const Vec3& start) {
    setGiveOfMovers(context, infinity);
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        context.nearby.setGive(SurfaceKind::fixed, share * context.settings.skinWidth);
        if (const auto free = pushOut(context, start)) return *free;
    }
    context.nearby.setGive(SurfaceKind::fixed, 0);
    if (const auto free = searchForRoom(context, start)) return *free;
    context.nearby.setGive(SurfaceKind::fixed, depthAt(context, start));
    context.report.crushed = true;
    return start;
}

/// Lets the rest of the step come as near to one kind of surface as it already is, and no nearer. Returns that depth.
double keepOverlapWith(StepContext& context, SurfaceKind kind) {
    Neighbourhood& nearby = context.nearby;
    const SurfaceKind other = kind == SurfaceKind::moving ? SurfaceKind::character : SurfaceKind::moving;
    const double fixedGive = nearby.give(SurfaceKind::fixed);
    const double otherGive = nearby.give(other);
    nearby.setGive(SurfaceKind::fixed, infinity);
    nearby.setGive(other, infinity);
    nearby.setGive(kind, 0);
    const double depth = depthAt(context, context.state.position);
    nearby.setGive(kind, depth < context.reach - 4 * context.slop ? context.giveFor(depth) : infinity);
    nearby.setGive(other, otherGive);
    nearby.setGive(SurfaceKind::fixed, fixedGive);
    return depth;
}

/// A body that rests against the capsule has passed the skin, and a solver lets it in a little further.
double harmlessDepth(const StepContext& context) { return context.settings.skinWidth + context.reach / 64; }

/// Gives way to what moves as far as the level allows.
Vec3 yieldToMovers(StepContext& context, const Vec3& start) {
    // Bearing a crate's touch keeps it from being passed on through a crowd.
    context.nearby.setGive(SurfaceKind::moving, harmlessDepth(context));
    context.nearby.setGive(SurfaceKind::character, context.settings.skinWidth / 2);
    if (const auto free = pushOut(context, start)) return *free;

    setGiveOfMovers(context, 0);
    double enough = depthAt(context, start);
    double tooLittle = 0;
    Vec3 position = start;
    // Within the skin nothing really overlaps, and the character may as well stay where it is.
    const double precision = std::max(context.settings.skinWidth / 2, enough / 64);
    while (enough > context.settings.skinWidth && enough - tooLittle > precision) {
        const double give = tooLittle == 0 ? context.settings.skinWidth : (enough + tooLittle) / 2;
        setGiveOfMovers(context, give);
        const auto free = pushOut(context, start);
        (free ? enough : tooLittle) = give;
        position = free.value_or(position);
    }
    return position;
}

}  // namespace

bool depenetrate(StepContext& context) {
    Vec3& position = context.state.position;
    if (context.hasDepenetrated) return false;
    std::optional<Overlap> deepest = deepestOverlap(context, position, 3 * context.slop);
    if (!deepest) return false;
    context.hasDepenetrated = true;
    context.nearby.cover(context.regionOfShove());
    // Characters with different skins would otherwise shove each other merely by standing close.
    context.nearby.setGive(SurfaceKind::character, context.settings.skinWidth / 2);
    if (deepest->obstacle.kind() == SurfaceKind::character) deepest.reset();
    if (const auto free = pushOut(context, position, deepest)) {
        position = *free;
        keepOverlapWith(context, SurfaceKind::character);
    } else {
        position = yieldToMovers(context, fitIntoLevel(context, position));
        for (const SurfaceKind kind : {SurfaceKind::moving, SurfaceKind::character}) {
            if (keepOverlapWith(context, kind) > harmlessDepth(context)) context.report.crushed = true;
        }
    }
    return true;
}

}  // namespace surefoot::detail
