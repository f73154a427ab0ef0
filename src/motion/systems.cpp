#include "surefoot/motion/systems.hpp"

#include <algorithm>

#include "surefoot/motion/kinematic_controller.hpp"
#include "surefoot/motion/motion.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/motion/rigs.hpp"
#include "surefoot/scene/scene.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot {
namespace {

template <class T>
void stepIfAllowed(const T& component, Authority writer, const Step& step) {
    if (!component.host().enabled()) return;
    if constexpr (requires { component.active(); }) {
        if (!component.active()) return;
    }
    if (step.scene.mayWrite(component.host().handle(), writer, T::typeName)) component.step(step.dt);
}

/// These touch only their own node, so one type after another is the same as one node after another.
template <class... Ts>
void stepKinematic(const Step& step) {
    (step.scene.forEach<Ts>([&](const Ts& component) { stepIfAllowed(component, Authority::kinematic, step); }), ...);
}

/// Rigs read other nodes, so each node is finished before the next begins.
template <class... Ts>
void stepRigs(const Step& step, std::vector<NodeId>& hosts) {
    hosts.clear();
    (step.scene.forEach<Ts>([&](const Ts& rig) { hosts.push_back(rig.host().handle()); }), ...);
    std::sort(hosts.begin(), hosts.end());
    hosts.erase(std::unique(hosts.begin(), hosts.end()), hosts.end());
    const auto stepIfPresent = [&](const auto& rig) {
        if (rig) stepIfAllowed(*rig, Authority::constraint, step);
    };
    for (const NodeId host : hosts) (stepIfPresent(step.scene.node(host).get<Ts>()), ...);
}

}  // namespace

void addMotionSystems(Schedule& schedule) {
    schedule.add(priority::movement, stepKinematic<Motion, PlaneCharacter, FirstPersonLook, KinematicController>);
    schedule.add(priority::constraints, [hosts = std::vector<NodeId>()](const Step& step) mutable {
        stepRigs<OrbitRig, FollowRig, LookAtConstraint>(step, hosts);
    });
}

}  // namespace surefoot
