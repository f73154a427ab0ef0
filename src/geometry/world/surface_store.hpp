#pragma once

#include <atomic>
#include <mutex>
#include <unordered_map>

#include "geometry/world/change_grid.hpp"
#include "geometry/world/surface_index.hpp"

namespace surefoot::detail {

/// The inside of a `CollisionWorld`. Searches visit surfaces in no fixed order, and may visit near misses.
class SurfaceStore {
public:
    SurfaceStore();

    /// Takes the place of any surface with the same id.
    void put(std::unique_ptr<Surface> surface);
    bool remove(SurfaceId id);
    /// Gives a surface another valid shape, and keeps all else but its motion.
    void reshape(SurfaceId id, std::shared_ptr<const Shape> shape);
    /// For a surface that is not fixed.
    void move(Surface& surface, const Pose& pose, const Bounds& bounds);
    /// `traits` must be valid for the surface. A change counts as if the surface had been removed and added.
    void setTraits(Surface& surface, const SurfaceTraits& traits);
    /// For a surface that is not fixed. The values must be ones that `CollisionWorld::setMotion` takes.
    void setMotion(Surface& surface, const SurfaceMotion& motion, double dt);

    [[nodiscard]] Surface* find(SurfaceId id) const {
        const auto found = surfaces_.find(id);
        return found != surfaces_.end() ? found->second.get() : nullptr;
    }

    /// `where` is a `FloatBox` or a `BoxPath`; `visit` takes a `const Surface&`.
    void search(const auto& where, const auto& visit) const {
        fixed().search(where, visit);
        moving().search(where, visit);
        characters().search(where, visit);
    }

    [[nodiscard]] const SurfaceIndex& fixed() const { return refreshed(SurfaceKind::fixed); }
    [[nodiscard]] const SurfaceIndex& moving() const { return refreshed(SurfaceKind::moving); }
    [[nodiscard]] const SurfaceIndex& characters() const { return refreshed(SurfaceKind::character); }

    /// Changes whenever a surface is added or removed, and is never the same in two stores.
    [[nodiscard]] uint64_t membershipStamp() const { return membershipStamp_; }
    /// The same, for fixed surfaces only.
    [[nodiscard]] uint64_t levelStamp() const { return levelStamp_; }
    /// Rises with each `move`.
    [[nodiscard]] uint64_t moveCount() const { return moveCount_; }

    // Whether any surface has them.

    [[nodiscard]] bool hasMaterials() const { return withMaterials_ > 0; }
    [[nodiscard]] bool hasVolumes() const { return withVolumes_ > 0; }
    [[nodiscard]] bool hasZones() const { return withZones_ > 0; }
    /// Where surfaces have come, gone, moved or changed their motion.
    [[nodiscard]] const ChangeGrid& changes() const { return changes_; }
    /// Whether any moving surface has ever been given a mass.
    [[nodiscard]] bool mayHaveBodies() const { return mayHaveBodies_; }

    [[nodiscard]] SurfaceId highestId() const { return highestId_; }
    [[nodiscard]] size_t size() const { return surfaces_.size(); }
    [[nodiscard]] size_t memoryUse() const;

private:
    /// Trees are brought up to date by the first search after a change, on whichever thread that is.
    struct LazyIndex {
        SurfaceIndex index;
        std::atomic<bool> stale{false};
    };

    [[nodiscard]] LazyIndex& indexFor(SurfaceKind kind) const { return indices_[static_cast<size_t>(kind)]; }
    [[nodiscard]] const SurfaceIndex& refreshed(SurfaceKind kind) const {
        LazyIndex& lazy = indexFor(kind);
        if (lazy.stale.load(std::memory_order_acquire)) refresh(lazy);
        return lazy.index;
    }
    void refresh(LazyIndex& lazy) const;
    void reindex(const Surface& surface);
    void noteMembershipChange(SurfaceKind kind);
    void countTraits(const Surface& surface, int64_t change);

    std::unordered_map<SurfaceId, std::unique_ptr<Surface>> surfaces_;
    mutable std::array<LazyIndex, 3> indices_;
    mutable std::mutex refreshing_;
    ChangeGrid changes_;
    bool mayHaveBodies_ = false;
    uint64_t membershipStamp_ = 0;
    uint64_t levelStamp_ = 0;
    uint64_t moveCount_ = 0;
    int64_t withMaterials_ = 0, withVolumes_ = 0, withZones_ = 0;
    SurfaceId highestId_ = SurfaceId::none;
};

}  // namespace surefoot::detail
