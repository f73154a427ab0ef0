#include "logic/file_watch.hpp"

#include <filesystem>

namespace surefoot::viewer {

FileWatch::Stamp FileWatch::stamp() const {
    std::error_code noTime, noSize;
    const auto time = std::filesystem::last_write_time(path_, noTime);
    const uintmax_t size = std::filesystem::file_size(path_, noSize);
    if (noTime || noSize || path_ == "-") return std::nullopt;
    return std::pair{static_cast<int64_t>(time.time_since_epoch().count()), size};
}

bool FileWatch::poll() {
    const Stamp before = std::exchange(seen_, stamp());
    if (!seen_ || seen_ != before || seen_ == known_) return false;
    known_ = seen_;
    return true;
}

}  // namespace surefoot::viewer
