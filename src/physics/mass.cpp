#include "physics/mass.hpp"

#include <algorithm>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

using math::pi;

std::array<double, 3> membersOf(const Vec3& v) { return {v.x, v.y, v.z}; }

/// Adds the inertia of a point of mass `mass` at `arm`.
void addPointInertia(InertiaTensor& tensor, const Vec3& arm, double mass) {
    const auto a = membersOf(arm);
    for (size_t column = 0; column < 3; ++column) {
        for (size_t row = 0; row < 3; ++row) {
            const double others = a[(row + 1) % 3] * a[(row + 1) % 3] + a[(row + 2) % 3] * a[(row + 2) % 3];
            tensor[3 * column + row] += mass * (row == column ? others : -(a[row] * a[column]));
        }
    }
}

Vec3 applyTensor(const InertiaTensor& t, const Vec3& v) {
    return Vec3{t[0], t[1], t[2]} * v.x + Vec3{t[3], t[4], t[5]} * v.y + Vec3{t[6], t[7], t[8]} * v.z;
}

/// `gyration` holds the moments for each kilogram.
MassProperties aligned(double mass, const Vec3& gyration, const Vec3& centre = {}) {
    return {mass, centre, {mass * gyration.x, 0, 0, 0, mass * gyration.y, 0, 0, 0, mass * gyration.z}};
}

MassProperties solidMass(const Sphere& sphere) {
    const double r = sphere.radius;
    return aligned(4 * pi / 3 * r * r * r, Vec3{1, 1, 1} * (0.4 * r * r));
}

MassProperties solidMass(const Box& box) {
    const auto [x, y, z] = box.halfExtents;
    return aligned(8 * x * y * z, Vec3{y * y + z * z, x * x + z * z, x * x + y * y} / 3);
}

MassProperties solidMass(const Cylinder& cylinder) {
    const auto [r, h] = cylinder;
    const double across = r * r / 4 + h * h / 3;
    return aligned(2 * pi * r * r * h, {across, r * r / 2, across});
}

MassProperties solidMass(const Capsule& capsule) {
    const auto [r, h] = capsule;
    const double across = 0.4 * r * r + h * h + 0.75 * h * r;
    const std::array parts{solidMass(Cylinder{r, h}),
                           aligned(solidMass(Sphere{r}).mass, {across, 0.4 * r * r, across})};
    return combinedMass(parts);
}

MassProperties solidMass(const Cone& cone) {
    const auto [r, h] = cone;
    const double across = 0.15 * (r * r + h * h);
    return aligned(2 * pi / 3 * r * r * h, {across, 0.3 * r * r, across}, {0, -h / 2, 0});
}

/// A tetrahedron or triangle has the inertia of an equal share of its mass at each corner, about its centre.
MassProperties simplexMass(std::span<const Vec3> corners, double mass) {
    const auto count = static_cast<double>(corners.size());
    MassProperties simplex{mass};
    for (const Vec3& corner : corners) simplex.centerOfMass += corner / count;
    for (const Vec3& corner : corners) {
        addPointInertia(simplex.inertiaTensor, corner - simplex.centerOfMass, mass / (count * (count + 1)));
    }
    return simplex;
}

MassProperties solidMass(const ConvexHull& hull) {
    const TriangleMesh skin = triangulate(hull);
    std::vector<MassProperties> parts;
    for (size_t i = 0; i < skin.indices.size(); i += 3) {
        const auto corner = [&](size_t index) { return skin.vertices[skin.indices[index]]; };
        const std::array p{corner(0), corner(i), corner(i + 1), corner(i + 2)};
        parts.push_back(simplexMass(p, std::abs(dot(p[1] - p[0], cross(p[2] - p[0], p[3] - p[0]))) / 6));
    }
    // Rounding gives a flat hull a trace of volume.
    Bounds bounds;
    for (const Vec3& point : hull.points) bounds = merged(bounds, point);
    const double size = length(bounds.high - bounds.low);
    const MassProperties whole = combinedMass(parts);
    return whole.mass > 1e-12 * size * size * size ? whole : MassProperties{};
}

MassProperties solidMass(const auto& /*surface*/) { return {}; }

MassProperties flatMass(const Circle& circle) {
    const double squared = circle.radius * circle.radius;
    return aligned(pi * squared, Vec3{0.25, 0.25, 0.5} * squared);
}

MassProperties flatMass(const Rectangle& rectangle) {
    const auto [x, y] = rectangle.halfExtents;
    return aligned(4 * x * y, Vec3{y * y, x * x, x * x + y * y} / 3);
}

