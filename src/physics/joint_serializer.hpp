#pragma once

#include "surefoot/document/serializers.hpp"

namespace surefoot::detail {

Status addJointSerializer(Serializers& serializers);

}  // namespace surefoot::detail
