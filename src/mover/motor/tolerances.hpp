#pragma once

#include <algorithm>

#include "surefoot/mover/settings.hpp"

/// Every threshold of the mover, with its reason.
///
/// A character's axis keeps `reach` from everything. The distances in use are staggered by `slop`, which is well above
/// rounding error and well below the skin, so that no test is left to decide a tie:
///
///     reach             walls push out to here
///     reach - slop / 2  walls are noticed
///     reach - slop      the sphere that looks for ground, which therefore cannot catch the top of a flush wall
///     reach - 2 slop    the same against steep faces, so that a tread wins the edge that it shares with its riser
///     reach - 3 slop    what a sub-step may leave of an overlap; a deeper one is pushed out of
///     reach - 4 slop    a sub-step that starts deeper than this fails, and leads to a depenetration
namespace surefoot::detail::tolerance {

// Distances that follow from the capsule.

inline double reachOf(const MoverSettings& settings) { return settings.radius + settings.skinWidth; }
/// A thousandth of the reach if the skin has room for that, and never so little that floats would lose it.
inline double slopOf(const MoverSettings& settings) {
    return std::max(std::min(reachOf(settings) * 1e-3, settings.skinWidth / 8), reachOf(settings) * 5e-5);
}
/// How far into its skin a character lets another stay. Jostling leaves many such overlaps, and mending them is dear.
inline double jostleDepthOf(const MoverSettings& settings) { return settings.skinWidth / 2 + 4 * slopOf(settings); }
/// A body that rests against the capsule has passed the skin, and a solver lets it in a little further. Any deeper
/// overlap that cannot be mended is a crush.
inline double harmlessDepthOf(const MoverSettings& settings) { return settings.skinWidth + reachOf(settings) / 64; }

// Rounding.

/// The kernels cull in floats, so they must be offered what lies a rounding error outside a region as well.
inline double cullingMargin(double width) { return width / 128 + 1e-4; }
/// In metres. Floats cannot tell which side of a triangle is out from closer than this.
inline constexpr double floatSideDistance = 1e-3;
/// A direction whose cosine with a face's normal has a larger square is that normal, but for rounding in floats.
inline constexpr double squareOnCosSquared = 1 - 4e-7;
/// Floats may get the sign of a doubled area wrong if it is less than this share of the square of its longest side.
inline constexpr double doubtfulAreaShare = 1e-4;
/// Normals with a larger cosine, which are within 2.6 degrees, are taken for those of one face.
inline constexpr double sameNormalCos = 0.999;
/// A slope exactly at the limit is walkable, though its normal has been rounded to floats.
inline constexpr double slopeLimitShare = 1 - 1e-6;
/// A capsule that is upright in a turned frame comes out of the turn with a tilt far below this.
inline constexpr double unnoticedTilt = 1e-9;
/// In metres. The planes that limit a move are solved in doubles, within this.
inline constexpr double negligibleMove = 1e-10;
/// An obstacle that a move nears more slowly than this, for each metre, gives no direction to slide in.
inline constexpr double leastClosingRate = 1e-4;
/// In seconds. A timer that is a whole number of steps long runs out on that step, in spite of rounding.
inline constexpr double timerRounding = 1e-9;
/// An intent that has been clamped once is not changed by its last bit being over.
inline constexpr double clampedIntentSquared = 1 + 1e-12;
/// In metres. An eye that lags by less has caught up, so that its character can come to rest.
inline constexpr double invisibleLag = 1e-5;
/// A normal or rotation whose squared length is further from 1 is refused. One rounded for a network is nearer.
inline constexpr double unitLengthSquared = 1e-2;
/// Lengths and speeds beyond this are refused, so that none of their products can overflow, even as floats.
inline constexpr double largestMagnitude = 1e15;

// What a contact is, by its normal.

/// Normals with less of a horizontal part, within 17 degrees of the vertical, take no horizontal speed.
inline constexpr double leastWallLean = 0.3;
/// A normal with less Y, within 3 degrees of the horizontal, is a wall's: nothing slides down it or looks beyond it.
inline constexpr double leastSlopeNormalY = 0.05;
/// A normal that points down more than this, 30 degrees below the horizontal, ends a rise.
inline constexpr double ceilingNormalY = -0.5;
/// A roof whose normal has more of a horizontal part gives a direction to slide in.
inline constexpr double leastRoofLean = 0.1;
/// Contacts that face up more than this are lifted over by a ground cast, whatever the slope limit. It cannot be as low
/// as a steep limit, since the cast would then have to start from unknown heights.
inline constexpr double liftableNormalY = 0.7;
/// The least that it falls to for a capsule that is too short to raise its bottom by the step height.
inline constexpr double leastSteppableNormalY = 0.2;
/// A ledge with no floor close below lets go once the axis is about 0.7 of the radius beyond it.
inline constexpr double ledgeNormalY = 0.7;
/// A sphere that is no deeper in a wall than sub-steps leave it meets that wall's edges with less Y than this.
inline constexpr double brushingNormalY = 0.1;
/// Treads too narrow to stand on are met more steeply than this, so other edges are spared the look.
inline constexpr double narrowTreadNormalY = 0.5;

// Sub-steps.

/// Bounds the time that one step can take. Movement beyond this many sub-steps is dropped.
inline constexpr int mostSubSteps = 2048;
/// A sub-step that fails is tried this many times in all, each time this much shorter.
inline constexpr int subStepTries = 3;
inline constexpr double retryShare = 0.4;
/// A slide whose length has grown by more, squared, was bent by planes that were measured too far from where it ends.
inline constexpr double overshootSquared = 1.1;
/// A move along a crease that is longer than this share of what was asked for is a slip down it.
inline constexpr double creaseOvershoot = 1.05;
/// As shares of the reach: how far such a move lifts out of the crease and settles back, without crossing a face.
inline constexpr double creaseLift = 0.4, creaseSettle = 0.8;
/// A way out that is longer than this many times the overlap runs along a narrow wedge, and would fling the character.
inline constexpr double longestWayOut = 4;

/// In radians. After a larger turn of its up, a character looks afresh for ground that is no longer under it.
inline constexpr double sharpTurn = 0.1;
/// Within 60 degrees of square on, a character is heading into a wall that it can walk up, or into another character.
inline constexpr double headOnCos = 0.5;

// One-way faces.

/// As a share of the reach: how far above its feet a walker rolls onto one, as it must where a ramp meets a landing.
inline constexpr double oneWayKerbShare = 0.25;
/// How many of their triangles a cast passes through in looking for one that holds the character.
inline constexpr int mostOneWayTouches = 256;
/// Heights that differ by less than this share of a cast's size may be the same one, rounded to floats.
inline constexpr double distinctHeightShare = 1e-5;

// Bodies and other characters.

/// The step rate at which `pushMass` is the mass behind each step's push. Other rates give the same force.
inline constexpr double pushRate = 60;
/// A body with less than this share of a character's mass is debris: kicked aside, and never stepped up onto.
inline constexpr double debrisMassShare = 1.0 / 20;
/// In m/s. A body that closes more slowly is resting against the character: it does not bounce, and is no `hit`.
inline constexpr double leastHitSpeed = 1;
/// The share of its speed with which a weightless body would bounce off. Heavier ones bounce less.
inline constexpr double bounce = 0.3;
/// How deep a character with a `characterPush` of 1 presses into another, as a share of its radius.
inline constexpr double pushDepthShare = 0.25;

}  // namespace surefoot::detail::tolerance
