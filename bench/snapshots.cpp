#include "harness.hpp"
#include "rivals/jolt_snapshots.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/replay/rollback.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot::bench {
namespace {

constexpr double yardHalfWidth = 500;
constexpr uint64_t rewindDepth = 8;

/// Characters that walk away from stacks of four crates, which are kept awake.
struct Yard {
    std::vector<Vec3> characters, crates;

    Yard(size_t characterCount, size_t crateCount) {
        const auto gridPlace = [](size_t index, double height, double side) {
            const size_t row = index / 32 + 2;
            return Vec3{2.0 * static_cast<double>(index % 32), height, side * 2 * static_cast<double>(row)};
        };
        for (size_t index = 0; index < characterCount; ++index) characters.push_back(gridPlace(index, 0.91, -1));
        for (size_t index = 0; index < crateCount; ++index) {
            crates.push_back(gridPlace(index / 4, 0.5 + static_cast<double>(index % 4), 1));
        }
    }

    [[nodiscard]] Simulation simulation() const {
        Scene scene;
        const Node root = *scene.createRoot();
        const Node floor = *root.createChild({.position = {0, -0.5, 0}});
        floor.add<RigidBody>({.type = BodyType::fixed}).value();
        floor.add<Collider>({.shape = shareShape(Box{{yardHalfWidth, 0.5, yardHalfWidth}})}).value();
        const auto cube = shareShape(Box{});
        for (const Vec3& place : crates) {
            const Node crate = *root.createChild({.position = place, .authority = Authority::physics});
            crate.add<RigidBody>({.mass = 20}).value();
            crate.add<Collider>({.shape = cube}).value();
        }
        Simulation made = *Simulation::create(std::move(scene), {.physics = {.allowSleep = false}});
        const json::Value walker = *json::parse(R"({"type":"group","transformAuthority":"kinematic","components":[
            {"type":"swept-character-controller","data":{"radius":0.4,"halfHeight":0.5}}]})");
        for (size_t index = 0; index < characters.size(); ++index) {
            const std::string id = "walker" + std::to_string(index);
            made.apply({id, input::Spawn{walker}}).orAbort();
            made.apply({id, input::Teleport{characters[index]}}).orAbort();
            made.apply({id, input::Move{1, 0}}).orAbort();
        }
        return made;
    }
};

void stepTimes(Simulation& simulation, uint64_t count) {
    for (; count > 0; --count) simulation.step().orAbort();
}

/// Both sides save the present state and then restore another, so that every pose really changes.
void raceSaveAndRestore(Report& report, const std::string& name, const Yard& yard, double target) {
    Simulation ours = yard.simulation();
    JoltSnapshots jolt(yardHalfWidth, yard.characters, yard.crates);
    std::array<Snapshot, 2> kept;
    for (Snapshot& snapshot : kept) {
        stepTimes(ours, rewindDepth);
        for (uint64_t step = 0; step < rewindDepth; ++step) jolt.step(ours.dt());
        ours.save(snapshot).orAbort();
        jolt.keep();
    }
    Snapshot present;
    size_t turn = 0;
    const std::vector<double> seconds =
        race({[&] {
                  ours.save(present).orAbort();
                  ours.restore(kept[turn ^= 1]).orAbort();
              },
              [&] { jolt.saveAndRestore(JoltSnapshots::Recorder::own); },
              [&] { jolt.saveAndRestore(JoltSnapshots::Recorder::buffer); }, [&] { ours.save(present).orAbort(); },
              [&] { static_cast<void>(ours.checksum()); }},
             100, 20);
    report.figure(name + ": save and restore", seconds[0] * 1e6, "us");
    report.figure(name + ": save alone", seconds[3] * 1e6, "us");
    report.figure(name + ": checksum", seconds[4] * 1e6, "us");
    report.figure(name + ": Jolt's save and restore, into a plain buffer", seconds[2] * 1e6, "us");
    report.atLeast(name + ": speed against that", seconds[2] / seconds[0], "times", target);
    report.figure(name + ": against Jolt's own recorder", seconds[1] / seconds[0], "times");
}

/// Through `Rollback`, so the snapshots that it takes on the way forward count too.
void raceRewind(Report& report) {
    const Yard yard(64, 200);
    Simulation plain = yard.simulation(), rewound = yard.simulation();
    Rollback rollback = *Rollback::create(rewound, {.window = rewindDepth});
    for (uint64_t step = 0; step < 60; ++step) rollback.advance().orAbort();
    stepTimes(plain, 60);

    // Both time the same eight steps, since those of settling crates cost more than later ones. One more step before
    // them brings each side into the processor's caches.
    std::vector<double> plainSeconds, rewindSeconds;
    for (int round = 0; round < 60; ++round) {
        const Input late{"walker0", input::Turn{0.01}};
        stepTimes(plain, 1);
        plain.apply(late).orAbort();
        plainSeconds.push_back(cpuSeconds([&] { stepTimes(plain, rewindDepth); }));
        while (rewound.stepNumber() < plain.stepNumber()) rollback.advance().orAbort();
        rollback.setInputs(rollback.oldestStep(), 0, {&late, 1}).orAbort();
        rewindSeconds.push_back(cpuSeconds([&] { rollback.catchUp().value(); }));
    }
    report.atMost("64 characters, 200 crates: states that differ", plain.checksum() != rewound.checksum(), "", 0);
    const double rewind = quantile(rewindSeconds, 0.5);
    report.figure("64 characters, 200 crates: rewind of 8 steps", rewind * 1e6, "us");
    report.atMost("64 characters, 200 crates: rewind against 8 plain steps", rewind / quantile(plainSeconds, 0.5),
                  "times", 1.3);
}

const Benchmark snapshotBenchmark("snapshots", "saving, restoring and rewinding, beside Jolt's SaveState",
                                  [](Report& report) {
                                      raceSaveAndRestore(report, "1,000 characters", {1000, 0}, 5);
                                      raceSaveAndRestore(report, "1,000 characters, 1,000 crates", {1000, 1000}, 1);
                                      raceRewind(report);
                                  });

}  // namespace
}  // namespace surefoot::bench
