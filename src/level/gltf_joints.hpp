#pragma once

#include "level/builder.hpp"
#include "level/gltf_field.hpp"

namespace surefoot::level {

/// The joint of ours that leaves free what an entry of `physicsJoints` does, for the node called `name`. Its limits and
/// motor tell how the file's connected node moves in the frame of the file's joint node, or the other way round if it
/// is `reversed`. Nothing, with a note, if we have no such joint.
[[nodiscard]] std::optional<JointDef> readJoint(const GltfField& description, bool reversed, const std::string& name,
                                                LevelBuilder& builder);

}  // namespace surefoot::level
