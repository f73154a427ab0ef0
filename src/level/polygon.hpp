#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/math/vector.hpp"

namespace surefoot::level {

/// Cuts faces into triangles by clipping ears. One splitter serves a whole file, because the cost of a concave face
/// grows faster than its size and so has to be limited in total.
class PolygonSplitter {
public:
    enum class Outcome { done, crossesItself, tooIntricate };

    /// Replaces `triangles` with n - 2 triples of positions in `corners`, wound as the face is. A face may be concave,
    /// bent, or joined to its holes by doubled edges. One that crosses itself still gets its triangles.
    Outcome split(std::span<const Vec3> corners, std::vector<uint32_t>& triangles);

private:
    void project(std::span<const Vec3> corners);
    [[nodiscard]] double turn(uint32_t a, uint32_t b, uint32_t c) const;
    [[nodiscard]] double turnAt(uint32_t corner) const { return turn(before_[corner], corner, after_[corner]); }
    [[nodiscard]] bool isSpike(uint32_t corner) const;
    bool isEar(uint32_t corner);

    std::vector<Vec2> points_;
    std::vector<uint32_t> before_, after_;
    std::vector<uint32_t> hollows_;  ///< Corners that are not convex: only these can lie inside an ear.
    double straight_ = 0;            ///< Turns smaller than this are rounding.
    int64_t effortLeft_ = 500'000'000;
};

}  // namespace surefoot::level
