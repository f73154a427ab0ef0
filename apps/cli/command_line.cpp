#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include "messages.hpp"
#include "surefoot/base/files.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/version.hpp"

namespace surefoot::cli {
namespace {

template <class Number>
bool readsWholly(std::string_view text, Number& number) {
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    return fault == std::errc() && end == text.data() + text.size();
}

Exit exitAfter(const Result<Exit>& outcome) {
    if (outcome) return *outcome;
    printError(outcome.error());
    return Exit::refused;
}

Exit printHelp(const std::string& text) {
    const Status written = writeFile("-", text);
    return written ? Exit::done : exitAfter(written.error());
}

}  // namespace

Result<double> parseNumber(std::string_view text) {
    double number = 0;
    if (readsWholly(text, number) && std::isfinite(number)) return number;
    const char* hint = text.find(',') == text.npos ? "" : "; use a decimal point, not a comma";
    return Error{"", "must be a number, but is " + json::toText(text) + hint};
}

Status parseOptions(const std::function<void(Command&)>& declare, std::vector<std::string> words) {
    CLI::App app;
    app.set_help_flag();
    Command::Action unused;
    Command command(app, unused);
    declare(command);
    // CLI11 takes them from the back.
    std::ranges::reverse(words);
    try {
        app.parse(words);
    } catch (const CLI::ParseError& fault) {
        return Error{"", fault.what()};
    }
    return {};
}

void Command::argument(const char* name, std::string& value, const char* help, bool required) {
    app_->add_option(name, value, help)->required(required)->type_name("");
}

void Command::flag(const char* name, bool& value, const char* help) { app_->add_flag(name, value, help); }

void Command::option(const char* name, const char* meaning, Parser parser, const char* help) {
    const auto take = [name, parse = std::move(parser)](const std::string& text) {
        if (const Status taken = parse(text); !taken) throw CLI::ValidationError(name, taken.error().describe());
    };
    app_->add_option_function<std::string>(name, take, help)->type_name(meaning);
}

void Command::option(const char* name, const char* meaning, std::string& value, const char* help) {
    const auto parse = [&value](const std::string& text) -> Status {
        if (text.empty()) return Error{"", "must not be empty"};
        value = text;
        return {};
    };
    option(name, meaning, parse, help);
    app_->get_option(name)->default_str(value);
}

void Command::option(const char* name, const char* meaning, uint64_t& value, const char* help, uint64_t least,
                     uint64_t most) {
    const auto parse = [&value, least, most](const std::string& text) -> Status {
        if (readsWholly(text, value) && value >= least && value <= most) return {};
        return Error{"", "must be a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
                             ", but is " + json::toText(text)};
    };
    option(name, meaning, parse, help);
    if (value > 0) app_->get_option(name)->default_str(std::to_string(value));
}

void Command::option(const char* name, const char* meaning, double& value, const char* help) {
    const auto parse = [&value](const std::string& text) -> Status {
        const Result<double> number = parseNumber(text);
        if (!number) return number.error();
        if (*number <= 0) return Error{"", "must be greater than 0, but is " + text};
        value = *number;
        return {};
    };
    option(name, meaning, parse, help);
    if (value > 0 && std::isfinite(value)) app_->get_option(name)->default_str((std::ostringstream() << value).str());
}

void Command::option(const char* name, const char* meaning, std::vector<std::string>& values, const char* help) {
    app_->add_option(name, values, help)->type_name(meaning)->allow_extra_args(false);
}

void Command::choice(const char* name, std::string& value, const std::vector<std::string>& words, const char* help) {
    app_->add_option(name, value, help)->check(CLI::IsMember(words))->type_name("")->capture_default_str();
}

void Command::require(const char* name) { app_->get_option(name)->required(); }

void Command::notes(const char* text) { app_->footer(text); }

void Command::onRun(Action action) {
    app_->callback([chosen = chosen_, run = std::move(action)] { *chosen = run; });
}

CommandLine::CommandLine() : app_(std::make_unique<CLI::App>("Moves game characters through 3D worlds.", "surefoot")) {
    app_->set_version_flag("--version", "surefoot " + std::string(version()), "Print the release and exit");
    app_->require_subcommand(0, 1);
    app_->get_formatter()->enable_footer_formatting(false);
    app_->footer(
        "`surefoot COMMAND --help` tells more. A file called - is standard input or output.\n"
        "Exit status: 0 done, 1 an input was refused or an output failed, 2 wrong usage, 3 something was found.");
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(const char* name, const char* summary) {
    return {*app_->add_subcommand(name, summary)->footer(""), chosen_};
}

Exit CommandLine::run(int count, char** arguments) {
    try {
        app_->parse(count, arguments);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app_->exit(request, text, text);
        return printHelp(text.str());
    } catch (const CLI::ParseError& fault) {
        const auto named = app_->get_subcommands();
        printError({"", fault.what()});
        printNote("Try `surefoot " + (named.empty() ? "" : named.front()->get_name() + " ") + "--help`.");
        return Exit::wrongUsage;
    }
    if (chosen_) return exitAfter(chosen_());
    std::fputs(app_->help().c_str(), stderr);
    return Exit::wrongUsage;
}

}  // namespace surefoot::cli
