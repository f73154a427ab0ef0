#pragma once

#include <optional>

#include "surefoot/geometry/shape.hpp"

namespace surefoot::detail {

/// From a surface to a point.
struct Separation {
    double distance = 0;  ///< Negative inside.
    Vec3 normal;          ///< The direction in which the distance grows.
};

/// A sphere, capsule, cylinder or cone about its own Y axis. These are never turned into triangles.
struct RoundShape {
    enum class Kind : uint8_t { capsule, cylinder, cone };

    Kind kind = Kind::capsule;
    double radius = 0;
    double halfHeight = 0;  ///< A sphere is a capsule with 0 here.

    /// Nothing for any other shape.
    static std::optional<RoundShape> of(const Shape& shape);

    /// `point` and the result are in the shape's own frame.
    [[nodiscard]] Separation separation(const Vec3& point) const;
    [[nodiscard]] Bounds boundsAt(const Pose& pose) const;
    /// Whether it is a sphere or a capsule whose axis is Y, as characters are.
    [[nodiscard]] bool isUprightCapsuleAt(const Pose& pose) const {
        return kind == Kind::capsule && pose.rotation.x == 0 && pose.rotation.z == 0;
    }
};

}  // namespace surefoot::detail
