#pragma once

#include "mover/probe/neighbourhood.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot::detail {

struct MoverWorkspace {
    explicit MoverWorkspace(Simd simd) : nearby(simd) {}

    Neighbourhood nearby;
    std::array<MoverContact, 8> contacts;
};

inline Vec3 horizontalPart(const Vec3& v) { return {v.x, 0, v.z}; }
inline double horizontalLength(const Vec3& v) { return std::sqrt(v.x * v.x + v.z * v.z); }
inline Vec3 upBy(double height) { return {0, height, 0}; }

inline double reachOf(const MoverSettings& settings) { return settings.radius + settings.skinWidth; }
inline double slopOf(const MoverSettings& settings) {
    return std::max(std::min(reachOf(settings) * 1e-3, settings.skinWidth / 8), reachOf(settings) * 5e-5);
}

/// A shallower overlap is not recovered from.
inline double depenetrationReachOf(const MoverSettings& settings) { return reachOf(settings) - 3 * slopOf(settings); }
/// How far into its skin a character lets another stay. Jostling leaves many such overlaps, and mending them is dear.
inline double toleranceOf(const MoverSettings& settings) { return settings.skinWidth / 2 + 4 * slopOf(settings); }

/// One character in the middle of one step.
///
/// Its axis keeps `reach` from everything. The distances in use are staggered by `slop`, which is well above rounding
/// error and well below the skin, so that no test is left to decide a tie:
///
///     reach              walls push out to here
///     reach - slop / 2  walls are noticed
///     reach - slop      the sphere that looks for ground, which therefore cannot catch the top of a flush wall
///     reach - 2 slop    the same against steep faces, so that a tread wins the edge that it shares with its riser
///     reach - 3 slop    what a sub-step may leave of an overlap; a deeper one is recovered from
///     reach - 4 slop    a sub-step that starts deeper than this fails, and leads to a recovery
struct StepContext {
    const MoverSettings& settings;
    MoverState& state;
    MoverReport& report;
    MoverWorkspace& workspace;
    Neighbourhood& nearby;
    double halfHeight;
    double reach;
    double slop;
    double walkableNormalY;
    double walkableGradient;
    bool hasDepenetrated = false;

    /// The longest move that is tested only at its end: the axis cannot cross a surface within it.
    [[nodiscard]] double longestSubStep() const { return reach / 2; }
    [[nodiscard]] Axis axisAt(const Vec3& position) const { return {position, halfHeight}; }
    [[nodiscard]] Bounds boundsAt(const Vec3& position) const { return axisAt(position).boundsWithin(reach); }
    /// All that a short shove, and the search for ground after it, are likely to ask about.
    [[nodiscard]] Bounds regionOfShove() const {
        const Bounds around = grown(boundsAt(state.position), reach / 4);
        return {around.low - upBy(settings.groundSnapDistance), around.high};
    }
    /// Enough give to go on from an overlap, but so little that what sub-steps leave cannot deepen it step by step.
    [[nodiscard]] double giveFor(double depth) const { return std::max(0.0, depth - 2 * slop); }
    /// The point of the ground that it stands on.
    [[nodiscard]] Vec3 foothold() const { return state.position - upBy(halfHeight) - state.groundNormal * reach; }

    /// Lowers the capsule at `position`, between two heights of its centre.
    [[nodiscard]] GroundCast groundCastAt(const Vec3& position, double highest, double lowest) const {
        const double offset = halfHeight + slop;
        return {position - upBy(offset), reach - slop,     reach - 2 * slop,
                walkableNormalY,         highest - offset, lowest - offset};
    }
    /// The height of the capsule's centre when it rests there.
    [[nodiscard]] double restingHeight(const GroundHit& touch) const { return touch.height + (halfHeight + slop); }

    void noteContact(const MoverContact& contact) const {
        for (const MoverContact& known : report.contacts) {
            if (known.surface == contact.surface && dot(known.normal, contact.normal) > 0.999) return;
        }
        const size_t count = report.contacts.size();
        if (count == workspace.contacts.size()) return;
        workspace.contacts[count] = contact;
        report.contacts = std::span(workspace.contacts).first(count + 1);
    }
};

}  // namespace surefoot::detail
