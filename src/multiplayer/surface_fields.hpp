#pragma once

#include "mover/state_fields.hpp"

namespace surefoot::detail {

/// Replaces each surface that a state names with what `rename` makes of it.
void renameSurfaces(MoverState& state, const auto& rename) {
    forEachField(&state, [&](const char* /*name*/, auto member, InDocument /*inDocument*/) {
        if constexpr (std::is_same_v<decltype(member), SurfaceId MoverState::*>) {
            if (state.*member != SurfaceId::none) state.*member = rename(state.*member);
        }
    });
}

}  // namespace surefoot::detail
