#include <charconv>

#include "base/checks.hpp"
#include "scene/shape_bytes.hpp"
#include "scene/store.hpp"

namespace surefoot::detail {
namespace {

constexpr std::string_view generatedIdPrefix = "node-";

/// The number in an id such as "node-12", or 0. Those too large ever to be counted up to are left out.
uint64_t numberInId(std::string_view id) {
    if (!id.starts_with(generatedIdPrefix)) return 0;
    uint64_t number = 0;
    const char* end = id.data() + id.size();
    const auto read = std::from_chars(id.data() + generatedIdPrefix.size(), end, number);
    return read.ptr == end && number < uint64_t{1} << 62 ? number : 0;
}

}  // namespace

const NodeExtras& NodeRecord::extras() const {
    static const NodeExtras defaults;
    return ownExtras ? *ownExtras : defaults;
}

uint32_t NodeTree::following(uint32_t slot, uint32_t top, bool descend) const {
    if (descend && (*this)[slot].firstChild != 0) return (*this)[slot].firstChild;
    for (; slot != top; slot = (*this)[slot].parent) {
        if ((*this)[slot].next != 0) return (*this)[slot].next;
    }
    return 0;
}

SceneStore::SceneStore() : shapeHashes(std::make_shared<ShapeHashes>()) { takeSlot(); }

NodeRecord& SceneStore::edit(uint32_t slot) {
    treeImage.reset();
    std::shared_ptr<NodePage>& page = tree.pages[slot / NodePage::size];
    if (page.use_count() > 1) page = std::make_shared<NodePage>(*page);
    page->hash.forget();
    return page->records[slot % NodePage::size];
}

void SceneStore::editExtras(uint32_t slot, FunctionRef<void(NodeExtras&)> change) {
    NodeRecord& record = edit(slot);
    if (record.ownExtras.use_count() != 1) record.ownExtras = std::make_shared<NodeExtras>(record.extras());
    change(*std::const_pointer_cast<NodeExtras>(record.ownExtras));
}

uint32_t SceneStore::takeSlot() {
    if (const uint32_t slot = tree.firstFree; slot != 0) {
        tree.firstFree = tree[slot].next;
        return slot;
    }
    if (states.size() % NodePage::size == 0) tree.pages.push_back(std::make_shared<NodePage>());
    resizeSparingly(states, states.size() + 1);
    generations.push_back(0);
    forgetRunHashes(runHashes, states.size() - 1, states.size());
    return static_cast<uint32_t>(states.size() - 1);
}

std::string SceneStore::generateId() {
    while (true) {
        std::string id = std::string(generatedIdPrefix) + std::to_string(tree.nextIdNumber++);
        if (!slotOfId.contains(id)) return id;
    }
}

Result<Node> SceneStore::create(uint32_t parent, NodeDef def) {
    if (slotOfId.contains(def.id)) return Error{"id", "\"" + def.id + "\" is already the id of another node"};
    if (def.type.empty()) return Error{"type", "must not be empty"};
    SUREFOOT_TRY(requireFinite("position", def.position));
    SUREFOOT_TRY(requireFinite("rotation", def.rotation));
    refreshFrames();

    if (def.id.empty()) def.id = generateId();
    tree.nextIdNumber = std::max(tree.nextIdNumber, numberInId(def.id) + 1);
    const uint32_t slot = takeSlot();
    ++generations[slot];
    ++tree.nodeCount;
    slotOfId.emplace(def.id, slot);
    edit(slot) = {std::move(def.id), std::move(def.name), std::move(def.type)};
    link(slot, parent);
    editState(slot) = {.pose = {def.position, def.rotation},
                       .authority = def.authority,
                       .flags = passesWorldFrame(parent) ? NodeState::worldFrameFlag : uint8_t{0}};

    const Node node = nodeAt(slot);
    tell([&](SceneObserver& observer) { observer.nodeAdded(node); });
    return node;
}

void SceneStore::link(uint32_t slot, uint32_t parent) {
    const uint32_t last = tree[parent].lastChild;
    NodeRecord& record = edit(slot);
    record.parent = parent;
    record.previous = last;
    record.next = 0;
    (last != 0 ? edit(last).next : edit(parent).firstChild) = slot;
    edit(parent).lastChild = slot;
    setParentFlags(parent);
    if (slot < worldEntries.size()) worldEntries[slot].epoch = 0;
}

void SceneStore::unlink(uint32_t slot) {
    const uint32_t parent = tree[slot].parent, previous = tree[slot].previous, next = tree[slot].next;
    (previous != 0 ? edit(previous).next : edit(parent).firstChild) = next;
    (next != 0 ? edit(next).previous : edit(parent).lastChild) = previous;
    setParentFlags(parent);
}

void SceneStore::move(uint32_t slot, uint32_t parent) {
    refreshFrames();
    tell([&](SceneObserver& observer) { observer.nodeRemoved(nodeAt(slot)); });
    unlink(slot);
    link(slot, parent);
    spreadFrame(slot);
    tell([&](SceneObserver& observer) { observer.nodeAdded(nodeAt(slot)); });
    noteChange(slot);
}

void SceneStore::release(uint32_t slot) {
    const Node node = nodeAt(slot);
    // By index, since a component that is told of its end may bring a new type into use.
    for (size_t done = 0; done < tablesByName.size();) removeComponent(*tablesByName[done++]->type, node.handle());
    tell([&](SceneObserver& observer) { observer.nodeRemoved(node); });
    unlink(slot);
    slotOfId.erase(tree[slot].id);
    edit(slot) = {.next = tree.firstFree};
    editState(slot) = {};
    ++generations[slot];
    tree.firstFree = slot;
    --tree.nodeCount;
}

void SceneStore::destroy(uint32_t top) {
    refreshFrames();
    for (uint32_t slot = top;;) {
        while (tree[slot].lastChild != 0) slot = tree[slot].lastChild;
        const uint32_t parent = tree[slot].parent;
        release(slot);
        if (slot == top) return;
        slot = parent;
    }
}

Node SceneStore::findFrom(uint32_t first, uint32_t top, FunctionRef<bool(Node)> matches) {
    for (uint32_t slot = first; slot != 0; slot = tree.following(slot, top)) {
        if (matches(nodeAt(slot))) return nodeAt(slot);
    }
    return {};
}

}  // namespace surefoot::detail
