#include "messages.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <utility>

#include "platform.hpp"

namespace surefoot::cli {
namespace {

using namespace std::chrono_literals;

bool progressIsShowing = false;

void printLine(const char* prefix, std::string_view message) {
    ProgressLine::clear();
    std::fprintf(stderr, "%s%s\n", prefix, printable(message).c_str());
}

/// Its code, and its size in bytes, which is 0 if the text does not start with UTF-8.
std::pair<uint32_t, size_t> firstCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto size = static_cast<size_t>(std::countl_one(lead));
    if (size == 0) return {lead, 1};
    if (size == 1 || size > 4 || size > text.size()) return {};
    uint32_t code = lead & (0x7FU >> size);
    for (const char next : text.substr(1, size - 1)) {
        if ((next & 0xC0) != 0x80) return {};
        code = code << 6 | (next & 0x3F);
    }
    constexpr std::array<uint32_t, 5> leastOfSize{0, 0, 0x80, 0x800, 0x10000};
    return {code, code >= leastOfSize[size] ? size : 0};
}

/// The controls above ASCII, the separators of lines, and what changes the direction of the text that follows.
bool steersTerminal(uint32_t code) {
    return (code >= 0x80 && code <= 0x9F) || code == 0x61C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    const auto spell = [&](const char* prefix, uint32_t code, int digits) {
        shown += prefix;
        while (digits-- > 0) shown += "0123456789abcdef"[code >> 4 * digits & 15];
    };
    while (!text.empty()) {
        const auto [code, size] = firstCharacter(text);
        if (size == 0 || code < 0x20 || code == 0x7F) {
            spell("\\x", static_cast<unsigned char>(text[0]), 2);
        } else if (steersTerminal(code)) {
            spell("\\u", code, 4);
        } else {
            shown += text.substr(0, size);
        }
        text.remove_prefix(std::max<size_t>(size, 1));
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
      atTerminal_(errorsGoToTerminal()),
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
