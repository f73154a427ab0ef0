// Quickhull on points snapped to a grid of integers. Which faces a point sees is then decided exactly, so the surface
// stays closed and convex whatever the input; a tolerance only decides which points are worth adding.

#include "geometry/shapes/convex_hull.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

#include "geometry/shapes/wide_integer.hpp"

namespace surefoot {
namespace {

using detail::WideInteger;
using PointIndices = std::vector<uint32_t>;

/// The most for which a determinant of differences fits in 128 bits.
constexpr int hullGridBits = 39;
constexpr uint32_t noIndex = UINT32_MAX;

struct SnappedCloud {
    std::vector<Vec3> points;  ///< Whole numbers.
    double tolerance = 0;      ///< In steps of the grid.
};

double largestMagnitude(const Vec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

SnappedCloud snapToGrid(std::span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3& point : points) bounds = merged(bounds, point);
    const Vec3 centre = bounds.low * 0.5 + bounds.high * 0.5;
    int exponent = 0;
    std::frexp(std::max(largestMagnitude(bounds.high - centre), largestMagnitude(bounds.low - centre)), &exponent);
    const auto snap = [shift = hullGridBits - exponent](double value) { return std::round(std::ldexp(value, shift)); };

    // Far from the origin the points themselves are coarser than the grid.
    SnappedCloud cloud{{}, 8 + snap(largestMagnitude(centre) * 0x1p-50)};
    cloud.points.reserve(points.size());
    for (const Vec3& point : points) {
        const Vec3 offset = point - centre;
        cloud.points.push_back({snap(offset.x), snap(offset.y), snap(offset.z)});
    }
    return cloud;
}

WideInteger widened(double whole) { return static_cast<int64_t>(whole); }

std::array<WideInteger, 3> exactCross(const Vec3& u, const Vec3& v) {
    return {widened(u.y) * widened(v.z) - widened(u.z) * widened(v.y),
            widened(u.z) * widened(v.x) - widened(u.x) * widened(v.z),
            widened(u.x) * widened(v.y) - widened(u.y) * widened(v.x)};
}

/// Rounded only at the end, so that it is right for slivers too.
Vec3 areaVector(const Vec3& a, const Vec3& b, const Vec3& c) {
    const auto [x, y, z] = exactCross(b - a, c - a);
    return {static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
}

bool liesAbove(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point) {
    const auto [x, y, z] = exactCross(b - a, c - a);
    return x * widened(point.x - a.x) + y * widened(point.y - a.y) + z * widened(point.z - a.z) > WideInteger{0};
}

double distanceFromLine(const Vec3& a, const Vec3& b, const Vec3& point) {
    return length(areaVector(a, b, point)) / length(b - a);
}

/// The first of the candidates with the highest score.
uint32_t bestPoint(const SnappedCloud& cloud, const PointIndices& candidates, const auto& score) {
    uint32_t best = candidates.front();
    double bestScore = -infinity;
    for (const uint32_t index : candidates) {
        const double scored = score(cloud.points[index]);
        if (scored <= bestScore) continue;
        best = index;
        bestScore = scored;
    }
    return best;
}

/// Four points that span a solid, or as many as the candidates have dimensions for.
PointIndices spanningPoints(const SnappedCloud& cloud, const PointIndices& candidates) {
    if (candidates.empty()) return {};
    const std::vector<Vec3>& at = cloud.points;
    const auto farthestFrom = [&](uint32_t from) {
        return bestPoint(cloud, candidates, [&](const Vec3& point) { return lengthSquared(point - at[from]); });
    };
    const uint32_t a = farthestFrom(candidates.front());
    const uint32_t b = farthestFrom(a);
    if (length(at[b] - at[a]) <= cloud.tolerance) return {a};

    const auto width = [&](const Vec3& point) { return distanceFromLine(at[a], at[b], point); };
    const uint32_t c = bestPoint(cloud, candidates, width);
    if (width(at[c]) <= cloud.tolerance) return {a, b};

    const Vec3 normal = normalized(areaVector(at[a], at[b], at[c]));
    const auto depth = [&](const Vec3& point) { return std::abs(dot(normal, point - at[a])); };
    const uint32_t d = bestPoint(cloud, candidates, depth);
    if (depth(at[d]) <= cloud.tolerance) return {a, b, c};
    return liesAbove(at[a], at[b], at[c], at[d]) ? PointIndices{a, c, b, d} : PointIndices{a, b, c, d};
}

/// Andrew's monotone chain, seen along the axis that the plane of `span` faces most.
PointIndices flatOutline(const SnappedCloud& cloud, PointIndices order, const PointIndices& span) {
    const std::vector<Vec3>& at = cloud.points;
    const Vec3 normal = areaVector(at[span[0]], at[span[1]], at[span[2]]);
    const double most = largestMagnitude(normal);
    const size_t axis = std::abs(normal.x) == most ? 0 : std::abs(normal.y) == most ? 1 : 2;
    const auto key = [&](uint32_t i) {
        return std::tuple(axis == 0 ? at[i].y : at[i].x, axis == 2 ? at[i].y : at[i].z, i);
    };
    std::sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return key(a) < key(b); });

