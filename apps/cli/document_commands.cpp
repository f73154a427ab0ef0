#include <cstdio>

#include "commands.hpp"
#include "messages.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::cli {
namespace {

struct DocumentArguments {
    std::string scene;
    std::string out = "-";
    uint64_t maxBytes = defaultSizeLimit;
    bool strict = false;
};

std::shared_ptr<DocumentArguments> declareDocument(Command& command) {
    auto arguments = std::make_shared<DocumentArguments>();
    command.argument("SCENE", arguments->scene, "A scene document");
    command.option("--max-bytes", "N", arguments->maxBytes, "Refuse a larger document", 1);
    return arguments;
}

Result<Exit> formatDocument(const DocumentArguments& arguments) {
    const DocumentOptions options{.maxBytes = arguments.maxBytes, .warnings = printWarning};
    const Result<Scene> scene = loadScene(arguments.scene, builtInSerializers(), options);
    SUREFOOT_CLI_TRY(scene);
    SUREFOOT_CLI_TRY(saveScene(arguments.out, *scene, builtInSerializers(), options));
    return Exit::done;
}

Result<Exit> checkDocument(const DocumentArguments& arguments) {
    bool warned = false;
    const auto hear = [&warned](std::string_view message) {
        warned = true;
        printWarning(message);
    };
    const Result<Scene> scene =
        loadScene(arguments.scene, builtInSerializers(), {.maxBytes = arguments.maxBytes, .warnings = hear});
    SUREFOOT_CLI_TRY(scene);
    const size_t count = scene->nodeCount();
    std::printf("%s: valid, %zu %s\n", printable(inputName(arguments.scene)).c_str(), count,
                count == 1 ? "node" : "nodes");
    return warned && arguments.strict ? Exit::found : Exit::done;
}

}  // namespace

void addFmtCommand(CommandLine& line) {
    Command command = line.add("fmt", "Load a scene and print it as canonical text");
    const auto arguments = declareDocument(command);
    command.option("--out", "FILE", arguments->out, "Where to write; it may be SCENE itself");
    command.notes("Equal scenes give equal bytes. Unknown keys and components are kept.");
    command.onRun([arguments] { return formatDocument(*arguments); });
}

void addCheckCommand(CommandLine& line) {
    Command command = line.add("check", "Validate a scene document");
    const auto arguments = declareDocument(command);
    command.flag("--strict", arguments->strict, "Exit with status 3 after a warning, such as for a misspelt key");
    command.notes("No world is built. To check what depends on one too, use `surefoot run SCENE --steps 0`.");
    command.onRun([arguments] { return checkDocument(*arguments); });
}

}  // namespace surefoot::cli
