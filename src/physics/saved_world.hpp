#pragma once

#include "surefoot/base/bytes.hpp"
#include "surefoot/base/result.hpp"

namespace surefoot::detail {

/// A world's part of a snapshot: a version, then named sections. To save something more, add a section; in earlier
/// snapshots it is empty. What a released section holds never changes, except the solver's, which has a revision.
struct SavedWorld {
    using Section = std::span<const std::byte>;

    Section settings;
    Section pending;  ///< What the next step must attend to.
    Section touches;
    uint32_t solverRevision = 0;
    Section solver;

    /// Splits bytes of any version. Refuses a section that it does not know.
    static Result<SavedWorld> from(std::span<const std::byte> bytes);
    void write(ByteWriter& bytes) const;
};

}  // namespace surefoot::detail
