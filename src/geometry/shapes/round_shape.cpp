#include "geometry/shapes/round_shape.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

// Each shape is its outline turned about Y, so distances are found in the half plane of x = distance from the axis.

Separation fromOutlinePoint(const Vec3& point, const Vec3& nearest) {
    const double distance = length(point - nearest);
    return {distance, distance > 0 ? (point - nearest) / distance : Vec3{1, 0, 0}};
}

Separation fromCylinderOutline(const Vec3& point, double radius, double halfHeight) {
    const Separation side{point.x - radius, {1, 0, 0}};
    const Separation cap{std::abs(point.y) - halfHeight, {0, point.y < 0 ? -1.0 : 1.0, 0}};
    if (side.distance > 0 && cap.distance > 0) return fromOutlinePoint(point, {radius, cap.normal.y * halfHeight, 0});
    return side.distance > cap.distance ? side : cap;
}

Separation fromConeOutline(const Vec3& point, double radius, double halfHeight) {
    const Vec3 rim{radius, -halfHeight, 0};
    const Vec3 tip{0, halfHeight, 0};
    const Vec3 upSide = normalized(tip - rim);
    const Vec3 outward{upSide.y, -upSide.x, 0};
    if (dot(point - tip, upSide) > 0) return fromOutlinePoint(point, tip);
    if (dot(point - rim, upSide) < 0 && point.x > radius) return fromOutlinePoint(point, rim);
    const Separation side{dot(point - rim, outward), outward};
    const Separation base{-halfHeight - point.y, {0, -1, 0}};
    return side.distance > base.distance ? side : base;
}

}  // namespace

std::optional<RoundShape> RoundShape::of(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) return RoundShape{Kind::capsule, sphere->radius, 0};
    if (const auto* each = std::get_if<Capsule>(&shape))
        return RoundShape{Kind::capsule, each->radius, each->halfHeight};
    if (const auto* each = std::get_if<Cylinder>(&shape))
        return RoundShape{Kind::cylinder, each->radius, each->halfHeight};
    if (const auto* each = std::get_if<Cone>(&shape)) return RoundShape{Kind::cone, each->radius, each->halfHeight};
    return std::nullopt;
}

Separation RoundShape::separation(const Vec3& point) const {
    if (kind == Kind::capsule) {
        const Separation fromAxis = fromOutlinePoint(point, {0, std::clamp(point.y, -halfHeight, halfHeight), 0});
        return {fromAxis.distance - radius, fromAxis.normal};
    }
    const double across = std::sqrt(point.x * point.x + point.z * point.z);
    const Vec3 radial = across > 0 ? Vec3{point.x / across, 0, point.z / across} : Vec3{1, 0, 0};
    const Separation flat = kind == Kind::cylinder ? fromCylinderOutline({across, point.y, 0}, radius, halfHeight)
                                                   : fromConeOutline({across, point.y, 0}, radius, halfHeight);
    return {flat.distance, radial * flat.normal.x + Vec3{0, flat.normal.y, 0}};
}

Bounds RoundShape::boundsAt(const Pose& pose) const {
    if (pose.rotation.x == 0 && pose.rotation.z == 0) {
        return boundsAround(pose.position, {radius, kind == Kind::capsule ? halfHeight + radius : halfHeight, radius});
    }
    const Vec3 axis = rotate(pose.rotation, {0, 1, 0});
    const auto extent = [this](double along) {
        const double across = kind == Kind::capsule ? 1 : std::sqrt(std::max(0.0, 1 - along * along) + 1e-14);
        return std::abs(along) * halfHeight + across * radius;
    };
    return boundsAround(pose.position, {extent(axis.x), extent(axis.y), extent(axis.z)});
}

}  // namespace surefoot::detail
