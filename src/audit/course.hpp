#pragma once

#include <cstdint>
#include <optional>

#include "audit/platforms.hpp"
#include "audit/zones.hpp"
#include "surefoot/geometry/volumes.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot::audit {

/// The character and the level that it is in.
struct Course {
    /// It borrows the zones and the platforms.
    Course(const Surroundings& itsSurroundings, const Mover& itsMover, double itsDt, const Zones& itsZones,
           const Platforms& itsPlatforms);

    [[nodiscard]] const MoverSettings& settings() const { return mover.settings(); }
    [[nodiscard]] uint32_t stepsIn(double seconds) const;
    /// How many steps it takes to walk `distance` from rest.
    [[nodiscard]] uint32_t stepsFor(double distance, double pace) const;
    [[nodiscard]] double standingHeight() const { return settings().halfHeight + settings().radius; }
    [[nodiscard]] bool sprints() const { return settings().feel.sprintScale > 1; }
    [[nodiscard]] double topSpeed() const;
    /// How high it can get its feet from level ground, by jumps and mantling.
    [[nodiscard]] double highestLedge() const;

    /// Where a ray first meets something that the character can touch, other than a platform that repeats.
    [[nodiscard]] std::optional<SurfaceHit> cast(const Ray& ray) const;
    [[nodiscard]] std::optional<Vec3> firstHit(const Vec3& from, const Vec3& direction) const;
    /// Where the centre would be if it stood up.
    [[nodiscard]] Vec3 upright(const MoverState& state) const;
    [[nodiscard]] bool isSubmerged(const MoverState& state) const;
    /// Whether two states count as one place.
    [[nodiscard]] bool alike(const MoverState& a, const MoverState& b) const;

    /// All that a character with its centre there can touch or feel for in one step.
    [[nodiscard]] Bounds spaceAround(const Vec3& centre) const { return boundsAround(centre, halfSpace); }
    /// The longest period, in steps, of the platforms that come into `region`; 0 if none does.
    [[nodiscard]] uint32_t periodIn(const Bounds& region) const;
    /// The platform that it stands on, if that is one that repeats.
    [[nodiscard]] const Track* trackUnder(const MoverState& state) const;

    Surroundings surroundings;
    Mover mover;
    double dt;
    const Zones* zones;
    const Platforms* platforms;
    double abyss;  ///< A centre below this height has left the level.
    /// The side of the squares within which places count as one. Its diagonal is less than the capsule is wide, so no
    /// wall can stand between two places in one square.
    double cell;
    /// Well under a step, so that the top and the foot of a ledge that cannot be climbed are never one place.
    double sameHeight;
    Vec3 halfSpace;

    bool mayCrouch = false;
    bool mayDropThrough = false;
    bool hasOneWayFaces = false;
    std::vector<Bounds> volumes;    ///< Of the water and the ladders that the character can use.
    std::optional<ZoneId> barrier;  ///< A mark that it must keep out of, in a search for ways round it.
};

[[nodiscard]] inline bool isClimbing(const MoverState& state) {
    return state.mode == ModeId::climbing && state.modeVector != Vec3{};
}
[[nodiscard]] inline bool isSwimming(const MoverState& state) { return state.mode == ModeId::swimming; }
/// Whether it can stay where it is: on the ground, on a ladder or in water.
[[nodiscard]] inline bool isSupported(const MoverState& state) {
    return state.grounded || isClimbing(state) || isSwimming(state);
}

[[nodiscard]] inline double levelDistance(const Vec3& a, const Vec3& b) { return length({a.x - b.x, 0, a.z - b.z}); }
/// The heading that faces along `direction`.
[[nodiscard]] double yawAlong(const Vec3& direction);

}  // namespace surefoot::audit
