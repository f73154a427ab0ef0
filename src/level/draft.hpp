#pragma once

#include <span>

#include "surefoot/level/level.hpp"

namespace surefoot::level {

/// What is made of a part's triangles.
enum class PartForm {
    nothing,    ///< They are only seen, unless a rule makes a volume of them.
    triangles,  ///< A mesh.
    hull,       ///< The convex hull of them all.
    hulls,      ///< That of each connected piece.
    prop,       ///< A hull on a dynamic body of its own.
};

struct PartPlan {
    PartForm form = PartForm::triangles;
    ColliderDef collider;        ///< If it has a shape, the triangles are only that shape's surface.
    std::optional<size_t> body;  ///< Among the level's.

    /// Whether nothing would be lost by merging it with others.
    [[nodiscard]] bool isPlain() const {
        return form == PartForm::triangles && !body && !collider.sensor && collider.filter == CollisionFilter() &&
               !collider.friction && !collider.restitution;
    }
};

/// A part as it is read.
struct Draft {
    std::string name;
    PartPlan plan;
    const SurfaceRule* volume = nullptr;
    TriangleMesh mesh;
    std::vector<uint32_t> surfaces;  ///< For each triangle, which of the level's surfaces it has.
};

/// Adds the parts that a draft with triangles makes. The first of `surfaces` is that of a face with no material.
Status addDraft(Draft draft, std::span<const SurfaceMaterial> surfaces, Level& level);

}  // namespace surefoot::level
