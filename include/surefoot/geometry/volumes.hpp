#pragma once

#include <optional>

#include "surefoot/geometry/collision_world.hpp"

// Movement volumes and gravity zones: convex sensors that change how things inside them move.

namespace surefoot {

enum class VolumeKind : uint8_t { water, ladder };

/// Makes a sensor water or a ladder.
struct MovementVolumeDef {
    VolumeKind kind = VolumeKind::water;
    Vec3 current;  ///< In the sensor's own frame, in m/s; at most 1e6.

    friend bool operator==(const MovementVolumeDef&, const MovementVolumeDef&) = default;
};

enum class GravityPull : uint8_t {
    centre,  ///< Towards the zone's origin, as on a planet.
    down,    ///< Along the zone's -Y.
};

/// Makes a sensor turn gravity. It does not change gravity's strength.
struct GravityZoneDef {
    GravityPull pull = GravityPull::down;
    int32_t priority = 0;  ///< Where zones overlap the highest wins, and then the lowest surface id.

    friend bool operator==(const GravityZoneDef&, const GravityZoneDef&) = default;
};

/// Refuses a value that is out of its range, by field.
Status validate(const MovementVolumeDef& volume);
Status validate(const GravityZoneDef& zone);

// Each setter replaces what the surface had, and `std::nullopt` removes it. They refuse an unknown id, and a surface
// that is not a sensor or has no inside.

Status setMovementVolume(CollisionWorld& world, SurfaceId id, const std::optional<MovementVolumeDef>& volume);
/// `frame` is the zone's origin and axes, in the surface's own frame.
Status setGravityZone(CollisionWorld& world, SurfaceId id, const std::optional<GravityZoneDef>& zone,
                      const Pose& frame = {});

/// Which volumes and zones act on something.
struct VolumeFilter {
    CollisionFilter filter;  ///< Its own groups and mask.
    uint64_t self = 0;       ///< Unless it is 0, sensors with this `owner` are ignored.
};

/// The points within `radius` of a segment: a capsule, a sphere or a single point.
struct VolumeProbe {
    Vec3 from, to;
    double radius = 0;
};

struct VolumeHit {
    SurfaceId surface = SurfaceId::none;
    Vec3 current;  ///< In the world's frame, in m/s.
};

// These allocate nothing, and return at once in a world that has no such sensor. What is not finite is in none.

/// The volume of one kind that `probe` touches. Of several, the one with the lowest id.
[[nodiscard]] std::optional<VolumeHit> findVolume(const CollisionWorld& world, VolumeKind kind,
                                                  const VolumeProbe& probe, const VolumeFilter& who = {});
/// The direction, of length 1, in which the zone around `point` pulls. At its very centre that is the zone's -Y.
[[nodiscard]] std::optional<Vec3> gravityDirectionAt(const CollisionWorld& world, const Vec3& point,
                                                     const VolumeFilter& who = {});

}  // namespace surefoot
