#include "mover/probe/gathering.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

bool serves(const LevelHints& hints, const GatherScope& scope, const Bounds& region) {
    return hints.levelStamp == scope.store->levelStamp() && hints.filter == scope.filter && hints.self == scope.self &&
           contains(hints.region.bounds(), region);
}

bool isRound(const Cluster* cluster) { return cluster->packCount == 0 && cluster->surface->round; }

std::array<Float3, 3> axesOf(const Quat& rotation) {
    const auto& [x, y, z, w] = rotation;
    return {toFloats({1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}),
            toFloats({2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}),
            toFloats({2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)})};
}

}  // namespace

bool GatherScope::mayMeetMovingSurface(const Axis& axis, double reach) const {
    if (store == nullptr || store->moving().empty()) return false;
    bool found = false;
    store->moving().search(FloatBox::around(axis.boundsWithin(reach)), [&](const Surface& surface) {
        found = found || (admits(surface) && mayBeWithin(surface, axis, reach));
    });
    return found;
}

Gathering::Gathering(const Kernels& kernels) : kernels_(kernels) {
    constexpr size_t plenty = 64;
    level_.reserve(4 * plenty);
    moving_.reserve(plenty);
    rounds_.reserve(plenty);
    solids_.reserve(plenty);
    madeClusters_.reserve(plenty);
    madePacks_.reserve(2 * plenty);
}

void Gathering::gather(const GatherScope& scope, const Bounds& region, const Vec3& lead) {
    fixed_ = {};
    packsUsed_ = nullptr;
    moving_.clear();
    rounds_.clear();
    solids_.clear();
    madeClusters_.clear();
    madePacks_.clear();
    if (scope.store != nullptr) {
        gatherLevel(scope, region, lead);
        const SurfaceIndex& moving = scope.store->moving();
        const SurfaceIndex& characters = scope.store->characters();
        if (!moving.empty() || !characters.empty()) {
            const FloatBox box = FloatBox::around(region);
            const auto take = [&](const Surface& surface) {
                if (!scope.admits(surface)) return;
                if (surface.round) return rounds_.push_back(NearRound::of(surface));
                gatherMoving(surface, region);
            };
            moving.search(box, take);
            characters.search(box, take);
        }
    }
    if (scope.source != nullptr) gatherSource(*scope.source, region);
    if (!madeClusters_.empty()) listMadeClusters();
}

void Gathering::gatherLevel(const GatherScope& scope, const Bounds& region, const Vec3& lead) {
    LevelHints* hints = scope.hints;
    if (hints == nullptr) {
        searchLevel(scope, FloatBox::around(region));
    } else if (serves(*hints, scope, region)) {
        fixed_ = std::span(hints->clusters).first(hints->count);
        packsUsed_ = hints->packsUsed.data();
        if (!hints->hasRounds) return;
    } else {
        renewHints(scope, region, lead);
    }
    for (const Cluster* cluster : fixed_) {
        if (isRound(cluster)) rounds_.push_back(NearRound::of(*cluster->surface));
    }
}

void Gathering::renewHints(const GatherScope& scope, const Bounds& region, const Vec3& lead) {
    // A longer look ahead lasts for more steps, but each of them has more clusters to cull.
    LevelHints& hints = *scope.hints;
    const Vec3 ahead = lead * (hints.count > 8 ? 0.4 : hints.count > 4 ? 1 : 1.5);
    const double width = region.high.x - region.low.x;
    const Vec3 margin{width / 32, width / 4 + (std::abs(ahead.x) + std::abs(ahead.z)) / 2, width / 32};
    const FloatBox wide = FloatBox::around(
        merged({region.low - margin, region.high + margin}, {region.low + ahead, region.high + ahead}));
    searchLevel(scope, wide);
    hints.count = static_cast<uint8_t>(std::min(level_.size(), LevelHints::capacity));
    hints.levelStamp = 0;
    if (level_.size() > LevelHints::capacity) return;
    hints = {wide,        scope.store->levelStamp(),           scope.filter, scope.self,
             hints.count, std::ranges::any_of(level_, isRound)};
    std::ranges::copy(level_, hints.clusters.begin());
    packsUsed_ = hints.packsUsed.data();
}

