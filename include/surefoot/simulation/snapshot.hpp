#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "surefoot/scene/difference.hpp"

namespace surefoot {

namespace detail {
struct SnapshotContent;
}

/// A whole simulation between two steps. `Simulation::save` fills it, using its memory again. It shares what rarely
/// changes, such as shapes, with the simulation and with other snapshots, but may outlive them all.
class Snapshot {
public:
    Snapshot();
    ~Snapshot();
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;

    /// True until something is saved into it.
    [[nodiscard]] bool empty() const { return !content_; }
    /// The simulation's `stepNumber` when it was saved.
    [[nodiscard]] uint64_t stepNumber() const;
    /// A versioned, checksummed form for `Simulation::readSnapshot`, in this process or another. Shapes that `base`
    /// also holds are left out, and the simulation that reads the bytes must then have them. No bytes if it is empty.
    [[nodiscard]] std::vector<std::byte> toBytes(const Snapshot* base = nullptr) const;

    /// For the library's own use.
    [[nodiscard]] const detail::SnapshotContent& content() const { return *content_; }

private:
    friend class Simulation;
    std::unique_ptr<detail::SnapshotContent> content_;
};

/// The first place where the bits differ, if there is one: the clock, which nodes exist, each node's fields and
/// components, tracked data, then participants.
[[nodiscard]] std::optional<Difference> firstDifference(const Snapshot& first, const Snapshot& second);

}  // namespace surefoot
