#include "surefoot/scene/fields.hpp"

namespace surefoot {

void describe(Fields& fields, Vec2& vector) {
    fields("x", vector.x);
    fields("y", vector.y);
}

void describe(Fields& fields, Vec3& vector) {
    fields("x", vector.x);
    fields("y", vector.y);
    fields("z", vector.z);
}

void describe(Fields& fields, Quat& rotation) {
    fields("x", rotation.x);
    fields("y", rotation.y);
    fields("z", rotation.z);
    fields("w", rotation.w);
}

void describe(Fields& fields, Pose& pose) {
    fields("position", pose.position);
    fields("rotation", pose.rotation);
}

void describe(Fields& fields, NodeId& node) {
    fields("index", node.index);
    fields("generation", node.generation);
}

}  // namespace surefoot
