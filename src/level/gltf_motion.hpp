#pragma once

#include "level/gltf_shapes.hpp"

namespace surefoot::level {

/// Whether a node's `motion` says that it never moves, which only OMI can.
[[nodiscard]] bool isStaticMotion(const GltfField& motion);
/// The body, still without parts, of the node called `name` that `world` places. With no `motion` it is static.
[[nodiscard]] LevelBody readBody(const GltfField& motion, PhysicsDialect dialect, const Mat4& world,
                                 const std::string& name, LevelBuilder& builder);

}  // namespace surefoot::level
