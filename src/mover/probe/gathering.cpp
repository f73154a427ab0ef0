#include "mover/probe/gathering.hpp"

#include <algorithm>

#include <tuple>
#include "mover/motor/tolerances.hpp"

namespace surefoot::detail {
namespace {

bool serves(const LevelHints& hints, const View& view, const Bounds& region) {
    return hints.levelStamp == view.store->levelStamp() && hints.filter == view.filter && hints.self == view.self &&
           contains(hints.region.bounds(), region);
}

bool isRound(const Cluster* cluster) { return cluster->packCount == 0 && cluster->surface->round; }

std::array<Float3, 3> axesOf(const Quat& rotation) {
    const auto& [x, y, z, w] = rotation;
    return {toFloats({1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}),
            toFloats({2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}),
            toFloats({2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)})};
}

/// A bit for each pack whose box, once it is turned to `axes`, touches `region`. The loops are over all lanes and have
/// no branches, so that they become vector code.
unsigned packsTouching(const Cluster& cluster, const std::array<Float3, 3>& axes, const Bounds& region) {
    const Float3 centre = toFloats(centreOf(region)), half = toFloats((region.high - region.low) * 0.5);
    const BoxPack& boxes = cluster.boxes;
    Lanes gaps{};
    for (size_t to = 0; to < 3; ++to) {
        Lanes middle{}, extent{};
        for (size_t from = 0; from < 3; ++from) {
            const float share = axes[from][to] / 2;
            for (size_t i = 0; i < packSize; ++i) {
                middle[i] += (boxes.low[from][i] + boxes.high[from][i]) * share;
                extent[i] += (boxes.high[from][i] - boxes.low[from][i]) * std::abs(share);
            }
        }
        for (size_t i = 0; i < packSize; ++i) {
            const float rounding = (std::abs(middle[i]) + extent[i]) * tolerance::turnedBoxMargin;
            const float gap = std::abs(middle[i] - centre[to]) - (extent[i] + half[to] + rounding);
            gaps[i] = gap > gaps[i] ? gap : gaps[i];
        }
    }
    unsigned touching = 0;
    for (size_t i = 0; i < cluster.packCount; ++i) touching |= unsigned{gaps[i] == 0} << i;
    return touching;
}

}  // namespace

Gathering::Gathering(const Kernels& kernels) : kernels_(kernels) {
    constexpr size_t plenty = 64;
    level_.reserve(4 * plenty);
    heavy_.reserve(plenty);
    light_.reserve(plenty);
    rounds_.reserve(plenty);
    solids_.reserve(plenty);
    special_.reserve(plenty);
    madeClusters_.reserve(plenty);
    madePacks_.reserve(2 * plenty);
}

void Gathering::gather(const View& view, const Bounds& own, const Bounds& region, const Vec3& lead) {
    fixed_ = {};
    packsUsed_ = nullptr;
    heavy_.clear();
    light_.clear();
    rounds_.clear();
    solids_.clear();
    special_.clear();
    madeClusters_.clear();
    madePacks_.clear();
    if (view.only != nullptr) {
        gatherMoving(view, *view.only, region);
    } else if (view.store != nullptr) {
        gatherLevel(view, region, lead);
        if (view.frame != nullptr) turnLevel(*view.frame, own);
        const SurfaceIndex& moving = view.store->moving();
        const SurfaceIndex& characters = view.store->characters();
        if (!moving.empty() || !characters.empty()) {
            const FloatBox box = FloatBox::around(region);
            const auto take = [&](const Surface& surface) {
                if (view.sees(surface)) gatherMoving(view, surface, region);
            };
            moving.search(box, take);
            characters.search(box, take);
        }
    }
    if (view.source != nullptr && view.only == nullptr) gatherSource(view, region);
    if (!madeClusters_.empty()) listMadeClusters(view);
    if (view.hasMaterials) setSpecialFacesApart();
}

