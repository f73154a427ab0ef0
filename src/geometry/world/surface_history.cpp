#include "surefoot/geometry/surface_history.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "geometry/queries/surface_queries.hpp"
#include "geometry/world/surface_store.hpp"

namespace surefoot {
namespace {

struct PastSurface {
    SurfaceDef def;
    double radius = 0;  ///< Of a ball about its position that holds it however it turns.
    /// In its own frame, and shared by the ticks in which it has one shape. It outlives the world's surface.
    std::shared_ptr<const detail::Surface> prepared;
};

/// By rising id.
using PastFrame = std::vector<PastSurface>;

SurfaceId idOfPast(const PastSurface& surface) { return surface.def.id; }

const PastSurface* findPast(const PastFrame& frame, SurfaceId id) {
    const auto found = std::ranges::lower_bound(frame, id, {}, idOfPast);
    return found != frame.end() && found->def.id == id ? &*found : nullptr;
}

bool passesBall(const UnitRay& ray, const Vec3& centre, double radius) {
    const Vec3 toCentre = centre - ray.origin;
    const Vec3 miss = toCentre - ray.direction * std::max(0.0, dot(toCentre, ray.direction));
    return lengthSquared(miss) <= radius * radius;
}

}  // namespace

class SurfaceHistory::Frames {
public:
    explicit Frames(const HistorySettings& settings)
        : teleportDistance_(settings.teleportDistance), ring_(settings.ticks) {}

    Status record(uint64_t tick, const CollisionWorld& world, std::span<const HitShape> extras) {
        spare_.clear();
        const auto everywhere = detail::FloatBox::around(boundsAround({}, {infinity, infinity, infinity}));
        const auto note = [&](const detail::Surface& surface) { remember(surface.def, surface.shape, surface.traits); };
        world.store().moving().search(everywhere, note);
        world.store().characters().search(everywhere, note);
        for (size_t i = 0; i < extras.size(); ++i) {
            const Status noted = rememberExtra(extras[i], world);
            if (!noted) return noted.error().within("extras[" + std::to_string(i) + "]");
        }
        std::ranges::sort(spare_, {}, idOfPast);
        if (std::ranges::adjacent_find(spare_, {}, idOfPast) != spare_.end()) return Error{"extras", "repeats an id"};

        const bool continues = tick >= oldest() && tick - oldest() <= count;
        count = continues ? std::min<uint64_t>(tick - oldest() + 1, ring_.size()) : 1;
        newest = tick;
        ring_[tick % ring_.size()].swap(spare_);
        return {};
    }

    /// `take` is given each hit, and answers with how far to go on looking.
    Status cast(const CollisionWorld& world, const Ray& ray, PastTime time, const SurfaceQuery& query,
                FunctionRef<double(const SurfaceHit&)> take) const {
        const StandardFloatMode floatMode;
        const Result<UnitRay> unit = checkedRay(ray);
        SUREFOOT_TRY(unit);
        SUREFOOT_TRY(requireHeld(time));
        if (time.fraction == 1) time = {time.tick + 1, 0};

        detail::BoxPath path = cullingPath({ray.origin, ray.origin}, unit->direction, ray.maxDistance);
        const auto test = [&](const SurfaceDef& def, const detail::Surface& surface) {
            if (!query.accepts(def)) return;
            const std::optional<Impact> impact = rayImpact(*unit, path.reach, surface, def.pose);
            if (!impact) return;
            path.reach = take(hitOf(def, *impact, unit->direction, surface.materialOfTriangle(impact->triangle)));
        };
        forEachNear(*unit, time, test);
        world.store().fixed().search(path, [&](const detail::Surface& surface) {
            if (findPast(at(time.tick), surface.def.id) == nullptr) test(surface.def, surface);
        });
        return {};
    }

    [[nodiscard]] uint64_t oldest() const { return count > 0 ? newest - (count - 1) : 0; }

    uint64_t newest = 0;
    uint64_t count = 0;

private:
    [[nodiscard]] const PastFrame& at(uint64_t tick) const { return ring_[tick % ring_.size()]; }

    [[nodiscard]] const PastSurface* lastSeenWith(SurfaceId id, const std::shared_ptr<const Shape>& shape) const {
        const PastSurface* last = findPast(at(newest), id);
        return last != nullptr && last->prepared->shape == shape ? last : nullptr;
    }

    void remember(const SurfaceDef& def, const std::shared_ptr<const Shape>& shape,
                  const std::shared_ptr<const detail::SurfaceTraits>& traits) {
        if (const PastSurface* last = lastSeenWith(def.id, shape);
            last != nullptr && last->prepared->traits == traits) {
            spare_.push_back({def, last->radius, last->prepared});
            return;
        }
        auto prepared = std::make_shared<const detail::Surface>(shape, SurfaceDef{.kind = SurfaceKind::moving}, traits);
        const double radius = length(componentMax(prepared->bounds.high, -prepared->bounds.low));
        spare_.push_back({def, radius * 1.001 + 1e-3, std::move(prepared)});
    }

