#include "physics/jolt/conveyor.hpp"

#include <cassert>

namespace surefoot::jolt {

std::shared_ptr<const Conveyor> Conveyor::of(const SolverPart& part) {
    const auto moves = [](const SurfaceMaterial& material) { return material.velocity != Vec3{}; };
    if (!part.materials || std::ranges::none_of(part.materials->list, moves)) return nullptr;
    return std::make_shared<const Conveyor>(part);
}

Conveyor::Conveyor(const SolverPart& part)
    : materials_(part.materials),
      rotation_(part.offset.rotation),
      trianglesPerIndex_(std::holds_alternative<HeightField>(*part.shape) ? 2 : 1) {}

Vec3 Conveyor::velocityAt(const BodyShape& shape, const JPH::SubShapeID& id) const {
    size_t material = 0;
    if (varies()) {
        const size_t index = (id.GetValue() - shape.scenery->pieceAt(id).firstId) / trianglesPerIndex_;
        assert(index < materials_->indices.size());
        material = materials_->indices[index];
    }
    return rotate(rotation_, materials_->list[material].velocity);
}

}  // namespace surefoot::jolt
