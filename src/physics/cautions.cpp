#include "physics/cautions.hpp"

#include "physics/poses.hpp"

namespace surefoot::detail {

void Cautions::warn(Caution kind, NodeId node, std::string_view message) {
    if (given_[static_cast<size_t>(kind)]) return;
    given_.set(static_cast<size_t>(kind));
    scene_.warnOnce(node, message);
}

void Cautions::inspect(const BodyRecord& body) {
    if (length(body.pose.position) <= 1e5) return;
    warn(Caution::far, body.node,
         "has a body more than 100 km from the origin, where dynamic bodies cannot meet it properly");
}

void Cautions::inspect(Collider collider, double reach, bool dynamic) {
    const Node host = collider.host();
    const Material material = materialOf(collider.def());
    if (material.rollingFriction || material.spinningFriction) {
        warn(Caution::rolling, host.handle(),
             "has rollingFriction or spinningFriction, which are saved but not simulated");
    }
    if (totalScaleOf(host) != Vec3{1, 1, 1}) {
        warn(Caution::scale, host.handle(), "is scaled, but its collider keeps the size that its shape states");
    }
    if (const double extent = 2 * reach; dynamic && (extent < 0.01 || extent > 1000)) {
        warn(Caution::size, host.handle(),
             "has a dynamic shape under 1 cm or over 1 km across, which the solver handles poorly");
    }
}

void Cautions::inspectMass(NodeId body, double mass) {
    lightest_ = std::min(lightest_, mass);
    heaviest_ = std::max(heaviest_, mass);
    if (heaviest_ <= 1000 * lightest_) return;
    warn(Caution::massRatio, body,
         "has a mass more than 1000 times apart from another body's; the heavier can crush the lighter into things");
}

}  // namespace surefoot::detail
