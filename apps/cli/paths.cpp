#include "paths.hpp"

#include <filesystem>

namespace surefoot::cli {

bool wouldReplace(const std::string& output, const std::string& other) {
    namespace fs = std::filesystem;
    if (output.empty() || other.empty() || output == "-" || other == "-") return false;
    std::error_code failure;
    if (fs::exists(output, failure) && !fs::is_regular_file(output, failure)) return false;
    const fs::path written = fs::weakly_canonical(fs::absolute(output, failure), failure);
    return !failure && written == fs::weakly_canonical(fs::absolute(other, failure), failure);
}

std::string folderOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::string pathFrom(const std::string& folder, const std::string& path) {
    std::error_code failure;
    const std::string way = std::filesystem::proximate(path, folder + '.', failure).string();
    return failure ? path : way;
}

std::string pathThrough(const std::string& folder, const std::string& path) {
    return (std::filesystem::path(folder) / path).string();
}

}  // namespace surefoot::cli
