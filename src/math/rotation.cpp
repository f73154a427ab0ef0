#include "surefoot/math/rotation.hpp"

#include "surefoot/math/trigonometry.hpp"

namespace surefoot {

Quat normalized(const Quat& q) {
    const double size = std::sqrt(dot(q, q));
    if (!(size > 0) || !std::isfinite(size)) return {};
    return {q.x / size, q.y / size, q.z / size, q.w / size};
}

Quat rotationAbout(const Vec3& axis, double angle) {
    const math::SinCos half = math::sinCos(angle / 2);
    return {axis.x * half.sin, axis.y * half.sin, axis.z * half.sin, half.cos};
}

Quat rotationFromAxes(const Vec3& xAxis, const Vec3& yAxis, const Vec3& zAxis) {
    // Each candidate is the rotation times one of its own components. The largest loses the least precision.
    const Vec3 skew{yAxis.z - zAxis.y, zAxis.x - xAxis.z, xAxis.y - yAxis.x};
    const Vec3 sums{yAxis.z + zAxis.y, zAxis.x + xAxis.z, xAxis.y + yAxis.x};
    const double trace = xAxis.x + yAxis.y + zAxis.z;
    if (trace > 0) return normalized(Quat{skew.x, skew.y, skew.z, 1 + trace});
    if (xAxis.x >= yAxis.y && xAxis.x >= zAxis.z) {
        return normalized(Quat{1 + 2 * xAxis.x - trace, sums.z, sums.y, skew.x});
    }
    if (yAxis.y >= zAxis.z) return normalized(Quat{sums.z, 1 + 2 * yAxis.y - trace, sums.x, skew.y});
    return normalized(Quat{sums.y, sums.x, 1 + 2 * zAxis.z - trace, skew.z});
}

Quat slerp(const Quat& a, const Quat& b, double share) {
    const double cosine = dot(a, b);
    double ofA = 1 - share;
    double ofB = share;
    if (std::abs(cosine) <= 0.9995) {
        const double angle = math::acos(std::abs(cosine));
        ofA = math::sin(ofA * angle);
        ofB = math::sin(ofB * angle);
    }
    if (cosine < 0) ofB = -ofB;
    return normalized(Quat{a.x * ofA + b.x * ofB, a.y * ofA + b.y * ofB, a.z * ofA + b.z * ofB, a.w * ofA + b.w * ofB});
}

double headingOf(const Quat& q) { return 2 * math::atan2(q.w < 0 ? -q.y : q.y, std::abs(q.w)); }

}  // namespace surefoot
