// Inputs as JSON Lines. How an action is spelled follows from its members, except where it is listed here.

#include <algorithm>

#include "base/checks.hpp"
#include "json/messages.hpp"
#include "simulation/input_values.hpp"
#include "surefoot/simulation/input.hpp"

namespace surefoot {
namespace {

using detail::appendValue;
using detail::readValue;
using input::Action;

/// Each input has a copy of the node's id, so without this a line could take memory by the square of its length.
constexpr size_t mostInputsInLine = 100;
/// Also the version of a file that names none.
constexpr int inputsVersion = 1;

template <class T, class... Kinds>
constexpr bool isOneOf = (std::is_same_v<T, Kinds> || ...);
/// Spelled as an array of two numbers.
template <class T>
constexpr bool isPair = isOneOf<T, input::Move, input::Orbit>;
/// Spelled as an object, each member of which is an action of its own.
template <class T>
constexpr bool isByName = isOneOf<T, input::Set, input::Attach, input::Command>;

/// Spelled as an object with these keys. A duration may be left out.
template <class T>
constexpr std::array<const char*, 2> memberNames{};
template <>
constexpr std::array memberNames<input::ImpulseAt>{"impulse", "point"};
template <>
constexpr std::array memberNames<input::ForceAt>{"force", "point"};
template <>
constexpr std::array memberNames<input::MoveTo>{"position", "duration"};
template <>
constexpr std::array memberNames<input::RotateTo>{"rotation", "duration"};

template <class T>
Status readNamedMember(const json::Value& object, const char* name, T& to) {
    const json::Value* from = object.find(name);
    if (from == nullptr) return std::is_same_v<T, double> ? Status() : Error{name, "is missing"};
    const Status read = readValue(*from, to);
    return read ? read : read.error().within(name);
}

Status requireOnlyKeys(const json::Value& object, const std::array<const char*, 2>& names) {
    if (!object.isObject()) return json::wrongKind(object, "an object");
    for (const json::Member& member : object.members()) {
        if (member.key() == names[0] || member.key() == names[1]) continue;
        return detail::unknownWord(member.key(), "one of its keys", std::array<std::string, 2>{names[0], names[1]});
    }
    return {};
}

template <class T>
Status readAction(const json::Value& from, std::vector<Action>& actions) {
    T action;
    if constexpr (std::is_empty_v<T>) {
        bool wanted = false;
        SUREFOOT_TRY(readValue(from, wanted));
        if (!wanted) return {};
    } else if constexpr (isByName<T>) {
        if (!from.isObject()) return json::wrongKind(from, "an object");
        for (const json::Member& each : from.members()) actions.emplace_back(T{std::string(each.key()), each.value});
        return {};
    } else if constexpr (isPair<T>) {
        Vec2 pair;
        SUREFOOT_TRY(readValue(from, pair));
        action = {pair.x, pair.y};
    } else if constexpr (memberNames<T>[0] != nullptr) {
        auto& [first, second] = action;
        SUREFOOT_TRY(requireOnlyKeys(from, memberNames<T>));
        SUREFOOT_TRY(readNamedMember(from, memberNames<T>[0], first));
        SUREFOOT_TRY(readNamedMember(from, memberNames<T>[1], second));
    } else {
        auto& [only] = action;
        SUREFOOT_TRY(readValue(from, only));
    }
    actions.emplace_back(std::move(action));
    return {};
}

void appendAction(std::string& /*text*/, std::monostate /*nothing*/) {}

template <class T>
void appendAction(std::string& text, const T& action) {
    detail::appendKey(text, T::key);
    if constexpr (std::is_empty_v<T>) {
        appendValue(text, true);
    } else if constexpr (isPair<T>) {
        const auto& [first, second] = action;
        appendValue(text, Vec2{first, second});
    } else if constexpr (isByName<T>) {
        const auto& [name, value] = action;
        detail::appendMember(text += '{', name, value);
        text += '}';
    } else if constexpr (memberNames<T>[0] != nullptr) {
        const auto& [first, second] = action;
        detail::appendMember(text += '{', memberNames<T>[0], first);
        detail::appendMember(text, memberNames<T>[1], second);
        text += '}';
    } else {
        const auto& [only] = action;
        appendValue(text, only);
    }
}

struct InputKey {
    std::string_view name;
    Status (*read)(const json::Value& from, std::vector<Action>& actions);
};

template <class... Kinds>
constexpr auto keysOf(const std::variant<std::monostate, Kinds...>* /*actions*/) {
    return std::array{InputKey{Kinds::key, readAction<Kinds>}...};
}
constexpr auto inputKeys = keysOf(static_cast<const Action*>(nullptr));

Error unknownInputKey(std::string_view key) {
    std::vector<std::string> known{"step", "node"};
    for (const InputKey& each : inputKeys) known.emplace_back(each.name);
    return detail::unknownWord(key, "a key of an input", known);
}

/// As the first line of pretty-printed JSON does.
bool opensLongerValue(std::string_view line) {
    const size_t first = line.find_first_not_of(" \t\r");
    return line[first] == '[' || (line[first] == '{' && first == line.find_last_not_of(" \t\r"));
}

/// Reads lines one after another. Its errors have a column, if they have any place.
class InputReader {
public:
    explicit InputReader(uint64_t endStep) : endStep_(endStep) {}

