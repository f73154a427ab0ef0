#include "geometry/bvh/packed_mesh.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

Bounds boundsOfTriangle(const Triangle& triangle) {
    return merged(merged(Bounds{triangle.corners[0], triangle.corners[0]}, triangle.corners[1]), triangle.corners[2]);
}

BoxPack boxesOfTriangles(const TrianglePack& pack) {
    BoxPack boxes;
    const auto& [a, b, c] = pack.corners;
    for (size_t axis = 0; axis < 3; ++axis) {
        for (size_t lane = 0; lane < packSize; ++lane) {
            boxes.low[axis][lane] = std::min(std::min(a[axis][lane], b[axis][lane]), c[axis][lane]);
            boxes.high[axis][lane] = std::max(std::max(a[axis][lane], b[axis][lane]), c[axis][lane]);
        }
    }
    return boxes;
}

/// For each lane, 1 if its box touches `region` and otherwise 0.
std::array<int, packSize> touching(const BoxPack& boxes, const FloatBox& region) {
    std::array<int, packSize> hits;
    hits.fill(1);
    for (size_t axis = 0; axis < 3; ++axis) {
        for (size_t lane = 0; lane < packSize; ++lane) {
            hits[lane] &= static_cast<int>(boxes.low[axis][lane] <= region.high[axis]) &
                          static_cast<int>(boxes.high[axis][lane] >= region.low[axis]);
        }
    }
    return hits;
}

/// The same for the boxes of a pack's triangles.
std::array<int, packSize> touching(const TrianglePack& pack, const FloatBox& region) {
    std::array<int, packSize> hits;
    hits.fill(1);
    const auto& [a, b, c] = pack.corners;
    for (size_t axis = 0; axis < 3; ++axis) {
        const float low = region.low[axis], high = region.high[axis];
        for (size_t lane = 0; lane < packSize; ++lane) {
            const float first = a[axis][lane], second = b[axis][lane], third = c[axis][lane];
            hits[lane] &= (int{first <= high} | int{second <= high} | int{third <= high}) &
                          (int{first >= low} | int{second >= low} | int{third >= low});
        }
    }
    return hits;
}

Bounds placedBounds(const FloatBox& box, const Vec3& origin) {
    const Bounds local = box.bounds();
    return {local.low + origin, local.high + origin};
}

}  // namespace

void fillPack(TrianglePack& pack, std::span<const Triangle> triangles, const Vec3& origin) {
    for (size_t lane = 0; lane < packSize; ++lane) {
        const Triangle& triangle = triangles[lane < triangles.size() ? lane : 0];
        for (size_t i = 0; i < 3; ++i) TrianglePack::set(pack.corners[i], lane, triangle.corners[i] - origin);
        TrianglePack::set(pack.normal, lane, triangle.normal());
    }
}

struct PackedMesh::Source {
    const std::vector<uint32_t>& indices;
    std::vector<Vec3> vertices;

    [[nodiscard]] Triangle triangle(size_t index) const {
        return {{vertices[indices[3 * index]], vertices[indices[3 * index + 1]], vertices[indices[3 * index + 2]]}};
    }
};

PackedMesh::PackedMesh(const TriangleMesh& mesh, const Pose& pose, std::span<const uint8_t> faceFlags) {
    Source source{mesh.indices, mesh.vertices};
    for (Vec3& vertex : source.vertices) vertex = pose * vertex;

    std::vector<BoxItem> items;
    items.reserve(mesh.indices.size() / 3);
    const Vec3 anchor = mesh.indices.empty() ? pose.position : source.vertices[mesh.indices[0]];
    for (size_t index = 0; index < mesh.indices.size() / 3; ++index) {
        const Triangle triangle = source.triangle(index);
        if (!triangle.hasArea()) continue;
        const Bounds bounds = boundsOfTriangle(triangle);
        items.push_back(
            {{toFloats(bounds.low - anchor), toFloats(bounds.high - anchor)}, static_cast<uint32_t>(index)});
    }
    if (items.empty()) {
        clusters_.emplace_back().faceFlags = faceFlags.empty() ? 0 : faceFlags[0];
        bounds_ = {anchor, anchor};
        return;
    }

    addClustersByFlags(source, items, faceFlags);
    clusters_.shrink_to_fit();
    sourceIndices_ = ownIndices_;

    items.clear();
    for (const Cluster& cluster : clusters_) {
        const Bounds bounds = placedBounds(cluster.boxes.whole(), cluster.origin);
        bounds_ = merged(bounds_, bounds);
        items.push_back({FloatBox::around(bounds), static_cast<uint32_t>(items.size())});
    }
    if (items.size() > 1) tree_.build(items);
}

