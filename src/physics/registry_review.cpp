// Following the changes that are made to the scene.
#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "physics/poses.hpp"
#include "physics/registry.hpp"
#include "surefoot/physics/pose_target.hpp"

namespace surefoot::detail {
namespace {

Node nearestBodyOf(Node node) {
    while (node && !node.has<RigidBody>()) node = node.parent();
    return node;
}

/// Whether a system may write `node`, or one of its ancestors below `end`.
bool systemsMayMove(Node node, Node end) {
    for (; node && node != end; node = node.parent()) {
        if (node.authority() != Authority::manual) return true;
    }
    return false;
}

/// For a static body: its place is neither authored nor mixed into the node's.
bool isFixedToNode(Node node, const RigidBodyDef& def, const RigidBodyState& state) {
    return node.authority() != Authority::blended && (state.startUsedUp || (!def.position && !def.rotation));
}

}  // namespace

void Registry::nodeAdded(Node node) {
    // Under a new parent, the same local pose is another place.
    node.traverse([&](Node each) {
        if (find(each.handle()) != nullptr) stateOf(each.handle()).nodeDigest = 0;
    });
    nodeChanged(node);
}

void Registry::nodeChanged(Node node) {
    const bool repeated = !touched_.empty() && touched_.back() == node.handle();
    if (!repeated && (node.firstChild() || node.has<RigidBody>() || node.has<Collider>())) touch(node.handle());
}

void Registry::componentAdded(Node host, std::string_view typeName) {
    if (typeName == RigidBody::typeName) {
        host.get<RigidBody>()->cache().registry = this;
    } else if (typeName == Collider::typeName) {
        host.get<Collider>()->cache().registry = this;
    } else if (typeName != PoseTarget::typeName) {
        return;
    }
    nodeChanged(host);
}

void Registry::componentRemoved(Node host, std::string_view typeName) {
    if (typeName == RigidBody::typeName) {
        unregister(host.handle());
        touch(host.handle());
    } else if (typeName == Collider::typeName) {
        // It may have been put under another body since it was registered.
        if (const ColliderRecord* record = findCollider(host.handle())) touch(record->state.body);
        release(host.handle());
        // The collider may be the reason why its body was refused.
        if (const Node body = nearestBodyOf(host)) touch(body.handle());
    }
}

void Registry::release(NodeId collider) {
    const ColliderRecord* record = findCollider(collider);
    if (record == nullptr) return;
    wakeAround(*record);
    changed_.add(record->state.body.index);
    dropColliderRecord(collider.index);
    Collider(scene_.node(collider), &colliderTable_).state() = {};
}

void Registry::unregister(NodeId body) {
    const BodyRecord* record = find(body);
    if (record == nullptr) return;
    for (const NodeId id : record->colliders) {
        if (colliders_[id.index].state.body == body) release(id);
    }
    changed_.add(body.index);
    dropRecord(body.index);
    stateOf(body).registered = stateOf(body).sleeping = false;
}

void Registry::touchLooseBodies() {
    for (const uint32_t slot : loose_) touch(bodies_[slot].node);
}

void Registry::refreshAndWarn() {
    if (const Status status = refresh(); !status) {
        scene_.warnOnce({}, status.error().describe() + "; the body is not simulated");
    }
}

Status Registry::refresh() {
    const StandardFloatMode floatMode;
    Status outcome;
    while (!touched_.empty()) {
        sortAndMergeEqual(touched_);
        reviewing_.clear();
        for (const NodeId id : touched_) {
            if (const Node node = scene_.node(id)) listBodiesUnder(node);
        }
        touched_.clear();
        sortAndMergeEqual(reviewing_);
        for (const NodeId id : reviewing_) {
            const Node node = scene_.node(id);
            const Status status = review(node);
            if (status) continue;
            unregister(id);
            if (outcome) {
                outcome = ofNode(node, status.error());
            } else {
                scene_.warnOnce(id, status.error().describe() + "; the body is not simulated");
            }
        }
    }
    return outcome;
}

void Registry::listBodiesUnder(Node top) {
    top.traverse([&](Node node) {
        if (const ColliderRecord* record = findCollider(node.handle())) reviewing_.push_back(record->state.body);
        if (!node.has<RigidBody>() && !node.has<Collider>()) return;
        if (const Node body = nearestBodyOf(node)) return reviewing_.push_back(body.handle());
        caution(Caution::bodiless, node.handle(),
                "has a collider but no rigid-body on it or above it, so nothing collides with it");
    });
}

void Registry::gatherColliders(Node body) {
    placed_.clear();
    stack_.assign(1, body);
    while (!stack_.empty()) {
        const Node node = stack_.back();
        stack_.pop_back();
        if (const auto collider = node.get<Collider>()) {
            const Pose offset{collider->def().offset.position, normalized(collider->def().offset.rotation)};
            placed_.push_back({*collider, node == body ? offset : frameWithin(body, node) * offset});
        }
        for (Node child = node.firstChild(); child; child = child.nextSibling()) {
            if (!child.has<RigidBody>()) stack_.push_back(child);
        }
    }
    std::ranges::sort(placed_, {}, [](const PlacedCollider& each) { return each.collider.host().handle(); });
}

Status Registry::review(Node node) {
    const NodeId id = node.handle();
    RigidBodyState& state = stateOf(id);
    gatherColliders(node);
    if (!state.registered) {
        if (id.index >= Solver::slotLimit) return Error{"id", "is beyond the 8,388,608 nodes that can have bodies"};
        if (node.authority() == Authority::blended && !node.has<PoseTarget>()) {
            return Error{"transformAuthority", "is \"blended\", which needs a pose-target on the node"};
        }
        SUREFOOT_TRY(admit(node, startingPoseOf(node.get<RigidBody>()->def(), standingOf(node))));
        state.nodeDigest = digestOf(node);
    } else {
        const auto inPlace = [&](const PlacedCollider& each) {
            return each.collider.state() == ColliderState{id, each.placement};
        };
        const bool same = placed_.size() == bodies_[id.index].colliders.size() && std::ranges::all_of(placed_, inPlace);
        if (!same || changed_.contains(id.index)) SUREFOOT_TRY(admit(node, state.pose));
        followNode(node, state);
    }
    assignDuties(node, state);
    return {};
}

Status Registry::revise(Node node, const Pose& pose) {
    const StandardFloatMode floatMode;
    gatherColliders(node);
    SUREFOOT_TRY(admit(node, pose));
    assignDuties(node, stateOf(node.handle()));
    return {};
}

void Registry::markCharacter(RigidBody body, bool character) {
    if (body.state().character == character) return;
    const bool registered = body.simulated();
    body.state().character = character;
    // Whoever keeps track of bodies by their revisions must see this, also when a restore undoes it.
    static_cast<void>(body.editSettings());
    if (body.type() != BodyType::kinematicPosition) return;
    body.state().linearVelocity = body.state().angularVelocity = {};
    if (registered) static_cast<void>(revise(body.host(), body.state().pose));
}

Status Registry::admit(Node node, const Pose& pose) {
    const NodeId id = node.handle();
    SUREFOOT_TRY(checkBody(node.get<RigidBody>()->def(), pose, placed_, flat_));

    const auto handleOf = [](const PlacedCollider& each) { return each.collider.host().handle(); };
    if (const BodyRecord* body = find(id)) {
        wakeAround(*body);
        for (const NodeId old : body->colliders) {
            const bool stays = std::ranges::binary_search(placed_, old, {}, handleOf);
            if (!stays && colliders_[old.index].state.body == id) release(old);
        }
    }
    for (const PlacedCollider& placed : placed_) {
        if (const NodeId owner = placed.collider.state().body; owner && owner != id) {
            release(handleOf(placed));
            touch(owner);
        }
        placed.collider.state() = {id, placed.placement};
    }
    RigidBodyState& state = stateOf(id);
    state.pose = pose;
    state.registered = true;
    const bool dynamic = defOf(id).type == BodyType::dynamic;
    if (!dynamic) state.sleeping = false;
    makeRecord(node);
    if (!dynamic) wakeAround(bodies_[id.index]);
    changed_.add(id.index);
    cautionOf(node);
    return {};
}

void Registry::followNode(Node node, RigidBodyState& state) {
    const BodyRecord& body = bodies_[node.handle().index];
    const RigidBodyDef& def = defOf(body.node);
    const uint64_t digest = digestOf(node);
    const bool wasSet = std::exchange(state.nodeDigest, digest) != digest;
    const bool travels = def.type == BodyType::kinematicPosition && node.authority() != Authority::physics;
    if (wasSet && !travels) state.startUsedUp = true;
    const bool standsOnNode =
        body.role == SolverRole::character || (body.role == SolverRole::fixed && isFixedToNode(node, def, state));
    if (!standsOnNode && (!wasSet || travels)) return;
    if (const auto pose = admissible(body, standingOf(node))) teleport(body.node.index, *pose);
}

void Registry::assignDuties(Node node, RigidBodyState& state) {
    const BodyRecord& body = bodies_[node.handle().index];
    const Authority authority = node.authority();
    // A node that has only now come under our authority has some catching up to do.
    if (std::exchange(state.authority, authority) != authority && state.sleeping) commandFor(body.node);

    state.depth = 0;
    for (Node above = nearestBodyOf(node.parent()); above; above = nearestBodyOf(above.parent())) ++state.depth;
    const bool inWorldFrame = scene_.nodeStates()[body.node].inWorldFrame();
    const bool writes = authority == Authority::physics && body.role != SolverRole::fixed;

    bool follows = body.role == SolverRole::driven;
    if (body.role == SolverRole::fixed) {
        follows = isFixedToNode(node, defOf(body.node), state) &&
                  systemsMayMove(authority == Authority::physics ? node.parent() : node, {});
    } else if (body.role == SolverRole::character) {
        follows = !inWorldFrame || authority != Authority::kinematic;
    }
    const bool rewrites = authority == Authority::blended || (writes && (!inWorldFrame || state.depth > 0));
    const bool loose = std::ranges::any_of(
        placed_, [&](const PlacedCollider& each) { return systemsMayMove(each.collider.host(), node); });
    state.duties = static_cast<uint8_t>((follows ? duty::follow : 0) | (rewrites ? duty::rewrite : 0) |
                                        (loose ? duty::review : 0));
    enlist(body.node.index, state.duties);
}

void Registry::cautionOf(Node node) {
    const BodyRecord& body = bodies_[node.handle().index];
    const bool dynamic = body.role == SolverRole::dynamic;
    if (length(body.pose.position) > 1e5)
        caution(Caution::far, body.node,
                "has a body more than 100 km from the origin, where dynamic bodies cannot meet it properly");
    for (const PlacedCollider& placed : placed_) {
        const Node host = placed.collider.host();
        const Material material = materialOf(placed.collider.def());
        if (material.rollingFriction || material.spinningFriction) {
            caution(Caution::rolling, host.handle(),
                    "has rollingFriction or spinningFriction, which are saved but not simulated");
        }
        if (totalScaleOf(host) != Vec3{1, 1, 1}) {
            caution(Caution::scale, host.handle(), "is scaled, but its collider keeps the size that its shape states");
        }
        if (const double extent = 2 * colliders_[host.handle().index].reach;
            dynamic && (extent < 0.01 || extent > 1000)) {
            caution(Caution::size, host.handle(),
                    "has a dynamic shape under 1 cm or over 1 km across, which the solver handles poorly");
        }
    }
    if (!dynamic) return;
    lightest_ = std::min(lightest_, masses_[body.node.index].properties.mass);
    heaviest_ = std::max(heaviest_, masses_[body.node.index].properties.mass);
    if (heaviest_ > 1000 * lightest_) {
        caution(
            Caution::massRatio, body.node,
            "has a mass more than 1000 times apart from another body's; the heavier can crush the lighter into things");
    }
}

}  // namespace surefoot::detail
