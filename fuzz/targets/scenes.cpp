// Documents and inputs: read alone, and run together.

#include <algorithm>

#include "surefoot/document/document.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/snapshot.hpp"
#include "surefoot/simulation/trace.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

constexpr uint64_t stepsToRun = 6;

Result<Scene> sceneFrom(std::string_view text) {
    return parseScene(std::string(text), builtInSerializers(), {.warnings = ignoreWarning});
}

/// A document tells whether a body was asleep, but every body loads awake.
std::string withBodiesAwake(std::string text) {
    constexpr std::string_view asleep = R"("sleeping":true)";
    for (size_t at = 0; (at = text.find(asleep, at)) != std::string::npos;) {
        text.replace(at, asleep.size(), R"("sleeping":false)");
    }
    return text;
}

void promiseSameTextAfterReload(const Scene& scene) {
    Result<std::string> saved = sceneText(scene, builtInSerializers());
    if (!accepted(saved)) return;
    saved = withBodiesAwake(*std::move(saved));
    const Scene again = promised(sceneFrom(*saved), "what is saved loads");
    const std::string resaved = promised(sceneText(again, builtInSerializers()), "what is loaded saves");
    const size_t alike = std::ranges::mismatch(*saved, resaved).in1 - saved->begin();
    const size_t from = alike - std::min<size_t>(alike, 80);
    promise(resaved == *saved,
            "a save is stable: " + saved->substr(from, 160) + " became " + resaved.substr(from, 160));
}

void promiseFiniteTrace(const Simulation& simulation) {
    std::string line;
    appendTraceLine(line, simulation);
    const json::Value state = promised(json::parse(line), "a trace is JSON");
    for (const json::Member& node : state["nodes"].members()) {
        promise(json::toText(node.value).find("null") == std::string::npos, "a trace is finite: " + line);
    }
}

/// Leaves in `inputs` only those that were not refused.
void playToTheEnd(Simulation& simulation, std::vector<TimedInput>& inputs) {
    while (simulation.stepNumber() < stepsToRun) {
        std::erase_if(inputs, [&](const TimedInput& each) {
            return each.step == simulation.stepNumber() && !accepted(simulation.apply(each.input));
        });
        promise(simulation.step(), "a simulation steps");
    }
    promiseFiniteTrace(simulation);
}

/// Returns whether no input was refused. The second run is without those that were, as a recording's replay would be.
bool playTwice(Simulation& simulation, std::vector<TimedInput> inputs) {
    const size_t given = inputs.size();
    Snapshot start, first, second;
    simulation.save(start).orAbort();
    playToTheEnd(simulation, inputs);
    const uint64_t checksum = simulation.checksum();
    simulation.save(first).orAbort();
    promiseSameTextAfterReload(simulation.scene());

    promise(simulation.restore(start), "a snapshot restores");
    playToTheEnd(simulation, inputs);
    if (simulation.checksum() == checksum) return inputs.size() == given;
    simulation.save(second).orAbort();
    const std::optional<Difference> difference = firstDifference(first, second);
    promise(false, (inputs.size() == given ? "a rewound run repeats itself: " : "a refusal changes nothing: ") +
                       (difference ? difference->describe() : ""));
    return false;
}

/// Each child of the root of the kept version-1 document, in a document with the children called `company`.
std::vector<std::string> sampleDocuments(const std::vector<std::string_view>& company) {
    const json::Value whole = *json::parse(fixture("tests/document/version-1.json"));
    const std::span<const json::Value> nodes = whole["nodes"].items()[0]["children"].items();
    std::vector<std::string> documents;
    for (const json::Value& chosen : nodes) {
        json::Value document = whole;
        json::Value& children = document.find("nodes")->items()[0].set("children", json::Value::array());
        for (const json::Value& node : nodes) {
            if (&node == &chosen || std::ranges::count(company, node["id"].string()) > 0) children.push(node);
        }
        if (sceneFrom(json::toText(document))) documents.push_back(json::toText(document));
    }
    return documents;
}

}  // namespace

bool runDocument(std::string_view bytes) {
    const Result<Scene> scene = sceneFrom(bytes);
    if (accepted(scene)) promiseSameTextAfterReload(*scene);
    return scene.ok();
}

std::vector<std::string> documentSeeds() { return sampleDocuments({}); }

bool runInputs(std::string_view bytes) {
    const Result<std::string> text = decodeText(std::string(bytes));
    if (!accepted(text)) return false;
    const Result<std::vector<TimedInput>> inputs = parseInputs(*text);
    if (!accepted(inputs)) return false;
    for (const TimedInput& each : *inputs) {
        std::string line;
        appendInputLine(line, each.step, each.input);
        const std::vector<TimedInput> again = promised(parseInputs(line), "a written input reads: " + line);
        promise(again.size() == 1 && again[0].step == each.step, "an input reads back: " + line);
        std::string lineAgain;
        appendInputLine(lineAgain, again[0].step, again[0].input);
        promise(lineAgain == line, "an input reads back the same: " + line);
    }
    Simulation simulation = stage();
    return playTwice(simulation, *inputs);
}

/// The first line is a document, whose keys "dt" and "flat" choose the world. Any others are inputs.
bool runSteps(std::string_view bytes) {
    const std::string_view document = bytes.substr(0, bytes.find('\n'));
    const Result<json::Value> keys = json::parse(document);
    Result<Scene> scene = sceneFrom(document);
    const Result<std::vector<TimedInput>> inputs = parseInputs(bytes.substr(document.size()));
    if (!keys || !scene || !inputs) return false;
    SimulationDef def{.physics = {.dimension = (*keys)["flat"].boolean() ? Dimension::two : Dimension::three}};
    if (const json::Value* dt = keys->find("dt")) def.dt = dt->number();
    Result<Simulation> simulation = Simulation::create(*std::move(scene), def);
    return accepted(simulation) && playTwice(*simulation, *inputs);
}

/// Each sample that belongs in a 3D world, with a character and a crate that land on it.
std::vector<std::string> stepSeeds() {
    std::vector<std::string> seeds;
    for (const std::string& document : sampleDocuments({"hero", "crate"})) {
        const Scene scene = *sceneFrom(document);
        if (!Simulation::create(*sceneFrom(document))) continue;
        Vec3 place;
        for (const Node node : scene.find("root").children()) {
            if (node.id() != "hero" && node.id() != "crate") place = node.position();
        }
        std::string seed = R"({"dt":0.05,)" + document.substr(1) + '\n';
        appendInputLine(seed, 0, {"hero", input::Teleport{place + Vec3{0.6, 1, 0.3}}});
        appendInputLine(seed, 0, {"hero", input::Move{0.3, -1}});
        appendInputLine(seed, 0, {"crate", input::Teleport{place + Vec3{-0.3, 0.8, 0.2}}});
        seeds.push_back(seed);
    }
    return seeds;
}

}  // namespace surefoot::fuzz
