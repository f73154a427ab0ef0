#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "surefoot/level/level.hpp"

namespace surefoot::level {

/// Which of the options' lists name a node or one of its ancestors.
struct Choice {
    bool wanted = false;
    bool skipped = false;
};

/// What the readers of all formats share: options, limits, and the making of parts from triangles.
class LevelBuilder {
public:
    LevelBuilder(std::string file, const LevelOptions& options);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] const LevelOptions& options() const { return options_; }
    void warn(std::string_view message) const;

    /// Counts `count` times `size` bytes against the limit. Call it before allocating them.
    Status spendBytes(size_t count, size_t size = 1);
    [[nodiscard]] size_t bytesLeft() const { return bytesLeft_; }
    /// Counts `copies` times `count` triangles against the limit. Call it before adding them.
    Status spendTriangles(size_t count, size_t copies = 1);

    /// The choice for something called `name` inside something whose choice is `outer`.
    Choice choose(std::string_view name, Choice outer = {});
    /// Whether a part is to be kept. One that is not is counted.
    bool admit(Choice choice);
    void omitNonSurfaces(size_t count) { level_.omitted.nonSurfaces += count; }

    void beginPart(std::string_view name);
    /// Corners are in the file's units and axes.
    Status addTriangle(const Vec3& a, const Vec3& b, const Vec3& c);
    Result<Level> finish();

private:
    struct PointHash {
        size_t operator()(const Vec3& point) const;
    };

    [[nodiscard]] Vec3 inMetres(const Vec3& point) const;
    Status checkPatterns() const;
    void warnOfUnits() const;

    std::string file_;
    const LevelOptions& options_;
    size_t bytesLeft_;
    size_t trianglesLeft_;
    std::vector<bool> onlyMatched_, skipMatched_;
    std::vector<std::string> someNames_;
    std::unordered_map<Vec3, uint32_t, PointHash> vertexIndex_;
    Level level_;
};

}  // namespace surefoot::level