void PackedMesh::addClustersByFlags(const Source& source, std::span<BoxItem> items,
                                    std::span<const uint8_t> faceFlags) {
    const auto flagsOf = [&](const BoxItem& item) -> uint8_t {
        return faceFlags.empty() ? 0 : faceFlags[faceFlags.size() > 1 ? item.index : 0];
    };
    if (faceFlags.size() > 1) std::ranges::stable_sort(items, {}, flagsOf);
    std::vector<std::span<BoxItem>> groups;
    size_t packCount = 0;
    for (auto first = items.begin(); first != items.end(); first += std::ssize(groups.back())) {
        groups.emplace_back(first, std::ranges::upper_bound(first, items.end(), flagsOf(*first), {}, flagsOf));
        packCount += (groups.back().size() + packSize - 1) / packSize;
    }
    // Splits fall on whole packs, so this is their final count and clusters can point into them.
    packs_.reserve(packCount);
    ownIndices_.reserve(packCount);
    for (const std::span<BoxItem> group : groups) {
        const size_t firstCluster = clusters_.size();
        addClusters(source, group, 0);
        for (Cluster& cluster : clusters().subspan(firstCluster)) cluster.faceFlags = flagsOf(group[0]);
    }
}

PackedMesh::PackedMesh(const PackedMesh& original, const Vec3& offset)
    : clusters_(original.clusters_), sourceIndices_(original.sourceIndices_), tree_(original.tree_) {
    for (Cluster& cluster : clusters_) cluster.origin += offset;
    refit();
    if (sourceIndices_.empty()) bounds_ = {original.bounds_.low + offset, original.bounds_.high + offset};
}

PackedMesh::PackedMesh(const PackedMesh& original, const TriangleMesh& mesh, const Pose& pose)
    : clusters_(original.clusters_), sourceIndices_(original.sourceIndices_), tree_(original.tree_) {
    Source source{mesh.indices, mesh.vertices};
    for (Vec3& vertex : source.vertices) vertex = pose * vertex;
    packs_.reserve(sourceIndices_.size());
    std::array<Triangle, packSize * packSize> triangles;
    for (Cluster& cluster : clusters_) {
        Bounds bounds;
        for (size_t i = 0; i < cluster.packCount * packSize; ++i) {
            triangles[i] = source.triangle(sourceIndices_[cluster.firstPack + i / packSize][i % packSize]);
            bounds = merged(bounds, boundsOfTriangle(triangles[i]));
        }
        cluster.origin = centreOf(bounds);
        cluster.packs = packs_.data() + packs_.size();
        for (size_t pack = 0; pack < cluster.packCount; ++pack) {
            fillPack(packs_.emplace_back(), std::span(triangles).subspan(pack * packSize, packSize), cluster.origin);
            cluster.boxes.set(pack, packs_.back().box());
        }
    }
    refit();
}

void PackedMesh::refit() {
    for (uint32_t index = 0; index < clusters_.size(); ++index) {
        const Bounds bounds = placedBounds(clusters_[index].boxes.whole(), clusters_[index].origin);
        bounds_ = merged(bounds_, bounds);
        if (clusters_.size() > 1) tree_.setBox(index, FloatBox::around(bounds));
    }
    tree_.refit();
}

void PackedMesh::addClusters(const Source& source, std::span<BoxItem> items, size_t depth) {
    if (items.size() > packSize * packSize) {
        const size_t firstCount = splitItems(items, packSize, depth);
        addClusters(source, items.first(firstCount), depth + 1);
        addClusters(source, items.subspan(firstCount), depth + 1);
        return;
    }
    Bounds bounds;
    for (const BoxItem& item : items) bounds = merged(bounds, boundsOfTriangle(source.triangle(item.index)));
    Cluster& cluster = clusters_.emplace_back();
    cluster.origin = centreOf(bounds);
    cluster.packs = packs_.data() + packs_.size();
    cluster.firstPack = static_cast<uint32_t>(packs_.size());
    if (depth > 0 || items.size() > 2 * packSize) return addPacks(source, items, cluster);

    // In a box, faces overlap too much for splitting by place to help. Split by facing, floors and walls each need
    // only one pack.
    std::ranges::sort(items, {}, [&](const BoxItem& item) {
        const double normalY = source.triangle(item.index).normal().y;
        return std::pair(normalY > uprightNormalY ? 0 : normalY < -uprightNormalY ? 1 : 2, item.index);
    });
    const auto isUpward = [&](const BoxItem& item) { return source.triangle(item.index).normal().y > uprightNormalY; };
    const size_t upward = std::ranges::count_if(items, isUpward);
    const size_t firstCount =
        items.size() > packSize ? std::clamp(upward, items.size() - packSize, packSize) : items.size();
    addPacks(source, items.first(firstCount), cluster);
    if (firstCount < items.size()) addPacks(source, items.subspan(firstCount), cluster);
}

