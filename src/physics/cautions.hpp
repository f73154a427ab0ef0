#pragma once

#include <bitset>

#include "physics/records.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {

/// What a world warns of only once, naming the first node at fault.
enum class Caution : uint8_t { far, imprecise, size, massRatio, rolling, scale, bodiless, weights, offPlane, contacts };

/// Warns of what a world accepts but may simulate poorly. Nothing here affects a result.
class Cautions {
public:
    explicit Cautions(Scene& scene) : scene_(scene) {}

    void warn(Caution kind, NodeId node, std::string_view message);

    // For whatever has just been registered.

    void inspect(const BodyRecord& body);
    void inspect(Collider collider, double reach, bool dynamic);
    void inspectMass(NodeId body, double mass);

private:
    Scene& scene_;
    std::bitset<16> given_;
    double lightest_ = infinity, heaviest_ = 0;
};

}  // namespace surefoot::detail
