#include "objects.hpp"

namespace surefoot::c {
namespace {

constexpr uint32_t mostThreads = 1024;

#if defined(__wasm__) && !defined(__wasm_atomics__)
constexpr bool hasThreads = false;
#else
constexpr bool hasThreads = true;
#endif

/// The caller's job system.
class CallbackExecutor final : public Executor {
public:
    CallbackExecutor(uint32_t concurrency, sf_parallel_fn parallel, void* user)
        : concurrency_(concurrency), parallel_(parallel), user_(user) {}

    [[nodiscard]] size_t concurrency() const override { return concurrency_; }
    void run(size_t count, FunctionRef<void(size_t)> task) override {
        const auto runOne = [](void* erased, uint32_t index) { (*static_cast<decltype(task)*>(erased))(index); };
        parallel_(user_, static_cast<uint32_t>(count), runOne, &task);
    }

private:
    uint32_t concurrency_;
    sf_parallel_fn parallel_;
    void* user_;
};

/// Makes another executor safe to share, and brings a task's exception back to the calling thread.
class SafeExecutor final : public Executor {
public:
    /// With none, all runs on the calling thread.
    explicit SafeExecutor(std::unique_ptr<Executor> inner) : inner_(std::move(inner)) {}

    [[nodiscard]] size_t concurrency() const override { return inner_ ? inner_->concurrency() : 1; }

    void run(size_t count, FunctionRef<void(size_t)> task) override {
        std::array<std::atomic<bool>, mostThreads> taken{};
        std::atomic<bool> hasFailed{false};
        std::exception_ptr failure;
        const auto runOnce = [&](size_t index) {
            if (index >= count || taken[index].exchange(true)) return;
            try {
                task(index);
            } catch (...) {
                if (!hasFailed.exchange(true)) failure = std::current_exception();
            }
        };
        if (inner_ && !isRunning_.exchange(true)) {
            const auto release = [](std::atomic<bool>* flag) { *flag = false; };
            const std::unique_ptr<std::atomic<bool>, decltype(release)> running(&isRunning_);
            inner_->run(count, runOnce);
        }
        // All of them if the threads are serving another call, and otherwise any that a job system has dropped.
        for (size_t index = 0; index < count; ++index) runOnce(index);
        if (failure) std::rethrow_exception(failure);
    }

private:
    std::unique_ptr<Executor> inner_;
    std::atomic<bool> isRunning_{false};
};

}  // namespace
}  // namespace surefoot::c

using namespace surefoot;
using namespace surefoot::c;

sf_status sf_executor_create_pool(uint32_t threads, sf_executor** executor) {
    return create("executor", executor, [&](sf_executor& made) {
        SF_TRY(requireAtMost("threads", threads, mostThreads));
        std::unique_ptr<Executor> pool;
        if constexpr (hasThreads) {
            pool = makeThreadPool(threads);
            if (pool->concurrency() > mostThreads) pool = makeThreadPool(mostThreads);
        } else if (threads > 1) {
            return fail(SF_UNSUPPORTED, "threads", "must be 0 or 1, because this build has no threads");
        }
        made.shared = std::make_shared<SafeExecutor>(std::move(pool));
        return ok;
    });
}

sf_status sf_executor_create(uint32_t concurrency, sf_parallel_fn parallel, void* user, sf_executor** executor) {
    return create("executor", executor, [&](sf_executor& made) {
        if (concurrency < 1 || concurrency > mostThreads)
            return refuseValue("concurrency", "from 1 to 1024", concurrency);
        SF_NEED_FUNCTION(parallel);
        made.shared = std::make_shared<SafeExecutor>(std::make_unique<CallbackExecutor>(concurrency, parallel, user));
        return ok;
    });
}

sf_status sf_executor_destroy(sf_executor* executor) { return destroy("executor", executor); }
