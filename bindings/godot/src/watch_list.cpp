#include "watch_list.hpp"

#include <cstring>

#include "engine_methods.hpp"

namespace surefoot::godot {
namespace {

/// A larger grid map is read through less often, so that on average it costs no more than one of this size.
constexpr size_t cellsForEachPoll = 1024;
/// How often a far body is read in full.
constexpr size_t pollsForEachTurn = 32;

struct Fingerprint {
    uint64_t value = 0;

    template <class... Parts>
    void add(const Parts&... parts) {
        (addOne(parts), ...);
    }
    template <class Part>
    void addOne(const Part& part) {
        std::array<uint64_t, (sizeof part + 7) / 8> words{};
        std::memcpy(words.data(), &part, sizeof part);
        for (const uint64_t word : words) {
            value = (value + word + 1) * 0x9e3779b97f4a7c15;
            value ^= value >> 32;
        }
    }
};

/// Returns whether that gives the node any shape.
bool addOwner(Fingerprint& print, Object node, int64_t owner) {
    const EngineMethods& ask = engine();
    const int64_t count = ask.ownerShapeCount(node, owner);
    const bool isDisabled = ask.isOwnerDisabled(node, owner);
    print.add(owner, isDisabled, ask.ownerTransform(node, owner));
    for (int64_t i = 0; i < count; ++i) {
        const Object shape = ask.ownerShape(node, owner, i);
        print.add(shape);
        // The node holds another reference, so this is never the last.
        if (shape) ask.unreference(shape);
    }
    return count > 0 && !isDisabled;
}

/// Returns whether it has shape owners, and each gives it a shape.
bool addShapes(Fingerprint& print, Object node) {
    const PackedInt32Array held = engine().shapeOwners(node);
    const std::span<const int32_t> owners = held.view();
    bool isComplete = !owners.empty();
    for (const int32_t owner : owners) isComplete = addOwner(print, node, owner) && isComplete;
    return isComplete;
}

uint64_t glanceOf(Object node, int64_t owner) {
    Fingerprint print;
    if (owner >= 0) addOwner(print, node, owner);
    return print.value;
}

/// Returns the number of cells.
size_t addCells(Fingerprint& print, Object map) {
    static const GridMapMethods ask;
    print.add(ask.layer(map));
    const Array cells = ask.usedCells(map);
    for (const Variant& held : cells.view()) {
        const auto cell = held.as<Vector3i>();
        print.add(cell, ask.item(map, cell), ask.orientation(map, cell));
    }
    return cells.view().size();
}

}  // namespace

uint64_t WatchList::fingerprintOf(Entry& entry) {
    const EngineMethods& ask = engine();
    const Object node = entry.node;
    Fingerprint print;
    if (entry.kind == Kind::gridMap) {
        entry.pollsToSkip = static_cast<uint32_t>(addCells(print, node) / cellsForEachPoll);
    } else if (entry.kind == Kind::csg) {
        static const CsgMethods askCsg;
        // Each rebuild makes a new mesh.
        print.add(askCsg.mesh(node), askCsg.usesCollision(node), askCsg.layer(node));
    } else {
        const int64_t layer = ask.layer(node);
        const bool isActive = ask.canProcess(node);
        print.add(layer, isActive);
        const bool isBody = entry.kind != Kind::area && entry.kind != Kind::character;
        entry.mayWait = addShapes(print, node) && isBody && isActive && layer != 0;
    }
    if (entry.kind == Kind::staticBody) print.add(ask.beltVelocity(node));
    if (entry.kind == Kind::rigidBody) print.add(ask.mass(node), ask.isFrozen(node));
    if (entry.kind == Kind::area) {
        print.add(ask.mask(node), ask.gravityOverride(node), ask.isGravityAPoint(node), ask.gravityVector(node),
                  ask.priority(node));
    }
    return print.value;
}

void WatchList::watch(Object node, Kind kind, bool followsMoves) {
    const auto [place, isNew] = indices_.try_emplace(node.pointer, entries_.size());
    if (isNew) entries_.emplace_back();
    Entry& entry = entries_[place->second];
    entry = {.node = node, .kind = kind, .followsMoves = followsMoves, .transform = engine().globalTransform(node)};
    entry.fingerprint = fingerprintOf(entry);
}

void WatchList::glanceAt(Object character, int64_t shapeOwner) {
    const auto place = indices_.find(character.pointer);
    if (place == indices_.end()) return;
    entries_[place->second].glancedOwner = shapeOwner;
    entries_[place->second].glance = glanceOf(character, shapeOwner);
}

void WatchList::forget(Object node) {
    const auto place = indices_.find(node.pointer);
    if (place == indices_.end()) return;
    indices_[entries_.back().node.pointer] = place->second;
    entries_[place->second] = entries_.back();
    entries_.pop_back();
    indices_.erase(place);
}

void WatchList::markNear(Object node) {
    if (const auto place = indices_.find(node.pointer); place != indices_.end()) entries_[place->second].isNear = true;
}

WatchList::Changes WatchList::poll(Scope scope) {
    Changes changes;
    size_t turn = ++polls_;
    for (Entry& entry : entries_) {
        const auto note = [&](std::vector<int64_t>& list) { list.push_back(static_cast<int64_t>(entry.node.id())); };
        const bool hasTurn = ++turn % pollsForEachTurn == 0 || scope == Scope::everything;
        bool isDue = std::exchange(entry.isNear, false) || !entry.mayWait || hasTurn || scope == Scope::allBodies;
        if (entry.glancedOwner) isDue = hasTurn || glanceOf(entry.node, *entry.glancedOwner) != entry.glance;
        if (entry.followsMoves) {
            if (const Transform3D transform = engine().globalTransform(entry.node); transform != entry.transform) {
                entry.transform = transform;
                note(changes.moved);
                isDue = true;
            }
        }
        if (!isDue) continue;
        if (entry.pollsToSkip > 0) {
            --entry.pollsToSkip;
        } else if (const uint64_t print = fingerprintOf(entry); std::exchange(entry.fingerprint, print) != print) {
            note(changes.reshaped);
        }
    }
    return changes;
}

}  // namespace surefoot::godot
