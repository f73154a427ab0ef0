#include "harness.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <utility>

namespace surefoot::bench {
namespace {

double secondsOn(clockid_t clock, const std::function<void()>& work) {
    timespec start{};
    timespec end{};
    clock_gettime(clock, &start);
    work();
    clock_gettime(clock, &end);
    return static_cast<double>(end.tv_sec - start.tv_sec) + 1e-9 * static_cast<double>(end.tv_nsec - start.tv_nsec);
}

void printFigure(std::string_view name, double value, std::string_view unit) {
    std::printf("  %-58s %10.4g %s", std::string(name).c_str(), value, std::string(unit).c_str());
}

}  // namespace

void Report::figure(std::string_view name, double value, std::string_view unit) {
    printFigure(name, value, unit);
    std::puts("");
}

void Report::atLeast(std::string_view name, double value, std::string_view unit, double target) {
    judge(name, value, unit, "at least", target, value >= target);
}

void Report::atMost(std::string_view name, double value, std::string_view unit, double target) {
    judge(name, value, unit, "at most", target, value <= target);
}

void Report::judge(std::string_view name, double value, std::string_view unit, const char* rule, double target,
                   bool met) {
    printFigure(name, value, unit);
    std::printf("  (%s %g: %s)\n", rule, target, met ? "met" : "MISSED");
    misses_ += met ? 0 : 1;
}

Benchmark::Benchmark(const char* itsName, const char* itsSummary, void (*itsRun)(Report&)) noexcept
    : name(itsName), summary(itsSummary), run(itsRun), next(std::exchange(first, this)) {}

double cpuSeconds(const std::function<void()>& work) { return secondsOn(CLOCK_THREAD_CPUTIME_ID, work); }

double wallSeconds(const std::function<void()>& work) { return secondsOn(CLOCK_MONOTONIC, work); }

double quantile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples[static_cast<size_t>(share * static_cast<double>(samples.size() - 1))];
}

std::vector<double> race(const std::vector<std::function<void()>>& contenders, int calls, int warmUp,
                         const std::function<void(size_t)>& prepare, decltype(cpuSeconds)* timer) {
    constexpr int turn = 10;
    std::vector<std::vector<double>> samples(contenders.size());
    for (int first = -warmUp; first < calls; first += turn) {
        for (size_t i = 0; i < contenders.size(); ++i) {
            for (int call = first; call < std::min(first + turn, calls); ++call) {
                if (prepare) prepare(i);
                const double seconds = timer(contenders[i]);
                if (call >= 0) samples[i].push_back(seconds);
            }
        }
    }
    std::vector<double> medians(contenders.size());
    std::ranges::transform(samples, medians.begin(), [](const auto& each) { return quantile(each, 0.5); });
    return medians;
}

}  // namespace surefoot::bench
