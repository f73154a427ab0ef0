#include "surefoot/math/matrix.hpp"

namespace surefoot {
namespace {

Mat4 fromColumns(const Vec3& x, const Vec3& y, const Vec3& z, const Vec3& origin) {
    return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

}  // namespace

Mat4 composeMatrix(const Pose& pose, const Vec3& scale, const Vec3& pivot) {
    const Vec3 x = rotate(pose.rotation, {1, 0, 0}) * scale.x;
    const Vec3 y = rotate(pose.rotation, {0, 1, 0}) * scale.y;
    const Vec3 z = rotate(pose.rotation, {0, 0, 1}) * scale.z;
    return fromColumns(x, y, z, pose.position + (pivot - (x * pivot.x + y * pivot.y + z * pivot.z)));
}

Mat4 operator*(const Mat4& outer, const Mat4& inner) {
    Mat4 product;
    for (size_t column = 0; column < 4; ++column) {
        for (size_t row = 0; row < 4; ++row) {
            double sum = 0;
            for (size_t k = 0; k < 4; ++k) sum += outer.elements[4 * k + row] * inner.elements[4 * column + k];
            product.elements[4 * column + row] = sum;
        }
    }
    return product;
}

Vec3 transformDirection(const Mat4& matrix, const Vec3& direction) {
    return matrix.column(0) * direction.x + matrix.column(1) * direction.y + matrix.column(2) * direction.z;
}

Vec3 transformPoint(const Mat4& matrix, const Vec3& point) {
    return transformDirection(matrix, point) + matrix.column(3);
}

double determinant(const Mat4& matrix) { return dot(matrix.column(0), cross(matrix.column(1), matrix.column(2))); }

std::optional<Mat4> inverse(const Mat4& matrix) {
    const double volume = determinant(matrix);
    if (volume == 0) return std::nullopt;
    const Vec3 a = cross(matrix.column(1), matrix.column(2)) / volume;
    const Vec3 b = cross(matrix.column(2), matrix.column(0)) / volume;
    const Vec3 c = cross(matrix.column(0), matrix.column(1)) / volume;
    const Vec3 shift = matrix.column(3);
    const Vec3 origin{-dot(a, shift), -dot(b, shift), -dot(c, shift)};
    if (!isFinite(a) || !isFinite(b) || !isFinite(c) || !isFinite(origin)) return std::nullopt;
    return fromColumns({a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, origin);
}

Pose poseOf(const Mat4& matrix) {
    const Vec3 y = normalized(matrix.column(1));
    const Vec3 x = normalized(cross(y, matrix.column(2)));
    if (x == Vec3{}) return {matrix.column(3), {}};
    return {matrix.column(3), rotationFromAxes(x, y, cross(x, y))};
}

}  // namespace surefoot
