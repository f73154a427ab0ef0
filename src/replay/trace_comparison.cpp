#include "replay/trace_comparison.hpp"

#include <cmath>
#include <map>

#include "base/checks.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot::replay {
namespace {

Error tooLong(const InputFile& file, const char* subject, size_t maxBytes) {
    return {"", subject + (" larger than the limit of " + std::to_string(maxBytes)) + " bytes", file.name()};
}

/// Steps through the states of a trace.
class TraceCursor {
public:
    TraceCursor(OpenedFile source, size_t maxBytes) : source_(std::move(source)), maxBytes_(maxBytes) {}

    /// Moves to the first state.
    Status start() {
        // A trace that an editor or a shell has re-encoded cannot be split into lines before it is decoded.
        if (const Result<std::string> head = decodeText(source_.bytes); !head || *head != source_.bytes) {
            SUREFOOT_TRY(source_.readRest(maxBytes_));
            Result<std::string> text = decodeText(std::move(source_.bytes));
            if (!text) return text.error().inFile(source_.file.name());
            source_.bytes = std::move(*text);
        }
        SUREFOOT_TRY(advance());
        if (ended()) return Error{"", "is empty, where a trace or a recording was expected", source_.file.name()};
        return {};
    }

    Status advance() {
        std::string_view line;
        while (line.find_first_not_of(" \t\r\n") == line.npos) {
            const Result<std::string_view> next = nextLine();
            SUREFOOT_TRY(next);
            line = *next;
            ended_ = line.empty();
            if (ended_) return {};
        }
        const Status read = readState(line);
        if (read) return {};
        Error error = read.error().inFile(source_.file.name());
        error.line = lineNumber_;
        return error;
    }

    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] const json::Value& state() const { return state_; }
    [[nodiscard]] uint64_t step() const { return static_cast<uint64_t>(state_["step"].number()); }

private:
    /// With its line end; empty at the end of the file.
    Result<std::string_view> nextLine() {
        std::string& bytes = source_.bytes;
        size_t end = bytes.find('\n', used_);
        while (end == bytes.npos) {
            bytes.erase(0, std::exchange(used_, 0));
            const size_t searched = bytes.size();
            if (searched > maxBytes_) return tooLong(source_.file, "has a line", maxBytes_);
            SUREFOOT_TRY(source_.file.read(size_t{1} << 16, bytes));
            if (bytes.size() == searched) break;
            end = bytes.find('\n', searched);
        }
        const std::string_view line = std::string_view(bytes).substr(used_, end == bytes.npos ? end : end + 1 - used_);
        used_ += line.size();
        ++lineNumber_;
        return line;
    }

    Status readState(std::string_view line) {
        Result<json::Value> next = json::parse(line.substr(0, line.find('\n')));
        if (!next && line.size() <= 3) return Error{"", "is not a trace, which has one whole object on each line"};
        SUREFOOT_TRY(next);
        const double number = (*next)["step"].isNumber() ? (*next)["step"].number() : -1;
        if (number < 0 || number > 0x1p53 || number != std::floor(number) || !(*next)["nodes"].isObject()) {
            return Error{"", "is not a line of a trace, which has a whole \"step\" and an object of \"nodes\""};
        }
        if (!state_.isNull() && static_cast<uint64_t>(number) <= step()) {
            return outOfRange("step", "later than the one before, " + std::to_string(step()), number);
        }
        state_ = std::move(*next);
        return {};
    }

    OpenedFile source_;
    size_t maxBytes_;
    size_t used_ = 0, lineNumber_ = 0;
    json::Value state_;
    bool ended_ = false;
};

std::string shownValue(const json::Value* value) {
    if (!value) return "absent";
    return value->isObject() ? "present" : json::toText(*value);
}

