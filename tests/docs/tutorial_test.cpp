// The pages that teach show the files of examples/tutorial whole, and what their programs really print.

#include <gtest/gtest.h>

#include <cstdio>
#include <map>
#include <set>

#include "docs/pages.hpp"

namespace surefoot::manual {
namespace {

std::vector<Block> teachingBlocks() {
    std::vector<Block> blocks = Page(inRepository("docs/tutorial.md")).blocks;
    for (const Block& block : Page(inRepository("docs/writing-a-mode.md")).blocks) blocks.push_back(block);
    return blocks;
}

std::string outputOf(const std::string& command) {
    std::string output;
    FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) return "The shell did not start.";
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) output += static_cast<char>(letter);
    EXPECT_EQ(pclose(pipe), 0) << command;
    return output;
}

TEST(Tutorial, ListsEachFileAsItIs) {
    std::map<std::string, std::string> listed;  // By the name in the comment that a listing starts with.
    for (const Block& block : teachingBlocks()) {
        const size_t start = block.text.find(' ') + 1;
        listed[block.text.substr(start, block.text.find(':') - start)] = block.text;
    }
    for (const auto& file : std::filesystem::directory_iterator(inRepository("examples/tutorial"))) {
        if (!file.is_regular_file()) continue;
        EXPECT_EQ(listed[file.path().filename()], textOf(file.path())) << file.path();
    }
}

TEST(Tutorial, ShowsWhatEachProgramPrints) {
    std::set<std::string> programs;
    for (const Block& block : teachingBlocks()) {
        if (block.language != "console") continue;
        const size_t end = block.text.find('\n'), folder = block.text.find("build/");
        ASSERT_TRUE(block.text.starts_with("$ ") && folder < end) << block.text;
        const std::string program = block.text.substr(folder + 6, end - folder - 6);
        const std::string command = block.text.substr(2, folder - 2) + "'" SUREFOOT_TUTORIAL_PROGRAMS "'/" + program;
        EXPECT_EQ(block.text.substr(end + 1), outputOf(command)) << command;
        programs.insert(program);
    }
    for (const auto& file : std::filesystem::directory_iterator(inRepository("examples/tutorial"))) {
        if (file.path().extension() != ".cpp") continue;
        EXPECT_TRUE(programs.contains(file.path().stem())) << file.path() << " is never run";
    }
}

}  // namespace
}  // namespace surefoot::manual
