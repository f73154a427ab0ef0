#pragma once

#include <functional>
#include <string_view>

namespace surefoot {

/// Receives one warning, without a line end. It is called on the thread that called into the library.
using WarningSink = std::function<void(std::string_view message)>;

/// Sends `message` to `sink`, or to standard error if `sink` is empty.
void warn(const WarningSink& sink, std::string_view message);

}  // namespace surefoot
