#pragma once

#include <optional>
#include <span>

#include "surefoot/math/vector.hpp"

namespace surefoot::detail {

/// Allows the moves m with dot(normal, m) >= offset. The normal has length 1, or is zero for a limit that allows all.
struct MoveLimit {
    Vec3 normal;
    double offset = 0;

    [[nodiscard]] double room(const Vec3& move) const { return dot(normal, move) - offset; }
};

/// The allowed move that is closest to `wanted`, or nothing if no move is allowed.
std::optional<Vec3> closestAllowed(std::span<const MoveLimit> limits, const Vec3& wanted);

}  // namespace surefoot::detail
