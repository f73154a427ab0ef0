// How soon a convex shape touches a point is a convex function of that point. So if the first touch on a plane or a
// line is outside the part of it that counts, the first touch on that part is on a side that faces it.

#include "geometry/queries/capsule_sweep.hpp"

#include <algorithm>

namespace surefoot {
namespace {

using detail::largestOf;
using detail::magnitudesOf;
using detail::PathFrame;

/// A face that is seen at less than this angle, or has a sharper corner, is met at a place that is mostly rounding.
constexpr double flattestAngle = 1e-6;

/// A gap that is surely more than `firstImpact` takes for a touch, among coordinates up to `size`.
double clearGapAmong(double size) { return 1e-6 + 1e-12 * size; }

/// Twice the area that two vectors span, as seen along Z.
double areaAlongZ(const Vec3& a, const Vec3& b) { return a.x * b.y - a.y * b.x; }

/// `rise` is the part along the path of the cross product of two sides of a face.
bool isSeenWell(double rise, const Vec3& side, const Vec3& otherSide) {
    return rise * rise > flattestAngle * flattestAngle * lengthSquared(side) * lengthSquared(otherSide);
}

/// The first touch so far of a capsule whose centre travels along the whole of the Z axis.
class FirstTouch {
public:
    FirstTouch(const Vec3& halfAxis, double radius)
        : halfAxis_(halfAxis), radius_(radius), isSphere_(halfAxis == Vec3{}) {}

    void meetEdge(const Vec3& from, const Vec3& edge) {
        if (isSphere_) return meetWithEnd({}, from, edge);
        // The capsule meets the edge as a ball meets the parallelogram that the edge and the axis span.
        const Vec3 normal = cross(edge, halfAxis_);
        if (!isSeenWell(normal.z, edge, halfAxis_)) {
            noteGraze(from, normal, edge, halfAxis_);
            meetWithEnd(halfAxis_, from, edge);
            meetWithEnd(-halfAxis_, from, edge);
            meetWithSide(from);
            return meetWithSide(from + edge);
        }
        const double size = length(normal), perArea = 1 / normal.z;
        const Vec3 towards = normal * std::copysign(1 / size, normal.z);
        const Vec3 offset = towards * radius_ - from;
        const double onEdge = areaAlongZ(offset, halfAxis_) * perArea, onAxis = areaAlongZ(offset, edge) * perArea;
        const bool isPastEdge = onEdge < 0 || onEdge > 1, isPastAxis = std::abs(onAxis) > 1;
        if (isPastEdge) meetWithSide(onEdge < 0 ? from : from + edge);
        if (isPastAxis) meetWithEnd(halfAxis_ * std::copysign(1.0, onAxis), from, edge);
        if (isPastEdge || isPastAxis) return;
        const Vec3 point = from + edge * onEdge;
        take(point.z - halfAxis_.z * onAxis - towards.z * radius_, point, towards);
    }

    /// For a face that is not seen well. Its sides stand for it, unless the capsule reaches its plane beside it.
    void noteGraze(const Vec3& corner, const Vec3& normal, const Vec3& side, const Vec3& otherSide) {
        if (lengthSquared(normal) <= 1e-20 * lengthSquared(side) * lengthSquared(otherSide)) return;
        const double extent = radius_ * length(normal) + std::abs(dot(normal, halfAxis_));
        const double gap = std::abs(normal.x * corner.x + normal.y * corner.y) - extent;
        const double span = std::abs(side.z) + std::abs(otherSide.z) + std::abs(halfAxis_.z) + radius_;
        isInDoubt_ |= std::abs(gap) <= std::abs(normal.z) * span + 1e-9 * extent;
    }

    /// Whether the path may graze a face, in which case the touch found may not be the first.
    [[nodiscard]] bool isInDoubt() const { return isInDoubt_; }

    /// Nothing for a touch behind the start, where the capsule must be clear.
    [[nodiscard]] std::optional<Impact> impact(const Vec3& origin, const PathFrame& axes) const {
        if (distance_ < 0 || distance_ == infinity) return std::nullopt;
        return Impact{distance_, origin + axes.outOf(point_), axes.outOf(towards_) * (-1 / length(towards_))};
    }

private:
    struct BallTouch {
        double distance = infinity;
        Vec3 point;
    };

    /// For a ball on the Z axis.
    [[nodiscard]] BallTouch ballOnSegment(const Vec3& from, const Vec3& edge) const {
        const double across = edge.x * edge.x + edge.y * edge.y, aside = areaAlongZ(from, edge);
        const double room = radius_ * radius_ * across - aside * aside;
        if (room < 0) return {};
        bool isAtEnd = edge.z < 0;
        if (across > 0) {
            const double ahead = std::sqrt(room / (across + edge.z * edge.z));
            const double along = -(from.x * edge.x + from.y * edge.y) - edge.z * ahead;
            if (along > 0 && along < across) {
                const Vec3 point = from + edge * (along / across);
                return {point.z - ahead, point};
            }
            isAtEnd = along > 0;
        }
        const Vec3 corner = isAtEnd ? from + edge : from;
        const double aheadSquared = radius_ * radius_ - corner.x * corner.x - corner.y * corner.y;
        if (aheadSquared < 0) return {};
        return {corner.z - std::sqrt(aheadSquared), corner};
    }

