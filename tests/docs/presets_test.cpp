#include <gtest/gtest.h>

#include <array>
#include <map>

#include "docs/pages.hpp"
#include "surefoot/mover/settings.hpp"

namespace surefoot::manual {
namespace {

std::vector<std::string> cellsOf(const std::string& row) {
    std::vector<std::string> cells;
    std::istringstream in(row.substr(1));
    for (std::string cell; std::getline(in, cell, '|');) cells.push_back(cell.substr(1, cell.size() - 2));
    return cells;
}

void setFromTable(Feel& feel, const std::string& name, const std::string& value) {
    static const std::map<std::string, double Feel::*> numbers{{"`acceleration`", &Feel::acceleration},
                                                               {"`braking`", &Feel::braking},
                                                               {"`airAcceleration`", &Feel::airAcceleration},
                                                               {"`momentumBraking`", &Feel::momentumBraking},
                                                               {"`coyoteTime`", &Feel::coyoteTime},
                                                               {"`jumpBufferTime`", &Feel::jumpBufferTime},
                                                               {"`jumpCut`", &Feel::jumpCut},
                                                               {"`crouchSpeedScale`", &Feel::crouchSpeedScale},
                                                               {"`eyeSmoothingTime`", &Feel::eyeSmoothingTime},
                                                               {"`arenaAcceleration`", &Feel::arenaAcceleration}};
    if (name == "`airJumps`") {
        feel.airJumps = static_cast<uint32_t>(std::stoul(value));
    } else if (name == "`keepPlatformMomentum`") {
        feel.keepPlatformMomentum = value == "true";
    } else if (name == "`crouchJump`") {
        feel.crouchJump = value == "true";
    } else {
        feel.*numbers.at(name) = value == "infinity" ? infinity : std::stod(value);
    }
}

// Whole presets are compared, so a setting that the table leaves out must have its default in all of them.
TEST(Presets, HaveTheValuesInTheManual) {
    const std::string heading = "| `Feel` | Default | `shooter` | `platformer` | `heavy` | `arena` |";
    const std::array<Feel, 5> presets{Feel{}, Feel::shooter(), Feel::platformer(), Feel::heavy(), Feel::arena()};
    std::array<Feel, 5> described;
    bool isInTable = false;
    for (const std::string& line : Page(inRepository("docs/tuning.md")).prose) {
        if (isInTable && line.starts_with("| `")) {
            const std::vector<std::string> cells = cellsOf(line);
            ASSERT_EQ(cells.size(), described.size() + 1) << line;
            for (size_t i = 0; i < described.size(); ++i) setFromTable(described[i], cells[0], cells[i + 1]);
        }
        isInTable = line == heading || (isInTable && !line.empty());
    }
    for (size_t i = 0; i < presets.size(); ++i) EXPECT_TRUE(described[i] == presets[i]) << cellsOf(heading)[i + 1];
}

}  // namespace
}  // namespace surefoot::manual
