#include "physics/jolt/scenery.hpp"

#include <cassert>

#include "geometry/shapes/triangulate.hpp"
#include "geometry/world/surface.hpp"

namespace surefoot::jolt {
namespace {

using Outline = JPH::StaticArray<Vec3, 12>;

/// The part of a convex outline where dot(point, normal) <= limit.
Outline clipped(const Outline& outline, const Vec3& normal, double limit) {
    Outline kept;
    for (JPH::uint i = 0; i < outline.size() && kept.size() + 2 <= Outline::Capacity; ++i) {
        const Vec3& from = outline[i];
        const Vec3& to = outline[(i + 1) % outline.size()];
        const double fromBeyond = dot(from, normal) - limit, toBeyond = dot(to, normal) - limit;
        if (fromBeyond <= 0) kept.push_back(from);
        if (fromBeyond * toBeyond < 0) kept.push_back(lerp(from, to, fromBeyond / (fromBeyond - toBeyond)));
    }
    return kept;
}

size_t idCountOf(const SceneryPiece& piece) {
    if (piece.convex != nullptr) return 1;
    if (const auto* mesh = std::get_if<TriangleMesh>(piece.source.get())) return mesh->indices.size() / 3;
    const auto& field = std::get<HeightField>(*piece.source);
    return size_t{2} * (field.rows - 1) * (field.columns - 1);
}

JPH::AABox boundsOfPiece(const SceneryPiece& piece, JPH::Mat44Arg transform) {
    const JPH::Mat44 placed = transform * toJolt(piece.pose);
    if (piece.convex != nullptr) return piece.convex->GetWorldSpaceBounds(placed, JPH::Vec3::sOne());
    const Bounds bounds = detail::FloatBox::around(piece.triangles->bounds()).bounds();
    return JPH::AABox(toJolt(bounds.low), toJolt(bounds.high)).Transformed(placed);
}

}  // namespace

void Facet::turnTowards(JPH::Vec3Arg point) {
    if (heightOf(point) >= 0) return;
    normal = -normal;
    std::reverse(corners.begin(), corners.end());
}

bool Facet::isUnder(JPH::Vec3Arg point, float tolerance) const {
    JPH::Vec3 from = corners.back();
    for (const JPH::Vec3& to : corners) {
        const float inside = (to - from).Cross(point - from).Dot(normal);
        if (inside <= 0 && inside * inside >= tolerance * tolerance * (to - from).LengthSq()) return false;
        from = to;
    }
    return true;
}

std::array<Vec3, 3> SceneryPiece::cornersOf(uint32_t triangle) const { return triangleOf(*source, triangle); }

Facet facetOf(const std::array<Vec3, 3>& corners, const Pose& at, const Bounds& region) {
    detail::Triangle placed{corners};
    Outline outline;
    Bounds bounds;
    for (Vec3& corner : placed.corners) {
        outline.push_back(corner = at * corner);
        bounds = merged(bounds, corner);
    }
    if (!overlaps(bounds, region)) return {};
    // The cuts are far enough out that no contact is on one.
    const double size = length(region.high - region.low);
    if (length(bounds.high - bounds.low) > 16 * size) {
        const Bounds window = grown(region, size);
        for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
            outline = clipped(clipped(outline, axis, dot(window.high, axis)), -axis, -dot(window.low, axis));
        if (outline.size() < 3) return {};
    }
    Facet facet{.normal = toJolt(placed.normal())};
    for (const Vec3& corner : outline) facet.corners.push_back(toJolt(corner));
    return facet;
}

Scenery::Scenery(std::vector<SceneryPiece> pieces)
    : Shape(JPH::EShapeType::User4, subType), pieces_(std::move(pieces)) {
    assert(!pieces_.empty());
    std::vector<detail::BoxItem> items;
    size_t idCount = 0;
    for (SceneryPiece& piece : pieces_) {
        piece.firstId = static_cast<uint32_t>(std::exchange(idCount, idCount + idCountOf(piece)));
        hasTriangles_ |= piece.convex == nullptr;
        const JPH::AABox bounds = boundsOfPiece(piece, JPH::Mat44::sIdentity());
        bounds_.Encapsulate(bounds);
        if (pieces_.size() > 1)
            items.push_back({detail::FloatBox::around(fromJolt(bounds)), static_cast<uint32_t>(items.size())});
    }
    assert(idCount < UINT32_MAX);
    if (items.empty()) return;
    tree_ = std::make_unique<detail::Bvh>();
    tree_->build(items);
}

const SceneryPiece& Scenery::pieceAt(const JPH::SubShapeID& id) const {
    return *(std::ranges::upper_bound(pieces_, id.GetValue(), {}, &SceneryPiece::firstId) - 1);
}

void Scenery::forEachPiece(const Bounds& region, FunctionRef<void(const SceneryPiece&)> visit) const {
    if (!tree_) return visit(pieces_[0]);
    thread_local std::vector<uint32_t> found;
    found.clear();
    tree_->search(detail::FloatBox::around(region), [&](uint32_t index) { found.push_back(index); });
    std::ranges::sort(found);
    for (const uint32_t index : found) visit(pieces_[index]);
}

JPH::AABox Scenery::GetWorldSpaceBounds(JPH::Mat44Arg transform, JPH::Vec3Arg /*scale*/) const {
    return tree_ ? bounds_.Transformed(transform) : boundsOfPiece(pieces_[0], transform);
}

}  // namespace surefoot::jolt
