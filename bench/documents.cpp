#include <malloc.h>

#include <cmath>

#include "harness.hpp"
#include "process_memory.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::bench {
namespace {

/// Its numbers are short, which is the worst case for memory against the size of the text.
std::string meshDocument(uint32_t triangles) {
    const auto cells = static_cast<uint32_t>(std::sqrt(triangles / 2.0));
    TriangleMesh mesh;
    for (uint32_t row = 0; row <= cells; ++row) {
        for (uint32_t column = 0; column <= cells; ++column) {
            const auto corner = static_cast<uint32_t>(mesh.vertices.size());
            const uint32_t below = corner + cells + 1;
            mesh.vertices.push_back({1.0 * column, std::round(4 * math::sin(row + 0.3 * column)), 1.0 * row});
            if (row == cells || column == cells) continue;
            mesh.indices.insert(mesh.indices.end(), {corner, below, corner + 1, corner + 1, below, below + 1});
        }
    }
    Scene scene;
    scene.createRoot()->add<Collider>({.shape = std::make_shared<const Shape>(std::move(mesh))}).value();
    return sceneText(scene, builtInSerializers()).value();
}

std::string crowdDocument(uint32_t nodes) {
    Scene scene;
    const Node root = scene.createRoot().value();
    for (uint32_t index = 1; index < nodes; ++index) {
        root.createChild({.position = {0.37 * index, 1, 0}})->add<PlaneCharacter>({.yaw = 0.01 * index}).value();
    }
    return sceneText(scene, builtInSerializers()).value();
}

struct DocumentCost {
    double load = 0, save = 0;  ///< In seconds for each byte.
};

DocumentCost costOfDocument(Report& report, const std::string& name, const std::string& text) {
    std::vector<double> loads, saves;
    for (int round = 0; round < 3; ++round) {
        Scene scene;
        // Otherwise only the small document would find its memory already mapped.
        malloc_trim(0);
        loads.push_back(cpuSeconds([&] { scene = parseScene(text, builtInSerializers()).value(); }));
        malloc_trim(0);
        saves.push_back(cpuSeconds([&] { sceneText(scene, builtInSerializers()).value(); }));
    }
    const auto bytes = static_cast<double>(text.size());
    report.figure(name + ": size", bytes / 1e6, "MB");
    report.figure(name + ": load", quantile(loads, 0.5) * 1e3, "ms");
    report.figure(name + ": save", quantile(saves, 0.5) * 1e3, "ms");
    return {quantile(loads, 0.5) / bytes, quantile(saves, 0.5) / bytes};
}

void reportDocumentGrowth(Report& report, const std::string& what, uint32_t count, std::string (*make)(uint32_t)) {
    const DocumentCost small = costOfDocument(report, std::to_string(count) + " " + what, make(count));
    const DocumentCost large = costOfDocument(report, std::to_string(10 * count) + " " + what, make(10 * count));
    report.atMost("ten times the " + what + ": load of a byte", large.load / small.load, "times", 1.5);
    report.atMost("ten times the " + what + ": save of a byte", large.save / small.save, "times", 1.5);
}

void reportPeakOfReading(Report& report) {
    const std::string text = meshDocument(2'000'000);
    resetPeakMemory();
    const double before = processMemory("VmRSS:");
    // The load has its own copy of the text, with room to spare, as it would from a file.
    std::string copy;
    copy.reserve(text.size() + 4096);
    copy = text;
    const Scene scene = parseScene(std::move(copy), builtInSerializers()).value();
    const double peak = (processMemory("VmHWM:") - before) / static_cast<double>(text.size());
    report.atMost("peak memory in reading 2000000 triangles", peak, "times the text", 8);
}

void measureDocuments(Report& report) {
    reportPeakOfReading(report);
    reportDocumentGrowth(report, "triangles", 200'000, meshDocument);
    reportDocumentGrowth(report, "nodes", 10'000, crowdDocument);
}

const Benchmark documents("documents", "loading and saving, as documents grow", measureDocuments);

}  // namespace
}  // namespace surefoot::bench
