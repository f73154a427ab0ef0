#pragma once

#include "physics/jolt/surroundings.hpp"

// Speculative contacts. Each is found by a sweep, so it is on something that the body would really hit, and it is given
// to Jolt as a single point with a gap, which the solver lets the body close but not cross.

namespace surefoot::jolt {

/// Relative to the body's centre of mass, as it stands now.
struct PredictedPoint {
    JPH::Vec3 onBody;
    JPH::Vec3 axis;  ///< Of length 1, towards the other.
    float gap = 0;
    JPH::SubShapeID bodyPart, otherPart;
    JPH::BodyID other;
};

/// Appends the points at which a body meets static scenery on its way, sliding along whatever it meets.
void predictOnScenery(const Surroundings& surroundings, const BodyEntry& body, JPH::Vec3 travel,
                      std::vector<PredictedPoint>& points);
/// The same for one body that moves, given the travel relative to it.
void predictOnBody(const BodyEntry& body, JPH::Vec3Arg travel, const BodyEntry& other,
                   std::vector<PredictedPoint>& points);

}  // namespace surefoot::jolt
