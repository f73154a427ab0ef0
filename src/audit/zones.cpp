#include "audit/zones.hpp"

#include <algorithm>

#include "base/checks.hpp"

namespace surefoot::audit {
namespace {

constexpr uint32_t hollowGroup = 1, solidGroup = 2;

}  // namespace

Bounds boundsOfShape(const Shape& shape, const Pose& pose) {
    Bounds bounds;
    for (const Vec3& vertex : triangulate(shape).vertices) bounds = merged(bounds, pose * vertex);
    return bounds;
}

ZoneId Zones::add(Zone zone) {
    zones_.push_back(std::move(zone));
    return static_cast<ZoneId>(zones_.size() - 1);
}

Status Zones::addShape(ZoneId id, Shape shape, const Pose& pose, bool solid) {
    const Bounds bounds = boundsOfShape(shape, pose);
    const SurfaceDef def{.pose = pose, .filter = {.groups = solid ? solidGroup : hollowGroup}, .owner = id};
    SUREFOOT_TRY(shapes_.add(std::move(shape), def));
    zones_[id].bounds = merged(zones_[id].bounds, bounds);
    bounds_ = shapes_.bounds();
    return {};
}

void Zones::findTouched(const Mover& mover, const MoverState& state, std::vector<ZoneId>& touched,
                        std::vector<SurfaceHit>& hits) const {
    touched.clear();
    const double radius = mover.settings().radius, skin = 2 * mover.settings().skinWidth;
    const double halfHeight = mover.halfHeight(state);
    if (!overlaps(bounds_, grown({state.position, state.position}, radius + skin + halfHeight))) return;
    for (const uint32_t group : {hollowGroup, solidGroup}) {
        const Capsule body{radius + (group == solidGroup ? skin : 0), halfHeight};
        if (!overlapShape(shapes_, body, {state.position, state.frame}, hits, {.filter = {.mask = group}})) continue;
        for (const SurfaceHit& hit : hits) touched.push_back(static_cast<ZoneId>(hit.owner));
    }
    std::ranges::sort(touched);
    touched.erase(std::ranges::unique(touched).begin(), touched.end());
}

bool Zones::divide(const Bounds& space, const Bounds& centres) const {
    return std::ranges::any_of(zones_, [&](const Zone& zone) {
        return overlaps(zone.bounds, space) && !(zone.isMark() && zone.isBox && contains(zone.bounds, centres));
    });
}

}  // namespace surefoot::audit
