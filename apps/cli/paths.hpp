#pragma once

#include <string>

namespace surefoot::cli {

/// Whether writing to `output` would replace the file at `other`, however the two are spelled.
[[nodiscard]] bool wouldReplace(const std::string& output, const std::string& other);

/// The start of `path` up to its last slash, or nothing if it has none.
[[nodiscard]] std::string folderOf(const std::string& path);
/// The way to `path` from `folder`, which is as `folderOf` gives it.
[[nodiscard]] std::string pathFrom(const std::string& folder, const std::string& path);
/// The reverse: the way from the working folder to a `path` that starts at `folder`.
[[nodiscard]] std::string pathThrough(const std::string& folder, const std::string& path);

}  // namespace surefoot::cli
