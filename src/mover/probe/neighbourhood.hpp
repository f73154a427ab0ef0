#pragma once

#include <optional>

#include "geometry/kernels/kernels.hpp"
#include "geometry/queries/obstacle.hpp"
#include "mover/probe/gathering.hpp"

namespace surefoot::detail {

/// Above any normal's Y, for a limit that leaves nothing out.
inline constexpr double anyNormalY = 2;

/// Which one-way faces hold a sphere: those that it was above, and those that it steps onto.
struct OneWayRule {
    Vec3 from{0, -infinity, 0};      ///< Where its centre was before this move.
    double depth = 0;                ///< How far it may have sunk into one there.
    double highestStep = -infinity;  ///< One that is touched no higher than this holds it in any case.
};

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
    OneWayRule oneWay;

    /// Around all that could stop it.
    [[nodiscard]] Bounds region() const {
        return {{origin.x - radius, lowest - radius, origin.z - radius},
                {origin.x + radius, highest, origin.z + radius}};
    }
};

/// Where a `GroundCast` ended.
struct GroundHit {
    double height = 0;  ///< Of the sphere's centre.
    Vec3 point;
    Vec3 normal;      ///< From the point to the centre.
    Vec3 faceNormal;  ///< Of the face that the point is on or at the edge of; never downward.
    bool onFace = false;
    Obstacle obstacle;
};

struct Encounter {
    Obstacle obstacle;
    Proximity proximity;
};

/// The penetration that a query allows into each layer, whose surfaces then count as that much further away. It is how
/// a character moves where it does not fit. A layer with `infinity` is not seen.
struct Allowance {
    std::array<double, 4> depths{};

    double& operator[](Layer layer) { return depths[static_cast<size_t>(layer)]; }
    double operator[](Layer layer) const { return depths[static_cast<size_t>(layer)]; }

    [[nodiscard]] Allowance with(Layer layer, double depth) const {
        Allowance changed = *this;
        changed[layer] = depth;
        return changed;
    }
    /// With every other layer unseen.
    [[nodiscard]] Allowance only(Layer layer) const {
        return Allowance{{infinity, infinity, infinity, infinity}}.with(layer, (*this)[layer]);
    }
};

/// Answers one character's questions about the geometry around it, in its own frame, gathering more whenever a question
/// reaches beyond what it has.
class Neighbourhood {
public:
    explicit Neighbourhood(Simd simd);

    [[nodiscard]] const Kernels& kernels() const { return kernels_; }
    [[nodiscard]] const View& view() const { return view_; }
    /// What was gathered for the view as it was is forgotten.
    [[nodiscard]] View& changeView() {
        covered_ = {};
        return view_;
    }
    /// Gathers for several questions at once. `lead` is where the character is expected to go next.
    void cover(const Bounds& region, const Vec3& lead = {}) {
        if (!contains(covered_, region)) gather(region, lead);
    }
    /// Takes the caller's word that nothing is in `region`, or within the culling margin of it, but these clusters of
    /// the level, which are all plain.
    void assumeOnly(std::span<const Cluster* const> clusters, const Bounds& region) {
        covered_ = region;
        gathered_.assumeOnly(clusters);
    }

    /// The nearest obstacle within `reach` of `axis`, but for those whose normal is more upward than `highestNormalY`.
    /// Unwalkable faces count whatever their normal, and one-way ones never.
    /// Other characters are measured from the axis made `characterExtension` longer at the bottom.
    std::optional<Encounter> nearest(const Axis& axis, double reach, const Allowance& allowed,
                                     double highestNormalY = anyNormalY, double characterExtension = 0);
    /// A box or hull that `point` is inside.
    std::optional<Obstacle> enclosing(const Vec3& point, const Allowance& allowed);
    std::optional<GroundHit> castGround(const GroundCast& cast, const Allowance& allowed);
    /// The first thing below `from`, down to `lowest`, other than a character or a one-way face above `highestStep`.
    /// `width` is how thick the ray is.
    std::optional<GroundHit> lookDown(const Vec3& from, double lowest, double width, double highestStep);
    /// As `castGround`, with only the one-way faces.
    std::optional<GroundHit> castOnOneWay(const GroundCast& cast, const Allowance& allowed);
    /// In doubles. For the whole of a box or hull it is measured to the face that offers the shortest way out.
    [[nodiscard]] Proximity measure(const Obstacle& obstacle, const Axis& axis, const Allowance& allowed = {}) const;
    /// At least those in the region that was last covered.
    [[nodiscard]] std::span<const NearRound> rounds() const { return gathered_.rounds(); }

    /// The moving surfaces in view whose paths, a step either way, may cross `region`, by rising id. They last until
    /// the next call.
    std::span<const Surface* const> movingNear(const Bounds& region);
    /// Whether it is certain that nothing is in `region`.
    [[nodiscard]] bool isVacant(const Bounds& region);
    [[nodiscard]] const Surface* find(SurfaceId id) {
        const Surface* found = view_.store != nullptr ? view_.store->find(id) : nullptr;
        return found != nullptr || view_.source == nullptr || id == SurfaceId::none ? found : supplied().find(id);
    }
    /// Of a source it knows only those near what has been asked about.
    [[nodiscard]] bool mayHaveBodies() {
        return (view_.store != nullptr && view_.store->mayHaveBodies()) ||
               (view_.source != nullptr && supplied().hasBodies());
    }
    /// Only for a view that has a source.
    [[nodiscard]] SuppliedSurfaces& supplied() { return gathered_.supplied(); }

    /// Around all that has been asked about, in the world's frame. A change elsewhere could have changed no answer.
    Bounds consulted;

private:
    void gather(const Bounds& region, const Vec3& lead);
    [[nodiscard]] std::optional<Encounter> nearestOfAll(const Axis& axis, const Axis& longer, double reach,
                                                        const Allowance& allowed, double highestNormalY) const;
    /// The result lasts until the next call.
    const NearestTriangle& nearestTriangle(std::span<const Cluster* const> clusters, const Axis& axis, double reach,
                                           double highestNormalY) const;
    // Each of these replaces `best` with what it finds, if that is higher.
    void castOnTriangles(std::span<const Cluster* const> clusters, Layer layer, const GroundCast& cast, double allowed,
                         uint8_t* packsUsed, std::optional<GroundHit>& best) const;
    void castOnRound(const Surface& round, Layer layer, const GroundCast& cast, double allowed,
                     std::optional<GroundHit>& best) const;
    void castOnSpecialFaces(const GroundCast& cast, const Allowance& allowed, std::optional<GroundHit>& best);
    void castOn(const SpecialFaces& faces, const GroundCast& cast, const Allowance& allowed,
                std::optional<GroundHit>& best) const;

    const Kernels& kernels_;
    View view_;
    Bounds covered_;
    Gathering gathered_;
    std::vector<const Surface*> moving_;
    mutable NearestJob search_;
    mutable GroundCastJob cast_;
};

}  // namespace surefoot::detail
