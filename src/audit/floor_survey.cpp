#include "audit/floor_survey.hpp"

#include <algorithm>
#include <tuple>

#include "base/parallel.hpp"
#include "surefoot/geometry/queries.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::audit {
namespace {

constexpr double mostCrossings = 1e6;

/// Where the vertical line through a tile's centre meets a face.
struct Crossing {
    Column column;
    double height = 0;
    double normalY = 0;
    uint32_t solid = 0;
};

struct Sample {
    FloorTile tile;
    double normalY = 0;
    uint32_t solid = 0;
    bool buried = false;  ///< Going by which way faces look, it is a back, or inside something.
    bool underSky = false;
    bool raised = false;  ///< Another face lies well beneath it: a floor, or the bottom of the block that it tops.
    bool roomy = false;
};

double tileSizeFor(const Course& course, std::span<const Solid> solids) {
    double area = 0;
    double breadth = 0;
    forEachTriangle(solids, [&](const Corners& c, const Vec3& normal, uint32_t /*solid*/) {
        area += std::abs(cross(c[1] - c[0], c[2] - c[0]).y) / 2;
        if (normal.y != 0) breadth += std::max({c[0].x, c[1].x, c[2].x}) - std::min({c[0].x, c[1].x, c[2].x});
    });
    const double least = std::max(std::sqrt(area / mostCrossings), breadth / (50 * mostCrossings));
    return course.cell * std::max(1.0, std::ceil(least / course.cell));
}

std::vector<Crossing> crossingsOf(std::span<const Solid> solids, double size) {
    // Levels are built on round numbers, so the lines are put a little off them, where they meet no edges.
    constexpr double acrossX = 0.5003, acrossZ = 0.4989;
    const auto firstFrom = [&](double low, double across) {
        return static_cast<int64_t>(std::ceil(low / size - across));
    };
    std::vector<Crossing> crossings;
    forEachTriangle(solids, [&](const Corners& c, const Vec3& normal, uint32_t solid) {
        if (std::abs(normal.y) < 1e-6) return;
        const auto [left, right] = std::minmax({c[0].x, c[1].x, c[2].x});
        for (int64_t x = firstFrom(left, acrossX); x < firstFrom(right, acrossX); ++x) {
            const auto line = cutThrough(c, &Vec3::x, (static_cast<double>(x) + acrossX) * size);
            if (!line) continue;
            const auto& [a, b] = *line;
            for (int64_t z = firstFrom(std::min(a.z, b.z), acrossZ); z < firstFrom(std::max(a.z, b.z), acrossZ); ++z) {
                const double share = ((static_cast<double>(z) + acrossZ) * size - a.z) / (b.z - a.z);
                crossings.push_back({{x, z}, lerp(a, b, share).y, normal.y, solid});
            }
        }
    });
    std::ranges::sort(crossings, {}, [](const Crossing& c) {
        // To the millimetre, and tops first: where a box stands on a floor, the floor ends and then the box begins.
        return std::tuple(c.column, std::round(c.height * 1000), -c.normalY, c.solid, c.height);
    });
    return crossings;
}

/// The crossings that are level enough and have a character's height free above them.
std::vector<Sample> samplesOf(const Course& course, const std::vector<Crossing>& crossings, double size) {
    const double walkableY = math::cos(course.settings().slopeLimit);
    std::vector<Sample> samples;
    int solidsEntered = 0;
    bool topHere = false;
    double lowestFace = infinity;
    for (size_t i = 0; i < crossings.size(); ++i) {
        const Crossing& here = crossings[i];
        const bool highest = i + 1 == crossings.size() || crossings[i + 1].column != here.column;
        const double gap = highest ? infinity : crossings[i + 1].height - here.height;
        solidsEntered = std::max(0, solidsEntered + (here.normalY < 0 ? 1 : -1));
        topHere |= here.normalY > 0;
        if (std::abs(here.normalY) >= walkableY && gap >= 2 * course.standingHeight()) {
            const Vec3 centre{(static_cast<double>(here.column.x) + 0.5) * size, here.height,
                              (static_cast<double>(here.column.z) + 0.5) * size};
            const bool inside = solidsEntered > 0 && !highest && crossings[i + 1].normalY > 0;
            const double below = here.height - course.standingHeight();
            samples.push_back(
                {{centre}, std::abs(here.normalY), here.solid, inside || !topHere, highest, lowestFace < below});
        }
        lowestFace = highest ? infinity : std::min(lowestFace, here.height);
        if (gap > 0.002) topHere = false;
        if (highest) solidsEntered = 0;
    }
    return samples;
}

void examine(const Course& course, const Places& places, Sample& sample, std::vector<SurfaceHit>& hits) {
    const MoverSettings& settings = course.settings();
    const Vec3 centre = sample.tile.centre + Vec3{0, settings.halfHeight + settings.radius / sample.normalY, 0};
    // What can be stepped onto does not take the room away.
    const double lift = std::min(settings.stepHeight, 1.9 * settings.halfHeight) / 2 + settings.skinWidth / 2;
    const Capsule body{settings.radius, std::max(settings.halfHeight - lift, settings.halfHeight / 100)};
    const SurfaceQuery query{.filter = settings.filter, .ignoreOwners = {&course.surroundings.self, 1}, .maxHits = 1};
    const Status asked = overlapShape(*course.surroundings.world, body, {centre + Vec3{0, lift, 0}}, hits, query);
    sample.roomy = asked && hits.empty();
    sample.tile.reached = sample.roomy && places.hasStoodNear(centre);
}

/// The tops of ceilings and the insides of solids are not floor. But which way faces look tells them apart only if the
/// level was built with care, and the floor that was reached shows whether it was.
void dropBuried(std::vector<Sample>& samples) {
    const auto reached = std::ranges::count_if(samples, [](const Sample& s) { return s.tile.reached; });
    const auto wrong = std::ranges::count_if(samples, [](const Sample& s) { return s.tile.reached && s.buried; });
    if (4 * wrong <= reached) std::erase_if(samples, [](const Sample& s) { return s.buried && !s.tile.reached; });
}

/// The height that half of the reached floor is below.
double usualHeight(const std::vector<Sample>& samples) {
    std::vector<double> heights;
    for (const Sample& sample : samples) {
        if (sample.tile.reached) heights.push_back(sample.tile.centre.y);
    }
    if (heights.empty()) return infinity;
    const auto middle = heights.begin() + static_cast<ptrdiff_t>(heights.size() / 2);
    std::ranges::nth_element(heights, middle);
    return *middle;
}

/// Lists the connected pieces of what was not reached, and takes those that are roofs out of `samples`.
void sortOutUnreached(const Course& course, std::vector<Sample>& samples, std::span<const Solid> solids, double size,
                      AuditReport& report) {
    const double aloft = usualHeight(samples) + course.standingHeight();
    std::vector<Sample*> unreached;
    std::vector<Vec3> centres;
    for (Sample& sample : samples) {
        if (sample.tile.reached) continue;
        unreached.push_back(&sample);
        centres.push_back(sample.tile.centre);
    }
    Groups groups(centres.size());
    groups.joinNear(centres, 1.5 * size, [&](uint32_t /*tile*/, double rise) { return std::abs(rise) <= 1.5 * size; });

    for (const std::vector<uint32_t>& group : groups.list()) {
        const auto roofTiles = static_cast<size_t>(std::ranges::count_if(group, [&](uint32_t i) {
            const Sample& sample = *unreached[i];
            return sample.underSky && sample.raised && centres[i].y > aloft;
        }));
        const bool roof = 2 * roofTiles > group.size();
        const double area = static_cast<double>(group.size()) * size * size;
        if (roof) {
            report.roofArea += area;
            for (const uint32_t i : group) unreached[i]->roomy = false;
        }
        if (area < 1) continue;
        Bounds bounds;
        for (const uint32_t i : group) bounds = merged(bounds, centres[i]);
        const uint32_t middle =
            std::ranges::min(group, {}, [&](uint32_t i) { return length(centres[i] - centreOf(bounds)); });
        const Solid& solid = solids[unreached[middle]->solid];
        report.unreached.push_back({centres[middle], area, solid.nodeId, solid.nodeName, roof});
    }
    std::ranges::stable_sort(report.unreached, {},
                             [](const UnreachedFloor& each) { return std::pair(each.roof, -each.area); });
    std::erase_if(samples, [](const Sample& sample) { return !sample.roomy; });
}

}  // namespace