void Gathering::setSpecialFacesApart() {
    const auto takeFrom = [&](std::vector<const Cluster*>& clusters, Layer layer) {
        std::erase_if(clusters, [&](const Cluster* cluster) {
            if (cluster->faceFlags == 0) return false;
            if (cluster->packCount > 0) special_.push_back({cluster, nullptr, layer, cluster->faceFlags});
            if (layer == Layer::level && cluster->solidTop > -farAway) solids_.push_back(cluster->surface);
            return true;
        });
    };
    if (std::ranges::any_of(fixed_, &Cluster::faceFlags)) {
        if (fixed_.data() != level_.data()) level_.assign(fixed_.begin(), fixed_.end());
        takeFrom(level_, Layer::level);
        fixed_ = level_;
        packsUsed_ = nullptr;
    }
    takeFrom(heavy_, Layer::heavy);
    takeFrom(light_, Layer::light);
    std::erase_if(solids_, [](const Surface* solid) { return solid->traits && solid->material(0).oneWay; });
    std::erase_if(rounds_, [&](const NearRound& near) {
        const uint8_t flags = near.surface->traits ? faceFlagsOf(near.surface->material(0)) : 0;
        // Other characters have rules of their own, which look for them among the round surfaces.
        if (flags == 0 || near.surface->def.kind == SurfaceKind::character) return false;
        special_.push_back({nullptr, near.surface, near.layer, flags});
        return true;
    });
    std::ranges::sort(special_, {}, [](const SpecialFaces& faces) {
        if (faces.cluster == nullptr) return std::tuple(static_cast<uint64_t>(faces.round->def.id), false, uint32_t{0});
        return std::tuple(faces.cluster->surfaceId, faces.cluster->surface == nullptr, faces.cluster->firstPack);
    });
}

void Gathering::gatherLevel(const View& view, const Bounds& region, const Vec3& lead) {
    LevelHints* hints = view.hints;
    if (hints == nullptr) {
        searchLevel(view, FloatBox::around(region));
    } else if (serves(*hints, view, region)) {
        fixed_ = std::span(hints->clusters).first(hints->count);
        packsUsed_ = hints->packsUsed.data();
        if (!hints->hasRounds) return;
    } else {
        renewHints(view, region, lead);
    }
    for (const Cluster* cluster : fixed_) {
        if (isRound(cluster)) rounds_.push_back(NearRound::of(view, *cluster->surface));
    }
}

void Gathering::renewHints(const View& view, const Bounds& region, const Vec3& lead) {
    // A longer look ahead lasts for more steps, but each of them has more clusters to cull.
    LevelHints& hints = *view.hints;
    const Vec3 ahead = lead * (hints.count > 8 ? 0.4 : hints.count > 4 ? 1 : 1.5);
    const double width = region.high.x - region.low.x;
    const Vec3 margin{width / 32, width / 4 + (std::abs(ahead.x) + std::abs(ahead.z)) / 2, width / 32};
    const FloatBox wide = FloatBox::around(
        merged({region.low - margin, region.high + margin}, {region.low + ahead, region.high + ahead}));
    searchLevel(view, wide);
    hints.count = static_cast<uint8_t>(std::min(level_.size(), LevelHints::capacity));
    hints.levelStamp = 0;
    if (level_.size() > LevelHints::capacity) return;
    hints = {wide, view.store->levelStamp(), view.filter, view.self, hints.count, std::ranges::any_of(level_, isRound)};
    std::ranges::copy(level_, hints.clusters.begin());
    packsUsed_ = hints.packsUsed.data();
}

