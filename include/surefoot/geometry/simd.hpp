#pragma once

#include <cstdint>

namespace surefoot {

/// Which instructions the collision kernels use. The results are the same bits either way.
enum class Simd : uint8_t {
    automatic,  ///< The widest vectors that this processor has, up to eight lanes.
    scalar,
};

}  // namespace surefoot
