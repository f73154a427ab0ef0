#pragma once

#include <unordered_map>
#include <vector>

#include "mover/probe/view.hpp"

namespace surefoot::detail {

/// The whole shapes of a `GeometrySource`, as the same `Surface`s that a world would hold. Each is described once in
/// each half of a step. What was prepared for it is kept while its description allows, which changes no result.
class SuppliedSurfaces {
public:
    /// Starts a half of a step, for a view that has a source. It ends the life of all that was handed out before.
    void begin(const View& view, double dt);

    [[nodiscard]] SourceQuery queryFor(const Bounds& region) const {
        return {region, asked_.filter, asked_.self, asked_.dt};
    }
    /// At least those that touch `region` within a step either way, by rising id. The list lasts until the next call.
    std::span<const Surface* const> around(const Bounds& region);
    /// Null if the source has no such shape, or it was refused.
    const Surface* find(SurfaceId id);

    // Of those that were described in this half.

    [[nodiscard]] bool hasBodies() const { return hasBodies_; }
    [[nodiscard]] bool hasRefused() const { return hasRefused_; }

private:
    struct Prepared {
        std::unique_ptr<Surface> surface;  ///< Null if it was refused.
        uint64_t half = 0;                 ///< When it was last described.
    };

    Status update(std::unique_ptr<Surface>& surface, SurfaceId id, const SourceSurface& given) const;
    Status updateMaterial(Surface& surface) const;

    const GeometrySource* source_ = nullptr;
    const SurfaceStore* world_ = nullptr;
    SourceQuery asked_;  ///< Its region is the one that `listed_` serves.
    uint64_t half_ = 0;
    bool hasBodies_ = false;
    bool hasRefused_ = false;
    std::vector<SurfaceId> named_;
    std::vector<const Surface*> listed_;
    std::unordered_map<SurfaceId, Prepared> prepared_;
};

}  // namespace surefoot::detail
