// Documents, and simulations as a whole.

#include "session.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/snapshot.hpp"
#include "surefoot/simulation/trace.hpp"

namespace surefoot::python {

struct DocumentText {
    const char* text;
    uint64_t size;
    const char* name;
};

namespace {

Result<Scene> sceneFrom(const DocumentText& document, WarningSink warnings) {
    return parseScene({document.text, document.size}, builtInSerializers(),
                      {.maxBytes = document.size, .warnings = std::move(warnings)}, document.name);
}

Status giveText(const Scene& scene, Reply& reply) {
    Result<std::string> text = sceneText(scene, builtInSerializers(), {.warnings = reply.sink()});
    SUREFOOT_PYTHON_TRY(text);
    reply.bytes = *std::move(text);
    return {};
}

}  // namespace

SUREFOOT_PYTHON_API const ReplyView* writeWholeFile(const char* path, const char* bytes, uint64_t size) {
    return respond([&](Reply&) { return writeFile(path, {bytes, size}); });
}

SUREFOOT_PYTHON_API const ReplyView* checkDocument(const DocumentText* document) {
    return respond([&](Reply& reply) -> Status {
        SUREFOOT_PYTHON_TRY(sceneFrom(*document, reply.sink()));
        return {};
    });
}

SUREFOOT_PYTHON_API const ReplyView* canonicalText(const DocumentText* document) {
    return respond([&](Reply& reply) -> Status {
        // `checkDocument` has given the warnings of loading it.
        const Result<Scene> scene = sceneFrom(*document, [](std::string_view) {});
        return scene ? giveText(*scene, reply) : scene.error();
    });
}

SUREFOOT_PYTHON_API const ReplyView* createSimulation(const DocumentText* document, const char* optionsText,
                                                      Session** made) {
    return respond(optionsText, [&](Reply& reply, const json::Value& options) -> Status {
        auto session = std::make_unique<Session>();
        Result<Scene> scene = sceneFrom(*document, [](std::string_view) {});
        SUREFOOT_PYTHON_TRY(scene);
        scene->setWarningSink([kept = session.get()](std::string_view each) { kept->warnings.emplace_back(each); });
        const SimulationDef def{
            .dt = options["dt"].number(),
            .physics = {.dimension = options["dimension"].number() == 2 ? Dimension::two : Dimension::three,
                        .gravity = vectorFrom(options["gravity"]),
                        .allowSleep = options["allow_sleep"].boolean()},
            .threads = static_cast<size_t>(options["threads"].number())};
        Result<Simulation> simulation = Simulation::create(*std::move(scene), def);
        if (!simulation) return simulation.error().inFile(document->name);
        session->simulation = *std::move(simulation);
        reply.warnings.swap(session->warnings);
        *made = session.release();
        return {};
    });
}

SUREFOOT_PYTHON_API void destroySimulation(Session* session) { delete session; }

SUREFOOT_PYTHON_API const ReplyView* stepSimulation(Session* session, uint64_t steps) {
    return respond(session, [&](Reply&, Simulation& simulation) -> Status {
        for (uint64_t i = 0; i < steps; ++i) SUREFOOT_PYTHON_TRY(simulation.step());
        return {};
    });
}

SUREFOOT_PYTHON_API uint64_t stepNumberOf(const Session* session) { return session->simulation->stepNumber(); }

SUREFOOT_PYTHON_API const ReplyView* checksumOf(Session* session, uint64_t* checksum) {
    return respond(session, [&](Reply&, Simulation& simulation) {
        *checksum = simulation.checksum();
        return Status();
    });
}

/// Applies one line of inputs now, whatever step it names.
SUREFOOT_PYTHON_API const ReplyView* applyLine(Session* session, const char* line) {
    return respond(session, [&](Reply&, Simulation& simulation) -> Status {
        const Result<std::vector<TimedInput>> inputs = parseInputs(line);
        // The user never saw the line, so a place in it would not help.
        if (!inputs) return Error{inputs.error().field, inputs.error().message};
        for (const TimedInput& each : *inputs) SUREFOOT_PYTHON_TRY(simulation.apply(each.input));
        return {};
    });
}

SUREFOOT_PYTHON_API const ReplyView* createScript(const DocumentText* lines, std::vector<TimedInput>** made) {
    return respond([&](Reply&) -> Status {
        const Result<std::string> text = decodeText({lines->text, lines->size});
        Result<std::vector<TimedInput>> inputs = text ? parseInputs(*text) : text.error();
        if (!inputs) return inputs.error().inFile(lines->name);
        *made = new std::vector<TimedInput>(*std::move(inputs));
        return {};
    });
}

SUREFOOT_PYTHON_API void destroyScript(std::vector<TimedInput>* script) { delete script; }

/// Before each step, applies the inputs that name it.
SUREFOOT_PYTHON_API const ReplyView* playScript(Session* session, const std::vector<TimedInput>* script,
                                                const char* name, uint64_t steps) {
    return respond(session, [&](Reply&, Simulation& simulation) -> Status {
        for (uint64_t i = 0; i < steps; ++i) {
            for (const TimedInput& due :
                 std::ranges::equal_range(*script, simulation.stepNumber(), {}, &TimedInput::step)) {
                if (const Status applied = simulation.apply(due.input); !applied)
                    return Error{applied.error().field, applied.error().message, name, due.line};
            }
            SUREFOOT_PYTHON_TRY(simulation.step());
        }
        return {};
    });
}

SUREFOOT_PYTHON_API const ReplyView* presentDocument(Session* session) {
    return respond(session, [](Reply& reply, Simulation& simulation) { return giveText(simulation.scene(), reply); });
}

SUREFOOT_PYTHON_API const ReplyView* traceLine(Session* session) {
    return respond(session, [](Reply& reply, Simulation& simulation) {
        appendTraceLine(reply.bytes, simulation);
        return Status();
    });
}

SUREFOOT_PYTHON_API const ReplyView* saveSnapshot(Session* session, Snapshot** made) {
    return respond(session, [&](Reply&, Simulation& simulation) -> Status {
        auto snapshot = std::make_unique<Snapshot>();
        SUREFOOT_PYTHON_TRY(simulation.save(*snapshot));
        *made = snapshot.release();
        return {};
    });
}

SUREFOOT_PYTHON_API const ReplyView* restoreSnapshot(Session* session, const Snapshot* snapshot) {
    return respond(session, [&](Reply&, Simulation& simulation) { return simulation.restore(*snapshot); });
}

SUREFOOT_PYTHON_API const ReplyView* snapshotToBytes(const Snapshot* snapshot) {
    return respond([&](Reply& reply) {
        reply.attach(snapshot->toBytes());
        return Status();
    });
}

SUREFOOT_PYTHON_API const ReplyView* snapshotFromBytes(const std::byte* bytes, uint64_t size, Snapshot** made) {
    return respond([&](Reply&) -> Status {
        // Python has only the built-in components, which any simulation can read.
        const Result<Simulation> reader = Simulation::create(Scene());
        SUREFOOT_PYTHON_TRY(reader);
        Result<Snapshot> snapshot = reader->readSnapshot({bytes, size});
        SUREFOOT_PYTHON_TRY(snapshot);
        *made = new Snapshot(*std::move(snapshot));
        return {};
    });
}

SUREFOOT_PYTHON_API const ReplyView* compareSnapshots(const Snapshot* first, const Snapshot* second) {
    return respond([&](Reply& reply) {
        if (const std::optional<Difference> found = firstDifference(*first, *second)) reply.value = found->describe();
        return Status();
    });
}

SUREFOOT_PYTHON_API void destroySnapshot(Snapshot* snapshot) { delete snapshot; }

}  // namespace surefoot::python
