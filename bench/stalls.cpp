// Single steps in which something comes or goes in a large world.
#include <thread>

#include "base/random.hpp"
#include "harness.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot::bench {
namespace {

Simulation emptyWorld() {
    Scene scene;
    scene.createRoot().value();
    return *Simulation::create(std::move(scene));
}

Node addShape(Node parent, const Pose& pose, std::shared_ptr<const Shape> shape, BodyType type = BodyType::fixed) {
    const Authority authority = type == BodyType::fixed ? Authority::manual : Authority::physics;
    const Node node =
        *parent.createChild({.position = pose.position, .rotation = pose.rotation, .authority = authority});
    node.add<RigidBody>({.type = type}).value();
    node.add<Collider>({.shape = std::move(shape)}).value();
    return node;
}

/// Prepared on another thread, as a game would while it streams.
std::shared_ptr<const Shape> preparedField(uint32_t side) {
    HeightField field{side, side, std::vector<double>(size_t{side} * side), {side / 2.0, 1, side / 2.0}};
    Random random(side);
    for (double& height : field.heights) height = random.between(0, 0.1);
    std::shared_ptr<const Shape> shape;
    std::thread([&] { shape = prepareShape(std::move(field)).value(); }).join();
    return shape;
}

Vec3 gridPlace(int index) {
    const int row = index / 316;
    return {3.0 * (index % 316), 0.5, 3.0 * row};
}

/// Of a change and the step that takes it in.
double millisecondsOf(Simulation& simulation, const std::function<void()>& change) {
    return 1e3 * cpuSeconds([&] {
               change();
               simulation.step().orAbort();
           });
}

void measureStreaming(Report& report) {
    const auto terrain = preparedField(2049), tile = preparedField(129);
    std::array<std::vector<double>, 5> samples;
    for (int round = 0; round < 5; ++round) {
        Simulation simulation = emptyWorld();
        const Node root = simulation.scene().firstRoot();
        addShape(root, {}, terrain);
        simulation.step().orAbort();
        Node added;
        Snapshot withTile;
        samples[0].push_back(
            millisecondsOf(simulation, [&] { addShape(root, {{3, 0.6, 0}}, shareShape(Box{}), BodyType::dynamic); }));
        samples[1].push_back(millisecondsOf(simulation, [&] { added = addShape(root, {{600, 0, 0}}, tile); }));
        simulation.save(withTile).orAbort();
        samples[2].push_back(
            millisecondsOf(simulation, [&] { addShape(root, {{700, 0, 0}, rotationAbout({0, 1, 0}, 0.5)}, tile); }));
        samples[3].push_back(millisecondsOf(simulation, [&] { added.destroy(); }));
        samples[4].push_back(millisecondsOf(simulation, [&] { simulation.restore(withTile).orAbort(); }));
    }
    report.atMost("a 2049 x 2049 field, the step with the first dynamic body", quantile(samples[0], 0.5), "ms", 2);
    report.atMost("  the step that adds a prepared tile of 129 by 129", quantile(samples[1], 0.5), "ms", 2);
    report.figure("  one that adds another instance, turned", quantile(samples[2], 0.5), "ms");
    report.atMost("  one that removes the tile", quantile(samples[3], 0.5), "ms", 2);
    report.atMost("  a rewind that brings it back, and a step", quantile(samples[4], 0.5), "ms", 2);
}

void measureChecksums(Report& report) {
    Simulation simulation = emptyWorld();
    const Node root = simulation.scene().firstRoot();
    const auto cube = shareShape(Box{});
    for (int i = 0; i < 100'000; ++i) addShape(root, {gridPlace(i)}, cube);
    simulation.step().orAbort();
    report.figure("100,000 static boxes, preparing the solver",
                  1e3 * cpuSeconds([&] { simulation.world().prepareSolver().orAbort(); }), "ms");
    report.figure("  then the step with the first dynamic body",
                  millisecondsOf(simulation, [&] { addShape(root, {{0, 50, 0}}, cube, BodyType::dynamic); }), "ms");
    const auto hash = [&] { static_cast<void>(simulation.checksum()); };
    report.atMost("  a checksum after each step",
                  1e3 * race({hash}, 100, 10, [&](size_t) { simulation.step().orAbort(); })[0], "ms", 0.1);
}

void measureParts(Report& report) {
    Simulation simulation = emptyWorld();
    const auto cube = shareShape(Box{});
    const Node level = addShape(simulation.scene().firstRoot(), {}, cube);
    const auto addPart = [&](Node parent, const Vec3& position) {
        return parent.createChild({.position = position})->add<Collider>({.shape = cube})->host();
    };
    std::vector<Node> parts;
    for (int i = 1; i < 10'000; ++i) parts.push_back(addPart(level, gridPlace(i)));
    addShape(simulation.scene().firstRoot(), {{0, 1, 0}}, cube, BodyType::dynamic);
    simulation.step().orAbort();
    std::vector<double> removals, additions;
    for (int i = 0; i < 21; ++i) {
        removals.push_back(millisecondsOf(simulation, [&] { parts[size_t{400} * i].destroy(); }));
        additions.push_back(millisecondsOf(simulation, [&] { addPart(level, gridPlace(400 * i + 1)); }));
    }
    report.atMost("a static body of 10,000 colliders, a step that removes one", quantile(removals, 0.5), "ms", 2);
    report.atMost("  one that adds one", quantile(additions, 0.5), "ms", 2);

    const auto chainOf = [&](int length) {
        Simulation fresh = emptyWorld();
        return millisecondsOf(fresh,
                              [&] {
                                  Node last = addShape(fresh.scene().firstRoot(), {}, cube);
                                  for (int i = 0; i < length; ++i) last = addPart(last, {0.1, 0, 0});
                              }) /
               length;
    };
    report.atMost("nested colliders, the cost of each of 8,000 against 1,000", chainOf(8000) / chainOf(1000), "times",
                  2);
}

void measureSpawning(Report& report) {
    const auto secondsEach = [](int count) {
        Scene source;
        const Node root = *source.createRoot();
        std::vector<Input> spawns;
        for (int i = 0; i < count; ++i) {
            const Node box = addShape(root, {gridPlace(i)}, shareShape(Box{}));
            spawns.push_back({box.id(), input::Spawn{*writeNode(box, builtInSerializers())}});
        }
        Simulation simulation = emptyWorld();
        const double spawning = millisecondsOf(simulation, [&] {
            for (const Input& spawn : spawns) simulation.apply(spawn).orAbort();
        });
        const double removing = millisecondsOf(simulation, [&] {
            for (const Input& spawn : spawns) simulation.apply({spawn.node, input::Remove{}}).orAbort();
        });
        return std::pair(1e-3 * spawning / count, 1e-3 * removing / count);
    };
    const auto few = secondsEach(1000), many = secondsEach(16'000);
    report.figure("16,000 spawn inputs in one step", 1e6 * many.first, "us each");
    report.atMost("  against 1,000", many.first / few.first, "times", 2);
    report.figure("16,000 remove inputs", 1e6 * many.second, "us each");
    report.atMost("  against 1,000", many.second / few.second, "times", 2);
}

void measureStalls(Report& report) {
    measureStreaming(report);
    measureChecksums(report);
    measureParts(report);
    measureSpawning(report);
}

const Benchmark stallsBenchmark("stalls", "steps in which something comes or goes in a large world", measureStalls);

}  // namespace
}  // namespace surefoot::bench