    PointIndices outline;
    for (int half = 0; half < 2; ++half) {
        const size_t start = outline.size();
        for (const uint32_t next : order) {
            while (outline.size() >= start + 2) {
                const Vec3& before = at[outline[outline.size() - 2]];
                if (exactCross(at[outline.back()] - before, at[next] - before)[axis] > 0) break;
                outline.pop_back();
            }
            outline.push_back(next);
        }
        outline.pop_back();
        std::reverse(order.begin(), order.end());
    }
    return outline;
}

PointIndices bothSidesOf(const SnappedCloud& cloud, PointIndices outline) {
    const std::vector<Vec3>& at = cloud.points;
    const Vec3 anywhere = at[outline.front()];
    const uint32_t first =
        bestPoint(cloud, outline, [&](const Vec3& point) { return lengthSquared(point - anywhere); });
    std::rotate(outline.begin(), std::find(outline.begin(), outline.end(), first), outline.end());
    outline.push_back(first);

    PointIndices triangles;
    uint32_t kept = first;
    for (size_t i = 1; i + 1 < outline.size(); ++i) {
        const uint32_t corner = outline[i];
        if (!(distanceFromLine(at[kept], at[outline[i + 1]], at[corner]) > cloud.tolerance)) continue;
        if (kept != first) triangles.insert(triangles.end(), {first, kept, corner, first, corner, kept});
        kept = corner;
    }
    return triangles;
}

class SolidHull {
public:
    /// The last point of `tetrahedron` lies below the first three.
    SolidHull(const SnappedCloud& cloud, const PointIndices& tetrahedron)
        : cloud_(cloud), faceStartingAt_(cloud.points.size()) {
        const uint32_t a = tetrahedron[0], b = tetrahedron[1], c = tetrahedron[2], d = tetrahedron[3];
        addFace({a, b, c}, {1, 2, 3});
        addFace({b, a, d}, {0, 3, 2});
        addFace({c, b, d}, {0, 1, 3});
        addFace({a, c, d}, {0, 2, 1});
    }

    void enclose(const PointIndices& candidates) {
        shareOut(candidates, 0);
        for (uint32_t face = 0; face < faces_.size(); ++face) {
            if (!faces_[face].removed && !faces_[face].outside.empty()) growFrom(face);
        }
    }

    [[nodiscard]] PointIndices triangles() const {
        PointIndices indices;
        for (const Face& face : faces_) {
            if (!face.removed) indices.insert(indices.end(), face.corners.begin(), face.corners.end());
        }
        return indices;
    }

    /// The vertices that do not lie within a flat side or along a straight edge.
    [[nodiscard]] PointIndices trueCorners() const {
        const std::vector<Vec3>& at = cloud_.points;
        const PointIndices indices = triangles();
        std::vector<Vec3> outward(at.size());
        for (const Face& face : faces_) {
            if (face.removed) continue;
            for (const uint32_t corner : face.corners) outward[corner] += face.normal;
        }
        std::vector<double> prominence(at.size(), infinity);
        for (size_t i = 0; i < indices.size(); ++i) {
            const uint32_t from = indices[i], to = indices[i % 3 == 2 ? i - 2 : i + 1];
            prominence[from] = std::min(prominence[from], dot(normalized(outward[from]), at[from] - at[to]));
        }
        PointIndices corners;
        for (uint32_t i = 0; i < at.size(); ++i) {
            if (prominence[i] > cloud_.tolerance && prominence[i] < infinity) corners.push_back(i);
        }
        return corners;
    }

private:
    using Triple = std::array<uint32_t, 3>;

    struct Face {
        Triple corners;
        Triple neighbours;  ///< Each lies across the edge that starts at the same place in `corners`.
        Vec3 normal;
        PointIndices outside;
        bool removed = false;
    };

    void addFace(const Triple& corners, const Triple& neighbours) {
        const std::vector<Vec3>& at = cloud_.points;
        faces_.push_back({corners, neighbours, normalized(areaVector(at[corners[0]], at[corners[1]], at[corners[2]]))});
    }

