#include "surefoot/geometry/volumes.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "geometry/queries/surface_queries.hpp"
#include "geometry/world/surface_store.hpp"

namespace surefoot {
namespace {

Result<detail::Surface*> findSensorToChange(CollisionWorld& world, SurfaceId id, bool needsInside) {
    detail::Surface* surface = world.store().find(id);
    if (surface == nullptr) return Error{"id", "names no surface"};
    if (!needsInside) return surface;
    if (!surface->def.sensor) return Error{"sensor", "must be true"};
    if (surface->round || !surface->planes.empty()) return surface;
    return Error{"shape", "must have an inside, which this " + std::string(typeName(*surface->shape)) + " has not"};
}

bool actsOn(const detail::Surface& sensor, const VolumeFilter& who) {
    return who.filter.meets(sensor.def.filter) && (who.self == 0 || sensor.def.owner != who.self);
}

bool holdsPoint(const detail::Surface& sensor, const Vec3& point) {
    if (!sensor.round) return sensor.encloses(sensor.def.pose, point);
    return sensor.round->separation(toLocal(sensor.def.pose, point)).distance < 0;
}

bool touchesProbe(const detail::Surface& sensor, const VolumeProbe& probe) {
    if (holdsPoint(sensor, probe.from)) return true;
    if (probe.radius == 0 && probe.from == probe.to) return false;
    const std::array ends{toLocal(sensor.def.pose, probe.from), toLocal(sensor.def.pose, probe.to)};
    const ConvexSolid capsule{.core = ConvexSolid::Core::points, .points = ends, .margin = probe.radius};
    return sharedPoint(capsule, *convexSolidOf(*sensor.shape, {})).has_value();
}

bool outranks(const detail::Surface& zone, const detail::Surface& other) {
    const int32_t priority = zone.traits->zone->priority, otherPriority = other.traits->zone->priority;
    return priority != otherPriority ? priority > otherPriority : zone.def.id < other.def.id;
}

}  // namespace

Status validate(const MovementVolumeDef& volume) {
    if (volume.kind > VolumeKind::ladder) return Error{"kind", R"(must be "water" or "ladder")"};
    return requireWithin("current", length(volume.current), 0, 1e6);
}

Status validate(const GravityZoneDef& zone) {
    if (zone.pull > GravityPull::down) return Error{"pull", R"(must be "centre" or "down")"};
    return {};
}

Status setMovementVolume(CollisionWorld& world, SurfaceId id, const std::optional<MovementVolumeDef>& volume) {
    const StandardFloatMode floatMode;
    const Result<detail::Surface*> surface = findSensorToChange(world, id, volume.has_value());
    SUREFOOT_TRY(surface);
    if (volume) SUREFOOT_TRY(validate(*volume));
    detail::SurfaceTraits traits = (*surface)->traitsOrNone();
    traits.volume = volume;
    world.store().setTraits(**surface, traits);
    return {};
}

Status setGravityZone(CollisionWorld& world, SurfaceId id, const std::optional<GravityZoneDef>& zone,
                      const Pose& frame) {
    const StandardFloatMode floatMode;
    const Result<detail::Surface*> surface = findSensorToChange(world, id, zone.has_value());
    const Result<Pose> checkedFrame = checkedPose("frame", frame);
    SUREFOOT_TRY(surface);
    SUREFOOT_TRY(checkedFrame);
    if (zone) SUREFOOT_TRY(validate(*zone));
    detail::SurfaceTraits traits = (*surface)->traitsOrNone();
    traits.zone = zone;
    traits.zoneFrame = zone ? *checkedFrame : Pose{};
    world.store().setTraits(**surface, traits);
    return {};
}

std::optional<VolumeHit> findVolume(const CollisionWorld& world, VolumeKind kind, const VolumeProbe& probe,
                                    const VolumeFilter& who) {
    if (!world.store().hasVolumes()) return std::nullopt;
    const StandardFloatMode floatMode;
    constexpr double farthest = 1e12;
    if (!(probe.radius >= 0 && length(probe.from) + length(probe.to) + probe.radius < farthest)) return std::nullopt;
    const Bounds region = grown(merged({probe.from, probe.from}, probe.to), probe.radius);
    const detail::Surface* found = nullptr;
    world.store().search(detail::FloatBox::around(region), [&](const detail::Surface& surface) {
        if (!surface.traits || !surface.traits->volume || surface.traits->volume->kind != kind) return;
        if (found != nullptr && found->def.id < surface.def.id) return;
        if (actsOn(surface, who) && overlaps(surface.bounds, region) && touchesProbe(surface, probe)) found = &surface;
    });
    if (found == nullptr) return std::nullopt;
    return VolumeHit{found->def.id, rotate(found->def.pose.rotation, found->traits->volume->current) + Vec3{}};
}

std::optional<Vec3> gravityDirectionAt(const CollisionWorld& world, const Vec3& point, const VolumeFilter& who) {
    if (!world.store().hasZones() || !isFinite(point)) return std::nullopt;
    const StandardFloatMode floatMode;
    const detail::Surface* found = nullptr;
    world.store().search(detail::FloatBox::around({point, point}), [&](const detail::Surface& surface) {
        if (!surface.traits || !surface.traits->zone || (found != nullptr && outranks(*found, surface))) return;
        if (actsOn(surface, who) && holdsPoint(surface, point)) found = &surface;
    });
    if (found == nullptr) return std::nullopt;
    const Pose frame = found->def.pose * found->traits->zoneFrame;
    const Vec3 inward = frame.position - point;
    const bool isRadial = found->traits->zone->pull == GravityPull::centre && lengthSquared(inward) > 1e-18;
    // Adding zero turns each -0 into 0.
    return normalized(isRadial ? inward : rotate(frame.rotation, {0, -1, 0})) + Vec3{};
}

}  // namespace surefoot
