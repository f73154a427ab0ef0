#pragma once

#include <memory>

#include "physics/jolt/shapes.hpp"

namespace surefoot::jolt {

/// How the faces of one part of a body move along themselves.
class Conveyor {
public:
    /// Null if none of its materials has a velocity.
    [[nodiscard]] static std::shared_ptr<const Conveyor> of(const SolverPart& part);

    explicit Conveyor(const SolverPart& part);

    /// In the body's frame, at a contact on this part of `shape`.
    [[nodiscard]] Vec3 velocityAt(const BodyShape& shape, const JPH::SubShapeID& id) const;
    /// Whether its faces can differ, so that their contacts must not be merged.
    [[nodiscard]] bool varies() const { return !materials_->indices.empty(); }

private:
    std::shared_ptr<const SurfaceMaterials> materials_;
    Quat rotation_;
    uint32_t trianglesPerIndex_;
};

}  // namespace surefoot::jolt
