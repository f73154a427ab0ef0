#include "rivals/jolt_boxes.hpp"

#include "physics/jolt/streams.hpp"
#include "rivals/jolt_world.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>

namespace surefoot::bench {

struct JoltBoxes::Parts {
    JoltWorld world;
    std::vector<JPH::BodyID> boxes;
    std::vector<std::byte> saved;
};

JoltBoxes::JoltBoxes(const Box& floor, std::span<const Pose> boxes, bool maySleep)
    : parts_(new Parts{JoltWorld(static_cast<uint32_t>(boxes.size()) + 1)}) {
    JoltWorld& world = parts_->world;
    world.addFixed(floor, {{0, -floor.halfExtents.y, 0}});
    // Rounded edges are Jolt's default, and its faster setting for bodies.
    const JPH::ShapeRefC rounded = new JPH::BoxShape(toJolt(Box{}.halfExtents));
    for (const Pose& pose : boxes) {
        parts_->boxes.push_back(world.addCrate(Box{}, pose, 1, maySleep));
        world.system().GetBodyInterface().SetShape(parts_->boxes.back(), rounded, false, JPH::EActivation::Activate);
    }
    world.system().OptimizeBroadPhase();
}

JoltBoxes::~JoltBoxes() = default;

void JoltBoxes::step(double dt) { parts_->world.step(dt); }

double JoltBoxes::meanHeight() const {
    double sum = 0;
    for (const JPH::BodyID& box : parts_->boxes)
        sum += parts_->world.system().GetBodyInterface().GetPosition(box).GetY();
    return sum / static_cast<double>(parts_->boxes.size());
}

void JoltBoxes::save() {
    jolt::StateWriter writer(parts_->saved);
    parts_->world.system().SaveState(writer);
}

void JoltBoxes::restore() {
    jolt::StateReader reader(parts_->saved);
    if (!parts_->world.system().RestoreState(reader)) std::abort();
}

}  // namespace surefoot::bench
