#pragma once

#include <array>
#include <optional>

#include "surefoot/math/rotation.hpp"

namespace surefoot {

/// A 4 x 4 matrix, column-major: the translation is in elements 12 to 14. It starts as the identity.
struct Mat4 {
    std::array<double, 16> elements{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    /// The first three rows of a column: 0 to 2 are the axes and 3 is the translation.
    [[nodiscard]] Vec3 column(size_t index) const {
        return {elements[4 * index], elements[4 * index + 1], elements[4 * index + 2]};
    }
    friend bool operator==(const Mat4&, const Mat4&) = default;
};

/// Scales, then turns, both about `pivot`, then moves to the pose's position.
[[nodiscard]] Mat4 composeMatrix(const Pose& pose, const Vec3& scale = {1, 1, 1}, const Vec3& pivot = {});
/// The matrix that applies `inner` first.
[[nodiscard]] Mat4 operator*(const Mat4& outer, const Mat4& inner);

// The functions below ignore the last row.

[[nodiscard]] Vec3 transformPoint(const Mat4& matrix, const Vec3& point);
/// Without the translation. The result is not normalised.
[[nodiscard]] Vec3 transformDirection(const Mat4& matrix, const Vec3& direction);
/// Negative if the matrix mirrors.
[[nodiscard]] double determinant(const Mat4& matrix);
/// Nothing if the matrix flattens space or is not finite.
[[nodiscard]] std::optional<Mat4> inverse(const Mat4& matrix);
/// The translation and rotation that are left without scale and shear. A mirror counts as a negative scale on X.
[[nodiscard]] Pose poseOf(const Mat4& matrix);

}  // namespace surefoot
