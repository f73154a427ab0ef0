#pragma once

#include <cassert>

#include "mover/motor/tolerances.hpp"
#include "mover/probe/neighbourhood.hpp"
#include "mover/reports.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot::detail {

/// What the motor knows of a contact beyond what it reports.
struct ContactDetail {
    const Surface* surface = nullptr;
    bool flat = false;
    bool walkable = true;  ///< By its material.
    bool inAir = false;    ///< The character was, when it met it.
};

struct MoverWorkspace {
    explicit MoverWorkspace(Simd simd) : nearby(simd) { clusters.reserve(256); }

    /// e to the power of `exponent`, which is mostly the same from one character to the next.
    double decayBy(double exponent) {
        if (exponent != lastExponent) lastDecay = math::exp(lastExponent = exponent);
        return lastDecay;
    }

    Neighbourhood nearby;
    std::vector<const Cluster*> clusters;
    double lastExponent = 0, lastDecay = 1;
    std::array<MoverContact, mostContacts> contacts;
    std::array<ContactDetail, mostContacts> contactDetails;
    std::array<BodyImpulse, mostImpulses> impulses;
};

inline Vec3 horizontalPart(const Vec3& v) { return {v.x, 0, v.z}; }
inline double horizontalLength(const Vec3& v) { return std::sqrt(v.x * v.x + v.z * v.z); }
inline Vec3 upBy(double height) { return {0, height, 0}; }
inline Vec3 spatial(const Vec2& horizontal) { return {horizontal.x, 0, horizontal.y}; }
/// Adding zero clears the sign of a zero.
inline Vec2 planar(const Vec3& v) { return {v.x + 0.0, v.z + 0.0}; }

/// False for NaN.
inline bool isModest(double sumOfMagnitudes) { return sumOfMagnitudes <= tolerance::largestMagnitude; }
inline double magnitude(const Vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

/// One character in the middle of one step. Its state is in its own frame, so up is +Y.
struct StepContext {
    const MoverSettings& settings;
    const PushSettings& push;
    MoverState& state;
    MoverReport& report;
    MoverWorkspace& workspace;
    Neighbourhood& nearby;
    double dt;
    double halfHeight;
    double reach;  ///< This and `slop` are explained in tolerances.hpp.
    double slop;
    double walkableNormalY;
    double walkableGradient;
    double stepHeight = settings.stepHeight;  ///< This and the next are 0 for a move that does without them.
    double snapDistance = settings.groundSnapDistance;
    Allowance allowed{};  ///< The overlaps that the character has, or may make, for the rest of the step.
    bool hasDepenetrated = false;
    bool isWalking = false;  ///< This is the half that comes before the bodies' step, and so may give them impulses.
    bool hasMoved = false;
    bool isNearDebris = false;
    Vec3 landedWith{};      ///< The ground's velocity that a landing in this move has taken out of the character's.
    Vec3 velocityBefore{};  ///< Horizontal, as others were told it. Only for a character that shoves them.
    double riseOnFoot = 0;

    [[nodiscard]] const View& view() const { return nearby.view(); }
    /// The same step, with other overlaps allowed.
    [[nodiscard]] StepContext allowing(const Allowance& other) const {
        StepContext changed = *this;
        changed.allowed = other;
        return changed;
    }

    [[nodiscard]] bool hasModestSize() const {
        return isModest(reach + halfHeight + settings.halfHeight + stepHeight + snapDistance);
    }
    /// The longest move that is tested only at its end: the axis cannot cross a surface within it.
    [[nodiscard]] double longestSubStep() const { return reach / 2; }
    /// Anything nearer than this to the axis is in the way of a sub-step.
    [[nodiscard]] double noticedReach() const { return reach - slop / 2; }
    /// The same for a rise onto the ground, which allows what a sub-step may leave of an overlap.
    [[nodiscard]] double overheadReach() const { return reach - 3 * slop; }
    /// `lift` is how much of its bottom is left out.
    [[nodiscard]] Axis axisAt(const Vec3& position, double lift) const {
        return {position + upBy(lift / 2), halfHeight - lift / 2};
    }
    [[nodiscard]] Axis axisAt(const Vec3& position) const { return {position, halfHeight}; }
    [[nodiscard]] Bounds boundsAt(const Vec3& position) const { return axisAt(position).boundsWithin(reach); }
    /// All that a short shove, and the search for ground after it, are likely to ask about.
    [[nodiscard]] Bounds regionOfShove() const {
        const Bounds around = grown(boundsAt(state.position), reach / 4);
        return {around.low - upBy(snapDistance), around.high};
    }
    /// Enough to go on from an overlap, but so little that what sub-steps leave cannot deepen it step by step.
    [[nodiscard]] double allowanceFor(double depth) const { return std::max(0.0, depth - 2 * slop); }
    /// The point of the ground that it stands on.
    [[nodiscard]] Vec3 foothold() const { return state.position - upBy(halfHeight) - state.groundNormal * reach; }
    /// What the character's velocity is measured against.
    [[nodiscard]] Vec3 frameVelocity() const { return state.grounded ? state.groundVelocity : Vec3{}; }
    [[nodiscard]] bool isDebris(const Surface* surface) const {
        return surface != nullptr && surface->def.kind == SurfaceKind::moving &&
               surface->inverseMass() * view().mass * tolerance::debrisMassShare > 1;
    }

    /// Lowers the capsule at `position`, between two heights of its centre.
    [[nodiscard]] GroundCast groundCastAt(const Vec3& position, double highest, double lowest) const {
        const double offset = halfHeight + slop;
        return {position - upBy(offset),
                reach - slop,
                reach - 2 * slop,
                walkableNormalY,
                highest - offset,
                lowest - offset,
                infinity,
                false,
                {state.position - upBy(offset), 2 * slop}};
    }
    /// The highest point of a one-way face that it rolls onto from where it stands.
    [[nodiscard]] double highestOneWayStep() const {
        const double kerb = state.position.y - halfHeight - reach * (1 - tolerance::oneWayKerbShare);
        return std::max(kerb, foothold().y) + 2 * slop;
    }
    /// The height of the capsule's centre when it rests there.
    [[nodiscard]] double restingHeight(const GroundHit& touch) const { return touch.height + (halfHeight + slop); }

    void noteContact(const Obstacle& obstacle, const Proximity& proximity) const {
        for (const MoverContact& known : report.contacts) {
            if (isSameContact(known, obstacle.id, proximity.normal)) return;
        }
        const size_t count = report.contacts.size();
        if (count == workspace.contacts.size()) return;
        workspace.contacts[count] = {obstacle.id, proximity.point, proximity.normal + Vec3{}, obstacle.sourceTriangle(),
                                     view().materialOf(obstacle)};
        workspace.contactDetails[count] = {obstacle.surface, proximity.flat, obstacle.walkable, !state.grounded};
        report.contacts = std::span(workspace.contacts).first(count + 1);
    }

    /// Returns whether there was room for it.
    [[nodiscard]] bool noteImpulse(const BodyImpulse& impulse) const {
        const size_t count = report.impulses.size();
        if (count == workspace.impulses.size()) return false;
        workspace.impulses[count] = impulse;
        report.impulses = std::span(workspace.impulses).first(count + 1);
        return true;
    }
};

}  // namespace surefoot::detail
