#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "surefoot/base/result.hpp"

// All of this goes to standard error, one line at a time, with control characters from users' text made visible.
namespace surefoot::cli {

void printError(const Error& error);
/// Fit for a `WarningSink`.
void printWarning(std::string_view message);
/// A summary or other remark.
void printNote(std::string_view message);

/// `text` with each control character spelled as \xNN or \uNNNN, and each byte that is not UTF-8 as \xNN, so
/// that it cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// "1 node", "2 nodes".
[[nodiscard]] std::string counted(uint64_t count, std::string_view noun);

/// One line that shows how far a job has come. It appears only at a terminal, once the job has run for half a second,
/// and is wiped for messages and at the end.
class ProgressLine {
public:
    explicit ProgressLine(std::string label);
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// `share` runs from 0 to 1. Cheap enough to call in every step.
    void update(double share, std::string_view detail = {});
    /// Wipes the line, before printing to standard output.
    static void clear();

private:
    std::string label_;
    bool atTerminal_;
    std::chrono::steady_clock::time_point nextShowing_;
};

}  // namespace surefoot::cli
