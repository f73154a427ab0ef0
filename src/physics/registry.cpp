#include "physics/registry.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "physics/poses.hpp"
#include "surefoot/physics/pose_target.hpp"
#include "surefoot/physics/volumes.hpp"

namespace surefoot::detail {
namespace {

Node nearestBodyOf(Node node) {
    while (node && !node.has<RigidBody>()) node = node.parent();
    return node;
}

/// Whether a system may write `node`, or one of its ancestors.
bool systemsMayMove(Node node) {
    for (; node; node = node.parent()) {
        if (node.authority() != Authority::manual) return true;
    }
    return false;
}

/// For a static body: its place is neither authored nor mixed into the node's.
bool isFixedToNode(Node node, const RigidBodyDef& def, const RigidBodyState& state) {
    return node.authority() != Authority::blended && (state.startUsedUp || (!def.position && !def.rotation));
}

}  // namespace

Registry::Registry(Scene& scene, const PhysicsSettings& settings) : store(scene, settings.dimension == Dimension::two) {
    link(this);
    scene.forEach<RigidBody>([](RigidBody body) { body.state().registered = body.state().sleeping = false; });
    scene.forEach<Collider>([](Collider collider) { collider.state() = {}; });
    for (const Node root : scene.roots()) touch(root.handle());
    scene.addObserver(*this);
}

Registry::~Registry() {
    scene().removeObserver(*this);
    link(nullptr);
}

void Registry::link(Registry* registry) const {
    for (WorldLink& each : scene().components<RigidBody>().caches) each.registry = registry;
    for (WorldLink& each : scene().components<Collider>().caches) each.registry = registry;
}

void Registry::nodeAdded(Node node) {
    // Under a new parent, the same local pose is another place.
    node.traverse([&](Node each) {
        if (store.find(each.handle()) != nullptr) store.stateOf(each.handle()).nodeDigest = 0;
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
        const ColliderRecord* record = store.findCollider(host.handle());
        if (record != nullptr && record->state.body != host.handle() && isStatic(record->state.body)) {
            pending.disturbAround(*record);
            store.dropPart(host.handle().index);
            store.colliderOn(host.handle()).state() = {};
            return;
        }
        // It may have been put under another body since it was registered.
        if (record != nullptr) touch(record->state.body);
        release(host.handle());
        // The collider may be the reason why its body was refused.
        if (const Node body = nearestBodyOf(host)) touch(body.handle());
    } else if (typeName == GravityZone::typeName) {
        pending.disturb(host.get<GravityZone>()->state().bounds);
    }
}

void Registry::release(NodeId collider) {
    const ColliderRecord* record = store.findCollider(collider);
    if (record == nullptr) return;
    pending.disturbAround(*record);
    pending.markChanged(record->state.body.index);
    store.dropCollider(collider.index);
    store.colliderOn(collider).state() = {};
}

void Registry::unregister(NodeId body) {
    const BodyRecord* record = store.find(body);
    if (record == nullptr) return;
    for (const NodeId id : record->colliders) {
        if (store.collider(id.index).state.body == body) release(id);
    }
    pending.markChanged(body.index);
    store.drop(body.index);
    store.stateOf(body).registered = store.stateOf(body).sleeping = false;
}

void Registry::touchReviewedBodies() {
    for (const uint32_t slot : store.reviewed()) touch(store.body(slot).node);
}

void Registry::refreshAndWarn() {
    if (const Status status = refresh(); !status) {
        scene().warnOnce({}, status.error().describe() + "; the body is not simulated");
    }
}

Status Registry::refresh() {
    const StandardFloatMode floatMode;
    Status outcome;
    store.tidy();
    while (!touched_.empty()) {
        sortAndMergeEqual(touched_);
        reviewing_.clear();
        parts_.clear();
        listed_.clear();
        for (const NodeId id : touched_) {
            if (const Node node = scene().node(id)) listBodiesUnder(node);
        }
        touched_.clear();
        sortAndMergeEqual(reviewing_);
        for (const NodeId id : reviewing_) {
            const Node node = scene().node(id);
            const Status status = review(node);
            if (status) continue;
            unregister(id);
            if (outcome) {
                outcome = ofNode(node, status.error());
            } else {
                scene().warnOnce(id, status.error().describe() + "; the body is not simulated");
            }
        }
        for (const auto& [body, top] : parts_) {
            if (!std::ranges::binary_search(reviewing_, body.handle()) && !reviewParts(body, top)) touch(body.handle());
        }
        store.tidy();
    }
    return outcome;
}

void Registry::listBodiesUnder(Node top) {
    if (listed_.contains(top.handle().index)) return;
    const Node above = nearestBodyOf(top);
    const bool inParts = above != top && isStatic(above.handle());
    if (inParts) parts_.emplace_back(above, top);
    listing_.assign(1, {top, above});
    while (!listing_.empty()) {
        auto [node, body] = listing_.back();
        listing_.pop_back();
        listed_.add(node.handle().index);
        if (node.has<RigidBody>()) body = node;
        for (Node child = node.firstChild(); child; child = child.nextSibling()) {
            if (!listed_.contains(child.handle().index)) listing_.emplace_back(child, body);
        }
        const ColliderRecord* record = store.findCollider(node.handle());
        if (record != nullptr && record->state.body != body.handle()) reviewing_.push_back(record->state.body);
        if (body != node && (!node.has<Collider>() || (inParts && body == above))) continue;
        if (body) {
            reviewing_.push_back(body.handle());
        } else {
            cautions.warn(Caution::bodiless, node.handle(),
                          "has a collider but no rigid-body on it or above it, so nothing collides with it");
        }
    }
}

void Registry::gatherColliders(Node body, Node top) {
    stack_.clear();
    for (Node node = top; node != body; node = node.parent()) stack_.emplace_back(node, 0);
    paths_.assign(1, PathBelow(body));
    for (; !stack_.empty(); stack_.pop_back()) paths_[0] = paths_[0].to(stack_.back().first);

    placed_.clear();
    stack_.emplace_back(top, 0);
    while (!stack_.empty()) {
        const auto [node, depth] = stack_.back();
        stack_.pop_back();
        if (depth > 0) {
            paths_.resize(depth, paths_[0]);
            paths_.push_back(paths_.back().to(node));
        }
        if (const auto collider = node.get<Collider>()) {
            const PathBelow& path = paths_.back();
            const Pose offset{collider->def().offset.position, normalized(collider->def().offset.rotation)};
            placed_.push_back(
                {*collider, node == body ? offset : path.pose * offset, path.scale != Vec3{1, 1, 1}, path.loose});
        }
        for (Node child = node.firstChild(); child; child = child.nextSibling()) {
            if (!child.has<RigidBody>()) stack_.emplace_back(child, depth + 1);
        }
    }
    std::ranges::sort(placed_, {}, [](const PlacedCollider& each) { return each.collider.host().handle(); });
}

bool Registry::isStatic(NodeId body) const {
    const BodyRecord* record = store.find(body);
    return record != nullptr && record->role == SolverRole::fixed;
}

bool Registry::reviewParts(Node body, Node top) {
    const NodeId id = body.handle();
    if (!isStatic(id)) return false;
    gatherColliders(body, top);
    const bool watched = (store.body(id.index).duties & duty::review) != 0;
    const auto needsMore = [&](const PlacedCollider& each) {
        const NodeId owner = each.collider.state().body;
        return (each.loose && !watched) || (owner && owner != id);
    };
    if (std::ranges::any_of(placed_, needsMore)) return false;
    std::erase_if(placed_, [&](const PlacedCollider& each) {
        return each.collider.state() == ColliderState{id, each.placement};
    });
    if (!checkBody(store.defOf(id), store.body(id.index).pose, placed_, store.flat())) return false;
    for (const PlacedCollider& placed : placed_) admitPart(id, placed);
    return true;
}

void Registry::admitPart(NodeId body, const PlacedCollider& placed) {
    const NodeId id = placed.collider.host().handle();
    if (const ColliderRecord* old = store.findCollider(id)) pending.disturbAround(*old);
    placed.collider.state() = {body, placed.placement};
    store.putPart(body, placed);
    pending.disturbAround(store.collider(id.index));
    pending.markChanged(id.index);
    cautions.inspect(placed, 0, false);
}

Status Registry::review(Node node) {
    const NodeId id = node.handle();
    RigidBodyState& state = store.stateOf(id);
    gatherColliders(node, node);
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
        const bool same =
            placed_.size() == store.body(id.index).colliders.size() && std::ranges::all_of(placed_, inPlace);
        if (!same || pending.changed().contains(id.index)) SUREFOOT_TRY(admit(node, state.pose));
        followNode(node, state);
    }
    assignDuties(node, state);
    return {};
}

Status Registry::revise(Node node, const Pose& pose) {
    const StandardFloatMode floatMode;
    gatherColliders(node, node);
    SUREFOOT_TRY(admit(node, pose));
    assignDuties(node, store.stateOf(node.handle()));
    return {};
}

Status Registry::revise(Collider collider) {
    const StandardFloatMode floatMode;
    const Node body = scene().node(collider.state().body);
    const Pose pose = store.body(body.handle().index).pose;
    if (body == collider.host() || !isStatic(body.handle())) return revise(body, pose);
    gatherColliders(body, collider.host());
    std::erase_if(placed_, [&](const PlacedCollider& each) { return each.collider.host() != collider.host(); });
    SUREFOOT_TRY(checkBody(store.defOf(body.handle()), pose, placed_, store.flat()));
    admitPart(body.handle(), placed_[0]);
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
    SUREFOOT_TRY(checkBody(node.get<RigidBody>()->def(), pose, placed_, store.flat()));

    const auto handleOf = [](const PlacedCollider& each) { return each.collider.host().handle(); };
    if (const BodyRecord* body = store.find(id)) {
        pending.disturbAround(*body);
        for (const NodeId old : body->colliders) {
            const bool stays = std::ranges::binary_search(placed_, old, {}, handleOf);
            if (!stays && store.collider(old.index).state.body == id) release(old);
        }
    }
    for (const PlacedCollider& placed : placed_) {
        if (const NodeId owner = placed.collider.state().body; owner && owner != id) {
            release(handleOf(placed));
            touch(owner);
        }
        placed.collider.state() = {id, placed.placement};
    }
    RigidBodyState& state = store.stateOf(id);
    state.pose = pose;
    state.registered = true;
    const bool dynamic = store.defOf(id).type == BodyType::dynamic;
    if (!dynamic) state.sleeping = false;
    store.put(id, placed_);
    if (!dynamic) pending.disturbAround(store.body(id.index));
    pending.markChanged(id.index);

    cautions.inspect(store.body(id.index));
    for (const PlacedCollider& placed : placed_)
        cautions.inspect(placed, store.collider(handleOf(placed).index).reach, dynamic);
    if (dynamic) cautions.inspectMass(id, store.mass(id.index).properties.mass);
    return {};
}

void Registry::followNode(Node node, RigidBodyState& state) {
    const BodyRecord& body = store.body(node.handle().index);
    const RigidBodyDef& def = store.defOf(body.node);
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
    const BodyRecord& body = store.body(node.handle().index);
    const Authority authority = node.authority();
    // A node that has only now come under our authority has some catching up to do.
    if (std::exchange(state.authority, authority) != authority && state.sleeping) pending.commandFor(body.node);

    state.depth = 0;
    for (Node above = nearestBodyOf(node.parent()); above; above = nearestBodyOf(above.parent())) ++state.depth;
    const bool inWorldFrame = scene().nodeStates()[body.node].inWorldFrame();
    const bool writes = authority == Authority::physics && body.role != SolverRole::fixed;

    bool follows = body.role == SolverRole::driven;
    if (body.role == SolverRole::fixed) {
        follows = isFixedToNode(node, store.defOf(body.node), state) &&
                  systemsMayMove(authority == Authority::physics ? node.parent() : node);
    } else if (body.role == SolverRole::character) {
        follows = !inWorldFrame || authority != Authority::kinematic;
    }
    const bool rewrites = authority == Authority::blended || (writes && (!inWorldFrame || state.depth > 0));
    const bool reviewed = std::ranges::any_of(placed_, &PlacedCollider::loose);
    state.duties = static_cast<uint8_t>((follows ? duty::follow : 0) | (rewrites ? duty::rewrite : 0) |
                                        (reviewed ? duty::review : 0));
    store.setDuties(body.node.index, state.duties);
    assert(store.isConsistent(body.node.index));
}

std::optional<Pose> Registry::admissible(const BodyRecord& body, const Pose& pose) {
    if (!body.canStandAt(pose)) {
        countSkippedStep();
        return std::nullopt;
    }
    if (!store.flat() || flattened(pose) == pose) return pose;
    cautions.warn(Caution::offPlane, body.node, "has left the plane of its 2d world, and its body stays behind in it");
    return flattened(pose);
}

void Registry::teleport(uint32_t slot, const Pose& pose) {
    const BodyRecord& body = store.body(slot);
    if (body.pose == pose) return;
    pending.disturbAround(body);
    store.displace(slot, pose);
    pending.disturbAround(body);
    pending.markChanged(slot);
}

void Registry::save(ByteWriter& bytes, bool forHash) const {
    bytes.write(skippedSteps_);
    if (!forHash) bytes.writeList(touched_);
    pending.save(bytes);
}

void Registry::restore(ByteReader& bytes, bool apply) {
    const auto skippedSteps = bytes.read<uint64_t>();
    bytes.readList(apply ? touched_ : reviewing_);
    if (!apply) return pending.restore(bytes, false);
    skippedSteps_ = skippedSteps;
    restorer_.begin(pending.changed());
    pending.restore(bytes, true);
    link(this);
    restorer_.matchScene();
}

Error ofNode(Node node, Error error) {
    error.field = "node \"" + node.id() + "\": " + error.field;
    return error;
}

}  // namespace surefoot::detail