std::optional<std::array<Vec3, 2>> cutThrough(const Corners& corners, double Vec3::* axis, double value) {
    std::array<Vec3, 2> ends;
    size_t count = 0;
    for (size_t i = 0; i < 3; ++i) {
        const Vec3 &a = corners[i], &b = corners[(i + 1) % 3];
        if ((a.*axis < value) != (b.*axis < value)) ends[count++] = lerp(a, b, (value - a.*axis) / (b.*axis - a.*axis));
    }
    return count == 2 ? std::optional(ends) : std::nullopt;
}

std::vector<FloorTile> surveyFloor(const Course& course, std::span<const Solid> solids, const Places& places,
                                   Executor* executor, AuditReport& report) {
    const double size = tileSizeFor(course, solids);
    std::vector<Sample> samples = samplesOf(course, crossingsOf(solids, size), size);
    forEachBatch(executor, samples.size(), 256, [&](size_t /*worker*/, size_t first, size_t end) {
        std::vector<SurfaceHit> hits;
        for (size_t i = first; i < end; ++i) examine(course, places, samples[i], hits);
    });
    std::erase_if(samples, [](const Sample& sample) { return !sample.roomy; });
    dropBuried(samples);
    sortOutUnreached(course, samples, solids, size, report);

    std::vector<FloorTile> tiles;
    tiles.reserve(samples.size());
    for (const Sample& sample : samples) tiles.push_back(sample.tile);
    report.tileSize = size;
    report.floorArea = static_cast<double>(tiles.size()) * size * size;
    report.reachedArea = static_cast<double>(std::ranges::count(tiles, true, &FloorTile::reached)) * size * size;
    return tiles;
}

}  // namespace surefoot::audit
