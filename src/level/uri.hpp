#pragma once

#include <string>
#include <string_view>

#include "surefoot/base/result.hpp"

namespace surefoot::level {

[[nodiscard]] bool isDataUri(std::string_view uri);
/// The bytes that a `data:` URI holds.
Result<std::string> decodeDataUri(std::string_view uri);
/// The path of the regular file that `uri` names, relative to the file `referrer`. Refuses any that is not in that
/// file's folder, in `assetFolder` if that is given, or below them, links followed: a level from a stranger must not
/// read the user's other files.
Result<std::string> resolveUri(std::string_view uri, const std::string& referrer, const std::string& assetFolder);

}  // namespace surefoot::level
