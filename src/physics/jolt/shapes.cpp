#include "physics/jolt/shapes.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>

#include <map>
#include <numeric>
#include <tuple>

#include "physics/flat_shapes.hpp"

namespace surefoot::jolt {
namespace {

/// Smaller sizes vanish when Jolt squares and cubes them.
float sizeOf(double metres) { return static_cast<float>(std::max(metres, 1e-4)); }

/// Rounded edges make Jolt's collision tests much faster. Its own 5 cm would leave nothing of a small shape.
float roundingFor(float halfThickness) { return std::min(0.02F, 0.1F * halfThickness); }

void addPiece(std::vector<Piece>& pieces, const JPH::ShapeSettings& settings, const Vec3& position = {}) {
    if (const auto made = settings.Create(); made.IsValid()) pieces.push_back({made.Get(), position});
}

/// For each vertex, the first one at the same place. Jolt smooths only the edges whose triangles share indices.
std::vector<uint32_t> weldedIndices(const std::vector<Vec3>& vertices) {
    std::vector<uint32_t> order(vertices.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {},
                      [&](uint32_t i) { return std::tuple(vertices[i].x, vertices[i].y, vertices[i].z, i); });
    std::vector<uint32_t> welded(vertices.size());
    for (size_t i = 0; i < order.size(); ++i) {
        welded[order[i]] = i > 0 && vertices[order[i]] == vertices[order[i - 1]] ? welded[order[i - 1]] : order[i];
    }
    return welded;
}

/// Jolt rounds vertices to 21 bits of a mesh's bounds, so a wide mesh is cut into tiles. Triangles larger than a tile
/// go together.
std::map<std::array<double, 3>, std::vector<uint32_t>> tilesOf(const TriangleMesh& mesh) {
    constexpr double tileSize = 512;
    const auto tileAt = [](double coordinate) { return std::floor(coordinate / tileSize + 0.5); };
    const std::vector<uint32_t> welded = weldedIndices(mesh.vertices);
    std::map<std::array<double, 3>, std::vector<uint32_t>> tiles;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        Bounds bounds;
        for (size_t k = i; k < i + 3; ++k) bounds = merged(bounds, mesh.vertices[mesh.indices[k]]);
        const Vec3 centre = centreOf(bounds);
        const bool large = length(bounds.high - bounds.low) > tileSize;
        auto& tile =
            tiles[{large ? infinity : tileAt(centre.x), large ? 0 : tileAt(centre.y), large ? 0 : tileAt(centre.z)}];
        for (size_t k = i; k < i + 3; ++k) tile.push_back(welded[mesh.indices[k]]);
    }
    return tiles;
}

/// Jolt's triangles have only a front, so each goes in twice. The backs get vertices of their own: an edge that four
/// triangles shared would count as sharp, and sliding bodies would trip on it.
void addMeshPieces(std::vector<Piece>& pieces, const TriangleMesh& mesh) {
    constexpr uint32_t unused = UINT32_MAX;
    std::vector<uint32_t> inTile(mesh.vertices.size(), unused);
    for (const auto& [place, indices] : tilesOf(mesh)) {
        JPH::VertexList vertices;
        for (const uint32_t index : indices) {
            if (inTile[index] != unused) continue;
            inTile[index] = static_cast<uint32_t>(vertices.size());
            for (int side = 0; side < 2; ++side) toJolt(mesh.vertices[index]).StoreFloat3(&vertices.emplace_back());
        }
        JPH::IndexedTriangleList triangles;
        for (size_t i = 0; i < indices.size(); i += 3) {
            const std::array corners{inTile[indices[i]], inTile[indices[i + 1]], inTile[indices[i + 2]]};
            triangles.emplace_back(corners[0], corners[1], corners[2], 0);
            triangles.emplace_back(corners[0] + 1, corners[2] + 1, corners[1] + 1, 0);
        }
        for (const uint32_t index : indices) inTile[index] = unused;
        addPiece(pieces, JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
    }
}

void addHullPiece(std::vector<Piece>& pieces, const ConvexHull& hull) {
    JPH::ConvexHullShapeSettings settings;
    Bounds bounds;
    for (const Vec3& point : hull.points) {
        settings.mPoints.push_back(toJolt(point));
        bounds = merged(bounds, point);
    }
    const float size = sizeOf(length(bounds.high - bounds.low));
    settings.mHullTolerance = std::min(1e-3F, 1e-3F * size);
    settings.mMaxConvexRadius = roundingFor(size / 4);
    settings.mMaxErrorConvexRadius = settings.mMaxConvexRadius;
    addPiece(pieces, settings);
    // Jolt's builder gives up on some nearly flat clouds, and on those with no area.
    if (pieces.empty())
        addPiece(pieces,
                 JPH::BoxShapeSettings(
                     JPH::Vec3::sMax(toJolt((bounds.high - bounds.low) / 2), JPH::Vec3::sReplicate(sizeOf(0))), 0),
                 centreOf(bounds));
}

void addBoxPiece(std::vector<Piece>& pieces, const Box& box) {
    const JPH::Vec3 half(sizeOf(box.halfExtents.x), sizeOf(box.halfExtents.y), sizeOf(box.halfExtents.z));
    addPiece(pieces, JPH::BoxShapeSettings(half, roundingFor(half.ReduceMin())));
}

/// Two round capsules that cross in the plane would try to part along Z.
void addFlatCapsulePieces(std::vector<Piece>& pieces, const Capsule& capsule) {
    addBoxPiece(pieces, std::get<Box>(extruded(Rectangle{{capsule.radius, capsule.halfHeight}})));
    for (const double end : {-capsule.halfHeight, capsule.halfHeight}) {
        addPiece(pieces, JPH::SphereShapeSettings(sizeOf(capsule.radius)), {0, end, 0});
    }
}

std::vector<Piece> makePieces(const Shape& shape, bool flat) {
    std::vector<Piece> pieces;
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        addPiece(pieces, JPH::SphereShapeSettings(sizeOf(sphere->radius)));
    } else if (const auto* box = std::get_if<Box>(&shape)) {
        addBoxPiece(pieces, *box);
    } else if (const auto* capsule = std::get_if<Capsule>(&shape); capsule != nullptr && flat) {
        addFlatCapsulePieces(pieces, *capsule);
    } else if (capsule != nullptr) {
        addPiece(pieces, JPH::CapsuleShapeSettings(sizeOf(capsule->halfHeight), sizeOf(capsule->radius)));
    } else if (const auto* cylinder = std::get_if<Cylinder>(&shape)) {
        const float rounding = roundingFor(sizeOf(std::min(cylinder->halfHeight, cylinder->radius)));
        addPiece(pieces, JPH::CylinderShapeSettings(sizeOf(cylinder->halfHeight), sizeOf(cylinder->radius), rounding));
    } else if (const auto* cone = std::get_if<Cone>(&shape)) {
        addPiece(pieces, JPH::TaperedCylinderShapeSettings(sizeOf(cone->halfHeight), 0, sizeOf(cone->radius), 0));
    } else if (const auto* hull = std::get_if<ConvexHull>(&shape)) {
        addHullPiece(pieces, *hull);
    } else if (const auto* mesh = std::get_if<TriangleMesh>(&shape)) {
        addMeshPieces(pieces, *mesh);
    } else {
        // Jolt's own height fields round their heights, and characters would walk on a different surface.
        addMeshPieces(pieces, triangulate(shape));
    }
    return pieces;
}

}  // namespace