    [[nodiscard]] double heightOver(const Face& face, const Vec3& point) const {
        return dot(face.normal, point - cloud_.points[face.corners[0]]);
    }

    void shareOut(const PointIndices& points, size_t firstFace) {
        for (const uint32_t point : points) {
            const auto below =
                std::find_if(faces_.begin() + std::ptrdiff_t(firstFace), faces_.end(), [&](const Face& face) {
                    return !face.removed && heightOver(face, cloud_.points[point]) > cloud_.tolerance;
                });
            if (below != faces_.end()) below->outside.push_back(point);
        }
    }

    PointIndices removeFacesSeenFrom(const Vec3& eye, uint32_t first) {
        const std::vector<Vec3>& at = cloud_.points;
        PointIndices seen{first};
        faces_[first].removed = true;
        for (size_t i = 0; i < seen.size(); ++i) {
            for (const uint32_t next : faces_[seen[i]].neighbours) {
                Face& face = faces_[next];
                const auto [a, b, c] = face.corners;
                if (face.removed || !liesAbove(at[a], at[b], at[c], eye)) continue;
                face.removed = true;
                seen.push_back(next);
            }
        }
        return seen;
    }

    /// Joins `eye` to those edges of a removed face that are on the rim of the hole.
    void bridgeRim(uint32_t removed, uint32_t eye) {
        const Triple corners = faces_[removed].corners, neighbours = faces_[removed].neighbours;
        for (size_t edge = 0; edge < 3; ++edge) {
            Face& kept = faces_[neighbours[edge]];
            if (kept.removed) continue;
            const uint32_t from = corners[edge], to = corners[(edge + 1) % 3];
            faceStartingAt_[from] = static_cast<uint32_t>(faces_.size());
            for (size_t back = 0; back < 3; ++back) {
                if (kept.corners[back] == to) kept.neighbours[back] = faceStartingAt_[from];
            }
            addFace({from, to, eye}, {neighbours[edge], noIndex, noIndex});
        }
    }

    void growFrom(uint32_t face) {
        const uint32_t eye =
            bestPoint(cloud_, faces_[face].outside, [&](const Vec3& point) { return heightOver(faces_[face], point); });
        const PointIndices removed = removeFacesSeenFrom(cloud_.points[eye], face);
        const auto firstNew = static_cast<uint32_t>(faces_.size());
        for (const uint32_t old : removed) bridgeRim(old, eye);
        for (uint32_t added = firstNew; added < faces_.size(); ++added) {
            const uint32_t next = faceStartingAt_[faces_[added].corners[1]];
            faces_[added].neighbours[1] = next;
            faces_[next].neighbours[2] = added;
        }
        for (const uint32_t old : removed) shareOut(PointIndices(std::move(faces_[old].outside)), firstNew);
    }

    const SnappedCloud& cloud_;
    std::vector<Face> faces_;
    PointIndices faceStartingAt_;
};

PointIndices solidTriangles(const SnappedCloud& cloud, const PointIndices& all, const PointIndices& tetrahedron) {
    SolidHull rough(cloud, tetrahedron);
    rough.enclose(all);

    // A point added early can end up in the middle of a side. Starting again from the corners leaves it out.
    const PointIndices corners = rough.trueCorners();
    const PointIndices start = spanningPoints(cloud, corners);
    PointIndices triangles = rough.triangles();
    const size_t vertexCount = triangles.size() / 6 + 2;
    if (corners.size() == vertexCount || start.size() < 4) return triangles;
    SolidHull clean(cloud, start);
    clean.enclose(corners);
    clean.enclose(triangles);
    return clean.triangles();
}

}  // namespace

TriangleMesh convexHull(std::span<const Vec3> points) {
    if (points.size() < 3) return {};
    const SnappedCloud cloud = snapToGrid(points);
    PointIndices all(points.size());
    std::iota(all.begin(), all.end(), 0U);
    const PointIndices span = spanningPoints(cloud, all);
    if (span.size() < 3) return {};

    TriangleMesh mesh;
    mesh.indices =
        span.size() == 3 ? bothSidesOf(cloud, flatOutline(cloud, all, span)) : solidTriangles(cloud, all, span);
    PointIndices renumbered(points.size(), noIndex);
    for (uint32_t& index : mesh.indices) {
        if (renumbered[index] == noIndex) {
            renumbered[index] = static_cast<uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(points[index]);
        }
        index = renumbered[index];
    }
    return mesh;
}

}  // namespace surefoot
