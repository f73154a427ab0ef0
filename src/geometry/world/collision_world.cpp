#include "surefoot/geometry/collision_world.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "geometry/world/shared_shape.hpp"
#include "geometry/world/surface_checks.hpp"
#include "geometry/world/surface_store.hpp"

namespace surefoot {

CollisionWorld::CollisionWorld() : store_(std::make_unique<detail::SurfaceStore>()) {}
CollisionWorld::~CollisionWorld() = default;
CollisionWorld::CollisionWorld(CollisionWorld&&) noexcept = default;
CollisionWorld& CollisionWorld::operator=(CollisionWorld&&) noexcept = default;

Result<SurfaceId> CollisionWorld::add(Shape shape, const SurfaceDef& surface) {
    return add(std::make_shared<const Shape>(std::move(shape)), surface);
}

Result<SurfaceId> CollisionWorld::add(std::shared_ptr<const Shape> shape, const SurfaceDef& surface) {
    const StandardFloatMode floatMode;
    SUREFOOT_TRY(detail::requireSurfaceShape(shape.get()));
    SUREFOOT_TRY(requireFinite("pose", surface.pose));
    SurfaceDef def = surface;
    def.pose = detail::withUnitRotation(def.pose);
    if (def.id == SurfaceId::none) def.id = SurfaceId{static_cast<uint64_t>(store_->highestId()) + 1};
    if (def.id == SurfaceId::none || store_->find(def.id) != nullptr) return Error{"id", "is in use"};
    SUREFOOT_TRY(detail::requireWithinWorld(detail::roughBounds(*shape, def.pose)));
    store_->put(std::make_unique<detail::Surface>(std::move(shape), def));
    return def.id;
}

bool CollisionWorld::remove(SurfaceId id) { return store_->remove(id); }

Status CollisionWorld::move(SurfaceId id, const Pose& pose) {
    const StandardFloatMode floatMode;
    detail::Surface* surface = store_->find(id);
    if (surface == nullptr) return Error{"id", "names no surface"};
    if (!isFinite(pose)) return requireFinite("pose", pose);
    const Pose placed = detail::withUnitRotation(pose);
    if (placed == surface->def.pose) return {};
    const Bounds bounds = surface->boundsAt(placed);
    SUREFOOT_TRY(detail::requireWithinWorld(bounds));
    if (surface->def.kind == SurfaceKind::fixed) {
        SurfaceDef def = surface->def;
        def.pose = placed;
        store_->put(std::make_unique<detail::Surface>(surface->shape, def, surface->traits, surface->triangles));
    } else {
        store_->move(*surface, placed, bounds);
    }
    return {};
}

Status CollisionWorld::setMaterials(SurfaceId id, std::shared_ptr<const SurfaceMaterials> materials) {
    const StandardFloatMode floatMode;
    detail::Surface* surface = store_->find(id);
    if (surface == nullptr) return Error{"id", "names no surface"};
    detail::SurfaceTraits traits = surface->traitsOrNone();
    if (traits.materials == materials) return {};
    if (materials) SUREFOOT_TRY(validate(*materials, *surface->shape));
    traits.materials = std::move(materials);
    store_->setTraits(*surface, traits);
    return {};
}

const SurfaceMaterial& CollisionWorld::material(SurfaceId id, uint32_t index) const {
    const detail::Surface* surface = store_->hasMaterials() ? store_->find(id) : nullptr;
    return surface != nullptr ? surface->material(index) : detail::defaultMaterial();
}

Status CollisionWorld::setMotion(SurfaceId id, const SurfaceMotion& motion, double dt) {
    const StandardFloatMode floatMode;
    detail::Surface* surface = store_->find(id);
    if (surface == nullptr) return Error{"id", "names no surface"};
    if (surface->def.kind == SurfaceKind::fixed) return Error{"id", "names a fixed surface, which has no motion"};
    SUREFOOT_TRY(requirePositive("dt", dt));
    SurfaceMotion checked = motion;
    SUREFOOT_TRY(detail::acceptMotion(checked));
    store_->setMotion(*surface, checked, dt);
    return {};
}

const SurfaceMotion* CollisionWorld::motionOf(SurfaceId id) const {
    const detail::Surface* surface = store_->find(id);
    return surface != nullptr && surface->hasMotion() ? &surface->motion->given : nullptr;
}

const SurfaceDef* CollisionWorld::find(SurfaceId id) const {
    const detail::Surface* surface = store_->find(id);
    return surface != nullptr ? &surface->def : nullptr;
}

const Shape* CollisionWorld::shapeOf(SurfaceId id) const {
    const detail::Surface* surface = store_->find(id);
    return surface != nullptr ? surface->shape.get() : nullptr;
}

void CollisionWorld::forEachSurface(const Bounds& region, FunctionRef<void(const SurfaceDef&)> visit) const {
    store_->search(detail::FloatBox::around(region), [&](const detail::Surface& surface) {
        if (overlaps(surface.bounds, region)) visit(surface.def);
    });
}

Bounds CollisionWorld::bounds() const {
    Bounds all;
    store_->search(detail::FloatBox::around(boundsAround({}, {infinity, infinity, infinity})),
                   [&](const detail::Surface& surface) { all = merged(all, surface.bounds); });
    return all;
}

size_t CollisionWorld::surfaceCount() const { return store_->size(); }

size_t CollisionWorld::memoryUse() const { return store_->memoryUse(); }

}  // namespace surefoot
