#include "document/payload_session.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "json/messages.hpp"
#include "json/without_copies.hpp"

namespace surefoot::detail {
namespace {

/// Each warning searches the document for its path, and nobody reads more than these.
constexpr size_t maxUnknownWarnings = 50;
constexpr size_t maxQuotedBytes = 80;

/// Puts the path from `from` down to `to` before the error's field, if there is such a path.
bool prependPath(const json::Value& from, const json::Value& to, Error& error) {
    if (&from == &to) return true;
    const auto items = from.items();
    for (size_t index = 0; index < items.size(); ++index) {
        if (!prependPath(items[index], to, error)) continue;
        error = error.within("[" + std::to_string(index) + "]");
        return true;
    }
    for (const json::Member& member : from.members()) {
        if (!prependPath(member.value, to, error)) continue;
        error = error.within(member.key());
        return true;
    }
    return false;
}

/// As far along a path such as "shape.points[2].x" as there are values.
const json::Value& deepestAlong(const json::Value& start, std::string_view path) {
    const json::Value* reached = &start;
    for (size_t at = path.find_first_not_of(".[]"); at != path.npos; at = path.find_first_not_of(".[]", at)) {
        const std::string_view part = path.substr(at, path.find_first_of(".[]", at) - at);
        size_t index = SIZE_MAX;
        std::from_chars(part.data(), part.data() + part.size(), index);
        const json::Value* next = index < reached->items().size() ? &reached->items()[index] : reached->find(part);
        if (!next) break;
        reached = next;
        at += part.size();
    }
    return *reached;
}

struct Flaw {
    const json::Value* at = nullptr;
    const char* message = nullptr;  ///< Null for too many levels.
};

Flaw findFlaw(const json::Value& value, size_t levelsLeft) {
    if (levelsLeft == 0) return {&value};
    if (!std::isfinite(value.number())) return {&value, "must be finite"};
    for (const json::Value& item : value.items()) {
        if (const Flaw flaw = findFlaw(item, levelsLeft - 1); flaw.at) return flaw;
    }
    for (const json::Member& member : value.members()) {
        if (member.key() == "__proto__") return {&member.value, "is not allowed as a key: JavaScript would misread it"};
        if (const Flaw flaw = findFlaw(member.value, levelsLeft - 1); flaw.at) return flaw;
    }
    return {};
}

size_t editDistance(std::string_view a, std::string_view b) {
    const auto folded = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter; };
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j) {
            const size_t replaced = diagonal + (folded(letter) != folded(b[j - 1]));
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

Error JsonSource::locate(const json::Value& at, const Error& error) const {
    Error located = json::placed(error, text, deepestAlong(at, error.field));
    if (root) prependPath(*root, at, located);
    return located.within(rootName).inFile(file);
}

Status inspect(const JsonSource& source, size_t maxDepth) {
    const Flaw flaw = findFlaw(*source.root, maxDepth);
    if (!flaw.at) return {};
    if (flaw.message) return source.locate(*flaw.at, {"", flaw.message});
    return source.locate(*source.root,
                         {"", "is nested deeper than the limit of " + std::to_string(maxDepth) + " levels"});
}

std::string quoted(std::string_view text) {
    std::string shown;
    json::appendString(shown, text.substr(0, maxQuotedBytes));
    return text.size() > maxQuotedBytes ? shown + "..." : shown;
}

std::pair<std::string_view, size_t> nearestName(std::string_view name, std::span<const std::string> known) {
    std::pair<std::string_view, size_t> nearest{{}, SIZE_MAX};
    for (const std::string& candidate : known) {
        const size_t distance = editDistance(name.substr(0, maxQuotedBytes), candidate);
        if (distance < nearest.second) nearest = {candidate, distance};
    }
    return nearest;
}

json::Value PayloadSession::read(const json::Value& object, FunctionRef<void(Payload&)> keys) {
    Payload payload(*this, &object, nullptr, nullptr);
    if (!payload.beginObject()) return {};
    keys(payload);
    payload.endObject();
    return std::move(payload.unknown_);
}

json::Value PayloadSession::write(const json::Value& kept, FunctionRef<void(Payload&)> keys) {
    json::Value object;
    Payload payload(*this, nullptr, &object, kept.isNull() ? nullptr : &kept);
    payload.beginObject();
    keys(payload);
    payload.endObject();
    return object;
}

const json::Value* PayloadSession::borrow(Payload& payload, std::string_view key, std::optional<json::Kind> kind) {
    const json::Value* found = payload.findMember(key, Payload::Need::optional, false);
    return found && (!kind || Payload(payload.session_, found, nullptr, nullptr).expect(*kind)) ? found : nullptr;
}

void PayloadSession::refuse(const json::Value& at, const Error& error) {
    if (!status) return;
    status =
        &at == &emptyPayload_ ? source.locate(*entryWithoutPayload_, error.within("data")) : source.locate(at, error);
}

void PayloadSession::meetUnknown(const json::Value& at, std::string_view what, std::string_view name,
                                 std::span<const std::string> known) {
    const auto message = [&](std::string_view fate) {
        std::string text = "unknown " + std::string(what) + " " + detail::quoted(name) + std::string(fate);
        if (!known.empty()) text += "; the nearest known is " + detail::quoted(nearestName(name, known).first);
        return Error{"", text};
    };
    if (changes) return refuse(at, message(""));
    if (outerScene || warned_.size() > maxUnknownWarnings) return;
    if (!warned_.insert(known.empty() ? std::string(name) : known.front() + known.back() + std::string(name)).second)
        return;
    if (warned_.size() > maxUnknownWarnings) {
        warn(scene.warningSink(),
             Error{"", "more unknown names are kept without a warning"}.inFile(source.file).describe());
    } else {
        warn(scene.warningSink(), source.locate(at, message(" is kept, but has no effect")).describe());
    }
}

const json::Value& PayloadSession::emptyPayloadOf(const json::Value& entry) {
    entryWithoutPayload_ = &entry;
    return emptyPayload_;
}

Node PayloadSession::findNode(std::string_view id) const {
    const Node found = scene.find(id);
    return found || !outerScene ? found : outerScene->find(id);
}

}  // namespace surefoot::detail
