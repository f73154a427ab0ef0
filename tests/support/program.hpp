#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <ostream>
#include <string>

#include "support/scratch_folder.hpp"

namespace surefoot {

struct ProgramOutcome {
    int status = -1;  ///< As a shell tells it: 128 and the number, after a signal.
    std::string out, err;

    friend std::ostream& operator<<(std::ostream& stream, const ProgramOutcome& outcome) {
        return stream << "status " << outcome.status << ", standard error: " << outcome.err;
    }
};

/// Runs a line of `sh` in `folder`, in which `surefoot` is the built program. For tests/cli.
///
///     const ProgramOutcome outcome = runShell(folder, "surefoot fmt - < scene.json");
inline ProgramOutcome runShell(const ScratchFolder& folder, const std::string& line) {
    const ScratchFolder streams;
    const std::string programs = std::filesystem::path(SUREFOOT_PROGRAM).parent_path();
    const std::string script = "cd '" + folder.path() + "' && PATH='" + programs + "':\"$PATH\" && { " + line +
                               "\n} </dev/null >'" + streams.path("out") + "' 2>'" + streams.path("err") + "'";
    const int ending = std::system(script.c_str());
    return {WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending), streams.read("out"), streams.read("err")};
}

}  // namespace surefoot
