#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "surefoot/base/executor.hpp"

namespace surefoot {
namespace {

/// Whoever is free claims the next task, so a caller never waits for a worker that has not woken yet.
class ThreadPool final : public Executor {
public:
    explicit ThreadPool(size_t threads) {
        try {
            while (concurrency() < threads) workers_.emplace_back([this] { serve(); });
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): `concurrency` tells how many started
        }
    }

    ~ThreadPool() override {
        publish([this] { stopping_ = true; });
        for (std::thread& worker : workers_) worker.join();
    }

    [[nodiscard]] size_t concurrency() const override { return workers_.size() + 1; }

    void run(size_t count, FunctionRef<void(size_t)> task) override {
        task_ = &task;
        unfinished_ = count;
        publish([&] { unclaimed_ = count; });
        drain();
        await([this] { return unfinished_ == 0; });
    }

private:
    void serve() {
        while (!stopping_) {
            drain();
            await([this] { return stopping_ || unclaimed_ > 0; });
        }
    }

    void drain() {
        for (size_t left = unclaimed_; left > 0;) {
            if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
            (*task_)(left - 1);
            publish([this] { --unfinished_; });
            left = unclaimed_;
        }
    }

    void publish(const auto& change) {
        {
            const std::lock_guard lock(mutex_);
            change();
        }
        changed_.notify_all();
    }

    void await(const auto& ready) {
        // Waking a sleeping thread takes longer than the gaps between the parallel parts of a step.
        constexpr int yieldsBeforeSleep = 400;
        for (int i = 0; i < yieldsBeforeSleep; ++i) {
            if (ready()) return;
            std::this_thread::yield();
        }
        std::unique_lock lock(mutex_);
        changed_.wait(lock, ready);
    }

    const FunctionRef<void(size_t)>* task_ = nullptr;
    std::atomic<size_t> unclaimed_{0};
    std::atomic<size_t> unfinished_{0};
    std::atomic<bool> stopping_{false};
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::thread> workers_;
};

}  // namespace

std::unique_ptr<Executor> makeThreadPool(size_t threads) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    // Starting a thread would abort there, not throw.
    threads = 1;
#endif
    return std::make_unique<ThreadPool>(threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace surefoot