    Status rememberExtra(const HitShape& extra, const CollisionWorld& world) {
        SurfaceDef def = extra.def;
        if (def.id == SurfaceId::none || world.find(def.id) != nullptr) return Error{"id", "must be its own"};
        // A world is the judge of which shapes can be prepared.
        if (lastSeenWith(def.id, extra.shape) == nullptr) {
            SUREFOOT_TRY(CollisionWorld().add(extra.shape, {.kind = SurfaceKind::moving}));
        }
        const Result<Pose> pose = checkedPose("pose", def.pose);
        SUREFOOT_TRY(pose);
        def.pose = *pose;
        remember(def, extra.shape, nullptr);
        return {};
    }

    Status requireHeld(const PastTime& time) const {
        SUREFOOT_TRY(requireWithin("fraction", time.fraction, 0, 1));
        if (count == 0) return Error{"tick", "is not held, since none has been recorded"};
        if (time.tick >= oldest() && (time.tick < newest || (time.tick == newest && time.fraction == 0))) return {};
        return outOfRange("tick", "from " + std::to_string(oldest()) + " to " + std::to_string(newest),
                          static_cast<double>(time.tick) + time.fraction);
    }

    [[nodiscard]] bool travels(const SurfaceDef& from, const SurfaceDef& to) const {
        return from.id == to.id && from.owner == to.owner && from.pose != to.pose &&
               lengthSquared(to.pose.position - from.pose.position) <= teleportDistance_ * teleportDistance_;
    }

    /// Visits, with its pose at `time`, each recorded surface that the ray passes near.
    void forEachNear(const UnitRay& ray, const PastTime& time,
                     FunctionRef<void(const SurfaceDef&, const detail::Surface&)> visit) const {
        const PastFrame& later = at(time.tick + 1);
        auto next = time.fraction > 0 ? later.begin() : later.end();
        for (const PastSurface& surface : at(time.tick)) {
            while (next != later.end() && next->def.id < surface.def.id) ++next;
            const Pose& from = surface.def.pose;
            const bool moves = next != later.end() && travels(surface.def, next->def);
            const Vec3 position = moves ? lerp(from.position, next->def.pose.position, time.fraction) : from.position;
            if (!passesBall(ray, position, surface.radius)) continue;
            SurfaceDef def = surface.def;
            if (moves) def.pose = {position, slerp(from.rotation, next->def.pose.rotation, time.fraction)};
            visit(def, *surface.prepared);
        }
    }

    double teleportDistance_;
    std::vector<PastFrame> ring_;
    PastFrame spare_;  ///< A tick is gathered here first, so that a refusal changes nothing.
};

SurfaceHistory::SurfaceHistory(const HistorySettings& settings) : frames_(std::make_unique<Frames>(settings)) {}
SurfaceHistory::~SurfaceHistory() = default;
SurfaceHistory::SurfaceHistory(SurfaceHistory&&) noexcept = default;
SurfaceHistory& SurfaceHistory::operator=(SurfaceHistory&&) noexcept = default;

Result<SurfaceHistory> SurfaceHistory::create(const HistorySettings& settings) {
    SUREFOOT_TRY(requireWithin("ticks", settings.ticks, 1, 65536));
    SUREFOOT_TRY(requireLimit("teleportDistance", settings.teleportDistance));
    return SurfaceHistory(settings);
}

Status SurfaceHistory::record(uint64_t tick, const CollisionWorld& world, std::span<const HitShape> extras) {
    const StandardFloatMode floatMode;
    return frames_->record(tick, world, extras);
}

bool SurfaceHistory::empty() const { return frames_->count == 0; }
uint64_t SurfaceHistory::oldestTick() const { return frames_->oldest(); }
uint64_t SurfaceHistory::newestTick() const { return frames_->newest; }

Result<std::optional<SurfaceHit>> SurfaceHistory::castRay(const CollisionWorld& world, const Ray& ray,
                                                          const PastTime& time, const SurfaceQuery& query) const {
    NearestHit nearest;
    SUREFOOT_TRY(frames_->cast(world, ray, time, query, [&](const SurfaceHit& hit) { return nearest.take(hit); }));
    return nearest.hit;
}

Status SurfaceHistory::castRayAll(const CollisionWorld& world, const Ray& ray, const PastTime& time,
                                  std::vector<SurfaceHit>& hits, const SurfaceQuery& query) const {
    const auto earlier = static_cast<ptrdiff_t>(hits.size());
    SUREFOOT_TRY(frames_->cast(world, ray, time, query, [&](const SurfaceHit& hit) {
        hits.push_back(hit);
        return ray.maxDistance;
    }));
    hits.erase(hits.begin(), hits.begin() + earlier);
    sortAndLimit(hits, query.maxHits);
    return {};
}

}  // namespace surefoot
