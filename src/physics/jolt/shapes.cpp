#include "physics/jolt/shapes.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>

#include <cassert>

#include "geometry/shapes/round_shape.hpp"
#include "physics/flat_shapes.hpp"
#include "physics/jolt/exact_hull.hpp"

namespace surefoot::jolt {
namespace {

/// Smaller sizes vanish when Jolt squares and cubes them.
float sizeOf(double metres) { return static_cast<float>(std::max(metres, 1e-4)); }

/// Rounded edges make Jolt's collision tests much faster. Its own 5 cm would leave nothing of a small shape.
float roundingFor(float halfThickness, Edges edges) {
    return edges == Edges::sharp ? 0 : std::min(0.02F, 0.1F * halfThickness);
}

/// For settings that Jolt never refuses.
void addPiece(std::vector<Piece>& pieces, const JPH::ConvexShapeSettings& settings, const Vec3& position = {}) {
    const JPH::Shape::ShapeResult made = settings.Create();
    assert(made.IsValid());
    pieces.push_back({static_cast<const JPH::ConvexShape*>(made.Get().GetPtr()), position});
}

JPH::RefConst<JPH::ConvexShape> makeHull(const ConvexHull& hull, Edges edges) {
    constexpr size_t mostCorners = JPH::ConvexHullShape::cMaxPointsInHull;
    if (hull.points.size() > mostCorners) {
        const TriangleMesh surface = triangulate(hull);
        if (surface.vertices.size() > mostCorners) return new ExactHull(hull.points, surface);
    }
    JPH::ConvexHullShapeSettings settings;
    Bounds bounds;
    for (const Vec3& point : hull.points) {
        settings.mPoints.push_back(toJolt(point));
        bounds = merged(bounds, point);
    }
    const float size = sizeOf(length(bounds.high - bounds.low));
    settings.mHullTolerance = std::min(1e-3F, 1e-3F * size);
    settings.mMaxConvexRadius = roundingFor(size / 4, edges);
    settings.mMaxErrorConvexRadius = settings.mMaxConvexRadius;
    const JPH::Shape::ShapeResult made = settings.Create();
    // Jolt's builder gives up on some small or nearly flat clouds, and on those with no area.
    if (!made.IsValid()) return new ExactHull(hull.points, triangulate(hull));
    return static_cast<const JPH::ConvexShape*>(made.Get().GetPtr());
}

void addBoxPiece(std::vector<Piece>& pieces, const Box& box, Edges edges) {
    const JPH::Vec3 half(sizeOf(box.halfExtents.x), sizeOf(box.halfExtents.y), sizeOf(box.halfExtents.z));
    addPiece(pieces, JPH::BoxShapeSettings(half, roundingFor(half.ReduceMin(), edges)));
}

/// Two round capsules that cross in the plane would try to part along Z.
void addFlatCapsulePieces(std::vector<Piece>& pieces, const Capsule& capsule, Edges edges) {
    addBoxPiece(pieces, std::get<Box>(extruded(Rectangle{{capsule.radius, capsule.halfHeight}})), edges);
    for (const double end : {-capsule.halfHeight, capsule.halfHeight}) {
        addPiece(pieces, JPH::SphereShapeSettings(sizeOf(capsule.radius)), {0, end, 0});
    }
}

std::vector<Piece> makePieces(const Shape& shape, bool flat, Edges edges) {
    std::vector<Piece> pieces;
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        addPiece(pieces, JPH::SphereShapeSettings(sizeOf(sphere->radius)));
    } else if (const auto* box = std::get_if<Box>(&shape)) {
        addBoxPiece(pieces, *box, edges);
    } else if (const auto* capsule = std::get_if<Capsule>(&shape); capsule != nullptr && flat) {
        addFlatCapsulePieces(pieces, *capsule, edges);
    } else if (capsule != nullptr) {
        addPiece(pieces, JPH::CapsuleShapeSettings(sizeOf(capsule->halfHeight), sizeOf(capsule->radius)));
    } else if (const auto* cylinder = std::get_if<Cylinder>(&shape)) {
        const float rounding = roundingFor(sizeOf(std::min(cylinder->halfHeight, cylinder->radius)), edges);
        addPiece(pieces, JPH::CylinderShapeSettings(sizeOf(cylinder->halfHeight), sizeOf(cylinder->radius), rounding));
    } else if (const auto* cone = std::get_if<Cone>(&shape)) {
        addPiece(pieces, JPH::TaperedCylinderShapeSettings(sizeOf(cone->halfHeight), 0, sizeOf(cone->radius), 0));
    } else {
        pieces.push_back({makeHull(std::get<ConvexHull>(shape), edges)});
    }
    return pieces;
}

/// Of a convex shape that is not a hull.
std::array<double, 3> sizesOf(const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) return {box->halfExtents.x, box->halfExtents.y, box->halfExtents.z};
    const detail::RoundShape round = *detail::RoundShape::of(shape);
    return {round.radius, round.halfHeight, 0};
}

}  // namespace

