#include "level/polygon.hpp"

#include <algorithm>

namespace surefoot::level {

void PolygonSplitter::project(std::span<const Vec3> corners) {
    Vec3 normal;
    Vec3 widest;
    double extent = 0;
    double magnitude = 0;
    for (size_t i = 1; i < corners.size(); ++i) {
        const Vec3 slice = cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        normal += slice;
        if (lengthSquared(slice) > lengthSquared(widest)) widest = slice;
        extent = std::max(extent, length(corners[i] - corners[0]));
        magnitude = std::max(magnitude, length(corners[i]));
    }
    straight_ = 1e-15 * extent * (extent + magnitude);
    // The lobes of a figure of eight cancel, and leave no normal.
    if (length(normal) <= straight_) normal = widest;

    const Vec3 size = componentMax(normal, -normal);
    points_.clear();
    for (const Vec3& corner : corners) {
        const Vec3 p = corner - corners[0];
        if (size.x >= size.y && size.x >= size.z) {
            points_.push_back({normal.x < 0 ? -p.y : p.y, p.z});
        } else if (size.y >= size.z) {
            points_.push_back({normal.y < 0 ? -p.z : p.z, p.x});
        } else {
            points_.push_back({normal.z < 0 ? -p.x : p.x, p.y});
        }
    }
}

double PolygonSplitter::turn(uint32_t a, uint32_t b, uint32_t c) const {
    const Vec2 &p = points_[a], &q = points_[b], &r = points_[c];
    return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
}

bool PolygonSplitter::isSpike(uint32_t corner) const {
    const Vec2 &p = points_[before_[corner]], &q = points_[corner], &r = points_[after_[corner]];
    return std::abs(turnAt(corner)) <= straight_ && (q.x - p.x) * (r.x - q.x) + (q.y - p.y) * (r.y - q.y) <= 0;
}

bool PolygonSplitter::isEar(uint32_t corner) {
    if (turnAt(corner) <= straight_) return false;
    const uint32_t a = before_[corner];
    const uint32_t c = after_[corner];
    return std::ranges::none_of(hollows_, [&](uint32_t other) {
        --effortLeft_;
        const Vec2& point = points_[other];
        const bool clipped = after_[before_[other]] != other;
        if (clipped || point == points_[a] || point == points_[corner] || point == points_[c]) return false;
        // A corner on the cut blocks it too, or a triangle of no area would be left over.
        return turn(a, corner, other) >= -straight_ && turn(corner, c, other) >= -straight_ &&
               turn(c, a, other) >= -straight_;
    });
}

PolygonSplitter::Outcome PolygonSplitter::split(std::span<const Vec3> corners, std::vector<uint32_t>& triangles) {
    const auto count = static_cast<uint32_t>(corners.size());
    if (count == 3) {
        triangles = {0, 1, 2};
        return Outcome::done;
    }
    project(corners);
    before_.resize(count);
    after_.resize(count);
    hollows_.clear();
    for (uint32_t i = 0; i < count; ++i) {
        before_[i] = (i + count - 1) % count;
        after_[i] = (i + 1) % count;
        if (turnAt(i) <= straight_) hollows_.push_back(i);
    }

    triangles.clear();
    Outcome outcome = Outcome::done;
    // Starting at the second corner cuts a convex face as a fan from the first, as renderers do.
    uint32_t corner = 1;
    for (uint32_t left = count; left >= 3; --left) {
        for (uint32_t tried = 0; tried < left && !isSpike(corner) && !isEar(corner); ++tried) {
            if (--effortLeft_ < 0) return Outcome::tooIntricate;
            corner = after_[corner];
        }
        if (effortLeft_ < 0) return Outcome::tooIntricate;
        if (turnAt(corner) < -straight_) outcome = Outcome::crossesItself;
        const uint32_t a = before_[corner];
        const uint32_t c = after_[corner];
        triangles.insert(triangles.end(), {a, corner, c});
        after_[a] = c;
        before_[c] = a;
        // In a narrow strip the next ear is beside the last, on either side.
        corner = hollows_.empty() ? c : a;
    }
    return outcome;
}

}  // namespace surefoot::level
