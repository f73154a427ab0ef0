#include "jointed.hpp"

#include "pieces.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/physics/joint.hpp"

namespace surefoot::course {
namespace {

Node addBoard(Node parent, const std::string& name, const Pose& pose, double mass, const Vec3& size) {
    return addBody(
        parent, {.name = name, .position = pose.position, .rotation = pose.rotation, .authority = Authority::physics},
        {.linearDamping = 0.5, .angularDamping = 0.5, .mass = mass}, Box{size / 2});
}

}  // namespace

void addDoor(Node parent, const Pose& base) {
    for (const double side : {-0.9, 0.9}) addBlock(parent, "doorpost", base * Pose{{side, 0, 0}}, {0.3, 2.3, 0.3});
    addBlock(parent, "lintel", base * Pose{{0, 2.3, 0}}, {2.1, 0.3, 0.3});
    addBoard(parent, "door", base * Pose{{0, 1.15, 0}}, 20, {1.4, 2.2, 0.06})
        .add<Joint>({.type = JointType::hinge,
                     .anchor = {-0.7, 0, 0},
                     .lowerLimit = -1.7,
                     .upperLimit = 1.7,
                     .motor = JointMotor{.speed = 1, .maxForce = 15, .target = 0}})
        .value();
}

void addSeesaw(Node parent, const Pose& base) {
    addBlock(parent, "pivot", base, {0.2, 0.3, 1});
    addBoard(parent, "seesaw", base * Pose{{0, 0.4, 0}}, 40, {4, 0.1, 1.2})
        .add<Joint>({.type = JointType::hinge, .axis = {0, 0, 1}})
        .value();
    addBoard(parent, "crate", base * Pose{{1.6, 0.7, 0}}, 10, {0.5, 0.5, 0.5});
}

void addRopeBridge(Node parent, const Pose& base) {
    constexpr int plankCount = 20;
    constexpr double span = 8, height = 1.5, sag = 0.6, width = 1.6, thickness = 0.08;
    for (const double side : {-1, 1}) {
        addBlock(parent, "tower", base * Pose{{side * (span / 2 + 0.5), 0, 0}}, {1, height, width});
        addRamp(parent, base * Pose{{side * (span / 2 + 3.8), 0, 0}, quarterTurns(side)}, {width, height, 2.8});
    }
    // A parabola is nearly how it will hang.
    const auto knot = [&](int index) {
        const double along = 2.0 * index / plankCount - 1;
        return Vec3{along * span / 2, height - thickness / 2 - sag * (1 - along * along), 0};
    };
    NodeId previous;
    for (int index = 0; index < plankCount; ++index) {
        const Vec3 way = knot(index + 1) - knot(index);
        const Pose pose{knot(index) + way / 2, rotationAbout({0, 0, 1}, math::atan2(way.y, way.x))};
        const Node plank = addBoard(parent, "plank", base * pose, 10, {length(way) - 0.04, thickness, width});
        const Vec3 end{length(way) / 2, 0, 0};
        plank.add<Joint>({.type = JointType::hinge, .connected = previous, .anchor = -end, .axis = {0, 0, 1}}).value();
        previous = plank.handle();
        if (index + 1 < plankCount) continue;
        plank.createChild({.position = end})->add<Joint>({.type = JointType::hinge, .axis = {0, 0, 1}}).value();
    }
}

}  // namespace surefoot::course
