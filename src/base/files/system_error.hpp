#pragma once

#include <cerrno>
#include <string>
#include <system_error>

#include "surefoot/base/result.hpp"

namespace surefoot {

/// "FILE: cannot be ACTION: REASON", for the system call that just failed.
inline Error systemError(const std::string& file, const char* action, int code = errno) {
    return {.message = std::string("cannot be ") + action + ": " + std::generic_category().message(code), .file = file};
}

}  // namespace surefoot
