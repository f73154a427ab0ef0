#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "docs/pages.hpp"

namespace surefoot::manual {
namespace {

std::vector<std::filesystem::path> allPages() {
    std::vector<std::filesystem::path> pages{inRepository("README.md")};
    for (const auto& file : std::filesystem::recursive_directory_iterator(inRepository("docs"))) {
        if (file.path().extension() == ".md") pages.push_back(file.path());
    }
    return pages;
}

/// Those within the repository, as they are written.
std::vector<std::string> linksOf(const std::filesystem::path& page) {
    std::vector<std::string> links;
    for (const std::string& line : Page(page).prose) {
        for (size_t at = line.find("]("); at != std::string::npos; at = line.find("](", at + 2)) {
            const std::string link = line.substr(at + 2, line.find(')', at) - at - 2);
            if (link.find("://") == std::string::npos) links.push_back(link);
        }
    }
    return links;
}

std::filesystem::path fileOf(const std::string& link, const std::filesystem::path& page) {
    const std::string path = link.substr(0, link.find('#'));
    return path.empty() ? page : (page.parent_path() / path).lexically_normal();
}

/// By GitHub's rule.
std::string anchorOf(const std::string& heading) {
    std::string anchor = "#";
    for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
        if (letter == ' ') anchor += '-';
        if (std::isalnum(letter) != 0 || letter == '-' || letter == '_')
            anchor += static_cast<char>(std::tolower(letter));
    }
    return anchor;
}

bool hasHeading(const std::filesystem::path& page, const std::string& anchor) {
    return std::ranges::any_of(
        Page(page).prose, [&](const std::string& line) { return line.starts_with('#') && anchorOf(line) == anchor; });
}

TEST(Links, LeadToAFileAndAHeadingThatExist) {
    for (const std::filesystem::path& page : allPages()) {
        for (const std::string& link : linksOf(page)) {
            const std::filesystem::path file = fileOf(link, page);
            const size_t anchor = link.find('#');
            EXPECT_TRUE(exists(file) && (anchor == std::string::npos || hasHeading(file, link.substr(anchor))))
                << page << " links to " << link;
        }
    }
}

TEST(Links, LeadFromTheIndexToEveryPage) {
    const std::filesystem::path index = inRepository("docs/README.md");
    std::set<std::filesystem::path> listed{index, inRepository("README.md")};
    for (const std::string& link : linksOf(index)) listed.insert(fileOf(link, index));
    for (const std::filesystem::path& page : allPages()) EXPECT_TRUE(listed.contains(page)) << page;
}

}  // namespace
}  // namespace surefoot::manual
