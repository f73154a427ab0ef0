#pragma once

#include <utility>
#include <vector>

#include "geometry/kernels/kernels.hpp"
#include "mover/probe/level_hints.hpp"
#include "mover/probe/supplied_surfaces.hpp"
#include "mover/probe/view.hpp"

namespace surefoot::detail {

/// A round surface, with a circle that holds it as seen from above.
struct NearRound {
    const Surface* surface;
    double x, z, radius;
    Layer layer;

    static NearRound of(const View& view, const Surface& surface) {
        const auto at = [&](const Pose& pose) {
            const RoundShape& round = *surface.round;
            return NearRound{&surface, pose.position.x, pose.position.z,
                             round.isUprightCapsuleAt(pose) ? round.radius : round.radius + round.halfHeight,
                             view.layerOf(&surface)};
        };
        return view.isPlain() ? at(surface.def.pose) : at(view.placed(surface));
    }
    [[nodiscard]] bool isBeyond(const Vec3& point, double reach) const {
        return (point.x - x) * (point.x - x) + (point.z - z) * (point.z - z) > (reach + radius) * (reach + radius);
    }
};

/// One-way or unwalkable faces: a cluster of them, or else a round surface.
struct SpecialFaces {
    const Cluster* cluster = nullptr;
    const Surface* round = nullptr;
    Layer layer = Layer::level;
    uint8_t flags = 0;
};

/// The geometry in one region, in the form that the kernels take.
class Gathering final : private TriangleSink {
public:
    explicit Gathering(const Kernels& kernels);

    /// `region` and `lead`, which is where the region is expected to go next, are in the world's frame. What is
    /// gathered is in the view's, as is `own`, the part of the region that matters.
    void gather(const View& view, const Bounds& own, const Bounds& region, const Vec3& lead);
    /// In place of `gather`, for a caller that knows that there is nothing else.
    void assumeOnly(std::span<const Cluster* const> level) {
        clear();
        fixed_ = level;
        isOnlyLevel_ = true;
    }

    [[nodiscard]] SuppliedSurfaces& supplied() { return supplied_; }

    /// For any layer but that of characters, which are round.
    [[nodiscard]] std::span<const Cluster* const> clusters(Layer layer) const {
        return layer == Layer::level ? fixed_ : layer == Layer::heavy ? heavy_ : light_;
    }
    /// Whether the level's clusters are all that there is.
    [[nodiscard]] bool isOnlyLevel() const { return isOnlyLevel_; }
    [[nodiscard]] std::span<const NearRound> rounds() const { return rounds_; }
    /// These are in neither of the above. They are in the order in which ties are settled.
    [[nodiscard]] std::span<const SpecialFaces> specialFaces() const { return special_; }
    /// Where a ground cast on the level's clusters may note the packs that it used; null if nowhere.
    [[nodiscard]] uint8_t* packsUsed() const { return packsUsed_; }
    /// Boxes and hulls that have been moved or turned into the view. Each other one has a cluster with a `solidTop`.
    [[nodiscard]] std::span<const Surface* const> placedSolids() const { return solids_; }

private:
    void clear() {
        fixed_ = {};
        packsUsed_ = nullptr;
        // Most often there is nothing more to clear.
        if (std::exchange(isOnlyLevel_, false) && solids_.empty() && madeClusters_.empty()) return;
        heavy_.clear();
        light_.clear();
        rounds_.clear();
        solids_.clear();
        special_.clear();
        madeClusters_.clear();
        madePackCount_ = 0;
    }
    void gatherLevel(const View& view, const Bounds& region, const Vec3& lead);
    void turnLevel(const Pose& frame, const Bounds& region);
    void gatherMoving(const View& view, const Surface& surface, const Bounds& region);
    void addMovedCluster(const Cluster& cluster, const Pose& pose);
    Cluster& addTurnedCluster(const Cluster& cluster, uint32_t wanted, const Axes& axes);
    TrianglePack* makePacks(size_t count);
    void gatherUnfixed(const View& view, const Bounds& region);
    void gatherWithSource(const View& view, const Bounds& own, const Bounds& region, const Vec3& lead);
    void addSuppliedToLevel(const View& view, const Surface& surface, const Bounds& region);
    void add(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface) override;
    void addWithMaterial(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface, uint8_t material) override;
    void packPending();
    void listMadeClusters(const View& view);
    void setSpecialFacesApart();

    const Kernels& kernels_;
    std::span<const Cluster* const> fixed_;
    uint8_t* packsUsed_ = nullptr;
    bool isOnlyLevel_ = false;
    std::vector<uint8_t> packsToTurn_;
    std::vector<const Cluster*> level_;
    std::vector<const Cluster*> heavy_;
    std::vector<const Cluster*> light_;
    std::vector<NearRound> rounds_;
    std::vector<const Surface*> solids_;
    std::vector<SpecialFaces> special_;

    // Moving and supplied triangles are packed afresh, since the kernels need them in the character's axes.
    std::vector<Cluster> madeClusters_;
    std::vector<TrianglePack> madePacks_;  ///< It never shrinks, so that packs need no clearing.
    size_t madePackCount_ = 0;
    std::array<Triangle, packSize> pending_;
    size_t pendingCount_ = 0;
    SurfaceId pendingSurface_ = SurfaceId::none;
    uint8_t pendingMaterial_ = 0;
    Vec3 sourceOrigin_;
    const View* sourceView_ = nullptr;
    SuppliedSurfaces supplied_;
};

}  // namespace surefoot::detail
