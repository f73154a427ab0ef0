#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "chart.hpp"

namespace surefoot::bench {

/// Prints a benchmark's figures, and remembers whether each met its target.
class Report {
public:
    explicit Report(std::vector<std::string> levelFiles) : levelFiles_(std::move(levelFiles)) {}

    void figure(std::string_view name, double value, std::string_view unit);
    void atLeast(std::string_view name, double value, std::string_view unit, double target);
    void atMost(std::string_view name, double value, std::string_view unit, double target);

    /// The level files named on the command line, each as FILE or FILE:SCALE.
    [[nodiscard]] const std::vector<std::string>& levelFiles() const { return levelFiles_; }
    [[nodiscard]] int misses() const { return misses_; }

    std::vector<RaceResult> races;  ///< For the chart.

private:
    void judge(std::string_view name, double value, std::string_view unit, const char* rule, double target, bool met);

    std::vector<std::string> levelFiles_;
    int misses_ = 0;
};

/// Declare one at namespace scope to add a benchmark to the program.
struct Benchmark {
    Benchmark(const char* itsName, const char* itsSummary, void (*itsRun)(Report&)) noexcept;

    const char* name;
    const char* summary;
    void (*run)(Report&);
    const Benchmark* next;

    static inline const Benchmark* first = nullptr;
};

/// The processor time that the calling thread spends in `work`, in seconds. Other programs do not add to it.
double cpuSeconds(const std::function<void()>& work);
double wallSeconds(const std::function<void()>& work);
/// The value that `share` of `samples` do not exceed.
double quantile(std::vector<double> samples, double share);

/// Calls each contender `warmUp` + `calls` times, taking turns of ten calls so that a change in the machine's speed
/// meets all alike. Returns the median processor seconds of one call of each, warm-up aside. `prepare` gets a
/// contender's index before each of its calls, and is not timed.
std::vector<double> race(const std::vector<std::function<void()>>& contenders, int calls = 240, int warmUp = 60,
                         const std::function<void(size_t)>& prepare = {}, decltype(cpuSeconds)* timer = cpuSeconds);

}  // namespace surefoot::bench
