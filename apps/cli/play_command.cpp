#include <cerrno>
#include <cstring>

#include "commands.hpp"
#include "platform.hpp"
#include "play_arguments.hpp"

namespace surefoot::cli {
namespace {

/// Returns only if it fails.
Error becomeViewer(char** arguments) {
    const std::string viewer = programBeside(arguments[0], "surefoot-viewer");
    becomeProgram(viewer, arguments);
    const std::string cause = errno == ENOENT
                                  ? "it is not installed, or was built without GLFW, OpenGL, Dear ImGui or libpng"
                                  : std::strerror(errno);
    return {"", "the viewer cannot start: " + cause + ". `surefoot run` simulates with no window", viewer};
}

}  // namespace

void addPlayCommand(CommandLine& line, char** arguments) {
    declarePlayCommand(line, [arguments](const PlayArguments&) -> Result<Exit> { return becomeViewer(arguments); });
}

}  // namespace surefoot::cli