    Status read(std::string_view text, size_t lineNumber) {
        const Result<json::Value> line = json::parse(text);
        if (!line && opensLongerValue(text)) {
            return Error{"", "inputs are JSON Lines: one whole object on each line, with no array around them"};
        }
        if (!line) return line.error();
        if (!line->isObject()) return json::placed(json::wrongKind(*line, "one JSON object a line"), text, *line);
        SUREFOOT_TRY(json::requireVersion(*line, inputsVersion, text));
        if (line->size() == 1 && line->find("formatVersion") != nullptr) return {};
        if (const Status read = readStep(*line); !read) {
            return json::placed(read.error(), text, line->find("step") ? (*line)["step"] : *line);
        }
        if (step_ >= endStep_) return {};

        std::string node;
        SUREFOOT_TRY(readActions(*line, text, node));
        for (Action& action : actions_) inputs.push_back({step_, {node, std::move(action)}, lineNumber});
        return {};
    }

    std::vector<TimedInput> inputs;

private:
    Status readStep(const json::Value& line) {
        if (line.find("step") == nullptr) return Error{"step", "is missing"};
        double step = 0;
        SUREFOOT_TRY(readNamedMember(line, "step", step));
        if (step < 0 || step != std::floor(step)) return outOfRange("step", "a whole number from 0 on", step);
        const auto whole = static_cast<uint64_t>(std::min(step, 0x1p63));
        if (whole < step_) {
            return Error{"step", numberText(step) + " is out of order: it comes after step " + std::to_string(step_)};
        }
        step_ = whole;
        return {};
    }

    Status readActions(const json::Value& line, std::string_view text, std::string& node) {
        given_.clear();
        actions_.clear();
        for (const json::Member& member : line.members()) {
            if (member.key() == "step" || member.key() == "formatVersion") continue;
            const auto key = std::ranges::find(inputKeys, member.key(), &InputKey::name);
            if (key != inputKeys.end()) {
                given_.emplace_back(&*key, &member.value);
            } else if (member.key() != "node") {
                return json::placed(unknownInputKey(member.key()), text, member.value);
            } else if (const Status read = readValue(member.value, node); !read) {
                return json::placed(read.error().within("node"), text, member.value);
            }
        }
        std::sort(given_.begin(), given_.end());
        for (const auto& [key, value] : given_) {
            const Status read = key->read(*value, actions_);
            if (!read) return json::placed(read.error().within(key->name), text, *value);
        }
        if (actions_.size() > mostInputsInLine) {
            const std::string limit = std::to_string(mostInputsInLine);
            return json::placed({"", "holds more than the limit of " + limit + " inputs in one line"}, text, line);
        }
        if (actions_.empty() && !node.empty()) actions_.emplace_back();
        return {};
    }

    uint64_t endStep_, step_ = 0;
    std::vector<std::pair<const InputKey*, const json::Value*>> given_;
    std::vector<Action> actions_;
};

}  // namespace

Result<std::vector<TimedInput>> parseInputs(std::string_view text, uint64_t endStep) {
    InputReader reader(endStep);
    for (size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
        if (const Status read = reader.read(line, number); !read) {
            Error error = read.error();
            error.line = number;
            return error;
        }
    }
    return std::move(reader.inputs);
}

void appendInputLine(std::string& text, uint64_t step, const Input& input) {
    text.append("{\"step\":").append(std::to_string(step));
    if (!input.node.empty()) detail::appendMember(text, "node", input.node);
    std::visit([&](const auto& action) { appendAction(text, action); }, input.action);
    text += "}\n";
}

}  // namespace surefoot