void Gathering::searchLevel(const View& view, const FloatBox& region) {
    level_.clear();
    view.store->fixed().search(region, [&](const Surface& surface) {
        if (!view.admits(surface)) return;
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

void Gathering::turnLevel(const Pose& frame, const Bounds& region) {
    const std::array<Float3, 3> axes = axesOf(inverse(frame.rotation));
    for (const Cluster* cluster : fixed_) {
        if (cluster->solidTop > -farAway) solids_.push_back(cluster->surface);
        const Vec3 origin = toLocal(frame, cluster->origin);
        const unsigned wanted = packsTouching(*cluster, axes, {region.low - origin, region.high - origin});
        if (wanted == 0) continue;
        Cluster& turned = madeClusters_.emplace_back(*cluster);
        turned.origin = origin;
        if (!cluster->isConvex) turned.packCount = static_cast<uint8_t>(std::bit_width(wanted));
        turned.packsSeenFromAbove = UINT8_MAX;
        turned.solidTop = -farAway;
        const size_t first = madePacks_.size();
        madePacks_.resize(first + turned.packCount);
        for (size_t i = 0; i < cluster->packCount; ++i) {
            // The kernels read every face of a convex solid.
            const bool isNeeded = cluster->isConvex || ((wanted >> i) & 1) != 0;
            turned.boxes.set(
                i, isNeeded ? kernels_.turnPack(madePacks_[first + i] = cluster->packs[i], axes) : FloatBox{});
        }
    }
    fixed_ = {};
    packsUsed_ = nullptr;
}

void Gathering::gatherMoving(const View& view, const Surface& surface, const Bounds& region) {
    if (surface.round) return rounds_.push_back(NearRound::of(view, surface));
    if (view.time == 0 && !overlaps(surface.bounds, region)) return;
    if (!surface.planes.empty()) solids_.push_back(&surface);
    const Pose pose = view.poseOf(surface);
    const std::span<const Cluster> clusters = std::as_const(*surface.mesh).clusters();
    if (clusters.size() == 1) return addMovedCluster(clusters[0], pose);
    const Pose inWorld = view.frame != nullptr ? *view.frame * pose : pose;
    surface.mesh->forEachCluster(FloatBox::around(boundsAtPose(region, inverse(inWorld))),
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

void Gathering::gatherSource(const View& view, const Bounds& region) {
    sourceView_ = &view;
    sourceOrigin_ = view.pointFromWorld(centreOf(region));
    view.source->collect(region, *this);
    packPending();
}

void Gathering::add(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface) {
    addWithMaterial(a, b, c, surface, 0);
}

void Gathering::addWithMaterial(const Vec3& a, const Vec3& b, const Vec3& c, SurfaceId surface, uint8_t material) {
    const Triangle triangle{
        {sourceView_->pointFromWorld(a), sourceView_->pointFromWorld(b), sourceView_->pointFromWorld(c)}};
    const auto isUsable = [&](const Vec3& corner) { return lengthSquared(corner - sourceOrigin_) < 1e18; };
    if (!std::ranges::all_of(triangle.corners, isUsable) || !triangle.hasArea()) return;
    if (pendingCount_ == packSize || surface != pendingSurface_ || material != pendingMaterial_) packPending();
    pendingMaterial_ = material;
    pendingSurface_ = surface;
    pending_[pendingCount_++] = triangle;
}

void Gathering::packPending() {
    if (pendingCount_ == 0) return;
    const auto id = static_cast<uint64_t>(pendingSurface_);
    const Cluster* last = madeClusters_.empty() ? nullptr : &madeClusters_.back();
    if (last == nullptr || last->surface != nullptr || last->surfaceId != id || last->material != pendingMaterial_ ||
        last->packCount == packSize) {
        Cluster& cluster = madeClusters_.emplace_back();
        cluster.origin = sourceOrigin_;
        cluster.surfaceId = id;
        cluster.material = pendingMaterial_;
        cluster.faceFlags = faceFlagsOf(sourceView_->suppliedMaterial(pendingSurface_, pendingMaterial_));
        cluster.firstPack = static_cast<uint32_t>(madePacks_.size());
    }
    Cluster& cluster = madeClusters_.back();
    fillPack(madePacks_.emplace_back(), std::span(pending_).first(pendingCount_), sourceOrigin_);
    cluster.boxes.set(cluster.packCount++, madePacks_.back().box());
    pendingCount_ = 0;
}

void Gathering::listMadeClusters(const View& view) {
    const bool addsToLevel = madeClusters_.back().surface == nullptr || view.frame != nullptr;
    if (addsToLevel && (fixed_.data() != level_.data() || fixed_.empty())) level_.assign(fixed_.begin(), fixed_.end());
    const TrianglePack* packs = madePacks_.data();
    for (Cluster& cluster : madeClusters_) {
        cluster.packs = packs;
        packs += cluster.packCount;
        const Layer layer = view.layerOf(cluster.surface);
        (layer == Layer::level ? level_ : layer == Layer::light ? light_ : heavy_).push_back(&cluster);
    }
    if (!addsToLevel) return;
    fixed_ = level_;
    packsUsed_ = nullptr;
}

}  // namespace surefoot::detail
