#pragma once

#include "physics/pending_work.hpp"

namespace surefoot::detail {

/// Hands the movement volumes and gravity zones of a scene to the surfaces of their colliders. What it hands over
/// follows from the components alone, so it is neither saved nor does it matter when it was done.
class VolumeLinks {
public:
    explicit VolumeLinks(BodyStore& store);

    /// Writes nothing unless those components, the colliders or their surfaces have changed.
    void refresh() {
        const bool unused = volumes_.hosts.empty() && zones_.hosts.empty() && linked_.empty();
        if (!unused && stamps() != stamps_) relink();
    }
    /// Once in each step. Wakes the bodies whose gravity may have turned, since a zone came, moved or changed.
    void disturbChangedZones(PendingWork& pending) const;

private:
    using Stamps = std::array<uint64_t, 4>;

    [[nodiscard]] Stamps stamps() const;
    void relink();
    void link(Node node);

    BodyStore& store_;
    const Table& volumes_;
    const Table& zones_;
    Stamps stamps_{};
    std::vector<NodeId> linked_;
};

}  // namespace surefoot::detail
