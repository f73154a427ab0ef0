#pragma once

#include "surefoot/net/server.hpp"
#include "surefoot/simulation/simulation.hpp"

// For a `NetServer` whose game is a `Simulation`. Its clients use a `PredictedLevel`.

namespace surefoot {

/// A character's state with each surface named by the `stableId` of its node's id. A simulation's own surface ids
/// depend on what it has spawned and removed, and so mean nothing to another.
[[nodiscard]] MoverState withStableIds(MoverState state, const Scene& scene);

/// Shows a simulation's bodies to clients: all that are not static, and not swept characters. Each replica's id is the
/// `stableId` of its node's id.
class BodyReplicator {
public:
    /// Call it after each step, always with the same server and simulation. It hides those that have gone. It returns
    /// the server's first refusal, which names the node, and shows the other bodies all the same.
    Status show(NetServer& server, const Simulation& simulation);
    /// The same, and `describe` may set each replica's `type`, `data` and options.
    Status show(NetServer& server, const Simulation& simulation,
                FunctionRef<void(Node node, Replica& replica, ReplicaOptions& options)> describe);

private:
    std::vector<uint64_t> shown_, shownBefore_;
};

}  // namespace surefoot
