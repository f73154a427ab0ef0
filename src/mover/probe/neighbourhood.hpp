#pragma once

#include <optional>

#include "geometry/kernels/kernels.hpp"
#include "geometry/queries/obstacle.hpp"
#include "mover/probe/gathering.hpp"

namespace surefoot::detail {

/// A sphere that comes straight down. Heights are in the world; the rest is as in `GroundCastQuery`.
struct GroundCast {
    Vec3 origin;  ///< On the sphere's path, near the heights that matter.
    double radius = 0;
    double steepRadius = 0;
    double walkableNormalY = 0;
    double highest = 0;
    double lowest = 0;
    double highestTouch = infinity;
    bool walkableOnly = false;
};

/// Where a `GroundCast` ended.
struct GroundHit {
    double height = 0;  ///< Of the sphere's centre.
    Vec3 point;
    Vec3 normal;             ///< From the point to the centre.
    double faceNormalY = 0;  ///< Of the face that the point is on or at the edge of; never negative.
    bool onFace = false;
    const Surface* surface = nullptr;
    SurfaceId id = SurfaceId::none;
    TriangleRef triangle;  ///< Good until the next question to the neighbourhood.

    [[nodiscard]] SurfaceKind kind() const { return surface != nullptr ? surface->def.kind : SurfaceKind::fixed; }
    [[nodiscard]] Obstacle obstacle() const;
};

struct Encounter {
    Obstacle obstacle;
    Proximity proximity;
};

/// Answers one character's questions about the geometry around it, gathering more whenever a question reaches beyond
/// what it has.
class Neighbourhood {
public:
    explicit Neighbourhood(Simd simd) : kernels_(kernelsFor(simd)), gathered_(kernels_) {}

    void open(const GatherScope& scope) {
        scope_ = scope;
        covered_ = {};
        give_ = {};
    }
    /// Gathers for several questions at once. `lead` is where the character is expected to go next.
    void cover(const Bounds& region, const Vec3& lead = {}) {
        if (!contains(covered_, region)) gather(region, lead);
    }

    /// Makes surfaces of one kind count as that much further away: how a character moves where it does not fit.
    void setGive(SurfaceKind kind, double give) { give_[static_cast<size_t>(kind)] = give; }
    [[nodiscard]] double give(SurfaceKind kind) const { return give_[static_cast<size_t>(kind)]; }

    /// The nearest obstacle within `reach` of `axis`, but for those whose normal is more upward than `highestNormalY`.
    /// Other characters are measured from the axis made `characterExtension` longer at the bottom. Null if there is
    /// none; otherwise it lasts until the next call.
    const Encounter* nearest(const Axis& axis, double reach, double highestNormalY = 2, double characterExtension = 0);
    /// A box or hull that `point` is inside.
    std::optional<Obstacle> enclosing(const Vec3& point);
    std::optional<GroundHit> castGround(const GroundCast& cast);
    /// The first thing below `from`, down to `lowest`, whatever the give. `width` is how thick the ray is.
    std::optional<GroundHit> lookDown(const Vec3& from, double lowest, double width);
    [[nodiscard]] Proximity measure(const Obstacle& obstacle, const Axis& axis) const;

    /// Whether it is certain that nothing is in `region`.
    [[nodiscard]] bool isVacant(const Bounds& region) const;
    [[nodiscard]] const GatherScope& scope() const { return scope_; }
    [[nodiscard]] const Surface* find(SurfaceId id) const {
        return scope_.store != nullptr ? scope_.store->find(id) : nullptr;
    }

private:
    using Gives = std::array<double, 3>;

    void gather(const Bounds& region, const Vec3& lead);
    std::optional<GroundHit> castWith(const GroundCast& cast, const Gives& gives);
    void castOnTriangles(std::span<const Cluster* const> clusters, const GroundCast& cast, double give,
                         std::optional<GroundHit>& best) const;

    const Kernels& kernels_;
    GatherScope scope_;
    Bounds covered_;
    Gives give_{};
    Gathering gathered_;
    Encounter encounter_;
};

}  // namespace surefoot::detail
