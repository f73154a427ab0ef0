#include "mover/motor/limits.hpp"

#include <algorithm>

#include "mover/motor/tolerances.hpp"

// If the best move under some limits breaks one more, the best move under all of them lies on that one's plane. So the
// search goes from space to a plane to a line.

namespace surefoot::detail {
namespace {

constexpr double negligible = tolerance::negligibleMove;

std::optional<Vec3> closestOnLine(std::span<const MoveLimit> limits, const Vec3& closest, const Vec3& direction) {
    double low = -infinity;
    double high = infinity;
    for (const MoveLimit& limit : limits) {
        const double rate = dot(limit.normal, direction);
        const double room = limit.room(closest) + negligible;
        if (rate > negligible) {
            low = std::max(low, -room / rate);
        } else if (rate < -negligible) {
            high = std::min(high, -room / rate);
        } else if (room < 0) {
            return std::nullopt;
        }
    }
    if (low > high) return std::nullopt;
    return closest + direction * std::clamp(0.0, low, high);
}

std::optional<Vec3> closestOnPlane(std::span<const MoveLimit> limits, const MoveLimit& plane, const Vec3& wanted) {
    const Vec3 projected = wanted - plane.normal * plane.room(wanted);
    std::optional<Vec3> best = projected;
    for (size_t i = 0; best && i < limits.size(); ++i) {
        if (limits[i].room(*best) >= -negligible) continue;
        const Vec3 across = limits[i].normal - plane.normal * dot(limits[i].normal, plane.normal);
        if (lengthSquared(across) < negligible * negligible) return std::nullopt;
        const Vec3 onLine = projected - across * (limits[i].room(projected) / lengthSquared(across));
        best = closestOnLine(limits.first(i), onLine, normalized(cross(plane.normal, across)));
    }
    return best;
}

}  // namespace

std::optional<Vec3> closestAllowed(std::span<const MoveLimit> limits, const Vec3& wanted) {
    std::optional<Vec3> best = wanted;
    for (size_t i = 0; best && i < limits.size(); ++i) {
        if (limits[i].room(*best) < -negligible) best = closestOnPlane(limits.first(i), limits[i], wanted);
    }
    return best;
}

}  // namespace surefoot::detail
