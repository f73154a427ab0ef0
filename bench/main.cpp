#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <map>

#include "harness.hpp"
#include "surefoot/base/files.hpp"

using surefoot::bench::Benchmark;

int main(int argc, char** argv) {
    std::map<std::string, const Benchmark*> all;
    for (const Benchmark* each = Benchmark::first; each != nullptr; each = each->next) {
        if (all.emplace(each->name, each).second) continue;
        std::fprintf(stderr, "Two benchmarks are called %s.\n", each->name);
        return 1;
    }

    std::map<std::string, const Benchmark*> chosen;
    std::vector<std::string> levelFiles;
    constexpr std::string_view chartOption = "--chart=";
    std::string chartFile;
    for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
        std::error_code ignored;
        if (word.starts_with(chartOption)) {
            chartFile = word.substr(chartOption.size());
        } else if (all.contains(word)) {
            chosen[word] = all[word];
        } else if (std::filesystem::is_regular_file(word.substr(0, word.rfind(':')), ignored)) {
            levelFiles.push_back(word);
        } else {
            if (word != "--help") std::fprintf(stderr, "%s is neither a benchmark nor a file.\n", word.c_str());
            std::puts(
                "usage: surefoot-bench [BENCHMARK...] [LEVEL_FILE[:SCALE]...] [--chart=SVG_FILE]\n"
                "Exit status 3: a target was missed.");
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
    if (const surefoot::Status saved =
            chartFile.empty() ? surefoot::Status() : surefoot::writeFile(chartFile, chartOf(report.races));
        !saved) {
        std::fprintf(stderr, "%s\n", saved.error().describe().c_str());
        return 1;
    }
    return report.misses() > 0 ? 3 : 0;
}
