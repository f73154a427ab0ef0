#pragma once

#include "command_line.hpp"
#include "level_arguments.hpp"

namespace surefoot::cli {

/// What `surefoot play` takes. The command checks them, and the viewer reads them again.
struct PlayArguments {
    std::string scene;  ///< Empty for the playground.
    std::string node, findings, inputs;
    uint64_t finding = 1;
    std::optional<uint64_t> step;
    double dt = 1.0 / 60;
    LevelArguments level;
    std::string save, record, screenshot;
    bool ignorePoses = false;

    std::string view = "third";
    std::optional<double> yaw;  ///< In degrees, like the next.
    double pitch = -20;
    double distance = 6;
    bool showPanel = false, showContacts = false;
    int width = 1280, height = 720;
};

/// Adds the command `play`, which calls `action` unless its arguments clash.
void declarePlayCommand(CommandLine& line, std::function<Result<Exit>(const PlayArguments&)> action);

}  // namespace surefoot::cli
