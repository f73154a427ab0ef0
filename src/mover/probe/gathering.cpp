#include "mover/probe/gathering.hpp"

#include <algorithm>
#include <tuple>

namespace surefoot::detail {
namespace {

uint32_t allPacksOf(const Cluster& cluster) { return (1U << cluster.packCount) - 1; }

Axes axesOf(const Quat& rotation) {
    const auto& [x, y, z, w] = rotation;
    return {toFloats({1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}),
            toFloats({2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}),
            toFloats({2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)})};
}

}  // namespace

Gathering::Gathering(const Kernels& kernels) : kernels_(kernels) {
    constexpr size_t plenty = 64;
    level_.reserve(4 * plenty);
    packsToTurn_.resize(4 * plenty);
    heavy_.reserve(plenty);
    light_.reserve(plenty);
    rounds_.reserve(plenty);
    solids_.reserve(plenty);
    special_.reserve(plenty);
    madeClusters_.reserve(plenty);
    madePacks_.resize(2 * plenty);
}

SUREFOOT_INLINE void Gathering::gatherUnfixed(const View& view, const Bounds& region) {
    const SurfaceIndex& moving = view.store->moving();
    const SurfaceIndex& characters = view.store->characters();
    if (moving.empty() && characters.empty()) return;
    const FloatBox box = FloatBox::around(region);
    const auto take = [&](const Surface& surface) {
        if (view.sees(surface)) gatherMoving(view, surface, region);
    };
    moving.search(box, take);
    characters.search(box, take);
}

void Gathering::gather(const View& view, const Bounds& own, const Bounds& region, const Vec3& lead) {
    clear();
    if (view.only != nullptr) {
        gatherMoving(view, *view.only, region);
    } else if (view.source != nullptr) [[unlikely]] {
        gatherWithSource(view, own, region, lead);
    } else if (view.store != nullptr) {
        gatherLevel(view, region, lead);
        if (view.frame != nullptr) turnLevel(*view.frame, own);
        gatherUnfixed(view, region);
    }
    if (!madeClusters_.empty()) listMadeClusters(view);
    if (view.hasMaterials) setSpecialFacesApart();
    isOnlyLevel_ = heavy_.empty() && light_.empty() && rounds_.empty() && special_.empty();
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
    const LevelScope scope = view.levelScope();
    LevelHints* hints = view.hints;
    if (hints == nullptr) scope.search(FloatBox::around(region), level_);
    if (hints != nullptr && (hints->serves(scope, region) || hints->renew(scope, region, lead, level_))) {
        fixed_ = hints->listed();
        packsUsed_ = hints->packsUsed.data();
        if (!hints->hasRounds) return;
    } else {
        fixed_ = level_;
    }
    for (const Cluster* cluster : fixed_) {
        if (isRound(cluster)) rounds_.push_back(NearRound::of(view, *cluster->surface));
    }
}

void Gathering::turnLevel(const Pose& frame, const Bounds& region) {
    const Axes axes = axesOf(inverse(frame.rotation));
    if (packsToTurn_.size() < fixed_.size()) packsToTurn_.resize(fixed_.size());
    uint8_t* touching = packsUsed_ != nullptr ? packsUsed_ : packsToTurn_.data();
    kernels_.findPacksTouching(fixed_, {frame * centreOf(region), toFloats((region.high - region.low) * 0.5), axes},
                               touching);
    for (size_t i = 0; i < fixed_.size(); ++i) {
        const Cluster& cluster = *fixed_[i];
        if (cluster.solidTop > -farAway) solids_.push_back(cluster.surface);
        const uint32_t wanted = touching[i];
        if (wanted == 0) continue;
        // The kernels read every face of a convex solid.
        Cluster& turned = addTurnedCluster(cluster, cluster.isConvex ? allPacksOf(cluster) : wanted, axes);
        turned.origin = toLocal(frame, cluster.origin);
        turned.packsSeenFromAbove = UINT8_MAX;
        turned.solidTop = -farAway;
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
    addTurnedCluster(cluster, allPacksOf(cluster), axesOf(pose.rotation)).origin = pose * cluster.origin;
}

Cluster& Gathering::addTurnedCluster(const Cluster& cluster, uint32_t wanted, const Axes& axes) {
    Cluster& turned = madeClusters_.emplace_back(cluster);
    turned.packCount = static_cast<uint8_t>(std::bit_width(wanted));
    kernels_.turnPacks(cluster, wanted, axes, makePacks(turned.packCount), turned.boxes);
    return turned;
}

TrianglePack* Gathering::makePacks(size_t count) {
    madePackCount_ += count;
    if (madePackCount_ > madePacks_.size()) madePacks_.resize(2 * madePackCount_);
    return madePacks_.data() + (madePackCount_ - count);
}

void Gathering::gatherWithSource(const View& view, const Bounds& own, const Bounds& region, const Vec3& lead) {
    const std::span<const Surface* const> shapes = supplied_.around(region);
    if (view.store != nullptr) gatherLevel(view, region, lead);
    for (const Surface* surface : shapes) {
        if (surface->def.kind == SurfaceKind::fixed && view.admits(*surface) && overlaps(surface->bounds, region))
            addSuppliedToLevel(view, *surface, region);
    }
    if (view.frame != nullptr) turnLevel(*view.frame, own);
    if (view.store != nullptr) gatherUnfixed(view, region);
    for (const Surface* surface : shapes) {
        if (surface->def.kind != SurfaceKind::fixed && view.sees(*surface) && overlaps(surface->sweptBounds(), region))
            gatherMoving(view, *surface, region);
    }
    sourceView_ = &view;
    sourceOrigin_ = view.pointFromWorld(centreOf(region));
    view.source->collectFiltered(supplied_.queryFor(region), *this);
    packPending();
}

void Gathering::addSuppliedToLevel(const View& view, const Surface& surface, const Bounds& region) {
    if (fixed_.empty() || fixed_.data() != level_.data()) level_.assign(fixed_.begin(), fixed_.end());
    listClusters(surface, FloatBox::around(region), level_);
    if (surface.round) rounds_.push_back(NearRound::of(view, surface));
    fixed_ = level_;
    packsUsed_ = nullptr;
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
        cluster.firstPack = static_cast<uint32_t>(madePackCount_);
    }
    Cluster& cluster = madeClusters_.back();
    TrianglePack& pack = *makePacks(1);
    fillPack(pack, std::span(pending_).first(pendingCount_), sourceOrigin_);
    cluster.boxes.set(cluster.packCount++, pack.box());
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
