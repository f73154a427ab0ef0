#pragma once

#include <cstddef>
#include <memory>

#include "surefoot/base/function_ref.hpp"

namespace surefoot {

/// Where parallel work runs. Implement it to put Surefoot, and the solver inside it, on your game's own job system.
/// Results never depend on which executor is used.
class Executor {
public:
    virtual ~Executor() = default;

    /// How many tasks are worth running at once: at least 1, and always the same.
    [[nodiscard]] virtual size_t concurrency() const = 0;
    /// Calls `task` once with each index below `count`, and returns when all calls have. They may run on any threads,
    /// in any order, even one after another. `count` is at most `concurrency()`, and a task never calls `run`.
    virtual void run(size_t count, FunctionRef<void(size_t index)> task) = 0;
};

/// An executor of `threads` threads, counting the caller of `run`; 0 means one for each processor. If the system
/// will not start so many, it has those that did start, and its `concurrency` says so. Only one thread may call its
/// `run` at a time.
[[nodiscard]] std::unique_ptr<Executor> makeThreadPool(size_t threads = 0);

}  // namespace surefoot
