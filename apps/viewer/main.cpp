// `surefoot play` starts this program with its own arguments.
#include "commands.hpp"
#include "process.hpp"
#include "viewer.hpp"

int main(int count, char** arguments) {
    using namespace surefoot;
    return cli::runAsProcess([&] {
        cli::CommandLine line;
        cli::declarePlayCommand(line, [](const cli::PlayArguments& given) -> Result<cli::Exit> {
            SUREFOOT_CLI_TRY(viewer::view(given));
            return cli::Exit::done;
        });
        return line.run(count, arguments);
    });
}
