#pragma once

/// The `SerializerDef::order` of the components that fourJS has too, so that both save the same bytes.
namespace surefoot::save_order {

inline constexpr int poseTarget = 0;
inline constexpr int motion = 1;
inline constexpr int kinematicController = 2;
inline constexpr int orbitRig = 3;
inline constexpr int followRig = 4;
inline constexpr int lookAtConstraint = 5;
inline constexpr int planeCharacter = 6;
inline constexpr int firstPersonLook = 7;
inline constexpr int rigidBody = 8;
inline constexpr int collider = 9;
inline constexpr int sweptCharacter = 10;

}  // namespace surefoot::save_order
