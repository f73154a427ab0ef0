#pragma once

#include "surefoot/base/result.hpp"

namespace surefoot {

class Serializers;

/// Lets documents hold `pose-target`, `rigid-body` and `collider`. Refuses if any of them is there already.
Status addPhysicsSerializers(Serializers& serializers);

}  // namespace surefoot
