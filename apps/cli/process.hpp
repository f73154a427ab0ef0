#pragma once

#include "command_line.hpp"

namespace surefoot::cli {

/// The whole of a `main`: runs `program` so that signals, closed streams and exhausted memory leave no litter and give
/// a true exit status.
int runAsProcess(const std::function<Exit()>& program);

}  // namespace surefoot::cli
