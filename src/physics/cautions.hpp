#pragma once

#include <bitset>

#include "physics/body_store.hpp"

namespace surefoot::detail {

/// What a world warns of only once, naming the first node at fault.
enum class Caution : uint8_t {
    far,
    imprecise,
    size,
    massRatio,
    tunnelling,
    scale,
    bodiless,
    weights,
    offPlane,
    contacts
};

/// Warns of what a world accepts but may simulate poorly. Nothing here affects a result.
class Cautions {
public:
    explicit Cautions(Scene& scene) : scene_(scene) {}

    void warn(Caution kind, NodeId node, std::string_view message);

    // For whatever has just been registered.

    void inspect(const BodyRecord& body);
    void inspect(const PlacedCollider& placed, double reach, bool dynamic);
    void inspectMass(NodeId body, double mass);

    /// For a dynamic body that a step has taken a long way, before it is given its new pose.
    void inspectPath(const BodyStore& store, const BodyRecord& body, const Pose& end);

private:
    Scene& scene_;
    std::bitset<16> given_;
    double lightest_ = infinity, heaviest_ = 0;
};

}  // namespace surefoot::detail
