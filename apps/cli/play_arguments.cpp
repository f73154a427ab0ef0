#include "play_arguments.hpp"

#include <cmath>
#include <filesystem>

#include "commands.hpp"
#include "messages.hpp"

namespace surefoot::cli {
namespace {

Result<double> wholeNumberWithin(std::string_view text, uint64_t least, uint64_t most) {
    const Result<double> number = parseNumber(text);
    if (number && *number == std::floor(*number) && *number >= static_cast<double>(least) &&
        *number <= static_cast<double>(most)) {
        return *number;
    }
    return Error{"", "needs whole numbers from " + std::to_string(least) + " to " + std::to_string(most)};
}

Status takeStep(std::string_view text, PlayArguments& arguments) {
    const Result<double> step = wholeNumberWithin(text, 0, 10'000'000);
    SUREFOOT_CLI_TRY(step);
    arguments.step = static_cast<uint64_t>(*step);
    return {};
}

Status takeSize(std::string_view text, PlayArguments& arguments) {
    const size_t middle = text.find('x');
    if (middle == text.npos) return Error{"", "must be as in 1280x720"};
    const Result<double> width = wholeNumberWithin(text.substr(0, middle), 16, 8192);
    const Result<double> height = wholeNumberWithin(text.substr(middle + 1), 16, 8192);
    SUREFOOT_CLI_TRY(width);
    SUREFOOT_CLI_TRY(height);
    arguments.width = static_cast<int>(*width);
    arguments.height = static_cast<int>(*height);
    return {};
}

Status takeLook(std::string_view text, PlayArguments& arguments) {
    const size_t middle = text.find(',');
    if (middle == text.npos) return Error{"", "must be two angles, as in 90,-20"};
    const Result<double> yaw = parseNumber(text.substr(0, middle));
    const Result<double> pitch = parseNumber(text.substr(middle + 1));
    SUREFOOT_CLI_TRY(yaw);
    SUREFOOT_CLI_TRY(pitch);
    if (std::abs(*pitch) > 90) return Error{"", "needs a pitch from -90 to 90"};
    arguments.yaw = std::fmod(*yaw, 360);
    arguments.pitch = *pitch;
    return {};
}

/// What is wrong with these arguments together, or nothing.
std::string_view playArgumentsClash(const PlayArguments& arguments) {
    if (!arguments.findings.empty() && !arguments.inputs.empty()) return "give --findings or --inputs, not both";
    if (arguments.findings.empty() && arguments.finding != 1) return "--finding needs --findings";
    if (arguments.scene.empty() && arguments.findings.empty() && !arguments.level.words().empty())
        return "the options for a level need a level";
    const auto replaces = [](const std::string& output, const std::string& input) {
        std::error_code ignored;
        return output != "-" && std::filesystem::equivalent(output, input, ignored);
    };
    for (const std::string& input : {arguments.scene, arguments.findings, arguments.inputs,
                                     arguments.level.surfacesFile(), arguments.level.characterFile()}) {
        if (replaces(arguments.screenshot, input)) return "--screenshot would replace an input file";
    }
    return {};
}

void declareViewOptions(Command& command, PlayArguments& arguments) {
    command.option("--screenshot", "FILE", arguments.screenshot, "Write a PNG picture and exit, showing no window");
    command.option(
        "--size", "WxH", [&](const std::string& text) { return takeSize(text, arguments); },
        "Of the window or the picture, in pixels (1280x720)");
    command.choice("--view", arguments.view, {"third", "first", "free"}, "Third or first person, or a free camera");
    command.option(
        "--look", "YAW,PITCH", [&](const std::string& text) { return takeLook(text, arguments); },
        "Where the camera looks, in degrees left of -Z and above level");
    command.option("--distance", "M", arguments.distance, "From the camera to the character");
    command.flag("--contacts", arguments.showContacts, "Show contacts and ground normals");
    command.flag("--panel", arguments.showPanel, "Keep the panel and the timeline in the --screenshot");
}

}  // namespace

void declarePlayCommand(CommandLine& line, std::function<Result<Exit>(const PlayArguments&)> action) {
    const auto arguments = std::make_shared<PlayArguments>();
    Command command = line.add("play", "Walk through a scene or a level in a window, or watch a recording");
    command.argument("SCENE", arguments->scene, "A scene document, a level or a recording; the playground if none",
                     false);
    command.option("--node", "ID", arguments->node, "The character to play, if not `hero` or the first");
    command.option("--findings", "FILE", arguments->findings,
                   "Show what `audit --json` found, in the scene and with the options that it had");
    command.option("--finding", "N", arguments->finding, "Which of them to start with", 1);
    command.option("--inputs", "FILE", arguments->inputs, "Put these inputs on the timeline, as `run` applies them");
    command.option(
        "--step", "N", [&given = *arguments](const std::string& text) { return takeStep(text, given); },
        "Start paused at this step, or take the --screenshot there");
    command.option("--dt", "SECONDS", arguments->dt, "The length of a step, unless SCENE is a recording");
    command.option("--save", "FILE", arguments->save, "Where F5 saves the scene");
    command.option("--record", "FILE", arguments->record, "Where F6 saves the timeline as a recording");
    command.flag("--ignore-poses", arguments->ignorePoses,
                 "Show a recording as this release simulates it, even if it holds poses");
    declareViewOptions(command, *arguments);
    arguments->level.declare(command);
    command.notes(
        "W A S D move, Space jumps, C crouches; click to look with the mouse. The panel lists the other keys.\n"
        "In a level the hero walks at 5 m/s, unless --speed, --character, --findings or --inputs is given.\n"
        "Examples:\n"
        "  surefoot play castle.glb --scale 0.01\n"
        "  surefoot play --findings out/findings.json --finding 2\n"
        "  surefoot play walk.sfr --step 120 --screenshot walk.png");
    command.onRun([arguments, play = std::move(action)]() -> Result<Exit> {
        const std::string_view clash = playArgumentsClash(*arguments);
        if (clash.empty()) return play(*arguments);
        printError({"", std::string(clash)});
        return Exit::wrongUsage;
    });
}

}  // namespace surefoot::cli
