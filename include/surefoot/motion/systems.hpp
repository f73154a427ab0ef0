#pragma once

#include "surefoot/base/result.hpp"

// A `Simulation` makes both of these calls for you.

namespace surefoot {

class Schedule;
class Serializers;

/// Steps motion, plane characters, looks and kinematic controllers, in that order, at `priority::movement`, and the
/// rigs at `priority::constraints`.
void addMotionSystems(Schedule& schedule);
/// Lets documents hold those components. Refuses if any has a serializer already.
Status addMotionSerializers(Serializers& serializers);

}  // namespace surefoot
