#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/base/result.hpp"

namespace CLI {
class App;
}

namespace surefoot::cli {

enum class Exit : int {
    done = 0,
    refused = 1,  ///< What a command's `Error` becomes.
    wrongUsage = 2,
    found = 3,  ///< It ran, and found a divergence, a difference or a fault in a level.
};

/// Declares a command's arguments. The variables must last until it runs: keep them in a `shared_ptr` that the action
/// captures. A variable's first value is its default, and is shown in the help. Only this class's source includes
/// CLI11, which is slow to compile.
class Command {
public:
    using Action = std::function<Result<Exit>()>;
    /// Takes an option's text, or says what is wrong with it, which is wrong usage.
    using Parser = std::function<Status(const std::string& text)>;

    Command(CLI::App& app, Action& chosen) : app_(&app), chosen_(&chosen) {}

    /// A positional argument, named in capitals.
    void argument(const char* name, std::string& value, const char* help, bool required = true);
    void flag(const char* name, bool& value, const char* help);

    // `name` is as "--steps", and `meaning` as "N". Numbers are decimal and finite, whatever the locale.

    void option(const char* name, const char* meaning, std::string& value, const char* help);
    void option(const char* name, const char* meaning, uint64_t& value, const char* help, uint64_t least = 0,
                uint64_t most = uint64_t{1} << 53);
    /// Greater than 0.
    void option(const char* name, const char* meaning, double& value, const char* help);
    /// It may be given several times.
    void option(const char* name, const char* meaning, std::vector<std::string>& values, const char* help);
    void option(const char* name, const char* meaning, Parser parser, const char* help);
    void choice(const char* name, std::string& value, const std::vector<std::string>& words, const char* help);
    /// Makes an option that was declared above compulsory.
    void require(const char* name);

    /// Text for the end of the help, such as examples.
    void notes(const char* text);
    void onRun(Action action);

private:
    CLI::App* app_;
    Action* chosen_;
};

class CommandLine {
public:
    CommandLine();
    ~CommandLine();

    Command add(const char* name, const char* summary);
    /// Reads the arguments, runs the command that they name, and prints any error.
    Exit run(int count, char** arguments);

private:
    std::unique_ptr<CLI::App> app_;
    Command::Action chosen_;
};

/// Gives `words`, which are not from the command line, to the options that `declare` makes.
Status parseOptions(const std::function<void(Command&)>& declare, std::vector<std::string> words);

/// A finite decimal number, whatever the locale.
[[nodiscard]] Result<double> parseNumber(std::string_view text);

}  // namespace surefoot::cli
