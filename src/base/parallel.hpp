#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "base/float_mode.hpp"
#include "surefoot/base/executor.hpp"

namespace surefoot {

/// How many workers `forEachBatch` may use, and so how many scratch areas its caller needs.
inline size_t workerCount(const Executor* executor) { return executor != nullptr ? executor->concurrency() : 1; }

/// Calls `work(worker, first, end)` over the range from 0 to `count`, in batches of `batchSize`. No two calls at once
/// have the same `worker`. With no executor, all runs on the calling thread.
template <class Work>
void forEachBatch(Executor* executor, size_t count, size_t batchSize, const Work& work) {
    const size_t workers = std::min(workerCount(executor), (count + batchSize - 1) / batchSize);
    std::atomic<size_t> next{0};
    const auto drain = [&](size_t worker) {
        const StandardFloatMode floatMode;
        for (size_t first = 0; (first = next.fetch_add(batchSize, std::memory_order_relaxed)) < count;) {
            work(worker, first, std::min(first + batchSize, count));
        }
    };
    if (workers > 1) {
        executor->run(workers, drain);
    } else {
        drain(0);
    }
}

}  // namespace surefoot
