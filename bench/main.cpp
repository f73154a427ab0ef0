#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <map>

#include "harness.hpp"

using surefoot::bench::Benchmark;

int main(int argc, char** argv) {
    std::map<std::string, const Benchmark*> all;
    for (const Benchmark* each = Benchmark::first; each != nullptr; each = each->next) all[each->name] = each;

    std::map<std::string, const Benchmark*> chosen;
    std::vector<std::string> levelFiles;
    for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
        std::error_code ignored;
        if (all.contains(word)) {
            chosen[word] = all[word];
        } else if (std::filesystem::is_regular_file(word.substr(0, word.rfind(':')), ignored)) {
            levelFiles.push_back(word);
        } else {
            if (word != "--help") std::fprintf(stderr, "%s is neither a benchmark nor a file.\n", word.c_str());
            std::puts(
                "usage: surefoot-bench [BENCHMARK...] [LEVEL_FILE[:SCALE]...]\nExit status 3: a target was missed.");
            for (const auto& [name, each] : all) std::printf("  %-12s %s\n", name.c_str(), each->summary);
            return word == "--help" ? 0 : 2;
        }
    }

    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    surefoot::bench::Report report(levelFiles);
    for (const auto& [name, each] : chosen.empty() ? all : chosen) {
        std::printf("%s: %s\n", name.c_str(), each->summary);
        each->run(report);
    }
    return report.misses() > 0 ? 3 : 0;
}