MassProperties flatMass(const Capsule& capsule) {
    const auto [r, h] = capsule;
    const double along = r * r / 4 + h * h + 8 * h * r / (3 * pi);
    const std::array parts{flatMass(Rectangle{{r, h}}), aligned(pi * r * r, {along, r * r / 4, along + r * r / 4})};
    return combinedMass(parts);
}

MassProperties flatMass(const Polygon& polygon) {
    std::vector<MassProperties> parts;
    const auto corner = [&](size_t index) { return Vec3{polygon.vertices[index].x, polygon.vertices[index].y, 0}; };
    for (size_t i = 2; i < polygon.vertices.size(); ++i) {
        const std::array p{corner(0), corner(i - 1), corner(i)};
        parts.push_back(simplexMass(p, std::abs(cross(p[1] - p[0], p[2] - p[0]).z) / 2));
    }
    return combinedMass(parts);
}

MassProperties flatMass(const auto& /*line*/) { return {}; }

}  // namespace

MassProperties unitMassOf(const Shape& shape, bool flat) {
    return std::visit([flat](const auto& each) { return flat ? flatMass(each) : solidMass(each); }, shape);
}

MassProperties scaledMass(MassProperties part, double factor) {
    part.mass *= factor;
    for (double& element : part.inertiaTensor) element *= factor;
    return part;
}

MassProperties placedMass(const MassProperties& part, const Pose& pose) {
    MassProperties placed{part.mass, pose * part.centerOfMass};
    const Quat back = inverse(pose.rotation);
    const std::array axes{rotate(back, {1, 0, 0}), rotate(back, {0, 1, 0}), rotate(back, {0, 0, 1})};
    for (size_t column = 0; column < 3; ++column) {
        for (size_t row = 0; row <= column; ++row) {
            placed.inertiaTensor[3 * column + row] = placed.inertiaTensor[3 * row + column] =
                dot(axes[row], applyTensor(part.inertiaTensor, axes[column]));
        }
    }
    return placed;
}

MassProperties combinedMass(std::span<const MassProperties> parts) {
    MassProperties whole;
    for (const MassProperties& part : parts) whole.mass += part.mass;
    if (!(whole.mass > 0)) return {};
    for (const MassProperties& part : parts) whole.centerOfMass += part.centerOfMass * (part.mass / whole.mass);
    for (const MassProperties& part : parts) {
        for (size_t i = 0; i < 9; ++i) whole.inertiaTensor[i] += part.inertiaTensor[i];
        addPointInertia(whole.inertiaTensor, part.centerOfMass - whole.centerOfMass, part.mass);
    }
    return whole;
}

// Jacobi's method: each turn of two axes clears the product of inertia between them.
PrincipalInertia principalInertiaOf(const InertiaTensor& tensor) {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const auto element = [&](size_t a, size_t b) { return dot(axes[a], applyTensor(tensor, axes[b])); };
    constexpr size_t turns = 24;
    for (size_t turn = 0; turn < turns; ++turn) {
        const size_t a = turn % 3;
        const size_t b = (turn + 1) % 3;
        const double product = element(a, b);
        if (std::abs(product) <= 1e-15 * (std::abs(element(a, a)) + std::abs(element(b, b)))) continue;
        const double slope = (element(b, b) - element(a, a)) / (2 * product);
        const double tangent = (slope < 0 ? -1 : 1) / (std::abs(slope) + std::sqrt(slope * slope + 1));
        const double cosine = 1 / std::sqrt(tangent * tangent + 1);
        const Vec3 turned = (axes[a] - axes[b] * tangent) * cosine;
        axes[b] = (axes[b] + axes[a] * tangent) * cosine;
        axes[a] = turned;
    }
    return {rotationFromAxes(axes[0], axes[1], axes[2]), {element(0, 0), element(1, 1), element(2, 2)}};
}

Vec3 InverseMass::spinFrom(const Vec3& angularImpulse, const Quat& rotation) const {
    const Quat frame = rotation * axes;
    const Vec3 local = rotate(inverse(frame), angularImpulse);
    return rotate(frame, {local.x * angular.x, local.y * angular.y, local.z * angular.z});
}

InverseMass inverseOf(const MassProperties& properties, bool flat) {
    const auto [axes, moments] =
        flat ? PrincipalInertia{{}, {0, 0, properties.inertiaTensor[8]}} : principalInertiaOf(properties.inertiaTensor);
    const double negligible = 1e-14 * std::max({moments.x, moments.y, moments.z});
    // The solver multiplies these by squared lengths, in floats.
    const auto invert = [&](double moment) { return moment > negligible ? std::min(1 / moment, 1e22) : 0; };
    return {1 / properties.mass, axes, {invert(moments.x), invert(moments.y), invert(moments.z)}};
}

}  // namespace surefoot
