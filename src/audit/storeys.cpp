#include "audit/storeys.hpp"

#include <algorithm>
#include <set>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::audit {
namespace {

constexpr size_t mostStoreys = 8;
constexpr size_t mostWallLines = 60'000;
constexpr double mostSections = 12;

Bounds boundsOf(std::span<const FloorTile> tiles) {
    Bounds bounds;
    for (const FloorTile& tile : tiles) bounds = merged(bounds, tile.centre);
    return bounds;
}

/// The heights that part the most floors lying over one another while cutting through the fewest.
std::vector<double> dividingHeights(std::span<const FloorTile> tiles, double finestBand) {
    if (tiles.empty()) return {};
    const Bounds bounds = boundsOf(tiles);
    const double band = std::max(finestBand, (bounds.high.y - bounds.low.y) / 1000);
    const auto bandOf = [&](const FloorTile& tile) {
        return static_cast<size_t>((tile.centre.y - bounds.low.y) / band);
    };
    std::vector<int64_t> tilesIn(1002);
    std::vector<std::pair<size_t, size_t>> stacks;
    for (size_t i = 0; i < tiles.size(); ++i) {
        ++tilesIn[bandOf(tiles[i])];
        if (i > 0 && levelDistance(tiles[i - 1].centre, tiles[i].centre) == 0) {
            stacks.emplace_back(bandOf(tiles[i - 1]), bandOf(tiles[i]));
        }
    }

    std::vector<double> heights;
    const auto worthwhile = static_cast<int64_t>(std::max<size_t>(16, tiles.size() / 100));
    while (heights.size() + 1 < mostStoreys) {
        std::vector<int64_t> change(tilesIn.size());
        for (const auto& [lower, upper] : stacks) {
            if (lower + 1 >= upper) continue;
            ++change[lower + 1];
            --change[upper];
        }
        size_t best = 0;
        int64_t bestGain = 0;
        int64_t parted = 0;
        for (size_t cut = 0; cut < change.size(); ++cut) {
            parted += change[cut];
            const int64_t gain = parted - tilesIn[cut] / 2;
            if (gain > bestGain) best = cut;
            bestGain = std::max(bestGain, gain);
        }
        if (bestGain < worthwhile) break;
        heights.push_back(bounds.low.y + (static_cast<double>(best) + 0.5) * band);
        std::erase_if(stacks, [&](const auto& stack) { return stack.first < best && best < stack.second; });
    }
    std::ranges::sort(heights);
    return heights;
}

/// Cuts the steep faces at waist height above the storey's floors.
void drawWalls(const Course& course, std::span<const Solid> solids, Storey& storey) {
    const Bounds bounds = boundsOf(storey.tiles);
    const double waist = 0.83 * course.standingHeight();
    const double spacing = std::max(2 * waist, (bounds.high.y - bounds.low.y) / mostSections);
    std::set<double> heights;
    for (const FloorTile& tile : storey.tiles) {
        heights.insert(bounds.low.y + waist + spacing * std::round((tile.centre.y - bounds.low.y) / spacing));
    }
    const double walkableY = math::cos(course.settings().slopeLimit);
    const auto snapped = [&](double value) { return std::round(value * 20 / course.cell) * course.cell / 20; };
    std::set<std::array<double, 4>> lines;
    forEachTriangle(solids, [&](const Corners& corners, const Vec3& normal, uint32_t /*solid*/) {
        if (std::abs(normal.y) >= walkableY || lines.size() >= mostWallLines) return;
        for (const double height : heights) {
            const auto cut = cutThrough(corners, &Vec3::y, height);
            if (cut)
                lines.insert({snapped((*cut)[0].x), snapped((*cut)[0].z), snapped((*cut)[1].x), snapped((*cut)[1].z)});
        }
    });
    for (const auto& [x0, z0, x1, z1] : lines) storey.walls.push_back({Vec2{x0, z0}, Vec2{x1, z1}});
}

}  // namespace

size_t storeyAt(std::span<const Storey> storeys, double height) {
    size_t index = 0;
    while (index + 1 < storeys.size() && storeys[index + 1].from <= height) ++index;
    return index;
}

std::vector<Storey> storeysOf(const Course& course, std::span<const Solid> solids, std::span<const FloorTile> tiles) {
    std::vector<Storey> storeys(1);
    for (const double height : dividingHeights(tiles, course.cell / 2)) storeys.push_back({height});
    for (const FloorTile& tile : tiles) storeys[storeyAt(storeys, tile.centre.y)].tiles.push_back(tile);
    for (Storey& storey : storeys) drawWalls(course, solids, storey);
    return storeys;
}

}  // namespace surefoot::audit
