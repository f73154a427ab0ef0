#pragma once

#include <unordered_map>

#include "character/swept_parts.hpp"

namespace surefoot::detail {

/// Gives the profiles that name modes a mover that has them. A profile cannot hold one, since it outlives any one
/// simulation's modes.
class ProfileMovers {
public:
    Status setModes(std::span<const MovementMode* const> modes);
    /// Looks at the scene's profiles again if they have changed. Gives the first refusal.
    Status review(const Scene& scene);

    [[nodiscard]] SUREFOOT_INLINE const Mover& of(const SweptProfile& profile) const {
        return profile.modes.empty() ? profile.mover : withModes(profile);
    }
    [[nodiscard]] bool areAllKnown() const { return refusal_.ok(); }
    /// Why a profile has no mover, if it has none.
    [[nodiscard]] Status check(const SweptProfile& profile) const;

private:
    struct Entry {
        std::shared_ptr<const SweptProfile> profile;
        Result<Mover> mover;
    };

    [[nodiscard]] const Mover& withModes(const SweptProfile& profile) const;
    [[nodiscard]] Result<Mover> moverFor(const SweptProfile& profile) const;

    std::vector<const MovementMode*> modes_;
    std::unordered_map<const SweptProfile*, Entry> movers_;
    uint64_t revision_ = UINT64_MAX;
    Status refusal_;
};

}  // namespace surefoot::detail
