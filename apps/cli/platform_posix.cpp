#if !defined(_WIN32)
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "platform.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot::cli {
namespace {

/// Dies of the signal after all, so that a shell sees what happened and stops its own loop.
void stopWithoutLitter(int signal) {
    discardUnfinishedOutputs();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void handleSignals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
        if (std::signal(signal, stopWithoutLitter) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    // A closed pipe or a limit on file size then fails the write, which is reported like any other failure.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

/// If a standard stream is closed, the next file opened would take its number, and messages would land in that file.
void occupyClosedStreams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

}  // namespace

void prepareProcess() {
    occupyClosedStreams();
    handleSignals();
}

void readArgumentsAsUtf8(int& /*count*/, char**& /*arguments*/) {}

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) == 1; }

std::string programBeside(const char* ownName, const std::string& name) {
    std::error_code failure;
    std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", failure);
    if (failure) program = ownName;
    return program.replace_filename(name).string();
}

void becomeProgram(const std::string& program, char** arguments) { execvp(program.c_str(), arguments); }

}  // namespace surefoot::cli
#endif
