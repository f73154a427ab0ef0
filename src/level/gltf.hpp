#pragma once

#include <optional>
#include <string_view>

#include "level/builder.hpp"

namespace surefoot::level {

/// Reads the default scene of glTF 2.0 text. `glbBinary` is the binary chunk, if the text came with one in a GLB file.
Status readGltf(std::string_view text, std::optional<std::string_view> glbBinary, LevelBuilder& builder);

}  // namespace surefoot::level
