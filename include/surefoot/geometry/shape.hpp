#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "surefoot/base/result.hpp"
#include "surefoot/math/bounds.hpp"
#include "surefoot/math/rotation.hpp"

namespace surefoot {

// Shapes are described in their own frame, in metres. Every size must be greater than 0.

struct Sphere {
    double radius = 0.5;
};

struct Box {
    Vec3 halfExtents{0.5, 0.5, 0.5};
};

/// Along Y, 2 * (halfHeight + radius) tall. It serves in 2D worlds too.
struct Capsule {
    double radius = 0.5;
    double halfHeight = 0.5;
};

/// Along Y.
struct Cylinder {
    double radius = 0.5;
    double halfHeight = 0.5;
};

/// Its base is at -halfHeight on Y and its tip at +halfHeight.
struct Cone {
    double radius = 0.5;
    double halfHeight = 0.5;
};

/// The smallest convex solid around 4 or more points.
struct ConvexHull {
    std::vector<Vec3> points;
};

/// A surface that is solid from both sides and has no inside.
struct TriangleMesh {
    std::vector<Vec3> vertices;
    std::vector<uint32_t> indices;  ///< Three for each triangle.
};

/// A grid of heights, centred on X and Z. Rows advance along Z and columns along X.
struct HeightField {
    uint32_t rows = 0;            ///< At least 2.
    uint32_t columns = 0;         ///< At least 2.
    std::vector<double> heights;  ///< The sample in row r and column c is at r + c * rows.
    Vec3 scale{1, 1, 1};          ///< The whole extent on X and Z, and the factor on heights.
};

// Shapes of 2D worlds lie in the XY plane.

struct Circle {
    double radius = 0.5;
};

struct Rectangle {
    Vec2 halfExtents{0.5, 0.5};
};

/// Convex, in either winding.
struct Polygon {
    std::vector<Vec2> vertices;
};

/// An open line through 2 or more vertices.
struct Polyline {
    std::vector<Vec2> vertices;
};

/// A closed line through 3 or more vertices, with no inside.
struct Chain {
    std::vector<Vec2> vertices;
};

// <windows.h> has functions with three of these names. After `using namespace surefoot`, these stay unambiguous.
using Rectangle2d = Rectangle;
using Polygon2d = Polygon;
using Polyline2d = Polyline;

/// Any of the shapes above.
using Shape = std::variant<Sphere, Box, Capsule, Cylinder, Cone, ConvexHull, TriangleMesh, HeightField, Circle,
                           Rectangle, Polygon, Polyline, Chain>;

/// The shape's `type` in a scene document, such as "convex-hull".
[[nodiscard]] std::string_view typeName(const Shape& shape);
/// Whether it can be used in a 2D world.
[[nodiscard]] bool is2d(const Shape& shape);
/// Whether it can be used in a 3D world. A capsule serves in both.
[[nodiscard]] bool is3d(const Shape& shape);
/// Refuses, by field, a shape that breaks the rules above or holds a number that is not finite.
Status validate(const Shape& shape);
/// The surface of a valid 3D shape, counter-clockwise from outside. It is exact for shapes with flat faces; round ones
/// get `segments` sides, from 3 to 1024. A 2D shape gives an empty mesh.
[[nodiscard]] TriangleMesh triangulate(const Shape& shape, uint32_t segments = 24);

}  // namespace surefoot
