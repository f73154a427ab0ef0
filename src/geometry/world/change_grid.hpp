#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "surefoot/math/bounds.hpp"

namespace surefoot::detail {

/// Tells in a few loads whether anything has changed near a place. Its cells tile the X-Z plane and wrap round, so it
/// may answer yes wrongly, but never no.
class ChangeGrid {
public:
    /// The cells under a region.
    struct Patch {
        uint8_t x = 0, z = 0, width = 0, depth = 0;

        [[nodiscard]] bool holds(const Patch& other) const {
            return (other.x + side - x) % side + other.width <= width &&
                   (other.z + side - z) % side + other.depth <= depth;
        }
    };

    /// `identity` tells its counts from those of any other grid.
    explicit ChangeGrid(uint64_t identity) : first_(identity << 40), count_(first_) {}

    static Patch patchUnder(const Bounds& region) {
        if (isEmpty(region)) return {};
        const auto cell = [](double coordinate) {
            constexpr double limit = 1e12;
            // The shift makes truncation round down.
            return static_cast<int64_t>((std::clamp(coordinate, -limit, limit) + limit) / cellSize);
        };
        const int64_t x = cell(region.low.x), z = cell(region.low.z);
        return {static_cast<uint8_t>(x % side), static_cast<uint8_t>(z % side),
                static_cast<uint8_t>(std::min(cell(region.high.x) - x + 1, side)),
                static_cast<uint8_t>(std::min(cell(region.high.z) - z + 1, side))};
    }

    /// Changes are noted only from the first call of this on, so a world in which nothing rests pays nothing.
    void watch() const { lastChange_.resize(side * side); }

    void note(const Bounds& region) {
        if (lastChange_.empty()) return;
        ++count_;
        forEachCell(patchUnder(region), [&](size_t cell) { lastChange_[cell] = count_; });
    }

    /// Rises with every change.
    [[nodiscard]] uint64_t count() const { return count_; }

    [[nodiscard]] bool changedSince(uint64_t earlierCount, Patch patch) const {
        if (earlierCount == count_) return false;
        if (earlierCount < first_ || earlierCount > count_) return true;
        uint64_t latest = 0;
        forEachCell(patch, [&](size_t cell) { latest = std::max(latest, lastChange_[cell]); });
        return latest > earlierCount;
    }

private:
    static constexpr int64_t side = 128;
    /// In metres: a standing character covers at most four cells.
    static constexpr double cellSize = 2;

    static void forEachCell(Patch patch, const auto& visit) {
        for (size_t z = patch.z; z < size_t{patch.z} + patch.depth; ++z) {
            for (size_t x = patch.x; x < size_t{patch.x} + patch.width; ++x) visit(z % side * side + x % side);
        }
    }

    mutable std::vector<uint64_t> lastChange_;
    uint64_t first_, count_;
};

}  // namespace surefoot::detail
