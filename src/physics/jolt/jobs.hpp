#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystem.h>

#include <atomic>
#include <mutex>
#include <vector>

#include "surefoot/base/executor.hpp"

namespace surefoot::jolt {

/// Runs Jolt's jobs on an `Executor`. An update queues its first jobs and then waits; each of the executor's tasks
/// takes jobs until none is left unfinished, so that one task alone can do them all.
class ExecutorJobs final : public JPH::JobSystem {
public:
    static constexpr size_t mostWorkers = 32;

    ExecutorJobs();

    /// Null for the calling thread alone.
    void use(Executor* executor) { executor_ = executor; }

    [[nodiscard]] int GetMaxConcurrency() const override;
    JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& function,
                        JPH::uint32 dependencies) override;
    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier* /*barrier*/) override {}
    void WaitForJobs(Barrier* barrier) override;

private:
    /// Every job belongs to the one update in progress, so a count of them does a barrier's work.
    class IdleBarrier final : public Barrier {
        void AddJob(const JobHandle& /*job*/) override {}
        void AddJobs(const JobHandle* /*jobs*/, JPH::uint /*count*/) override {}
        void OnJobFinished(Job* /*job*/) override {}
    };

    void QueueJob(Job* job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job** jobs, JPH::uint count) override;
    void FreeJob(Job* job) override { jobs_.DestructObject(job); }
    Job* take();
    void work();

    Executor* executor_ = nullptr;
    IdleBarrier barrier_;
    JPH::FixedSizeFreeList<Job> jobs_;
    std::mutex mutex_;
    std::vector<Job*> queue_;
    size_t taken_ = 0;
    std::atomic<size_t> waiting_{0};
    std::atomic<size_t> unfinished_{0};
};

}  // namespace surefoot::jolt
