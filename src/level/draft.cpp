#include "level/draft.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/checks.hpp"
#include "geometry/shapes/convex_hull.hpp"
#include "level/names.hpp"

namespace surefoot::level {
namespace {

/// A hull that is thinner has no inside to speak of.
constexpr double thinnestHull = 1e-3;
/// What such a hull is given, in metres, if it needs an inside.
constexpr double sheetThickness = 0.01, ladderThickness = 0.1;

/// The draft's triangles in groups, each a draft of its own. Groups are numbered from 0, and none is empty.
std::vector<Draft> splitDraft(const Draft& draft, const std::vector<size_t>& groupOfTriangle) {
    std::vector<Draft> groups(std::ranges::max(groupOfTriangle) + 1, Draft{draft.name, draft.plan, draft.volume});
    std::map<std::pair<size_t, uint32_t>, uint32_t> copies;
    for (size_t triangle = 0; triangle < groupOfTriangle.size(); ++triangle) {
        Draft& group = groups[groupOfTriangle[triangle]];
        group.surfaces.push_back(draft.surfaces[triangle]);
        for (const uint32_t corner : std::span(draft.mesh.indices).subspan(3 * triangle, 3)) {
            const auto [copy, isNew] = copies.try_emplace({groupOfTriangle[triangle], corner},
                                                          static_cast<uint32_t>(group.mesh.vertices.size()));
            if (isNew) group.mesh.vertices.push_back(draft.mesh.vertices[corner]);
            group.mesh.indices.push_back(copy->second);
        }
    }
    return groups;
}

/// Numbers the values from 0, in the order in which they first come.
std::vector<size_t> numberedInOrder(const std::vector<uint32_t>& values) {
    std::map<uint32_t, size_t> known;
    std::vector<size_t> numbers;
    numbers.reserve(values.size());
    for (const uint32_t value : values) numbers.push_back(known.try_emplace(value, known.size()).first->second);
    return numbers;
}

/// For each triangle, the number of the piece that it is joined to by corners.
std::vector<size_t> connectedPieces(const TriangleMesh& mesh) {
    std::vector<uint32_t> links(mesh.vertices.size());
    std::iota(links.begin(), links.end(), 0U);
    const auto rootOf = [&](uint32_t vertex) {
        while (links[vertex] != vertex) vertex = links[vertex] = links[links[vertex]];
        return vertex;
    };
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
        const uint32_t first = rootOf(mesh.indices[i - i % 3]);
        links[rootOf(mesh.indices[i])] = first;
    }
    std::vector<uint32_t> roots;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) roots.push_back(rootOf(mesh.indices[i]));
    return numberedInOrder(roots);
}

/// The normal of the plane that all of a hull lies in, if there is one.
std::optional<Vec3> planeOfHull(const TriangleMesh& hull) {
    Vec3 widest;
    for (size_t i = 0; i < hull.indices.size(); i += 3) {
        const Vec3& corner = hull.vertices[hull.indices[i]];
        const Vec3 across =
            cross(hull.vertices[hull.indices[i + 1]] - corner, hull.vertices[hull.indices[i + 2]] - corner);
        if (lengthSquared(across) > lengthSquared(widest)) widest = across;
    }
    const Vec3 normal = normalized(widest);
    const auto standsOut = [&](const Vec3& vertex) {
        return std::abs(dot(vertex - hull.vertices[0], normal)) > thinnestHull;
    };
    return std::ranges::any_of(hull.vertices, standsOut) ? std::nullopt : std::optional(normal);
}

/// The hull of a hull's corners, moved by each of two offsets.
TriangleMesh sweptHull(const TriangleMesh& hull, const Vec3& from, const Vec3& to) {
    std::vector<Vec3> points;
    for (const Vec3& vertex : hull.vertices) points.insert(points.end(), {vertex + from, vertex + to});
    return convexHull(points);
}

bool isVolume(const Draft& draft, VolumeKind kind) { return draft.volume && draft.volume->volume->kind == kind; }

