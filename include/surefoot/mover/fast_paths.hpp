#pragma once

#include <cstdint>

namespace surefoot {

/// Whether a batch takes its short cuts for ordinary steps. States and reports are the same bits either way, so turn
/// them off only to check that, or to measure them.
enum class FastPaths : uint8_t { on, off };

}  // namespace surefoot
