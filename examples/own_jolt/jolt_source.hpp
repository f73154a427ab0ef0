#pragma once

// clang-format off
#include <Jolt/Jolt.h>
#include <Jolt/Physics/PhysicsSystem.h>
// clang-format on

#include <surefoot/mover/mover.hpp>

/// Shows characters a game's own Jolt world, of which it keeps no copy. Use it between Jolt's updates.
///
/// Boxes, spheres, capsules, cylinders and hulls are given whole, also as parts of compounds. Any other shape is given
/// as triangles, which block but do not carry. A body's group is the bit of its object layer, which must be below 32.
class JoltSource final : public surefoot::GeometrySource {
public:
    /// A body that goes faster than `topSpeed`, in m/s, may pass through a character within one step.
    explicit JoltSource(JPH::PhysicsSystem& physics, double topSpeed = 30) : physics_(physics), topSpeed_(topSpeed) {}

    void collectFiltered(const surefoot::SourceQuery& query, surefoot::TriangleSink& sink) const override;
    void findSurfaces(const surefoot::SourceQuery& query,
                      surefoot::FunctionRef<void(surefoot::SurfaceId)> found) const override;
    [[nodiscard]] std::optional<surefoot::SourceSurface> describeSurface(surefoot::SurfaceId surface) const override;
    void surfaceRefused(surefoot::SurfaceId surface, const surefoot::Error& error) const override;

    /// Gives the bodies what a character's step has for them.
    void apply(std::span<const surefoot::BodyImpulse> impulses);

    /// The body that a contact or a character's ground belongs to.
    static JPH::BodyID bodyOf(surefoot::SurfaceId surface);
    /// For `Surroundings::self`, if a character has a body of its own.
    static uint64_t ownerOf(JPH::BodyID body) { return uint64_t{body.GetIndexAndSequenceNumber()} + 1; }

private:
    /// Visits the innermost shapes in `box` of the bodies that the one who asks can meet.
    void forEachPart(const surefoot::SourceQuery& query, const JPH::AABox& box,
                     surefoot::FunctionRef<void(const JPH::TransformedShape&)> visit) const;

    JPH::PhysicsSystem& physics_;
    double topSpeed_;
};
