#include "audit/course.hpp"

#include <algorithm>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::audit {
namespace {

constexpr double mostStepsInLeg = 1e5;

/// 0 if it stands still, and otherwise a number for the axis and the way along it that it mostly moves.
int mainDirection(const Vec3& velocity) {
    const double most = std::max({std::abs(velocity.x), std::abs(velocity.y), std::abs(velocity.z)});
    if (most < 1e-3) return 0;
    if (std::abs(velocity.y) == most) return velocity.y > 0 ? 1 : -1;
    if (std::abs(velocity.x) == most) return velocity.x > 0 ? 2 : -2;
    return velocity.z > 0 ? 3 : -3;
}

}  // namespace

double yawAlong(const Vec3& direction) { return math::atan2(-direction.x, -direction.z); }

Course::Course(const Surroundings& itsSurroundings, const Mover& itsMover, double itsDt, const Zones& itsZones,
               const Platforms& itsPlatforms)
    : surroundings(itsSurroundings),
      mover(itsMover),
      dt(itsDt),
      zones(&itsZones),
      platforms(&itsPlatforms),
      abyss(surroundings.world->bounds().low.y),
      cell(1.25 * settings().radius),
      sameHeight(std::clamp(settings().stepHeight / 2, cell / 5, cell / 2)) {
    for (const Track& track : platforms->repeating()) abyss = std::min(abyss, track.sweep.low.y);
    // A teleporter under the level catches those who fall.
    for (const Zone& zone : zones->all()) abyss = std::min(abyss, zone.bounds.high.y);
    abyss -= 2 * standingHeight();
    const double across = settings().radius + cell + topSpeed() * dt;
    const double feeling = std::max({cell, settings().groundSnapDistance, settings().stepHeight});
    halfSpace = {across, standingHeight() + feeling, across};
}

uint32_t Course::stepsIn(double seconds) const {
    return static_cast<uint32_t>(std::clamp(std::ceil(seconds / dt), 1.0, mostStepsInLeg));
}

uint32_t Course::stepsFor(double distance, double pace) const {
    const double speed = settings().moveSpeed * pace;
    const double acceleration = settings().feel.acceleration;
    const bool reachesSpeed = distance * 2 * acceleration >= speed * speed;
    return stepsIn(reachesSpeed ? distance / speed + speed / (2 * acceleration)
                                : std::sqrt(2 * distance / acceleration));
}

double Course::topSpeed() const { return settings().moveSpeed * std::max(settings().feel.sprintScale, 1.0); }

double Course::highestLedge() const {
    const MoverSettings& body = settings();
    const double jump = body.takeOffSpeed() * body.takeOffSpeed() / (-2 * body.gravity);
    return jump * (1 + body.feel.airJumps) +
           std::max({body.abilities.mantleHeight, body.stepHeight, body.feel.airStepHeight});
}

std::optional<SurfaceHit> Course::cast(const Ray& ray) const {
    const SurfaceQuery query{.filter = settings().filter,
                             .ignoreOwners = {&surroundings.self, 1},
                             .ignoreSurfaces = platforms->repeatingIds()};
    const auto hit = castRay(*surroundings.world, ray, query);
    return hit ? *hit : std::nullopt;
}

std::optional<Vec3> Course::firstHit(const Vec3& from, const Vec3& direction) const {
    const std::optional<SurfaceHit> hit = cast({from, direction});
    return hit ? std::optional(hit->point) : std::nullopt;
}

Vec3 Course::upright(const MoverState& state) const {
    return state.position + Vec3{0, settings().halfHeight - mover.halfHeight(state), 0};
}

bool Course::isSubmerged(const MoverState& state) const {
    if (!isSwimming(state)) return false;
    const Vec3 crown = state.position + Vec3{0, standingHeight(), 0};
    return findVolume(*surroundings.world, VolumeKind::water, {crown, crown}, {settings().filter, surroundings.self})
        .has_value();
}

bool Course::alike(const MoverState& a, const MoverState& b) const {
    // One that is caught in a crease, or hangs, may be unable to go where its neighbours can.
    if (a.grounded != b.grounded || a.wedged != b.wedged) return false;
    if (isClimbing(a) != isClimbing(b) || isSwimming(a) != isSwimming(b)) return false;
    for (const auto axis : {&Vec3::x, &Vec3::z}) {
        if (std::floor(a.position.*axis / cell) != std::floor(b.position.*axis / cell)) return false;
    }
    const double apart = std::abs(upright(a).y - upright(b).y);
    if (trackUnder(a) != nullptr || trackUnder(b) != nullptr) {
        // A lift that passes on its way up leads elsewhere than on its way down.
        return a.ground == b.ground && mainDirection(a.groundVelocity) == mainDirection(b.groundVelocity) &&
               apart <= 2 * cell;
    }
    if (isSwimming(a)) return apart <= cell && isSubmerged(a) == isSubmerged(b);
    return apart <= (isClimbing(a) ? cell / 2 : sameHeight);
}

uint32_t Course::periodIn(const Bounds& region) const {
    uint32_t period = 0;
    for (const Track& track : platforms->repeating()) {
        if (overlaps(track.sweep, region)) period = std::max(period, track.period);
    }
    return period;
}

const Track* Course::trackUnder(const MoverState& state) const {
    if (!state.riding) return nullptr;
    const std::span<const Track> tracks = platforms->repeating();
    const auto found = std::ranges::lower_bound(tracks, state.ground, {}, &Track::id);
    return found != tracks.end() && found->id == state.ground ? &*found : nullptr;
}

}  // namespace surefoot::audit
