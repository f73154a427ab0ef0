#pragma once

#include <optional>

#include "surefoot/math/trigonometry.hpp"
#include "surefoot/scene/node.hpp"

namespace surefoot::detail {

/// The frame of a character's parent, taken apart from the scene so that any thread can use it.
struct ParentFrame {
    Mat4 toWorld;
    Mat4 toLocal;
    Quat rotation;
    double heading = 0;
    NodeId platform;  ///< The nearest ancestor with a body. The character moves with it already, so is never carried by
                      ///< it.

    /// Nothing if the parent flattens space.
    static std::optional<ParentFrame> of(Node parent);

    /// The local rotation of a character whose own frame is `own`, at `yaw` from this frame's heading. With
    /// `isAboutOwnUp` that heading is measured about the character's up, and otherwise about the world's.
    [[nodiscard]] Quat standing(const Quat& own, double yaw, bool isAboutOwnUp) const;
};

}  // namespace surefoot::detail
