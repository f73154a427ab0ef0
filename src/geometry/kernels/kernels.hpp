#pragma once

#include <span>
#include <utility>

#include "geometry/bvh/bvh.hpp"
#include "surefoot/geometry/simd.hpp"

namespace surefoot::detail {

/// One stored triangle.
struct TriangleRef {
    const Cluster* cluster = nullptr;
    uint32_t pack = 0;
    uint32_t lane = 0;

    void set(const Cluster* itsCluster, uint32_t itsPack, uint32_t itsLane) {
        cluster = itsCluster;
        pack = itsPack;
        lane = itsLane;
    }
    /// The order in which exact ties are settled. It does not depend on how the triangles were found.
    [[nodiscard]] bool precedes(const TriangleRef& other) const {
        if (other.cluster == nullptr) return false;
        if (cluster->surfaceId != other.cluster->surfaceId) return cluster->surfaceId < other.cluster->surfaceId;
        return cluster->firstPack + pack < other.cluster->firstPack + other.pack;
    }
};

/// Asks for the triangle nearest to an upright segment.
struct NearestQuery {
    Vec3 centre;
    float halfLength = 0;
    float reach = 0;           ///< Only nearer triangles count.
    float highestNormalY = 2;  ///< A triangle is ignored if the direction from it to the segment is more upward.
};

struct NearestTriangle {
    TriangleRef triangle;  ///< No cluster if there is none.
    float distance = 0;    ///< Negative if the segment passes through the triangle.
    Float3 point{};        ///< On the triangle, from the segment's middle.
    bool onFace = false;
};

/// Asks where a sphere that comes straight down first touches. Heights are relative to `origin`.
struct GroundCastQuery {
    Vec3 origin;
    float radius = 0;       ///< Against faces that are walkable.
    float steepRadius = 0;  ///< Against others. It is smaller, so a tread wins the edge that it shares with a riser.
    float walkableNormalY = 0;     ///< Of the steepest walkable face.
    float highest = 0;             ///< A triangle that would hold the centre higher than this is overhead, and ignored.
    float lowest = 0;              ///< The centre goes no lower.
    float highestTouch = farAway;  ///< A triangle is ignored if it would be touched higher than this.
    bool walkableOnly = false;
    uint8_t* packsUsed = nullptr;  ///< If given, gets a bit for each pack under the sphere, a byte for each cluster.
};

struct TriangleGroundHit {
    TriangleRef triangle;  ///< No cluster if nothing was touched.
    float height = 0;      ///< Of the centre.
    Float3 touch{};
    bool onFace = false;  ///< Not on an edge or a corner.
};

/// A query with the clusters to search, and room for its answer.
struct NearestJob {
    std::span<const Cluster* const> clusters;
    NearestQuery query;
    NearestTriangle found;
};

struct GroundCastJob {
    std::span<const Cluster* const> clusters;
    GroundCastQuery query;
    TriangleGroundHit found;
    /// On the same path, a sphere that is up to 0.2% wider is near no pack while its centre is higher than this.
    float clearAbove = 0;
};

/// Where a turn takes X, Y and Z.
using Axes = std::array<Float3, 3>;

/// A box that is along the axes once the world has been turned to `axes`.
struct TurnedBox {
    Vec3 centre;  ///< In the world.
    Float3 halfSize;
    Axes axes;
};

/// The code that runs on eight triangles or boxes at a time. Each result is the same bits for every instruction set,
/// and for any order or superset of the clusters that matter.
struct Kernels {
    void (*searchTree)(const Bvh::Node* nodes, const FloatBox& region, FunctionRef<void(uint32_t)> visit);
    // Many jobs in one call take less time than a call for each, since their work overlaps in the processor.
    void (*findNearest)(std::span<NearestJob> jobs);
    void (*castGround)(std::span<GroundCastJob> jobs);
    /// A quick test for the box or hull whose first cluster this is. It may answer yes wrongly, but never no.
    bool (*mayBeInside)(const Cluster& cluster, const Vec3& point);
    /// Gives a byte for each cluster, with a bit for at least each pack that touches the box.
    void (*findPacksTouching)(std::span<const Cluster* const> clusters, const TurnedBox& box, uint8_t* touching);
    /// Turns the packs that have a bit in `wanted` into the same places of `packs`. The others get empty boxes.
    void (*turnPacks)(const Cluster& cluster, uint32_t wanted, const Axes& axes, TrianglePack* packs, BoxPack& boxes);
};

const Kernels& scalarKernels();
/// For the widest instruction set that the processor has.
const Kernels& vectorKernels();
/// For every instruction set that the processor has, so that tests can compare them.
std::vector<const Kernels*> allVectorKernels();

inline const Kernels& kernelsFor(Simd simd) { return simd == Simd::scalar ? scalarKernels() : vectorKernels(); }

}  // namespace surefoot::detail
