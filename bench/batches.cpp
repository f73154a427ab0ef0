#include "harness.hpp"
#include "runners.hpp"
#include "surefoot/mover/batch.hpp"

namespace surefoot::bench {
namespace {

class BatchRunners final : public Runners {
public:
    explicit BatchRunners(const Workload& workload) : inputs_(workload.starts.size()), caches_(workload.starts.size()) {
        for (const auto& [shape, pose] : workload.pieces) world_.add(shape, {.pose = pose}).value();
        for (const Vec3& place : workload.starts) {
            states_.push_back({.position = place});
            if (!workload.solid) continue;
            const SurfaceDef capsule{.pose = {place}, .kind = SurfaceKind::character, .owner = states_.size()};
            capsules_.push_back(*world_.add(Capsule{runner.radius, runner.halfHeight}, capsule));
        }
    }

    [[nodiscard]] Vec3 position(size_t index) const override { return states_[index].position; }
    [[nodiscard]] bool grounded(size_t index) const override { return states_[index].grounded; }
    void head(size_t index, double yaw) override { inputs_[index] = {.forward = 1, .yaw = yaw}; }
    void jump(size_t index) override { mover_.jump(states_[index]); }
    void teleport(size_t index, const Vec3& position) override { states_[index] = {.position = position}; }
    void step() override {
        const Mover* const mover = &mover_;
        stepper_.step({{&mover, 1}, states_, inputs_, caches_, {}, capsules_}, world_, stepSeconds).orAbort();
    }

private:
    Mover mover_ = *Mover::create(runner);
    CollisionWorld world_;
    std::vector<MoverState> states_;
    std::vector<MoverInput> inputs_;
    std::vector<MoverCache> caches_;
    std::vector<SurfaceId> capsules_;
    BatchStepper stepper_;
};

/// The seconds that a step of each takes.
std::vector<double> raceCoached(std::array<Coach, 2>& sides) {
    return race({[&] { sides[0].runners().step(); }, [&] { sides[1].runners().step(); }}, 240, 60,
                [&](size_t side) { sides[side].instruct(); });
}

void measureBatches(Report& report) {
    Workload crowd = crowdWorkload(Crowding::packedOnAFloor);
    crowd.crates.clear();
    for (const Workload& workload : {terrainWorkload(), townWorkload(), crowd}) {
        std::array sides{Coach(workload, makeBatchRunners(workload)), Coach(workload, makeOurRunners(workload))};
        const std::vector<double> seconds = raceCoached(sides);
        report.figure(workload.name + ": BatchStepper", seconds[0] * 1e6 / static_cast<double>(workload.starts.size()),
                      "us a character-step");
        report.atMost(workload.name + ": against Simulation::step", seconds[0] / seconds[1], "times", 1);
    }
}

void measurePlanet(Report& report) {
    const Workload planet = planetWorkload(), terrain = terrainWorkload();
    std::array sides{Coach(planet, makeOurRunners(planet)), Coach(terrain, makeOurRunners(terrain))};
    const std::vector<double> seconds = raceCoached(sides);
    std::array general{Coach(planet, makeOurRunners(planet, 1, FastPaths::off)),
                       Coach(terrain, makeOurRunners(terrain, 1, FastPaths::off))};
    const std::vector<double> generalSeconds = raceCoached(general);
    report.figure("planet: against the terrain, both without fast paths", generalSeconds[0] / generalSeconds[1],
                  "times");
    report.atLeast("planet: time on the ground", 100 * sides[0].groundedShare(), "%", 80);
    report.atMost("planet: a character's cost, against one on the terrain", seconds[0] / seconds[1], "times", 2);
}

const Benchmark batchRace("batch", "characters in arrays, beside a Simulation", measureBatches);
const Benchmark planetRace("planet", "characters whose up is a planet's, beside the terrain's", measurePlanet);

}  // namespace

std::unique_ptr<Runners> makeBatchRunners(const Workload& workload) { return std::make_unique<BatchRunners>(workload); }

}  // namespace surefoot::bench
