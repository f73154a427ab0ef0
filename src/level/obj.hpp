#pragma once

#include <string_view>

#include "level/builder.hpp"

namespace surefoot::level {

/// Reads the faces of Wavefront OBJ text, as `decodeText` gives it.
Status readObj(std::string_view text, LevelBuilder& builder);

}  // namespace surefoot::level
