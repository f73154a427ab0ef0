#pragma once

#include <array>
#include <deque>

#include "audit/course.hpp"
#include "audit/point_grid.hpp"
#include "surefoot/base/executor.hpp"

namespace surefoot::audit {

using PlaceId = uint32_t;

/// A square of gentle ground with no wall, hole or ledge in it or within a running jump of it. A character can walk
/// from any point of it to any other, and a jump there leads nowhere new, so one place stands for all of it.
struct Clearing {
    static constexpr int cells = 8;  ///< Along a side.

    [[nodiscard]] double heightAt(int x, int z) const { return base + heights[x * (cells + 1) + z]; }

    Vec3 corner;                                                   ///< The one with the lowest X and Z.
    double base = 0;                                               ///< The height of the feet that it was judged from.
    std::array<float, size_t{cells + 1} * (cells + 1)> heights{};  ///< Above `base`, at the corners of its cells.
    bool open = false;  ///< If not, this only notes that the square was judged.
    std::optional<PlaceId> place;
};

/// Finds the clearings of a level as the search comes to them.
class OpenGround {
public:
    explicit OpenGround(const Course& course);

    [[nodiscard]] double side() const { return Clearing::cells * course_.cell; }
    /// Judges the squares that these states stand in, unless that has been done.
    void judge(std::span<const MoverState* const> states, Executor* executor);
    /// The clearing whose ground is under a character with its feet at `feet`, or null.
    [[nodiscard]] const Clearing* at(const Vec3& feet) const;
    [[nodiscard]] const Clearing* under(const MoverState& state) const;
    /// Lets `place` stand for the clearing under `state`. Returns whether there is one.
    bool claim(const MoverState& state, PlaceId place);
    /// A point of the ground a little beyond the middle of one of its four sides.
    [[nodiscard]] Vec3 beyond(const Clearing& clearing, int sideNumber) const;

private:
    [[nodiscard]] std::optional<Vec3> feetOf(const MoverState& state) const;
    [[nodiscard]] std::optional<uint32_t> indexAt(const Vec3& feet) const;

    const Course& course_;
    int margin_;  ///< How far around a clearing the ground must be as plain, in cells.
    std::deque<Clearing> squares_;
    PointGrid grid_;
};

}  // namespace surefoot::audit
