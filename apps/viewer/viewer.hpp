#pragma once

#include "play_arguments.hpp"

namespace surefoot::viewer {

/// Plays until the window is closed, or takes the screenshot that the arguments ask for.
Status view(const cli::PlayArguments& arguments);

}  // namespace surefoot::viewer
