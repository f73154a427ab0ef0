#include "audit/map_svg.hpp"

#include <algorithm>
#include <map>

#include "audit/storeys.hpp"
#include "audit/wording.hpp"
#include "surefoot/audit/report.hpp"

namespace surefoot::audit {
namespace {

constexpr int shades = 8;

/// Draws in units of which the longer side of the level is 1000, so that text and lines look alike on any level, and
/// far coordinates lose nothing to the browser's floats.
class MapPainter {
public:
    MapPainter(const AuditReport& report, size_t storey) : report_(report), storey_(storey) {
        Bounds all{report.spawn, report.spawn};
        for (const Storey& each : report.storeys) {
            for (const FloorTile& tile : each.tiles) all = merged(all, tile.centre);
        }
        for (const Finding* finding : report.numbered()) all = merged(all, extentOf(*finding));
        const double side = std::max({all.high.x - all.low.x, all.high.z - all.low.z, 1.0});
        frame_ = grown(all, 0.07 * side + report.tileSize);
        zoom_ = 1000 / std::max(frame_.high.x - frame_.low.x, frame_.high.z - frame_.low.z);
    }

    std::string paint() {
        svg_ = R"(<svg role="img" aria-label="Map from above" viewBox="0 0 )" + at(frame_.high) + "\">";
        paintGrid();
        paintFloor();
        std::string walls;
        for (const auto& [a, b] : report_.storeys[storey_].walls)
            walls += 'M' + at({a.x, 0, a.y}) + 'L' + at({b.x, 0, b.y});
        path("wall", walls);

        const std::vector<const Finding*> findings = report_.numbered();
        for (const Finding* finding : findings) paintSpots(*finding);
        if (isHere(report_.spawn)) {
            svg_ += R"(<g class="spawn" transform="translate()" + at(report_.spawn) +
                    R"svg()"><title>Spawn</title><path d="M0-11 11 0 0 11-11 0z"/></g>)svg";
        }
        for (size_t i = 0; i < findings.size(); ++i) paintMarker(*findings[i], std::to_string(i + 1));
        return svg_ + "</svg>";
    }

private:
    [[nodiscard]] bool isHere(const Vec3& centre) const { return storeyOfCentre(report_, centre) == storey_; }
    [[nodiscard]] std::string at(const Vec3& point) const {
        return decimal((point.x - frame_.low.x) * zoom_, 1) + ' ' + decimal((point.z - frame_.low.z) * zoom_, 1);
    }
    void path(const std::string& style, const std::string& outline) {
        if (!outline.empty()) svg_ += "<path class=\"" + style + "\" d=\"" + outline + "\"/>\n";
    }

    void paintGrid() {
        double spacing = 0.1;
        for (int i = 0; spacing * zoom_ < 70; ++i) spacing *= i % 3 == 1 ? 2.5 : 2;
        std::string lines;
        for (const auto axis : {&Vec3::x, &Vec3::z}) {
            const auto first = static_cast<int64_t>(std::ceil((frame_.low.*axis + 30 / zoom_) / spacing));
            for (int64_t i = first; static_cast<double>(i) * spacing < frame_.high.*axis - 30 / zoom_; ++i) {
                Vec3 from = frame_.low, to = frame_.high;
                from.*axis = to.*axis = static_cast<double>(i) * spacing;
                lines += 'M' + at(from) + 'L' + at(to);
                svg_ += R"(<text class="axis" x="4" y="15" transform="translate()" + at(from) + ")\">" +
                        (axis == &Vec3::x ? "x " : "z ") + decimal(from.*axis) + "</text>";
            }
        }
        path("grid", lines);
    }

    /// Tiles of one colour that follow one another along Z become one rectangle.
    void paintFloor() {
        const std::vector<FloorTile>& tiles = report_.storeys[storey_].tiles;
        if (tiles.empty()) return;
        const auto [lowest, highest] = std::ranges::minmax(tiles, {}, [](const FloorTile& t) { return t.centre.y; });
        const double low = lowest.centre.y;
        const double rise = std::max(highest.centre.y - low, 4 * report_.tileSize);
        std::map<int, std::vector<Vec3>> byShade;
        for (const FloorTile& tile : tiles) {
            const int shade = std::min(shades - 1, static_cast<int>((tile.centre.y - low) / rise * shades));
            byShade[tile.reached ? shade : -1].push_back(tile.centre);
        }
        const double size = report_.tileSize;
        for (const auto& [shade, centres] : byShade) {
            std::string outline;
            for (size_t first = 0, end = 1; first < centres.size(); first = end++) {
                while (end < centres.size() && levelDistance(centres[end], centres[end - 1]) < 1.1 * size &&
                       centres[end].x == centres[first].x) {
                    ++end;
                }
                const std::string width = decimal(size * zoom_ + 0.4);
                outline += 'M' + at(centres[first] - Vec3{size, 0, size} / 2) + 'h' + width + 'v' +
                           decimal((centres[end - 1].z - centres[first].z + size) * zoom_ + 0.4);
                outline.append("h-").append(width) += 'z';
            }
            path(shade < 0 ? "unreached" : "reached h" + std::to_string(shade), outline);
        }
    }

    void paintSpots(const Finding& finding) {
        std::string dots;
        for (const Vec3& spot : finding.spots) {
            if (isHere(spot)) dots += 'M' + at(spot) + "h0";
        }
        if (dots.empty()) return;
        const double width = std::max(5.0, report_.tileSize * zoom_ * (finding.kind == FindingKind::fall ? 0.8 : 1.8));
        svg_ += "<g stroke-width=\"" + decimal(width, 1) + "\">";
        path("spots " + styleOf(report_, finding), dots);
        svg_ += "</g>";
    }

    void paintMarker(const Finding& finding, const std::string& number) {
        if (!isHere(finding.position)) return;
        std::string route = 'M' + at(report_.spawn);
        Vec3 last = report_.spawn;
        for (const Vec3& point : finding.path) {
            if (levelDistance(point, last) * zoom_ >= 6) route += 'L' + at(last = point);
        }
        svg_ += "<a class=\"marker " + styleOf(report_, finding) + "\" href=\"#finding-" + number + "\"><title>" +
                escaped(finding.describe()) + "</title>";
        path("route", route + 'L' + at(finding.position));
        svg_ += "<g transform=\"translate(" + at(finding.position) +
                R"svg()"><path d="M0 0-12-18A15 15 0 1 1 12-18z"/><text y="-21">)svg" + number + "</text></g></a>\n";
    }

    const AuditReport& report_;
    size_t storey_;
    Bounds frame_;
    double zoom_ = 1;
    std::string svg_;
};

}  // namespace

size_t storeyOfCentre(const AuditReport& report, const Vec3& position) {
    return storeyAt(report.storeys, position.y - report.character.halfHeight - report.character.radius);
}

std::string styleOf(const AuditReport& report, const Finding& finding) {
    const bool unconfirmed = std::ranges::any_of(report.unconfirmed, [&](const Finding& f) { return &f == &finding; });
    return std::string(kindName(finding.kind)) + (finding.accepted || unconfirmed ? " muted" : "");
}

std::string mapSvg(const AuditReport& report, size_t storey) { return MapPainter(report, storey).paint(); }

}  // namespace surefoot::audit
