#include "messages.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace surefoot::cli {
namespace {

using namespace std::chrono_literals;

bool progressIsShowing = false;

void printLine(const char* prefix, std::string_view message) {
    ProgressLine::clear();
    std::fprintf(stderr, "%s%s\n", prefix, printable(message).c_str());
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >= 0x20 && byte != 0x7F) {
            shown += letter;
        } else {
            shown += {'\\', 'x', "01234567"[byte >> 4], "0123456789abcdef"[byte & 15]};
        }
    }
    return shown;
}

void printError(const Error& error) { printLine("surefoot: ", error.describe()); }
void printWarning(std::string_view message) { printLine("surefoot: warning: ", message); }
void printNote(std::string_view message) { printLine("", message); }

std::string counted(uint64_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

ProgressLine::ProgressLine(std::string label)
    : label_(std::move(label)),
      atTerminal_(isatty(STDERR_FILENO) == 1),
      nextShowing_(std::chrono::steady_clock::now() + 500ms) {}

ProgressLine::~ProgressLine() { clear(); }

void ProgressLine::update(double share, std::string_view detail) {
    if (!atTerminal_ || std::chrono::steady_clock::now() < nextShowing_) return;
    nextShowing_ = std::chrono::steady_clock::now() + 100ms;
    const int percent = share > 0 ? static_cast<int>(std::min(share, 1.0) * 100) : 0;
    std::fprintf(stderr, "\r%s [%-20s] %3d%% %s\x1B[K", label_.c_str(), std::string(percent / 5, '#').c_str(), percent,
                 printable(detail).c_str());
    progressIsShowing = true;
}

void ProgressLine::clear() {
    if (std::exchange(progressIsShowing, false)) std::fputs("\r\x1B[K", stderr);
}

}  // namespace surefoot::cli
