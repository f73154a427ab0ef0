#pragma once

#include "surefoot/base/result.hpp"

namespace surefoot {

class PhysicsWorld;
class Schedule;
class Serializers;

/// Add it after the motion systems, so that it follows the rigs. `world` must stay where it is.
void addCameraGuardSystem(Schedule& schedule, const PhysicsWorld& world);
Status addCameraGuardSerializer(Serializers& serializers);

}  // namespace surefoot