uint32_t BodyShape::partAt(const JPH::SubShapeID& id) const {
    if (scenery != nullptr) return scenery->pieceAt(id).part;
    if (compound == nullptr) return onlyPart;
    JPH::SubShapeID rest;
    return compound->GetCompoundUserData(compound->GetSubShapeIndexFromID(id, rest));
}

std::vector<Piece> ShapeMaker::sharedPiecesOf(const Shape& shape) {
    if (shared_.size() >= sweepSharedAt_) {
        std::erase_if(shared_, [](const auto& entry) { return entry.second[0].shape->GetRefCount() == 1; });
        sweepSharedAt_ = 2 * shared_.size() + 64;
    }
    std::vector<Piece>& pieces = shared_[{shape.index(), sizesOf(shape)}];
    if (pieces.empty()) pieces = makePieces(shape, flat_, Edges::rounded);
    return pieces;
}

std::vector<Piece> ShapeMaker::piecesOf(const std::shared_ptr<const Shape>& shape, Edges edges) {
    if (!std::holds_alternative<ConvexHull>(*shape))
        return edges == Edges::rounded ? sharedPiecesOf(*shape) : makePieces(*shape, flat_, edges);
    auto& [hulls, sweepAt] = remembered_[static_cast<size_t>(edges)];
    if (hulls.size() >= sweepAt) {
        std::erase_if(hulls, [](const auto& entry) { return entry.second.original.expired(); });
        sweepAt = 2 * hulls.size() + 64;
    }
    Remembered& entry = hulls[shape.get()];
    if (entry.original.expired()) entry = {shape, makePieces(*shape, flat_, edges)};
    return entry.pieces;
}

BodyShape ShapeMaker::makeScenery(const SolverBody& body) {
    std::vector<SceneryPiece> pieces;
    for (uint32_t index = 0; index < body.parts.size(); ++index) {
        const SolverPart& part = body.parts[index];
        if (part.triangles) {
            pieces.push_back({nullptr, part.shape, part.triangles, part.offset, index});
            continue;
        }
        for (const Piece& piece : piecesOf(part.shape, Edges::sharp)) {
            const Vec3 centre = part.offset * (piece.position + fromJolt(piece.shape->GetCenterOfMass()));
            pieces.push_back({piece.shape, nullptr, nullptr, {centre, part.offset.rotation}, index});
        }
    }
    const auto* scenery = new Scenery(std::move(pieces));
    return {scenery, scenery};
}

BodyShape ShapeMaker::make(const SolverBody& body) {
    const auto isTriangles = [](const SolverPart& part) { return part.triangles != nullptr; };
    const bool convex = body.role == SolverRole::dynamic ||
                        (body.role == SolverRole::character && std::ranges::none_of(body.parts, isTriangles));
    if (!convex && !body.parts.empty()) return makeScenery(body);

    JPH::StaticCompoundShapeSettings settings;
    for (uint32_t index = 0; index < body.parts.size(); ++index) {
        const SolverPart& part = body.parts[index];
        for (const Piece& piece : piecesOf(part.shape, Edges::rounded)) {
            settings.AddShape(toJolt(part.offset * piece.position), toJolt(part.offset.rotation), piece.shape, index);
        }
    }
    BodyShape made;
    if (body.parts.empty()) {
        made.whole = new JPH::EmptyShape;
    } else if (made.whole = settings.Create().Get(); settings.mSubShapes.size() > 1) {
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
