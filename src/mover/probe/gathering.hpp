#pragma once

#include <vector>

#include "geometry/kernels/kernels.hpp"
#include "geometry/queries/obstacle.hpp"
#include "geometry/world/surface_store.hpp"
#include "surefoot/geometry/geometry_source.hpp"

namespace surefoot::detail {

/// The fixed clusters around where one character last was. It only ever holds a superset of what a search would find,
/// so it saves time and cannot change a result.
struct LevelHints {
    static constexpr size_t capacity = 14;

    FloatBox region;
    uint64_t levelStamp = 0;
    CollisionFilter filter;
    uint64_t self = 0;
    uint8_t count = 0;
    bool hasRounds = false;
    std::array<uint8_t, capacity> packsUsed{};  ///< By the latest cast, a bit for each.
    std::array<const Cluster*, capacity> clusters{};

    SUREFOOT_INLINE void forEachCluster(const auto& visit) const {
        for (size_t i = 0; i < count; ++i) visit(*clusters[i]);
    }
    SUREFOOT_INLINE void forEachUsedPack(const auto& visit) const {
        for (size_t i = 0; i < count; ++i) {
            for (unsigned used = packsUsed[i]; used != 0; used &= used - 1)
                visit(clusters[i]->packs[std::countr_zero(used)]);
        }
    }
};

/// Which surfaces concern one character.
struct GatherScope {
    const SurfaceStore* store = nullptr;
    const GeometrySource* source = nullptr;
    CollisionFilter filter;
    uint64_t self = 0;
    LevelHints* hints = nullptr;

    [[nodiscard]] bool admits(const Surface& surface) const {
        const SurfaceDef& def = surface.def;
        return !def.sensor && filter.meets(def.filter) && (self == 0 || def.owner != self);
    }
    /// Whether a surface that can move, other than a character, may be within `reach` of `axis`.
    [[nodiscard]] bool mayMeetMovingSurface(const Axis& axis, double reach) const;
};

/// A round surface, with a circle that holds it as seen from above.
struct NearRound {
    const Surface* surface;
    double x, z, radius;

    static NearRound of(const Surface& surface) {
        const Vec3& centre = surface.def.pose.position;
        const RoundShape& round = *surface.round;
        return {&surface, centre.x, centre.z,
                surface.isUprightCapsule() ? round.radius : round.radius + round.halfHeight};
    }
    [[nodiscard]] bool isBeyond(const Vec3& point, double reach) const {
        return (point.x - x) * (point.x - x) + (point.z - z) * (point.z - z) > (reach + radius) * (reach + radius);
    }
};

/// The geometry in one region, in the form that the kernels take.
class Gathering final : private TriangleSink {
public:
    explicit Gathering(const Kernels& kernels);

    /// `lead` is where the region is expected to go next.
    void gather(const GatherScope& scope, const Bounds& region, const Vec3& lead);

    [[nodiscard]] std::span<const Cluster* const> fixedClusters() const { return fixed_; }
    [[nodiscard]] std::span<const Cluster* const> movingClusters() const { return moving_; }
    [[nodiscard]] std::span<const NearRound> rounds() const { return rounds_; }
    /// Where a ground cast on the fixed clusters may note the packs that it used; null if nowhere.
    [[nodiscard]] uint8_t* packsUsed() const { return packsUsed_; }
    /// Boxes and hulls that move. Each fixed one has a cluster with a `solidTop`.
    [[nodiscard]] std::span<const Surface* const> movingSolids() const { return solids_; }

private:
    void gatherLevel(const GatherScope& scope, const Bounds& region, const Vec3& lead);
    void renewHints(const GatherScope& scope, const Bounds& region, const Vec3& lead);
    void searchLevel(const GatherScope& scope, const FloatBox& region);
    void gatherMoving(const Surface& surface, const Bounds& region);
    void addMovedCluster(const Cluster& cluster, const Pose& pose);
    void gatherSource(const GeometrySource& source, const Bounds& region);
    void add(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface) override;
    void packPending();
    void listMadeClusters();

    const Kernels& kernels_;
    std::span<const Cluster* const> fixed_;
    uint8_t* packsUsed_ = nullptr;
    std::vector<const Cluster*> level_;
    std::vector<const Cluster*> moving_;
    std::vector<NearRound> rounds_;
    std::vector<const Surface*> solids_;

    // Moving and supplied triangles are packed afresh, since the kernels need them in the world's axes.
    std::vector<Cluster> madeClusters_;
    std::vector<TrianglePack> madePacks_;
    std::array<Triangle, packSize> pending_;
    size_t pendingCount_ = 0;
    SurfaceId pendingSurface_ = SurfaceId::none;
    Vec3 sourceOrigin_;
};

}  // namespace surefoot::detail
