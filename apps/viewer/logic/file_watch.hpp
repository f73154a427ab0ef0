#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace surefoot::viewer {

/// Notices when a file has been written or replaced.
class FileWatch {
public:
    explicit FileWatch(std::string path) : path_(std::move(path)), known_(stamp()), seen_(known_) {}

    /// True once for each change, when two calls in a row have found the same: an exporter may still be writing.
    bool poll();

private:
    using Stamp = std::optional<std::pair<int64_t, uintmax_t>>;
    [[nodiscard]] Stamp stamp() const;

    std::string path_;
    Stamp known_, seen_;
};

}  // namespace surefoot::viewer
