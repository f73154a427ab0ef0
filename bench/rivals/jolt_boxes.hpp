#pragma once

#include <memory>
#include <span>

#include "surefoot/geometry/shape.hpp"

namespace surefoot::bench {

/// Boxes of 1 m on a floor whose top is at y = 0, in Jolt with its default settings.
class JoltBoxes {
public:
    JoltBoxes(const Box& floor, std::span<const Pose> boxes, bool maySleep);
    ~JoltBoxes();

    void step(double dt);
    [[nodiscard]] double meanHeight() const;
    /// Into a flat buffer that is used again.
    void save();
    void restore();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot::bench
