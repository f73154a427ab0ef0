#include "scene/new_nodes.hpp"

#include <cassert>

namespace surefoot::detail {

NewNodes::NewNodes(Scene& scene)
    : scene_(scene), slotCount_(scene.core().states.size()), nextIdNumber_(storeOf(scene).tree.nextIdNumber) {
    scene_.addObserver(*this);
}

NewNodes::~NewNodes() { scene_.removeObserver(*this); }

void NewNodes::giveBack() {
    SceneStore& store = storeOf(scene_);
    NodeTree& tree = store.tree;
    // They now head the list of free slots, in the order of their destruction and not that in which they were taken.
    std::vector<uint32_t> freed;
    uint32_t rest = tree.firstFree;
    for (; rest != 0 && freed.size() < slots_.size(); rest = tree[rest].next) freed.push_back(rest);
    if (!std::ranges::is_permutation(freed, slots_)) return;
    tree.firstFree = rest;
    for (; !slots_.empty(); slots_.pop_back()) {
        const uint32_t slot = slots_.back();
        assert(store.generations[slot] % 2 == 0);
        store.generations[slot] -= 2;
        store.edit(slot) = {.next = slot < slotCount_ ? std::exchange(tree.firstFree, slot) : 0};
    }
    tree.nextIdNumber = nextIdNumber_;
    tree.pages.resize((slotCount_ + NodePage::size - 1) / NodePage::size);
    store.generations.resize(slotCount_);
    store.states.resize(slotCount_);
    forgetRunHashes(store.runHashes, slotCount_, slotCount_);
}

}  // namespace surefoot::detail