    /// With the ball that is at `end` from the capsule's centre.
    void meetWithEnd(const Vec3& end, const Vec3& from, const Vec3& edge) {
        const BallTouch touch = ballOnSegment(from - end, edge);
        take(touch.distance, touch.point + end, touch.point - Vec3{0, 0, touch.distance});
    }

    void meetWithSide(const Vec3& corner) {
        const BallTouch touch = ballOnSegment(corner - halfAxis_, halfAxis_ * 2);
        take(touch.distance, corner, touch.point - Vec3{0, 0, touch.distance});
    }

    void take(double distance, const Vec3& point, const Vec3& towards) {
        if (!(distance < distance_)) return;
        distance_ = distance;
        point_ = point;
        towards_ = towards;
    }

    Vec3 halfAxis_;
    double radius_;
    bool isSphere_;
    bool isInDoubt_ = false;
    double distance_ = infinity;
    Vec3 point_;
    Vec3 towards_;  ///< From the capsule's axis to the point; of any length.
};

using Triple = std::array<double, 3>;

Triple tripleOf(const Vec3& v) { return {v.x, v.y, v.z}; }

}  // namespace

std::optional<Impact> CapsuleSweep::byIteration(const ConvexSolid& obstacle) const {
    return firstImpact(solid_.seenFrom(frame_), direction_, obstacle);
}

std::optional<Impact> CapsuleSweep::onTriangle(const std::array<Vec3, 3>& corners) const {
    const std::array<Vec3, 3> placed{corners[0] - origin_, corners[1] - origin_, corners[2] - origin_};
    const std::array<Vec3, 3> edges{placed[1] - placed[0], placed[2] - placed[1], placed[0] - placed[2]};
    const Vec3 normal = cross(edges[2], edges[0]);
    const double rise = dot(normal, direction_), radius = capsule_.radius;
    const double clearGap = clearGapAmong(
        originSize_ + std::sqrt(lengthSquared(placed[0]) + lengthSquared(edges[0]) + lengthSquared(edges[2])));
    const auto iterate = [&] { return byIteration({.core = ConvexSolid::Core::points, .points = corners}); };
    if (radius <= clearGap) return iterate();

    // A bit for each edge that can be touched first.
    uint32_t facing = 7;
    const bool isFaceSeen = isSeenWell(rise, edges[0], edges[2]);
    if (isFaceSeen) {
        const double perLength = std::copysign(1 / length(normal), rise);
        const Vec3 towards = normal * perLength;
        const double lean = dot(towards, capsule_.halfAxis);
        const double gap = dot(towards, placed[0]) - radius - std::abs(lean), distance = gap / (rise * perLength);
        const Vec3 point = direction_ * distance + towards * radius + capsule_.halfAxis * std::copysign(1.0, lean);
        // Each is in proportion to the area that the point makes with an edge.
        const Vec3 turned = cross(point - placed[0], normal);
        const double first = dot(edges[0], turned), third = dot(edges[2], turned);
        const double second = lengthSquared(normal) - first - third;
        facing = static_cast<uint32_t>(first < 0) | static_cast<uint32_t>(second < 0) << 1 |
                 static_cast<uint32_t>(third < 0) << 2;
        if (facing == 0 && gap > clearGap) return Impact{distance, origin_ + point, -towards};
        if (facing == 0 && gap >= 0) return iterate();
    }

    std::optional<Impact> impact;
    if (facing != 0) {
        const PathFrame axes = PathFrame::along(direction_);
        FirstTouch touch(axes.into(capsule_.halfAxis), radius);
        if (!isFaceSeen)
            touch.noteGraze(axes.into(placed[0]), axes.into(normal), axes.into(edges[0]), axes.into(edges[2]));
        for (; facing != 0; facing &= facing - 1) {
            const auto edge = static_cast<size_t>(std::countr_zero(facing));
            touch.meetEdge(axes.into(placed[edge]), axes.into(edges[edge]));
        }
        if (touch.isInDoubt()) return iterate();
        impact = touch.impact(origin_, axes);
        if (impact && -dot(impact->normal, direction_) * impact->distance > clearGap) return impact;
    }
    // What is left misses, or touches behind the start, or only just ahead of it.
    const auto isClearAlong = [&](const Vec3& axis) {
        const auto [least, most] = std::minmax({dot(axis, placed[0]), dot(axis, placed[1]), dot(axis, placed[2])});
        return std::max(least, -most) - std::abs(dot(axis, capsule_.halfAxis)) > (radius + clearGap) * length(axis);
    };
    const auto isClearOfEdge = [&](const Vec3& edge) { return isClearAlong(cross(edge, normal)); };
    if (!impact && (isClearAlong(direction_) || isClearAlong(normal) || std::ranges::any_of(edges, isClearOfEdge)))
        return std::nullopt;
    return iterate();
}

std::optional<Impact> CapsuleSweep::onBox(const Vec3& halfSize, double reach) const {
    const double radius = capsule_.radius, clearGap = clearGapAmong(originSize_ + largestOf(halfSize));
    const Vec3 outer = halfSize + capsule_.halfSize();
    const Vec3 apart = magnitudesOf(origin_) - outer;
    if (radius <= clearGap || std::max({apart.x, apart.y, apart.z}) <= clearGap)
        return byIteration({.halfSize = halfSize});

    // The centre must pass through the outer box. When it does so is uncertain for a graze, but not before `earliest`.
    const Triple start = tripleOf(origin_), along = tripleOf(direction_), outerSize = tripleOf(outer);
    Triple entries;
    double earliest = -infinity, latest = infinity;
    for (size_t axis = 0; axis < 3; ++axis) {
        const double slowness = 1 / std::max(std::abs(along[axis]), 1e-200);
        const double toMiddle = -start[axis] * std::copysign(1.0, along[axis]);
        entries[axis] = (toMiddle - outerSize[axis]) * slowness;
        earliest = std::max(earliest, (toMiddle - outerSize[axis] - clearGap / 2) * slowness);
        latest = std::min(latest, (toMiddle + outerSize[axis] + clearGap / 2) * slowness);
    }
    if (earliest < 0 || earliest > std::min(latest, reach)) return std::nullopt;
    const double entry = std::max({entries[0], entries[1], entries[2]});

    // The side by which it enters is the only face that it can touch first.
    const auto axis = static_cast<size_t>(entries[0] != entry) << static_cast<size_t>(entries[1] != entry);
    Triple outward{};
    outward[axis] = -std::copysign(1.0, along[axis]);
    const Vec3 normal{outward[0], outward[1], outward[2]};
    const Vec3 end = capsule_.halfAxis * -std::copysign(1.0, dot(normal, capsule_.halfAxis));
    Triple point = tripleOf(origin_ + direction_ * entry + end);
    const Triple half = tripleOf(halfSize);
    point[axis] = outward[axis] * half[axis];
    const Vec3 touched{point[0], point[1], point[2]}, beyond = magnitudesOf(touched) - halfSize;
    if (std::max({beyond.x, beyond.y, beyond.z}) <= 0) return Impact{entry, touched, normal};
    return onEdgesOfBox(halfSize, earliest, latest, clearGap);
}

std::optional<Impact> CapsuleSweep::onEdgesOfBox(const Vec3& halfSize, double entry, double exit, double margin) const {
    // An edge counts only if the capsule's axis gets beyond both of its faces, and one of those looks at the capsule.
    const Vec3 first = origin_ + direction_ * entry, last = origin_ + direction_ * exit;
    const Vec3 inner = halfSize - magnitudesOf(capsule_.halfAxis) - Vec3{margin, margin, margin};
    const Triple above = tripleOf(componentMax(first, last) - inner);
    const Triple below = tripleOf(-componentMin(first, last) - inner), along = tripleOf(direction_);
    // Each has a bit for each of the four edges along each axis.
    constexpr std::array<uint32_t, 3> onHighFace{0xac0, 0xc0a, 0x0ac}, onLowFace{0x530, 0x305, 0x053};
    uint32_t reached = 0xfff, facing = 0;
    for (size_t axis = 0; axis < 3; ++axis) {
        reached &= ~(onHighFace[axis] * static_cast<uint32_t>(above[axis] < 0));
        reached &= ~(onLowFace[axis] * static_cast<uint32_t>(below[axis] < 0));
        facing |= onHighFace[axis] * static_cast<uint32_t>(along[axis] <= 0);
        facing |= onLowFace[axis] * static_cast<uint32_t>(along[axis] >= 0);
    }

    const PathFrame axes = PathFrame::along(direction_);
    const Vec3 centre = axes.into(-origin_);
    const std::array<Vec3, 3> halves{Vec3{axes.x.x, axes.y.x, axes.z.x} * halfSize.x,
                                     Vec3{axes.x.y, axes.y.y, axes.z.y} * halfSize.y,
                                     Vec3{axes.x.z, axes.y.z, axes.z.z} * halfSize.z};
    FirstTouch touch(axes.into(capsule_.halfAxis), capsule_.radius);
    for (uint32_t edges = reached & facing; edges != 0; edges &= edges - 1) {
        constexpr std::array<double, 2> signs{-1, 1};
        const auto edge = static_cast<size_t>(std::countr_zero(edges));
        const size_t axis = edge / 4;
        const Vec3 middle =
            centre + halves[(axis + 1) % 3] * signs[edge % 2] + halves[(axis + 2) % 3] * signs[edge / 2 % 2];
        touch.meetEdge(middle - halves[axis], halves[axis] * 2);
    }
    return touch.isInDoubt() ? byIteration({.halfSize = halfSize}) : touch.impact(origin_, axes);
}

}  // namespace surefoot