void PackedMesh::addPacks(const Source& source, std::span<BoxItem> items, Cluster& cluster) {
    if (items.size() > packSize) {
        const size_t firstCount = splitItems(items, packSize, 0);
        addPacks(source, items.first(firstCount), cluster);
        addPacks(source, items.subspan(firstCount), cluster);
        return;
    }
    std::ranges::sort(items, {}, &BoxItem::index);
    std::array<Triangle, packSize> triangles;
    std::array<uint32_t, packSize>& indices = ownIndices_.emplace_back();
    indices.fill(items[0].index);
    for (size_t lane = 0; lane < items.size(); ++lane) {
        indices[lane] = items[lane].index;
        triangles[lane] = source.triangle(indices[lane]);
    }
    fillPack(packs_.emplace_back(), std::span(triangles).first(items.size()), cluster.origin);
    cluster.boxes.set(cluster.packCount++, packs_.back().box());
}

void PackedMesh::visitPack(const Cluster& cluster, size_t pack, Visit visit) const {
    const std::array<uint32_t, packSize>& indices = sourceIndices_[cluster.firstPack + pack];
    for (size_t lane = 0; lane < packSize && (lane == 0 || indices[lane] != indices[0]); ++lane) {
        visit(cluster.triangle(pack, lane), indices[lane]);
    }
}

void PackedMesh::forEachCluster(const FloatBox& region, FunctionRef<void(const Cluster&)> visit) const {
    if (clusters_.size() == 1) return visit(clusters_[0]);
    tree_.search(region, [&](uint32_t index) { visit(clusters_[index]); });
}

void PackedMesh::forEachTriangle(const Bounds& region, Visit visit) const {
    forEachCluster(FloatBox::around(region), [&](const Cluster& cluster) {
        for (size_t pack = 0; pack < cluster.packCount; ++pack) {
            if (overlaps(placedBounds(cluster.boxes.get(pack), cluster.origin), region))
                visitPack(cluster, pack, visit);
        }
    });
}

void PackedMesh::forEachIndex(const Bounds& region, FunctionRef<void(uint32_t)> visit) const {
    forEachCluster(FloatBox::around(region), [&](const Cluster& cluster) {
        const FloatBox local = FloatBox::around({region.low - cluster.origin, region.high - cluster.origin});
        const std::array<int, packSize> packHits = touching(cluster.boxes, local);
        for (size_t pack = 0; pack < cluster.packCount; ++pack) {
            if (packHits[pack] == 0) continue;
            prefetch(cluster.packs[pack].corners);
            prefetch(sourceIndices_[cluster.firstPack + pack]);
        }
        for (size_t pack = 0; pack < cluster.packCount; ++pack) {
            if (packHits[pack] == 0) continue;
            const std::array<int, packSize> hits = touching(cluster.packs[pack], local);
            const std::array<uint32_t, packSize>& indices = sourceIndices_[cluster.firstPack + pack];
            for (size_t lane = 0; lane < packSize && (lane == 0 || indices[lane] != indices[0]); ++lane) {
                if (hits[lane] != 0) visit(indices[lane]);
            }
        }
    });
}

void PackedMesh::forEachTriangle(const BoxPath& path, FunctionRef<void(uint32_t)> visit) const {
    const auto visitCluster = [&](uint32_t index) {
        const Cluster& cluster = clusters_[index];
        const std::array<double, packSize> packEntries = path.entries(cluster.boxes, cluster.origin);
        for (size_t pack = 0; pack < cluster.packCount; ++pack) {
            if (packEntries[pack] == infinity || packEntries[pack] > path.reach) continue;
            const auto entries = path.entries(boxesOfTriangles(cluster.packs[pack]), cluster.origin);
            const std::array<uint32_t, packSize>& indices = sourceIndices_[cluster.firstPack + pack];
            for (size_t lane = 0; lane < packSize && (lane == 0 || indices[lane] != indices[0]); ++lane) {
                if (entries[lane] < infinity && entries[lane] <= path.reach) visit(indices[lane]);
            }
        }
    };
    if (clusters_.size() == 1) return visitCluster(0);
    tree_.search(path, visitCluster);
}

size_t PackedMesh::memoryUse() const {
    return sizeof(PackedMesh) + clusters_.capacity() * sizeof(Cluster) + packs_.capacity() * sizeof(TrianglePack) +
           ownIndices_.capacity() * sizeof(ownIndices_[0]) + tree_.memoryUse();
}

}  // namespace surefoot::detail
