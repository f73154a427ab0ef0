#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "surefoot/base/bytes.hpp"
#include "surefoot/base/hash.hpp"
#include "surefoot/scene/node.hpp"

namespace surefoot {

/// Hears of changes to a scene as they are made. It must not create, move or remove nodes from within a call.
/// Restoring a snapshot calls nothing here.
class SceneObserver {
public:
    virtual ~SceneObserver() = default;

    /// The node has just been created, or put under another parent.
    virtual void nodeAdded(Node /*node*/) {}
    /// The node is about to leave its parent, for another or for good. When a tree is destroyed, each of its nodes is
    /// told of after its descendants and its components.
    virtual void nodeRemoved(Node /*node*/) {}
    /// The component is in place, and has been told so.
    virtual void componentAdded(Node /*host*/, std::string_view /*typeName*/) {}
    /// The component is about to go, and can still be read.
    virtual void componentRemoved(Node /*host*/, std::string_view /*typeName*/) {}
    /// The node's transform, parent, authority or `enabled` was set through `Node`, or its `inWorldFrame` changed.
    /// Not called for `NodeStates::write`, nor for the descendants that move with the node: poll the nodes that
    /// systems move, and those that are not `inWorldFrame`.
    virtual void nodeChanged(Node /*node*/) {}
};

/// Simulation state that lives outside the scene, such as a solver's, and is saved, restored and hashed with it.
/// What is large and rarely changes is better kept in a component's `Settings`, which snapshots share.
class SnapshotParticipant {
public:
    virtual ~SnapshotParticipant() = default;

    /// Appends the state, between two steps.
    virtual void save(ByteWriter& bytes) const = 0;
    /// Refuses bytes that `restore` could not take. It is called before anything changes, the scene included.
    virtual Status validate(std::span<const std::byte> bytes) const = 0;
    /// Cannot fail. The scene has been restored already: `ComponentArrays::revision` and `revisions` tell which
    /// components came, went or have other settings, and a shape that is the same is at the same address.
    virtual void restore(std::span<const std::byte> bytes) = 0;
    /// Adds all that affects later steps, and nothing that depends on threads, addresses or past restores.
    virtual void hash(Hasher& hasher) const = 0;
};

}  // namespace surefoot
