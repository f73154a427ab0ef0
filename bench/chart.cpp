#include "chart.hpp"

#include <algorithm>
#include <format>
#include <vector>

namespace surefoot::bench {
namespace {

/// A level's name is that of a user's file.
std::string asSvgText(std::string_view name) {
    std::string text;
    for (const char letter : name) text += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
    return text;
}

}  // namespace

std::string chartOf(std::span<const RaceResult> races) {
    constexpr int left = 180, longestBar = 440, top = 44, rowHeight = 28;
    const auto ratioOf = [](const RaceResult& race) { return race.jolts / race.ours; };
    std::vector<RaceResult> sorted(races.begin(), races.end());
    std::ranges::sort(sorted, std::greater(), ratioOf);
    const double scale = longestBar / (sorted.empty() ? 1 : std::max(1.0, ratioOf(sorted.front())));
    const auto bottom = static_cast<int>(top + rowHeight * sorted.size());

    std::string svg = std::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{}" y="26" font-weight="bold">Times faster than Jolt's CharacterVirtual</text>
)",
        bottom + 32, left);
    int y = top;
    for (const RaceResult& race : sorted) {
        const double width = scale * ratioOf(race);
        svg +=
            std::format(R"(<text x="{}" y="{}" text-anchor="end">{}</text>)", left - 10, y + 15, asSvgText(race.name));
        svg += std::format(R"(<rect x="{}" y="{}" width="{:.0f}" height="20" fill="#2f7fb5"/>)", left, y, width);
        svg += std::format("<text x=\"{:.0f}\" y=\"{}\">{:.1f}</text>\n", left + width + 8, y + 15, ratioOf(race));
        y += rowHeight;
    }
    return svg + std::format(R"(<path d="M{0:.0f} {1}V{2}" stroke="#222" stroke-dasharray="3"/>
<text x="{0:.0f}" y="{3}" text-anchor="middle">Jolt</text>
</svg>
)",
                             left + scale, top - 4, bottom, bottom + 18);
}

}  // namespace surefoot::bench
