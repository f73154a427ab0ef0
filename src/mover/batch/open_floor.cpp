#include "mover/batch/open_floor.hpp"

namespace surefoot::detail {
namespace {

// In reaches. A smaller disc is crossed too soon to pay for its search, and a larger one has too much to search.
constexpr double leastFloorRadius = 2.5, mostFloorRadius = 8;

bool isLevelAt(const TrianglePack& pack, size_t lane, float y) {
    const auto& [a, b, c] = pack.corners;
    return a[1][lane] == y && b[1][lane] == y && c[1][lane] == y && pack.normal[0][lane] == 0 &&
           pack.normal[2][lane] == 0;
}

/// How far `point`, which is over the triangle, may go before floats could doubt that.
double roomOnTriangle(const Triangle& triangle, const Vec3& point) {
    double farthest = 0;
    for (const Vec3& corner : triangle.corners)
        farthest = std::max(farthest, lengthSquared(horizontalPart(corner - point)));
    double room = infinity;
    for (size_t i = 0; i < 3; ++i) {
        const Vec3 start = triangle.corners[i] - point, edge = triangle.corners[(i + 1) % 3] - triangle.corners[i];
        room = std::min(
            room, (std::abs(cross(start, edge).y) - tolerance::doubtfulAreaShare * farthest) / horizontalLength(edge));
    }
    return room;
}

/// Narrows a disc round a standing character until it is out of reach of what it is shown.
class FloorDisc {
public:
    FloorDisc(const StepContext& context, double itsRadius)
        : radius(itsRadius),
          centre_(context.state.position),
          reach_(context.reach),
          halfHeight_(context.halfHeight + context.reach) {}

    [[nodiscard]] Bounds region() const {
        // A ladder is looked for below the feet too.
        return boundsAround(centre_, {radius + 2 * reach_, halfHeight_ + 2 * reach_, radius + 2 * reach_});
    }

    void avoid(const Cluster& cluster, const TriangleRef& floor) {
        const bool isOwn = &cluster == floor.cluster;
        // No other face of a convex solid can hold what is over its level top.
        if (isOwn && cluster.isConvex) return;
        const float floorY = floor.cluster->packs[floor.pack].corners[0][1][floor.lane];
        const Vec3 local = centre_ - cluster.origin;
        for (size_t index = 0; index < cluster.packCount && isWorthHaving(); ++index) {
            const double least = roomBeside(cluster.boxes.get(index), local);
            if (cluster.isConvex) radius = std::min(radius, least);
            const TrianglePack& pack = cluster.packs[index];
            for (size_t lane = 0; lane < packSize && least < radius; ++lane) {
                // One that is level with the floor, to the bit, gives the same height if it wins.
                if (!isOwn || !isLevelAt(pack, lane, floorY))
                    radius = std::min(radius, roomBeside(pack.box(lane), local));
            }
        }
    }

    [[nodiscard]] bool isWorthHaving() const { return radius >= leastFloorRadius * reach_; }

    double radius;

private:
    [[nodiscard]] double roomBeside(const FloatBox& box, const Vec3& local) const {
        const Bounds bounds = box.bounds();
        const Vec3 gap = componentMax(componentMax(bounds.low - local, local - bounds.high), {});
        const double size = magnitude(local) + magnitude(bounds.high - bounds.low);
        const double margin = tolerance::cullingMargin(2 * reach_) + tolerance::distinctHeightShare * size;
        return gap.y > halfHeight_ + margin ? infinity : horizontalLength(gap) - reach_ - margin;
    }

    Vec3 centre_;
    double reach_, halfHeight_;
};

}  // namespace

double radiusOfOpenFloor(const StepContext& context, const LevelScope& scope, const LevelHints& hints,
                         const TriangleRef& floor) {
    const Cluster& own = *floor.cluster;
    const TrianglePack& pack = own.packs[floor.pack];
    if (!isLevelAt(pack, floor.lane, pack.corners[0][1][floor.lane])) return 0;
    const Vec3& position = context.state.position;
    const double room = roomOnTriangle(own.triangle(floor.pack, floor.lane), position) -
                        tolerance::distinctHeightShare * magnitude(position - own.origin) - context.slop;
    FloorDisc disc(context, std::min(room, mostFloorRadius * context.reach));
    // Among walls, what is known already most often saves the search.
    for (const Cluster* cluster : hints.listed()) disc.avoid(*cluster, floor);
    if (!disc.isWorthHaving() || own.surface->traits) return 0;
    std::vector<const Cluster*>& clusters = context.workspace.clusters;
    const bool meetsVolume = scope.search(FloatBox::around(disc.region()), clusters);
    if (meetsVolume || std::ranges::any_of(clusters, isRound)) return 0;
    for (const Cluster* cluster : clusters) disc.avoid(*cluster, floor);
    return disc.isWorthHaving() ? disc.radius : 0;
}

}  // namespace surefoot::detail
