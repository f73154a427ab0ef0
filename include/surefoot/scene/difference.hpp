#pragma once

#include <string>

namespace surefoot {

/// One place where two states of a simulation differ.
struct Difference {
    std::string node;           ///< The node's id. Empty for state that belongs to no node.
    std::string field;          ///< Such as "position.x" or "rigid-body.linearVelocity.y".
    std::string first, second;  ///< The two values, as text that tells any two apart.

    /// One line for people, such as: node "hero", position.x: 1.5 against 1.25
    [[nodiscard]] std::string describe() const;
    friend bool operator==(const Difference&, const Difference&) = default;
};

}  // namespace surefoot
