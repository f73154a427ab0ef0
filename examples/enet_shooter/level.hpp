#pragma once

#include <surefoot/motion/kinematic_controller.hpp>
#include <surefoot/motion/motion.hpp>
#include <surefoot/physics/collider.hpp>
#include <surefoot/scene/scene.hpp>

/// A walled yard with a turntable, two lifts and some crates. Only the server makes it: bots are sent its document.
inline surefoot::Scene makeYard() {
    using namespace surefoot;
    Scene scene;
    const Node root = *scene.createRoot({.id = "yard"});
    const auto addBox = [&](const Vec3& centre, const Vec3& halfSize, BodyType type = BodyType::fixed) {
        const Authority authority = type == BodyType::dynamic ? Authority::physics : Authority::kinematic;
        const Node node = *root.createChild({.position = centre, .authority = authority});
        node.add<RigidBody>({.type = type}).value();
        node.add<Collider>({.shape = shareShape(Box{halfSize}), .density = 100}).value();
        return node;
    };

    addBox({0, -0.5, 0}, {14, 0.5, 14});
    addBox({0, 0, 0}, {3, 0.15, 3}, BodyType::kinematicPosition).add<Motion>({.angularVelocity = {0, 0.6, 0}}).value();
    for (const double side : {-1.0, 1.0}) {
        addBox({14 * side, 4, 0}, {0.5, 4, 14});
        addBox({0, 4, 14 * side}, {14, 4, 0.5});
        const Vec3 bottom{8 * side, -2.9, 0}, top = bottom + Vec3{0, 2, 0};
        const KinematicPath path{{{0, bottom}, {2, bottom}, {3.5, top}, {5, bottom}}, true};
        addBox(bottom, {2, 3, 4}, BodyType::kinematicPosition).add<KinematicController>({.path = path}).value();
        for (const double x : {-3.0, 0.0, 3.0}) addBox({x, 0.6, 8 * side}, {0.4, 0.4, 0.4}, BodyType::dynamic);
    }
    return scene;
}