/// The first difference that `compare` finds between members of one name, whatever their order.
template <class Compare>
std::optional<Difference> compareMembers(const json::Value& first, const json::Value& second, const Compare& compare) {
    std::map<std::string_view, const json::Value*> unmatched;
    for (const json::Member& member : second.members()) unmatched.emplace(member.key(), &member.value);
    for (const json::Member& member : first.members()) {
        const auto other = unmatched.extract(member.key());
        if (auto found = compare(member.key(), &member.value, other ? other.mapped() : nullptr)) return found;
    }
    for (const auto& [key, value] : unmatched) {
        if (auto found = compare(key, nullptr, value)) return found;
    }
    return std::nullopt;
}

std::optional<Difference> compareField(std::string_view field, const json::Value* first, const json::Value* second) {
    if (first && second && *first == *second) return std::nullopt;
    if (first && second && first->isObject() && second->isObject()) {
        std::optional<Difference> found = compareMembers(*first, *second, compareField);
        if (found && !field.empty()) found->field.insert(0, std::string(field) + ".");
        return found;
    }
    const size_t count = first ? first->items().size() : 0;
    if (second && (count == 3 || count == 4) && second->items().size() == count) {
        size_t axis = 0;
        while (first->items()[axis] == second->items()[axis]) ++axis;
        return compareField(std::string(field) + '.' + "xyzw"[axis], &first->items()[axis], &second->items()[axis]);
    }
    return Difference{"", field.empty() ? "exists" : std::string(field), shownValue(first), shownValue(second)};
}

/// What differs between two states, apart from their checksums.
std::optional<Difference> compareShownState(const json::Value& first, const json::Value& second) {
    return compareMembers(first, second, [](std::string_view key, const json::Value* a, const json::Value* b) {
        if (key == "checksum" || (a && b && *a == *b)) return std::optional<Difference>();
        if (key != "nodes") return compareField(key, a, b);
        return compareMembers(*a, *b, [](std::string_view id, const json::Value* nodeA, const json::Value* nodeB) {
            std::optional<Difference> found = compareField("", nodeA, nodeB);
            if (found) found->node = id;
            return found;
        });
    });
}

}  // namespace

Status OpenedFile::readRest(size_t maxBytes) {
    if (file.size() <= maxBytes && bytes.size() <= maxBytes) {
        SUREFOOT_TRY(file.read(maxBytes - bytes.size(), bytes));
        SUREFOOT_TRY(file.read(1, bytes));
        if (bytes.size() <= maxBytes) return {};
    }
    return tooLong(file, "is", maxBytes);
}

Result<std::vector<StepDifference>> compareTraces(OpenedFile first, OpenedFile second, size_t maxLineBytes) {
    TraceCursor a(std::move(first), maxLineBytes), b(std::move(second), maxLineBytes);
    SUREFOOT_TRY(a.start());
    SUREFOOT_TRY(b.start());
    std::vector<StepDifference> found;
    std::optional<StepDifference> firstUnmatched;
    while (!a.ended() || !b.ended()) {
        const bool inA = !a.ended() && (b.ended() || a.step() <= b.step());
        const bool inB = !b.ended() && (a.ended() || b.step() <= a.step());
        if (inA != inB) {
            if (!firstUnmatched) firstUnmatched = stateInOnlyOne(inA ? a.step() : b.step(), inA);
            if (a.ended() || b.ended()) break;
        } else if (std::optional<Difference> shown = compareShownState(a.state(), b.state())) {
            found.push_back({a.step(), std::move(*shown)});
            break;
        } else if (found.empty()) {
            const auto hidden = compareField("checksum", &a.state()["checksum"], &b.state()["checksum"]);
            if (hidden) found.push_back({a.step(), *hidden});
        }
        if (inA) SUREFOOT_TRY(a.advance());
        if (inB) SUREFOOT_TRY(b.advance());
    }
    if (found.empty() && firstUnmatched) found.push_back(*firstUnmatched);
    return found;
}

}  // namespace surefoot::replay
