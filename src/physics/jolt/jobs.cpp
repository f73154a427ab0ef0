#include "physics/jolt/jobs.hpp"

#include <Jolt/Physics/PhysicsSettings.h>

#include <thread>

#include "base/parallel.hpp"

namespace surefoot::jolt {

ExecutorJobs::ExecutorJobs() {
    jobs_.Init(JPH::cMaxPhysicsJobs, 256);
    queue_.reserve(JPH::cMaxPhysicsJobs);
}

int ExecutorJobs::GetMaxConcurrency() const { return static_cast<int>(std::min(workerCount(executor_), mostWorkers)); }

JPH::JobHandle ExecutorJobs::CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& function,
                                       JPH::uint32 dependencies) {
    Job* job = &jobs_.Get(jobs_.ConstructObject(name, colour, this, function, dependencies));
    JobHandle handle(job);
    ++unfinished_;
    if (dependencies == 0) QueueJob(job);
    return handle;
}

void ExecutorJobs::QueueJobs(Job** jobs, JPH::uint count) {
    const std::lock_guard lock(mutex_);
    for (JPH::uint i = 0; i < count; ++i) {
        jobs[i]->AddRef();
        queue_.push_back(jobs[i]);
    }
    waiting_ += count;
}

ExecutorJobs::Job* ExecutorJobs::take() {
    if (waiting_ == 0) return nullptr;
    const std::lock_guard lock(mutex_);
    if (waiting_ == 0) return nullptr;
    --waiting_;
    return queue_[taken_++];
}

void ExecutorJobs::work() {
    const StandardFloatMode floatMode;
    while (unfinished_ > 0) {
        if (Job* job = take()) {
            job->Execute();
            job->Release();
            --unfinished_;
        } else {
            std::this_thread::yield();
        }
    }
}

void ExecutorJobs::WaitForJobs(Barrier* /*barrier*/) {
    if (const auto workers = static_cast<size_t>(GetMaxConcurrency()); workers > 1) {
        executor_->run(workers, [this](size_t /*index*/) { work(); });
    } else {
        work();
    }
    queue_.clear();
    taken_ = 0;
}

}  // namespace surefoot::jolt
