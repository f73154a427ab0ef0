#include "surefoot/multiplayer/hosting.hpp"

#include <algorithm>

#include "multiplayer/surface_fields.hpp"
#include "surefoot/character/swept_character.hpp"

namespace surefoot {

MoverState withStableIds(MoverState state, const Scene& scene) {
    detail::renameSurfaces(state, [&](SurfaceId surface) {
        const Node node = scene.node(NodeId::fromBits(static_cast<uint64_t>(surface)));
        return node ? SurfaceId{stableId(node.id())} : SurfaceId::none;
    });
    return state;
}

Status BodyReplicator::show(NetServer& server, const Simulation& simulation) {
    return show(server, simulation, [](Node /*node*/, Replica& /*replica*/, ReplicaOptions& /*options*/) {});
}

Status BodyReplicator::show(NetServer& server, const Simulation& simulation,
                            FunctionRef<void(Node, Replica&, ReplicaOptions&)> describe) {
    Status outcome;
    shown_.swap(shownBefore_);
    shown_.clear();
    simulation.scene().forEach<RigidBody>([&](RigidBody body) {
        const Node node = body.host();
        if (body.type() == BodyType::fixed || node.has<SweptCharacter>()) return;
        Replica replica{.id = stableId(node.id()), .pose = body.pose()};
        ReplicaOptions options;
        describe(node, replica, options);
        shown_.push_back(replica.id);
        if (const Status shown = server.show(replica, options); !shown && outcome)
            outcome = Error{"node \"" + node.id() + "\": " + shown.error().field, shown.error().message};
    });
    std::ranges::sort(shown_);
    for (const uint64_t id : shownBefore_) {
        if (!std::ranges::binary_search(shown_, id)) server.hide(id);
    }
    return outcome;
}

}  // namespace surefoot
