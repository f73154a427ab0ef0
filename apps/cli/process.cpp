#include "process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <new>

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

int runAsProcess(const std::function<Exit()>& program) {
    occupyClosedStreams();
    handleSignals();
    try {
        return static_cast<int>(program());
    } catch (const std::bad_alloc&) {
        std::fputs("surefoot: there is not enough memory\n", stderr);
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "surefoot: %s\n", fault.what());
    }
    return static_cast<int>(Exit::refused);
}

}  // namespace surefoot::cli