/// Replaces the draft's mesh with its hull, and gives its collider that shape.
Status makeHull(Draft& draft, bool needsInside) {
    TriangleMesh hull = convexHull(draft.mesh.vertices);
    if (draft.volume && draft.volume->depth > 0) hull = sweptHull(hull, {}, {0, -draft.volume->depth, 0});
    if (hull.indices.empty()) return Error{"", excerpt(draft.name) + " is too thin to have a convex hull"};
    const std::optional<Vec3> plane = planeOfHull(hull);
    if (plane && isVolume(draft, VolumeKind::water)) {
        return Error{"", excerpt(draft.name) + " is to be water, but is only a sheet; give its rule a depth"};
    }
    draft.plan.collider.shape = nullptr;
    draft.plan.collider.offset = {};
    if (plane && needsInside) {
        const Vec3 half = *plane * ((draft.volume ? ladderThickness : sheetThickness) / 2);
        hull = sweptHull(hull, -half, half);
    }
    if (hull.vertices.size() >= 4 && (!plane || needsInside)) {
        Bounds bounds;
        for (const Vec3& vertex : hull.vertices) bounds = merged(bounds, vertex);
        ConvexHull shape;
        for (const Vec3& vertex : hull.vertices) shape.points.push_back(vertex - centreOf(bounds));
        draft.plan.collider.shape = shareShape(std::move(shape));
        draft.plan.collider.offset = {centreOf(bounds)};
    }
    if (!hull.indices.empty()) draft.mesh = std::move(hull);
    draft.surfaces.resize(1);
    return {};
}

/// Null if no triangle has a material. `frame` is the rotation of the collider.
std::shared_ptr<const SurfaceMaterials> materialsOfDraft(const Draft& draft, std::span<const SurfaceMaterial> surfaces,
                                                         const Quat& frame) {
    if (draft.plan.collider.sensor || std::ranges::max(draft.surfaces) == 0) return nullptr;
    const std::vector<size_t> numbers = numberedInOrder(draft.surfaces);
    std::vector<SurfaceMaterial> list;
    std::vector<uint8_t> indices;
    for (size_t triangle = 0; triangle < numbers.size(); ++triangle) {
        if (numbers[triangle] == list.size()) list.push_back(surfaces[draft.surfaces[triangle]]);
        indices.push_back(static_cast<uint8_t>(numbers[triangle]));
    }
    for (SurfaceMaterial& material : list) material.velocity = rotate(inverse(frame), material.velocity) + Vec3{};
    if (list.size() == 1) indices.clear();
    return shareMaterials(std::move(list), std::move(indices));
}

Status addPiece(Draft draft, std::span<const SurfaceMaterial> surfaces, Level& level) {
    PartPlan& plan = draft.plan;
    const bool moves = plan.body && level.bodies[*plan.body].def.type == BodyType::dynamic;
    if (plan.collider.shape && !(draft.volume && draft.volume->depth > 0)) {
        draft.surfaces.resize(1);
    } else if (plan.form != PartForm::triangles) {
        SUREFOOT_TRY(makeHull(draft, moves || plan.collider.sensor || plan.form == PartForm::prop));
    }
    if (plan.body && !plan.collider.shape) plan.collider.offset = level.bodies[*plan.body].pose;
    if (plan.form == PartForm::prop) {
        plan.body = level.bodies.size();
        level.bodies.push_back({draft.name, plan.collider.offset, {.mass = 1}});
    }
    const Quat frame = plan.collider.offset.rotation;
    plan.collider.surfaceMaterials = materialsOfDraft(draft, surfaces, frame);
    LevelPart part{std::move(draft.name), std::move(draft.mesh), std::move(plan.collider)};
    if (draft.volume) part.volume = {draft.volume->volume->kind, rotate(inverse(frame), draft.volume->volume->current)};
    // The default density would let a character fling a crate, and a sensor is no part of a body's weight.
    if (moves) part.collider.density = part.collider.sensor ? 0 : 1000;
    (plan.body              ? level.bodies[*plan.body].parts
     : part.collider.sensor ? level.triggers
                            : level.parts)
        .push_back(std::move(part));
    return {};
}

}  // namespace

Status addDraft(Draft draft, std::span<const SurfaceMaterial> surfaces, Level& level) {
    std::vector<size_t> groups;
    if (draft.plan.form == PartForm::hulls) {
        groups = connectedPieces(draft.mesh);
    } else if (draft.plan.form == PartForm::triangles && surfaces.size() > SurfaceMaterials::capacity) {
        groups = numberedInOrder(draft.surfaces);
        for (size_t& group : groups) group /= SurfaceMaterials::capacity;
    }
    if (groups.empty() || std::ranges::max(groups) == 0) return addPiece(std::move(draft), surfaces, level);
    for (Draft& piece : splitDraft(draft, groups)) SUREFOOT_TRY(addPiece(std::move(piece), surfaces, level));
    return {};
}

}  // namespace surefoot::level
