#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "surefoot/base/files.hpp"

namespace surefoot {

/// An empty folder for one test, removed with everything in it afterwards.
class ScratchFolder {
public:
    ScratchFolder() : root_((std::filesystem::temp_directory_path() / "surefoot-test-XXXXXX").string()) {
        if (!mkdtemp(root_.data())) std::abort();
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    [[nodiscard]] std::string path(const std::string& name = "") const { return root_ + "/" + name; }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const {
        writeFile(path(name), bytes).orAbort();
        return path(name);
    }
    [[nodiscard]] std::string read(const std::string& name) const { return readFile(path(name)).value(); }
    /// Sorted, and with hidden files.
    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> found;
        for (const auto& entry : std::filesystem::directory_iterator(root_)) found.push_back(entry.path().filename());
        std::sort(found.begin(), found.end());
        return found;
    }

private:
    std::string root_;
};

}  // namespace surefoot
