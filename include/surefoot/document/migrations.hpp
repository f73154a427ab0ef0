#pragma once

#include <cstdint>
#include <functional>
#include <map>

#include "surefoot/base/result.hpp"
#include "surefoot/base/warnings.hpp"
#include "surefoot/json/value.hpp"

namespace surefoot {

/// The `formatVersion` that this release writes.
inline constexpr uint32_t documentFormatVersion = 1;

/// Functions that bring the raw JSON of older documents up to date, one version at a time.
class Migrations {
public:
    /// Rewrites `document` as the next version. It need not set `formatVersion`.
    using Migration = std::function<Status(json::Value& document, const WarningSink& warn)>;

    /// Refuses a second function for one version.
    Status add(uint32_t fromVersion, Migration migration);
    /// Runs the chain up to `target`. Refuses a version that is newer or not a whole number, a gap in the chain, and a
    /// result that claims any version but its own or the next. Warnings are told with both versions.
    [[nodiscard]] Result<json::Value> run(json::Value document, const WarningSink& warnings = {},
                                          uint32_t target = documentFormatVersion) const;

private:
    std::map<uint32_t, Migration> byVersion_;
};

}  // namespace surefoot
