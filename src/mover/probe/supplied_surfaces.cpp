#include "mover/probe/supplied_surfaces.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "geometry/world/shared_shape.hpp"
#include "geometry/world/surface_checks.hpp"

namespace surefoot::detail {
namespace {

/// For this many halves of a step, a shape that nobody is near stays prepared: long enough for a large crowd to come
/// round to it again, and about a minute for one character.
constexpr uint64_t halvesKept = 16384;

/// Unlike `==` it tells the two zeros apart, so that what is kept is exactly what would be made anew.
template <class Plain>
bool hasSameBits(const Plain& a, const Plain& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

/// Convex shapes go by value, so that a source may make them on the fly. Meshes are too large for that.
bool isSameShape(const Shape& kept, const Shape& given) {
    if (kept.index() != given.index()) return false;
    return std::visit(
        [&]<class Kind>(const Kind& shape) {
            const Kind& other = *std::get_if<Kind>(&given);
            if constexpr (std::is_same_v<Kind, ConvexHull>) {
                return std::ranges::equal(std::as_bytes(std::span(shape.points)),
                                          std::as_bytes(std::span(other.points)));
            } else if constexpr (std::is_trivially_copyable_v<Kind>) {
                return hasSameBits(shape, other);
            } else {
                return &shape == &other;
            }
        },
        kept);
}

/// Makes `surface` that shape as `def` describes it, with as little work as what it was before allows.
Status placeSupplied(std::unique_ptr<Surface>& surface, const std::shared_ptr<const Shape>& shape,
                     const SurfaceDef& def) {
    const bool keepsShape = surface && shape && isSameShape(*surface->shape, *shape);
    if (keepsShape && def.kind == surface->def.kind) {
        if (def.kind != SurfaceKind::fixed) {
            surface->def = def;
            surface->bounds = surface->boundsAt(def.pose);
            return requireWithinWorld(surface->bounds);
        }
        if (hasSameBits(def.pose, surface->def.pose)) {
            surface->def = def;
            return {};
        }
    }
    if (!keepsShape) SUREFOOT_TRY(requireSurfaceShape(shape.get()));
    SUREFOOT_TRY(requireWithinWorld(roughBounds(*shape, def.pose)));
    if (keepsShape) {
        surface = std::make_unique<Surface>(surface->shape, def, surface->traits, surface->triangles);
    } else {
        surface = std::make_unique<Surface>(isTriangles(*shape) ? shape : std::make_shared<const Shape>(*shape), def);
    }
    return {};
}

}  // namespace

void SuppliedSurfaces::begin(const View& view, double dt) {
    source_ = view.source;
    world_ = view.store;
    asked_ = {{}, view.filter, view.self, dt};
    hasBodies_ = hasRefused_ = false;
    if (++half_ % halvesKept == 0)
        std::erase_if(prepared_, [&](const auto& each) { return each.second.half + halvesKept < half_; });
}

std::span<const Surface* const> SuppliedSurfaces::around(const Bounds& region) {
    if (contains(asked_.region, region)) return listed_;
    // With this margin one search of the source serves most halves of a step.
    const Vec3 size = region.high - region.low;
    asked_.region = grown(region, std::min({size.x, size.y, size.z}) / 2);
    named_.clear();
    // The source may hold a lock while it names them, so none is described until it has returned.
    source_->findSurfaces(asked_, [&](SurfaceId id) { named_.push_back(id); });
    std::ranges::sort(named_);
    named_.erase(std::unique(named_.begin(), named_.end()), named_.end());
    listed_.clear();
    for (const SurfaceId id : named_) {
        if (const Surface* surface = find(id)) listed_.push_back(surface);
    }
    return listed_;
}

const Surface* SuppliedSurfaces::find(SurfaceId id) {
    const auto known = prepared_.find(id);
    if (known != prepared_.end() && known->second.half == half_) return known->second.surface.get();
    const std::optional<SourceSurface> given = source_->describeSurface(id);
    if (!given) return nullptr;

    Prepared& prepared = known != prepared_.end() ? known->second : prepared_[id];
    prepared.half = half_;
    if (const Status updated = update(prepared.surface, id, *given); !updated) {
        prepared.surface = nullptr;
        hasRefused_ = true;
        source_->surfaceRefused(id, updated.error());
        return nullptr;
    }
    hasBodies_ = hasBodies_ || (given->kind == SurfaceKind::moving && prepared.surface->inverseMass() > 0);
    return prepared.surface.get();
}

Status SuppliedSurfaces::update(std::unique_ptr<Surface>& surface, SurfaceId id, const SourceSurface& given) const {
    if (id == SurfaceId::none) return Error{"id", "must not be none"};
    if (world_ != nullptr && world_->find(id) != nullptr) return Error{"id", "is in use in the CollisionWorld"};
    if (given.kind > SurfaceKind::character) return Error{"kind", "must be fixed, moving or character"};
    if (given.kind == SurfaceKind::fixed && given.motion) return Error{"motion", "is given for a fixed surface"};
    if (!isFinite(given.pose)) return requireFinite("pose", given.pose);
    const SurfaceDef def{id, withUnitRotation(given.pose), given.kind, given.filter, false, given.owner};
    SUREFOOT_TRY(placeSupplied(surface, given.shape, def));
    SUREFOOT_TRY(updateMaterial(*surface));
    if (given.kind == SurfaceKind::fixed) return {};

    KnownMotion known;
    if (given.motion) {
        known = {*given.motion, asked_.dt};
        if (const Status valid = acceptMotion(known.given); !valid) return valid.error().within("motion");
    }
    *surface->motion = known;
    surface->travel = given.motion && given.kind == SurfaceKind::moving ? surface->travelByMotion() : 0;
    return {};
}

Status SuppliedSurfaces::updateMaterial(Surface& surface) const {
    const std::span<const SurfaceMaterial> given = source_->materials(surface.def.id);
    if (given.empty()) {
        if (surface.traits) surface.setTraits(nullptr);
        return {};
    }
    if (surface.traits && surface.material(0) == given[0]) return {};
    if (const Status valid = validate(given[0]); !valid) return valid.error().within("materials[0]");
    surface.setTraits(std::make_shared<const SurfaceTraits>(SurfaceTraits{.materials = shareMaterials({given[0]})}));
    return {};
}

}  // namespace surefoot::detail
