#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace surefoot::manual {

inline std::filesystem::path inRepository(const std::string& path) {
    return std::filesystem::path(SUREFOOT_SOURCE_DIR) / path;
}

inline std::string textOf(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

/// What stands between two fences.
struct Block {
    std::string language;
    std::string text;
};

/// A Markdown file, with its fenced blocks apart from its other lines.
struct Page {
    explicit Page(const std::filesystem::path& file) {
        std::ifstream in(file);
        bool isFenced = false;
        for (std::string line; std::getline(in, line);) {
            if (line.starts_with("```")) {
                isFenced = !isFenced;
                if (isFenced) blocks.push_back({.language = line.substr(3)});
            } else if (isFenced) {
                blocks.back().text += line + '\n';
            } else {
                prose.push_back(line);
            }
        }
    }

    std::vector<std::string> prose;
    std::vector<Block> blocks;
};

}  // namespace surefoot::manual
