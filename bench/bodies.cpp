#include <cmath>
#include <string>

#include "harness.hpp"
#include "rivals/jolt_boxes.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot::bench {
namespace {

constexpr Box yardFloor{{200, 0.5, 200}};

/// Stacks of `height` boxes on a square grid, each box turned a little from the one below.
std::vector<Pose> stackedBoxes(int count, int height) {
    const auto side = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(count) / height)));
    std::vector<Pose> poses;
    for (int i = 0; i < count; ++i) {
        const int column = i / height % side;
        const int row = i / height / side;
        const int level = i % height;
        poses.push_back({{2.0 * column - side, 0.5 + level, 2.0 * row - side}, rotationAbout({0, 1, 0}, 0.1 * level)});
    }
    return poses;
}

Simulation boxYard(std::span<const Pose> boxes, BodyType type, bool maySleep) {
    Scene scene;
    const Node root = *scene.createRoot();
    const auto addBody = [&](const Pose& pose, BodyType itsType, const std::shared_ptr<const Shape>& shape) {
        const Node node =
            *root.createChild({.position = pose.position,
                               .rotation = pose.rotation,
                               .authority = itsType == BodyType::fixed ? Authority::manual : Authority::physics});
        node.add<RigidBody>({.type = itsType}).value();
        node.add<Collider>({.shape = shape}).value();
    };
    addBody({{0, -yardFloor.halfExtents.y, 0}}, BodyType::fixed, shareShape(yardFloor));
    const auto cube = shareShape(Box{});
    for (const Pose& pose : boxes) addBody(pose, type, cube);
    return *Simulation::create(std::move(scene), {.physics = {.allowSleep = maySleep}});
}

/// The mean height of the dynamic bodies, and how many are awake.
std::pair<double, double> surveyBoxes(const Simulation& simulation) {
    double height = 0;
    double count = 0;
    double awake = 0;
    simulation.scene().forEach<RigidBody>([&](RigidBody body) {
        if (body.type() != BodyType::dynamic) return;
        height += body.host().position().y;
        count += 1;
        awake += body.sleeping() ? 0 : 1;
    });
    return {height / count, awake};
}

void raceBoxSteps(Report& report, int height, const std::string& layout) {
    const std::vector<Pose> boxes = stackedBoxes(5000, height);
    Simulation awake = boxYard(boxes, BodyType::dynamic, false);
    Simulation asleep = boxYard(boxes, BodyType::dynamic, true);
    for (int step = 0; step < 600 && surveyBoxes(asleep).second > 0; ++step) asleep.step().orAbort();
    JoltBoxes jolt(yardFloor, boxes, false);
    // The machine's speed drifts within the time of a usual turn, so each short turn is compared with the next.
    constexpr int stepsInTurn = 2, turns = 100, warmUpTurns = 15;
    const auto secondsOf = [](const std::function<void()>& step) {
        const auto turn = [&] {
            for (int i = 0; i < stepsInTurn; ++i) step();
        };
        return cpuSeconds(turn) / stepsInTurn;
    };
    std::vector<double> steps, ratios;
    for (int turn = -warmUpTurns; turn < turns; ++turn) {
        const double ours = secondsOf([&] { awake.step().orAbort(); });
        const double theirs = secondsOf([&] { jolt.step(awake.dt()); });
        if (turn < 0) continue;
        steps.push_back(ours);
        ratios.push_back(ours / theirs);
    }
    const double awakeSeconds = quantile(steps, 0.5), asleepSeconds = race({[&] { asleep.step().orAbort(); }})[0];

    report.figure("5,000 awake boxes " + layout + ", a step", awakeSeconds * 1e3, "ms");
    report.atMost("  against bare Jolt", quantile(ratios, 0.5), "times", 1.15);
    report.atMost("  difference in mean height", std::abs(surveyBoxes(awake).first - jolt.meanHeight()), "m", 0.05);
    report.atMost("  asleep, against awake", 100 * asleepSeconds / awakeSeconds, "%", 5);
    report.atMost("  of those, still awake", surveyBoxes(asleep).second, "boxes", 0);
}

void raceBoxSnapshots(Report& report) {
    const std::vector<Pose> boxes = stackedBoxes(1000, 5);
    Simulation simulation = boxYard(boxes, BodyType::dynamic, false);
    JoltBoxes jolt(yardFloor, boxes, false);
    Snapshot snapshot;
    std::vector<double> saves;
    std::vector<double> restores;
    for (int round = 0; round < 60; ++round) {
        const auto stepBoth = [&] {
            simulation.step().orAbort();
            jolt.step(simulation.dt());
        };
        stepBoth();
        const double ourSave = cpuSeconds([&] { simulation.save(snapshot).orAbort(); });
        saves.push_back(ourSave / cpuSeconds([&] { jolt.save(); }));
        stepBoth();
        const double ourRestore = cpuSeconds([&] { simulation.restore(snapshot).orAbort(); });
        restores.push_back(ourRestore / cpuSeconds([&] { jolt.restore(); }));
    }
    report.figure("1,000 awake boxes, saving against Jolt's own", quantile(saves, 0.5), "times");
    report.figure("  restoring", quantile(restores, 0.5), "times");
}

void raceBodies(Report& report) {
    raceBoxSteps(report, 5, "in stacks of 5");
    raceBoxSteps(report, 1, "side by side");
    raceBoxSnapshots(report);
    Simulation level = boxYard(stackedBoxes(100'000, 1), BodyType::fixed, true);
    report.figure("100,000 static bodies, a step", race({[&] { level.step().orAbort(); }})[0] * 1e6, "us");
}

const Benchmark bodiesBenchmark("bodies", "rigid bodies through the whole simulation step, beside bare Jolt",
                                raceBodies);

}  // namespace
}  // namespace surefoot::bench
