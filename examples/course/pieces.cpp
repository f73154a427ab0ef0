#include "pieces.hpp"

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::course {

Quat quarterTurns(double quarters) { return rotationAbout({0, 1, 0}, quarters * math::pi / 2); }

Node addBody(Node parent, const NodeDef& node, const RigidBodyDef& body, Shape shape) {
    const Node made = *parent.createChild(node);
    made.add<RigidBody>(body).value();
    made.add<Collider>({.shape = shareShape(std::move(shape))}).value();
    return made;
}

void addFixed(Node parent, const std::string& name, const Pose& pose, Shape shape) {
    addBody(parent, {.name = name, .position = pose.position, .rotation = pose.rotation}, {.type = BodyType::fixed},
            std::move(shape));
}

void addBlock(Node parent, const std::string& name, const Pose& base, const Vec3& size) {
    addFixed(parent, name, base * Pose{{0, size.y / 2, 0}}, Box{size / 2});
}

void addRamp(Node parent, const Pose& base, const Vec3& size) {
    ConvexHull wedge;
    for (const double x : {-size.x / 2, size.x / 2}) {
        wedge.points.insert(wedge.points.end(), {{x, 0, 0}, {x, 0, -size.z}, {x, size.y, -size.z}});
    }
    addFixed(parent, "ramp", base, wedge);
}

void addStairs(Node parent, const Pose& base, const Vec3& size, int steps) {
    const double tread = size.z / steps;
    for (int step = 1; step <= steps; ++step) {
        addBlock(parent, "stair", base * Pose{{0, 0, (0.5 - step) * tread}}, {size.x, size.y * step / steps, tread});
    }
}

SweptCharacter addCharacter(Node parent, const std::string& id, const Vec3& position, const MoverSettings& settings) {
    const Node node = *parent.createChild({.id = id, .position = position, .authority = Authority::kinematic});
    return *node.add<SweptCharacter>({.mover = settings});
}

void makeSolid(SweptCharacter character) {
    const MoverSettings& settings = character.mover().settings();
    character.host().add<RigidBody>({.type = BodyType::kinematicPosition}).value();
    character.host().add<Collider>({.shape = shareShape(Capsule{settings.radius, settings.halfHeight})}).value();
}

}  // namespace surefoot::course
