// Keeps `inWorldFrame` and the cached world matrices true.

#include "scene/store.hpp"

namespace surefoot::detail {
namespace {

/// Returns whether that changed it.
bool setFlag(NodeState& state, uint8_t flag, bool on) {
    const uint8_t before = state.flags;
    state.flags = static_cast<uint8_t>(on ? before | flag : before & ~flag);
    return state.flags != before;
}

}  // namespace

void SceneStore::setParentFlags(uint32_t slot) {
    if (slot == 0) return;
    NodeState& state = editState(slot);
    const bool hasChildren = tree[slot].firstChild != 0;
    setFlag(state, NodeState::parentFlag, hasChildren);
    setFlag(state, NodeState::atOriginFlag, hasChildren && state.pose == Pose{});
}

bool SceneStore::passesWorldFrame(uint32_t slot) const {
    constexpr uint8_t wanted = NodeState::worldFrameFlag | NodeState::atOriginFlag;
    return slot == 0 || (states[slot].flags & (wanted | NodeState::shapedFlag)) == wanted;
}

void SceneStore::spreadFrame(uint32_t top) {
    std::vector<uint32_t> changed;
    for (uint32_t slot = top; slot != 0;) {
        const bool flipped = setFlag(editState(slot), NodeState::worldFrameFlag, passesWorldFrame(tree[slot].parent));
        if (flipped) changed.push_back(slot);
        slot = tree.following(slot, top, flipped || slot == top);
    }
    for (const uint32_t slot : changed) noteChange(slot);
}

void SceneStore::noteChange(uint32_t slot) {
    editState(slot).unseenBy = NodeState::allWatchers;
    tell([&](SceneObserver& observer) { observer.nodeChanged(nodeAt(slot)); });
}

void SceneStore::noteTransform(uint32_t slot) {
    refreshFrames();
    NodeState& state = editState(slot);
    ++state.version;
    const bool passed = passesWorldFrame(slot);
    const NodeExtras& extras = tree[slot].extras();
    setFlag(state, NodeState::shapedFlag, extras.ownMatrix || extras.scale != Vec3{1, 1, 1} || extras.pivot != Vec3{});
    setParentFlags(slot);
    if (passesWorldFrame(slot) != passed) spreadFrame(slot);
    noteChange(slot);
}

void SceneStore::refreshFrames() {
    if (!framesStale.load(std::memory_order_relaxed)) return;
    framesStale.store(false, std::memory_order_relaxed);
    std::vector<uint32_t> moved;
    for (uint32_t slot = tree[0].firstChild; slot != 0; slot = tree.following(slot, 0)) {
        const uint8_t before = states[slot].flags;
        setParentFlags(slot);
        if (states[slot].flags != before) moved.push_back(slot);
    }
    for (const uint32_t slot : moved) spreadFrame(slot);
}

Mat4 SceneStore::matrixFor(uint32_t slot, const Pose& pose) const {
    const NodeExtras& extras = tree[slot].extras();
    return extras.ownMatrix ? *extras.ownMatrix : composeMatrix(pose, extras.scale, extras.pivot);
}

const WorldEntry& SceneStore::worldEntry(uint32_t slot) {
    refreshFrames();
    if (worldEntries.size() < states.size()) worldEntries.resize(states.size());
    ancestry.assign(1, slot);
    while (!states[ancestry.back()].inWorldFrame()) ancestry.push_back(tree[ancestry.back()].parent);

    const WorldEntry* above = nullptr;
    for (size_t depth = ancestry.size(); depth-- > 0;) {
        const NodeState& state = states[ancestry[depth]];
        WorldEntry& entry = worldEntries[ancestry[depth]];
        const uint32_t parentVersion = above != nullptr ? above->version : 0;
        if (entry.epoch != worldEpoch || entry.localVersion != state.version || entry.parentVersion != parentVersion) {
            const Mat4 local = matrixFor(ancestry[depth], state.pose);
            entry = {above != nullptr ? above->matrix * local : local, worldEpoch, state.version, parentVersion,
                     entry.version + 1};
        }
        above = &entry;
    }
    return worldEntries[slot];
}

}  // namespace surefoot::detail
