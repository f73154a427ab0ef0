#pragma once

#include <memory>

#include "surefoot/mover/fast_paths.hpp"
#include "workloads.hpp"

namespace surefoot::bench {

/// The characters of a workload, under one controller or another.
class Runners {
public:
    virtual ~Runners() = default;

    [[nodiscard]] virtual Vec3 position(size_t index) const = 0;
    [[nodiscard]] virtual bool grounded(size_t index) const = 0;
    /// Runs forward at this heading from now on.
    virtual void head(size_t index, double yaw) = 0;
    virtual void jump(size_t index) = 0;
    virtual void teleport(size_t index, const Vec3& position) = 0;
    /// All that a game would call in one tick.
    virtual void step() = 0;
};

/// Swept characters in a `Simulation`.
std::unique_ptr<Runners> makeOurRunners(const Workload& workload, size_t threads = 1,
                                        FastPaths fastPaths = FastPaths::on);
/// The same in arrays, under a `BatchStepper`. The workload must have no crates.
std::unique_ptr<Runners> makeBatchRunners(const Workload& workload);
/// The settings of Jolt's character that have no counterpart in ours, and that its speed depends on.
struct JoltTuning {
    float padding = 0.02F;
    float predictiveDistance = 0.1F;
    bool enhancedEdgeRemoval = false;
};
/// `CharacterVirtual::ExtendedUpdate`, with the same capsule and limits.
std::unique_ptr<Runners> makeJoltRunners(const Workload& workload, const JoltTuning& tuning);

/// Gives runners the same seeded inputs whoever they are, and counts the work that they do.
class Coach {
public:
    Coach(const Workload& workload, std::unique_ptr<Runners> runners);

    /// A new heading every 2 s, a turn back at the border, and a jump on one tick in 600. Those that turn do so in
    /// between too, at up to 1 rad/s.
    void instruct();
    [[nodiscard]] Runners& runners() const { return *runners_; }

    /// In metres a second, horizontally.
    [[nodiscard]] double meanSpeed() const { return distance_ / (samples_ * stepSeconds); }
    [[nodiscard]] double groundedShare() const { return groundedSamples_ / samples_; }

private:
    const Workload& workload_;
    std::unique_ptr<Runners> runners_;
    std::vector<Vec3> positions_;
    std::vector<double> headings_, turnRates_;
    uint64_t tick_ = 0;
    double distance_ = 0;
    double samples_ = 0;
    double groundedSamples_ = 0;
};

}  // namespace surefoot::bench