uint32_t BodyShape::partAt(const JPH::SubShapeID& id) const {
    if (compound == nullptr) return onlyPart;
    JPH::SubShapeID rest;
    return compound->GetCompoundUserData(compound->GetSubShapeIndexFromID(id, rest));
}

std::vector<Piece> ShapeMaker::piecesOf(const std::shared_ptr<const Shape>& shape) {
    const bool dear = std::holds_alternative<ConvexHull>(*shape) || std::holds_alternative<TriangleMesh>(*shape) ||
                      std::holds_alternative<HeightField>(*shape);
    if (!dear) return makePieces(*shape, flat_);
    if (remembered_.size() >= sweepAt_) {
        std::erase_if(remembered_, [](const auto& entry) { return entry.second.original.expired(); });
        sweepAt_ = 2 * remembered_.size() + 64;
    }
    Remembered& entry = remembered_[shape.get()];
    if (entry.original.expired()) entry = {shape, makePieces(*shape, flat_)};
    return entry.pieces;
}

BodyShape ShapeMaker::make(const SolverBody& body) {
    JPH::StaticCompoundShapeSettings settings;
    for (uint32_t index = 0; index < body.parts.size(); ++index) {
        const SolverPart& part = body.parts[index];
        for (const Piece& piece : piecesOf(part.shape)) {
            settings.AddShape(toJolt(part.offset * piece.position), toJolt(part.offset.rotation), piece.shape, index);
        }
    }
    BodyShape made;
    if (const auto joined = settings.Create(); !joined.IsValid()) {
        made.whole = new JPH::EmptyShape;
    } else if (made.whole = joined.Get(); settings.mSubShapes.size() > 1) {
        made.compound = static_cast<const JPH::CompoundShape*>(made.whole.GetPtr());
    } else {
        made.onlyPart = settings.mSubShapes[0].mUserData;
    }
    const JPH::Vec3 shift = toJolt(body.centerOfMass) - made.whole->GetCenterOfMass();
    if (body.role == SolverRole::dynamic && shift != JPH::Vec3::sZero()) {
        made.whole = new JPH::OffsetCenterOfMassShape(made.whole, shift);
    }
    return made;
}

}  // namespace surefoot::jolt
