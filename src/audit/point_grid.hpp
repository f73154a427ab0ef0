#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/random.hpp"
#include "surefoot/base/function_ref.hpp"
#include "surefoot/math/vector.hpp"

namespace surefoot::audit {

/// A square of a grid on X and Z, and everything above and below it.
struct Column {
    int64_t x = 0, z = 0;

    friend auto operator<=>(const Column&, const Column&) = default;
};

/// Numbers filed by the column that a point is in. It is only looked up, so the order of hashes never matters.
class PointGrid {
public:
    explicit PointGrid(double side) : side_(side) {}

    void add(const Vec3& point, uint32_t number) { columns_[columnOf(point)].push_back(number); }
    /// In the order in which they were added.
    [[nodiscard]] std::span<const uint32_t> at(const Vec3& point) const { return in(columnOf(point)); }
    /// Visits those of the point's column and the eight around it.
    void forEachAround(const Vec3& point, const auto& visit) const {
        const Column middle = columnOf(point);
        for (int64_t x = middle.x - 1; x <= middle.x + 1; ++x) {
            for (int64_t z = middle.z - 1; z <= middle.z + 1; ++z) {
                for (const uint32_t number : in({x, z})) visit(number);
            }
        }
    }

private:
    struct Hash {
        size_t operator()(const Column& column) const { return mixBits(mixBits(column.x) + column.z); }
    };

    [[nodiscard]] Column columnOf(const Vec3& point) const {
        return {static_cast<int64_t>(std::floor(point.x / side_)), static_cast<int64_t>(std::floor(point.z / side_))};
    }
    [[nodiscard]] std::span<const uint32_t> in(const Column& column) const {
        const auto found = columns_.find(column);
        return found == columns_.end() ? std::span<const uint32_t>() : found->second;
    }

    double side_;
    std::unordered_map<Column, std::vector<uint32_t>, Hash> columns_;
};

/// Gathers numbers from 0 into groups.
class Groups {
public:
    explicit Groups(size_t count);

    void join(uint32_t a, uint32_t b);
    /// Joins points that are within `reach` of each other horizontally, if `belong` holds for the number of either and
    /// the height of the other above it.
    void joinNear(std::span<const Vec3> points, double reach, FunctionRef<bool(uint32_t, double rise)> belong);
    /// Each in rising order, and ordered by their first members.
    [[nodiscard]] std::vector<std::vector<uint32_t>> list();

private:
    uint32_t leaderOf(uint32_t member);

    std::vector<uint32_t> leaders_;
};

}  // namespace surefoot::audit
