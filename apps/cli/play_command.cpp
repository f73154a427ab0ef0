#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "commands.hpp"
#include "play_arguments.hpp"

namespace surefoot::cli {
namespace {

std::string viewerBeside(const char* programName) {
    std::error_code failure;
    std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", failure);
    if (failure) program = programName;
    return program.replace_filename("surefoot-viewer").string();
}

/// Returns only if it fails.
Error becomeViewer(char** arguments) {
    const std::string viewer = viewerBeside(arguments[0]);
    execvp(viewer.c_str(), arguments);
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
