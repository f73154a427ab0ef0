#pragma once

#include <string>

#include "surefoot/character/swept_character.hpp"
#include "surefoot/physics/collider.hpp"

// What the course and the playground are built from. The numbers are our own, so a refusal aborts.
namespace surefoot::course {

/// A turn to the left by `quarters` right angles.
[[nodiscard]] Quat quarterTurns(double quarters);

Node addBody(Node parent, const NodeDef& node, const RigidBodyDef& body, Shape shape);
void addFixed(Node parent, const std::string& name, const Pose& pose, Shape shape);

// These three stand on `base`. Ramps and stairs start there, and rise towards its -Z.

void addBlock(Node parent, const std::string& name, const Pose& base, const Vec3& size);
void addRamp(Node parent, const Pose& base, const Vec3& size);
void addStairs(Node parent, const Pose& base, const Vec3& size, int steps);

SweptCharacter addCharacter(Node parent, const std::string& id, const Vec3& position, const MoverSettings& settings);
/// Lets it block other characters.
void makeSolid(SweptCharacter character);

}  // namespace surefoot::course
