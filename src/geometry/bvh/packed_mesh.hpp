#pragma once

#include <vector>

#include "geometry/bvh/bvh.hpp"
#include "surefoot/geometry/shape.hpp"

namespace surefoot::detail {

/// Fills a pack with up to eight triangles, relative to `origin`.
void fillPack(TrianglePack& pack, std::span<const Triangle> triangles, const Vec3& origin);

/// Triangles in packs, packs in clusters, and a tree over the clusters. Triangles of no area are left out.
class PackedMesh {
public:
    /// Takes a triangle as stored, and its index in the mesh that was packed.
    using Visit = FunctionRef<void(const Triangle& triangle, uint32_t index)>;

    /// A face whose normal has a smaller Y than this, up or down, counts as upright.
    static constexpr float uprightNormalY = 1e-6F;

    /// Packs `mesh` as it stands at `pose`. The result depends on nothing else. `faceFlags` has one for each triangle,
    /// or one for all, or none.
    PackedMesh(const TriangleMesh& mesh, const Pose& pose, std::span<const uint8_t> faceFlags = {});
    /// `original` moved by `offset`. It borrows the packs, so `original` must outlive it.
    PackedMesh(const PackedMesh& original, const Vec3& offset);
    /// `mesh` at `pose`, grouped as in `original`, which is the same mesh packed anywhere and must outlive it.
    PackedMesh(const PackedMesh& original, const TriangleMesh& mesh, const Pose& pose);
    PackedMesh(const PackedMesh&) = delete;
    PackedMesh& operator=(const PackedMesh&) = delete;

    /// Visits at least the triangles that touch `region`.
    void forEachTriangle(const Bounds& region, Visit visit) const;
    /// The same, with fewer near misses, by index alone.
    void forEachIndex(const Bounds& region, FunctionRef<void(uint32_t index)> visit) const;
    /// Visits at least the triangles that the path touches, roughly nearest first.
    void forEachTriangle(const BoxPath& path, FunctionRef<void(uint32_t index)> visit) const;
    /// Visits at least the clusters that touch `region`.
    void forEachCluster(const FloatBox& region, FunctionRef<void(const Cluster&)> visit) const;

    /// There is always at least one, though it may have no packs.
    [[nodiscard]] std::span<Cluster> clusters() { return clusters_; }
    [[nodiscard]] std::span<const Cluster> clusters() const { return clusters_; }
    /// Where a stored triangle was in the mesh. `pack` counts from the first of all packs.
    [[nodiscard]] uint32_t sourceIndex(size_t pack, size_t lane) const { return sourceIndices_[pack][lane]; }
    [[nodiscard]] const std::array<uint32_t, packSize>& sourceIndices(size_t pack) const {
        return sourceIndices_[pack];
    }
    /// Over the clusters. It is empty if there is only one.
    [[nodiscard]] const Bvh& tree() const { return tree_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] size_t memoryUse() const;

private:
    struct Source;

    void addClustersByFlags(const Source& source, std::span<BoxItem> items, std::span<const uint8_t> faceFlags);
    void addClusters(const Source& source, std::span<BoxItem> items, size_t depth);
    void addPacks(const Source& source, std::span<BoxItem> items, Cluster& cluster);
    /// Takes the bounds and the tree from the clusters, which have moved.
    void refit();
    void visitPack(const Cluster& cluster, size_t pack, Visit visit) const;

    std::vector<Cluster> clusters_;
    std::vector<TrianglePack> packs_;
    std::vector<std::array<uint32_t, packSize>> ownIndices_;
    std::span<const std::array<uint32_t, packSize>> sourceIndices_;  ///< For each pack: the above, or an original's.
    Bvh tree_;                                                       ///< Empty if there is one cluster.
    Bounds bounds_;
};

}  // namespace surefoot::detail
