#include "mover/motor/depenetration.hpp"

#include <algorithm>

#include "mover/motor/limits.hpp"

namespace surefoot::detail {

std::optional<Overlap> deepestOverlap(StepContext& context, const Vec3& position, const Allowance& allowed,
                                      double leastDepth) {
    const Axis axis = context.axisAt(position);
    auto obstacle = context.nearby.enclosing(position, allowed);
    if (!obstacle) {
        const auto nearest = context.nearby.nearest(axis, context.reach - leastDepth, allowed);
        if (!nearest) return std::nullopt;
        obstacle = nearest->obstacle;
    }
    // One face of a solid that the axis passes through does not know which side is out.
    const Surface* surface = obstacle->surface;
    if (surface != nullptr && !surface->planes.empty() && context.nearby.measure(*obstacle, axis).distance <= 0)
        obstacle = Obstacle::whole(*surface, obstacle->layer);
    const Proximity proximity = context.nearby.measure(*obstacle, axis, allowed);
    const double depth = context.reach - proximity.distance;
    if (depth <= leastDepth) return std::nullopt;
    return Overlap{*obstacle, proximity.normal, depth};
}

std::optional<Vec3> pushOut(StepContext& context, const Vec3& start, const Allowance& allowed,
                            const std::optional<Overlap>& deepest) {
    std::optional<Overlap> overlap =
        deepest ? deepest : deepestOverlap(context, start + Vec3{}, allowed, 2 * context.slop);
    if (!overlap) return start + Vec3{};
    const double furthest = tolerance::longestWayOut * overlap->depth + context.settings.skinWidth;
    constexpr size_t capacity = 12;
    constexpr int rounds = 48;
    std::array<Obstacle, capacity> obstacles;
    std::array<MoveLimit, capacity> limits;
    size_t count = 0;
    Vec3 move;
    bool isShoved = false;
    for (int round = 0; round < rounds; ++round) {
        if (round > 0) overlap.reset();
        // A wall met on the way must be heeded even though what shoves is deeper.
        if (isShoved) overlap = deepestOverlap(context, start + move, allowed.only(Layer::level), 2 * context.slop);
        if (!overlap) overlap = deepestOverlap(context, start + move, allowed, 2 * context.slop);
        if (!overlap) return start + move;
        const auto isKnown = [&](const Obstacle& known) { return known.isSameAs(overlap->obstacle); };
        if (std::ranges::none_of(std::span(obstacles).first(count), isKnown)) {
            if (count == capacity) break;
            obstacles[count++] = overlap->obstacle;
        }
        for (size_t i = 0; i < count; ++i) {
            const Proximity there = context.nearby.measure(obstacles[i], context.axisAt(start + move), allowed);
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

namespace {

double depthAt(StepContext& context, const Vec3& position, const Allowance& allowed) {
    const auto overlap = deepestOverlap(context, position, allowed, 0);
    return overlap ? overlap->depth : 0;
}

/// For when pushes cancel out, as in a crack. Looks along a few directions, nearest first, and crosses no face that
/// the axis is not in already.
std::optional<Vec3> searchForRoom(StepContext& context, const Vec3& start, const Allowance& allowed) {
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
    const bool startsCrossing = depthAt(context, start, allowed) >= crossing;
    std::array<bool, directions.size()> hasLeftFace{};
    std::array<bool, directions.size()> isClosed{};
    hasLeftFace.fill(!startsCrossing);
    for (int taken = 1; taken <= paces; ++taken) {
        for (size_t i = 0; i < directions.size(); ++i) {
            if (isClosed[i]) continue;
            const Vec3 position = start + directions[i] * (pace * taken);
            const double depth = depthAt(context, position, allowed);
            isClosed[i] = hasLeftFace[i] && depth >= crossing;
            hasLeftFace[i] = hasLeftFace[i] || depth < crossing;
            if (depth >= pace) continue;
            if (const auto free = pushOut(context, position, allowed)) return free;
        }
    }
    return std::nullopt;
}

/// The level comes first: it gives up its skin only where it must, and never more unless there is no room anywhere.
Vec3 fitIntoLevel(StepContext& context, const Vec3& start) {
    double& allowed = context.allowed[Layer::level];
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        allowed = share * context.settings.skinWidth;
        if (const auto free = pushOut(context, start, context.allowed.only(Layer::level))) return *free;
    }
    allowed = 0;
    if (const auto free = searchForRoom(context, start, context.allowed.only(Layer::level))) return *free;
    allowed = depthAt(context, start, context.allowed.only(Layer::level));
    context.report.crushed = true;
    return start;
}

/// Gives way to what moves as far as the level allows.
Vec3 yieldToHeavy(StepContext& context, const Vec3& start) {
    const auto allowing = [&](double depth) { return solidLayers(context.allowed).with(Layer::heavy, depth); };
    // Bearing a crate's touch keeps it from being passed on through a crowd.
    if (const auto free = pushOut(context, start, allowing(tolerance::harmlessDepthOf(context.settings)))) return *free;

    double enough = depthAt(context, start, allowing(0));
    double tooLittle = 0;
    Vec3 position = start;
    // Within the skin nothing really overlaps, and the character may as well stay where it is.
    const double precision = std::max(context.settings.skinWidth / 2, enough / 64);
    while (enough > context.settings.skinWidth && enough - tooLittle > precision) {
        const double depth = tooLittle == 0 ? context.settings.skinWidth : (enough + tooLittle) / 2;
        const auto free = pushOut(context, start, allowing(depth));
        (free ? enough : tooLittle) = depth;
        position = free.value_or(position);
    }
    return position;
}

}  // namespace

std::optional<Overlap> keepOverlapWith(StepContext& context, Layer layer) {
    const auto overlap = deepestOverlap(context, context.state.position, Allowance{}.only(layer), 0);
    if (!overlap) return overlap;
    const bool reachesAxis = overlap->depth >= context.reach - 4 * context.slop;
    context.allowed[layer] =
        std::max(context.allowed[layer], reachesAxis ? infinity : context.allowanceFor(overlap->depth));
    return overlap;
}

bool depenetrate(StepContext& context) {
    Vec3& position = context.state.position;
    if (context.hasDepenetrated) return false;
    std::optional<Overlap> deepest = deepestOverlap(context, position, context.allowed, 3 * context.slop);
    if (!deepest) return false;
    context.hasDepenetrated = true;
    context.nearby.cover(context.regionOfShove());
    if (deepest->obstacle.layer > Layer::heavy) deepest.reset();
    if (const auto free = pushOut(context, position, solidLayers(context.allowed), deepest)) {
        position = *free;
    } else {
        position = yieldToHeavy(context, fitIntoLevel(context, position));
        if (const auto left = keepOverlapWith(context, Layer::heavy)) reportCrush(context, *left);
    }
    keepOverlapWith(context, Layer::light);
    keepOverlapWith(context, Layer::character);
    return true;
}

void reportCrush(StepContext& context, const Overlap& overlap) {
    if (overlap.depth <= tolerance::harmlessDepthOf(context.settings) || overlap.obstacle.kind() != SurfaceKind::moving)
        return;
    context.report.crushed = true;
    context.report.crushedBy = overlap.obstacle.id;
}

}  // namespace surefoot::detail
