#pragma once

#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"
#include "surefoot/level/level.hpp"

namespace surefoot {

/// Loads levels from files in a folder of its own, and keeps the warnings.
class LevelReading : public testing::Test {
protected:
    Result<Level> read(const std::string& name, std::string_view content, LevelOptions options = {}) {
        warnings.clear();
        options.warnings = [&](std::string_view warning) { warnings.append(warning) += '\n'; };
        return loadLevel(folder.write(name, content), options);
    }

    ScratchFolder folder;
    std::string warnings;
};

/// Three for each triangle.
inline std::vector<Vec3> cornersOf(const Level& level) {
    std::vector<Vec3> corners;
    for (const LevelPart& part : level.parts) {
        for (const uint32_t index : part.mesh.indices) corners.push_back(part.mesh.vertices[index]);
    }
    return corners;
}

struct Areas {
    double total = 0;
    Vec3 directed;  ///< As long as `total` only if all triangles face one way.
};

inline Areas areasOf(const Level& level) {
    Areas areas;
    const std::vector<Vec3> corners = cornersOf(level);
    for (size_t i = 0; i < corners.size(); i += 3) {
        const Vec3 area = cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]) / 2;
        areas.total += length(area);
        areas.directed += area;
    }
    return areas;
}

inline std::vector<std::string> namesOf(const Level& level) {
    std::vector<std::string> names;
    names.reserve(level.parts.size());
    for (const LevelPart& part : level.parts) names.push_back(part.name);
    return names;
}

}  // namespace surefoot