void Gathering::searchLevel(const GatherScope& scope, const FloatBox& region) {
    level_.clear();
    scope.store->fixed().search(region, [&](const Surface& surface) {
        if (!scope.admits(surface)) return;
        // A capsule deep inside a solid is near none of its faces, yet must learn of it.
        const Cluster& first = surface.mesh->clusters()[0];
        const bool isListed = surface.mesh->clusters().size() == 1 || !surface.planes.empty();
        if (isListed) level_.push_back(&first);
        if (surface.mesh->clusters().size() == 1) return;
        surface.mesh->forEachCluster(region, [&](const Cluster& cluster) {
            if (isListed && &cluster == &first) return;
            prefetch(cluster);
            level_.push_back(&cluster);
        });
    });
    fixed_ = level_;
}

void Gathering::gatherMoving(const Surface& surface, const Bounds& region) {
    if (!surface.planes.empty()) solids_.push_back(&surface);
    const Pose& pose = surface.def.pose;
    const std::span<const Cluster> clusters = std::as_const(*surface.mesh).clusters();
    if (clusters.size() == 1) return addMovedCluster(clusters[0], pose);
    surface.mesh->forEachCluster(FloatBox::around(boundsAtPose(region, inverse(pose))),
                                 [&](const Cluster& cluster) { addMovedCluster(cluster, pose); });
}

void Gathering::addMovedCluster(const Cluster& cluster, const Pose& pose) {
    const std::array<Float3, 3> axes = axesOf(pose.rotation);
    Cluster& moved = madeClusters_.emplace_back(cluster);
    moved.origin = pose * cluster.origin;
    for (size_t i = 0; i < cluster.packCount; ++i) {
        moved.boxes.set(i, kernels_.turnPack(madePacks_.emplace_back(cluster.packs[i]), axes));
    }
}

void Gathering::gatherSource(const GeometrySource& source, const Bounds& region) {
    sourceOrigin_ = centreOf(region);
    source.collect(region, *this);
    packPending();
}

void Gathering::add(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface) {
    const Triangle triangle{{a, b, c}};
    const auto isUsable = [&](const Vec3& corner) { return lengthSquared(corner - sourceOrigin_) < 1e18; };
    if (!std::ranges::all_of(triangle.corners, isUsable) || !triangle.hasArea()) return;
    if (pendingCount_ == packSize || surface != pendingSurface_) packPending();
    pendingSurface_ = surface;
    pending_[pendingCount_++] = triangle;
}

void Gathering::packPending() {
    if (pendingCount_ == 0) return;
    const auto id = static_cast<uint64_t>(pendingSurface_);
    const Cluster* last = madeClusters_.empty() ? nullptr : &madeClusters_.back();
    if (last == nullptr || last->surface != nullptr || last->surfaceId != id || last->packCount == packSize) {
        Cluster& cluster = madeClusters_.emplace_back();
        cluster.origin = sourceOrigin_;
        cluster.surfaceId = id;
        cluster.firstPack = static_cast<uint32_t>(madePacks_.size());
    }
    Cluster& cluster = madeClusters_.back();
    fillPack(madePacks_.emplace_back(), std::span(pending_).first(pendingCount_), sourceOrigin_);
    cluster.boxes.set(cluster.packCount++, madePacks_.back().box());
    pendingCount_ = 0;
}

void Gathering::listMadeClusters() {
    const bool hasSupplied = madeClusters_.back().surface == nullptr;
    if (hasSupplied && (fixed_.data() != level_.data() || fixed_.empty())) level_.assign(fixed_.begin(), fixed_.end());
    const TrianglePack* packs = madePacks_.data();
    for (Cluster& cluster : madeClusters_) {
        cluster.packs = packs;
        packs += cluster.packCount;
        (cluster.surface != nullptr ? moving_ : level_).push_back(&cluster);
    }
    if (!hasSupplied) return;
    fixed_ = level_;
    packsUsed_ = nullptr;
}

}  // namespace surefoot::detail
