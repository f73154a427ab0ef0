#include "surefoot/level/spawn.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/random.hpp"
#include "level/solid_parts.hpp"
#include "surefoot/geometry/queries.hpp"

namespace surefoot {
namespace {

constexpr size_t spawnCandidates = 1500;
constexpr double leastFloorCos = 0.8;
constexpr double diagonal = 0.7071067811865476;
constexpr Vec3 compass[] = {{1, 0, 0},  {diagonal, 0, diagonal},   {0, 0, 1},  {-diagonal, 0, diagonal},
                            {-1, 0, 0}, {-diagonal, 0, -diagonal}, {0, 0, -1}, {diagonal, 0, -diagonal}};
/// Rays do not tell which side of a face they met, so faces that look up get a surface of their own, with this owner.
constexpr uint64_t facesUp = 1;

struct FloorFace {
    Vec3 a, b, c;
    Vec3 normal;
    double areaSoFar = 0;
};

class SpawnFinder {
public:
    explicit SpawnFinder(const Capsule& body) : body_(body) {}

    Status prepare(const Level& level) {
        TriangleMesh meshes[2];
        double area = 0;
        double areaFacingUp = 0;
        for (const LevelPart* solid : level::solidPartsOf(level)) {
            const LevelPart& part = *solid;
            SUREFOOT_TRY(validate(Shape(part.mesh)));
            const auto corner = [&](size_t i) { return part.mesh.vertices[part.mesh.indices[i]]; };
            for (size_t i = 0; i < part.mesh.indices.size(); i += 3) {
                const Vec3 a = corner(i), b = corner(i + 1), c = corner(i + 2);
                const Vec3 across = cross(b - a, c - a);
                const Vec3 normal = normalized(across);
                if (std::abs(normal.y) >= leastFloorCos) floors_.push_back({a, b, c, normal, area += length(across)});
                if (normal.y >= leastFloorCos) areaFacingUp += length(across);
                TriangleMesh& mesh = meshes[normal.y > 0.1 ? facesUp : 0];
                for (const Vec3& vertex : {a, b, c}) {
                    mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
                    mesh.vertices.push_back(vertex);
                }
            }
        }
        // Ceilings and undersides account for about half. Far more means that the floors were modelled face down.
        floorsFaceUp_ = 3 * areaFacingUp > area;
        for (const uint64_t owner : {uint64_t{0}, facesUp}) {
            if (!meshes[owner].indices.empty()) SUREFOOT_TRY(world_.add(std::move(meshes[owner]), {.owner = owner}));
        }
        return {};
    }

    Result<Vec3> find() {
        Random random(1);
        std::optional<Vec3> best;
        double bestScore = -infinity;
        for (size_t i = 0; i < spawnCandidates && !floors_.empty(); ++i) {
            const double share = (static_cast<double>(i) + 0.5) / spawnCandidates * floors_.back().areaSoFar;
            const FloorFace& face = *std::ranges::lower_bound(floors_, share, {}, &FloorFace::areaSoFar);
            const Vec3 edge = lerp(face.b, face.c, random.between(0, 1));
            const Vec3 foot = lerp(face.a, edge, std::sqrt(random.between(0, 1)));
            const Vec3 centre =
                foot + Vec3{0, body_.halfHeight + body_.radius * (1 / std::abs(face.normal.y) + 0.1), 0};
            if (!overlapShape(world_, body_, {centre}, hits_) || !hits_.empty()) continue;
            const double score = surroundings(centre) + appeal(centre, face.normal);
            if (score > bestScore) best = centre;
            bestScore = std::max(bestScore, score);
        }
        if (best) return *best;
        return Error{"spawn", "the level has no floor with room to stand on; check its scale and which axis is up"};
    }

private:
    [[nodiscard]] std::optional<SurfaceHit> ray(const Vec3& from, const Vec3& direction, double reach) const {
        const auto hit = castRay(world_, {from, direction, reach});
        return hit ? *hit : std::nullopt;
    }

    /// Up to 4 for floor that goes on in all directions, and up to 2 for walls around it.
    [[nodiscard]] double surroundings(const Vec3& centre) const {
        const double tall = body_.halfHeight + body_.radius;
        double score = 0;
        for (const Vec3& direction : compass) {
            const std::optional<SurfaceHit> wall = ray(centre, direction, infinity);
            if (wall) score += 0.25;
            for (const double distance : {1 * tall, 2 * tall, 3 * tall, 5 * tall}) {
                if (wall && wall->distance < distance + body_.radius) break;
                if (!ray(centre + direction * distance, {0, -1, 0}, tall + distance / 2)) break;
                score += 0.125;
            }
        }
        return score;
    }

    [[nodiscard]] double appeal(const Vec3& centre, const Vec3& floorNormal) const {
        const std::optional<SurfaceHit> above = ray(centre, {0, 1, 0}, infinity);
        const bool insideSolid = above && above->owner == facesUp;
        const Bounds bounds = world_.bounds();
        const double offCentre = length(centre - centreOf(bounds)) / length(bounds.high - bounds.low);
        const bool facesAsFloorsDo = (floorNormal.y > 0) == floorsFaceUp_;
        return (facesAsFloorsDo ? 1.5 : 0) - (insideSolid ? 3 : 0) + 2 * std::abs(floorNormal.y) - 0.5 * offCentre;
    }

    Capsule body_;
    bool floorsFaceUp_ = true;
    CollisionWorld world_;
    std::vector<FloorFace> floors_;
    std::vector<SurfaceHit> hits_;
};

}  // namespace

Result<Vec3> findSpawn(const Level& level, const Capsule& body) {
    SUREFOOT_TRY(validate(Shape(body)));
    SpawnFinder finder(body);
    SUREFOOT_TRY(finder.prepare(level));
    return finder.find();
}

}  // namespace surefoot
