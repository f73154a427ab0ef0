#include "surefoot/document/payload.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"
#include "document/payload_session.hpp"
#include "json/messages.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {
namespace {

json::Value& provideMember(json::Value& object, std::string_view key) {
    json::Value* present = object.find(key);
    return present ? *present : object.append(key, {});
}

/// A misspelt key is the usual reason for a missing one.
std::string missingKeyMessage(const json::Value& object, std::string_view key, std::span<const std::string> named) {
    std::vector<std::string> others;
    for (const json::Member& member : object.members()) {
        if (std::ranges::find(named, member.key()) == named.end()) others.emplace_back(member.key());
    }
    const auto [nearest, distance] = detail::nearestName(key, others);
    if (distance > 2 || distance * 2 > key.size()) return "is required";
    return "is required; perhaps " + detail::quoted(nearest) + " is meant to be it";
}

}  // namespace

bool Payload::ok() const { return session_.status.ok(); }

void Payload::check(const Status& status) {
    if (!status) session_.refuse(reading() ? *source_ : *target_, status.error());
}

void Payload::note(std::string_view key, json::Value value) {
    if (reading()) {
        session_.names.emplace_back(key);
    } else {
        target_->append(key, std::move(value));
    }
}

void Payload::exclusive(std::string_view first, std::string_view second) {
    if (!has(first) || !has(second)) return;
    const json::Value* changes = source_ == session_.source.root ? session_.changes : nullptr;
    if (changes && !(changes->find(first) && changes->find(second))) {
        session_.displaced.push_back(source_->find(changes->find(first) ? second : first));
    } else {
        check(Error{std::string(second), "cannot be given together with " + std::string(first)});
    }
}

bool Payload::expect(json::Kind kind) {
    if (source_->kind() == kind) return ok();
    Error error = json::wrongKind(*source_, describe(kind));
    if (source_->isString()) error.message += ", " + detail::quoted(source_->string());
    check(error);
    return false;
}

const json::Value* Payload::findMember(std::string_view key, Need need, bool nullIsAbsent) {
    if (!ok()) return nullptr;
    session_.names.emplace_back(key);
    const json::Value* found = source_->find(key);
    if (std::ranges::count(session_.displaced, found) > 0) return nullptr;
    if (need == Need::optional) {
        return found && found->isNull() && nullIsAbsent && session_.nullIsDefault ? nullptr : found;
    }
    if (!found) {
        check(Error{std::string(key), missingKeyMessage(*source_, key, std::span(session_.names).subspan(firstName_))});
    }
    return found;
}

bool Payload::beginObject() {
    firstName_ = session_.names.size();
    if (reading()) return expect(json::Kind::object);
    *target_ = json::Value::object();
    return true;
}

void Payload::endObject() {
    if (!reading()) {
        if (!kept_) return;
        const size_t written = target_->size();
        for (const json::Member& kept : (*kept_)["keys"].members()) {
            const auto known = target_->members().first(written);
            if (std::ranges::find(known, kept.key(), &json::Member::key) == known.end())
                target_->append(kept.key(), kept.value);
        }
        return;
    }
    const auto known = std::span(session_.names).subspan(firstName_);
    for (const json::Member& member : source_->members()) {
        if (!ok() || std::ranges::find(known, member.key()) != known.end()) continue;
        session_.meetUnknown(member.value, "key", member.key(), known);
        provideMember(unknown_, "keys").append(member.key(), member.value);
    }
    session_.names.resize(firstName_);
}

bool Payload::beginArray(size_t count, bool exact) {
    if (!reading()) {
        *target_ = json::Value::array();
        target_->reserve(count);
    } else if (expect(json::Kind::array) && exact && source_->size() != count) {
        check(json::wrongCount(*source_, count));
    }
    return ok();
}

Payload Payload::itemAt(size_t index) {
    if (reading()) return {session_, &source_->items()[index], nullptr, nullptr};
    const auto kept = kept_ ? (*kept_)["within"].items() : std::span<const json::Value>();
    return {session_, nullptr, &target_->push({}), index < kept.size() ? &kept[index] : nullptr};
}

const json::Value* Payload::keptWithin(std::string_view key) const {
    return kept_ ? (*kept_)["within"].find(key) : nullptr;
}

void Payload::keepWithin(std::string_view key, json::Value unknown) {
    provideMember(unknown_, "within").set(key, std::move(unknown));
}

void Payload::keepAt(size_t index, json::Value unknown) {
    json::Value& within = provideMember(unknown_, "within");
    while (within.size() < index) within.push({});
    within.push(std::move(unknown));
}

void Payload::natural(bool& value) {
    if (!reading()) {
        *target_ = value;
    } else if (expect(json::Kind::boolean)) {
        value = source_->boolean();
    }
}

void Payload::natural(double& value) {
    if (!reading()) {
        *target_ = value;
    } else if (expect(json::Kind::number)) {
        value = source_->number();
    }
}

void Payload::natural(std::string& value) {
    if (!reading()) {
        *target_ = value;
    } else if (expect(json::Kind::string)) {
        value = source_->string();
    }
}

void Payload::natural(json::Value& value) {
    if (reading()) {
        value = *source_;
    } else {
        *target_ = value;
    }
}

void Payload::natural(Vec2& value) {
    if (!beginObject()) return;
    required("x", value.x);
    required("y", value.y);
    endObject();
}

void Payload::natural(Vec3& value) {
    if (!beginObject()) return;
    required("x", value.x);
    required("y", value.y);
    required("z", value.z);
    endObject();
}

void Payload::natural(Quat& value) {
    if (!beginObject()) return;
    required("x", value.x);
    required("y", value.y);
    required("z", value.z);
    required("w", value.w);
    endObject();
}

void Payload::natural(Pose& value) {
    if (!beginObject()) return;
    field("position", value.position);
    field("rotation", value.rotation);
    endObject();
}

void Payload::natural(NodeId& value) {
    if (!reading()) {
        if (const Node node = session_.scene.node(value)) *target_ = node.id();
    } else if (source_->isNull()) {
        value = {};
    } else if (expect(json::Kind::string)) {
        value = session_.findNode(source_->string()).handle();
        if (!value) check(Error{"", "there is no node with the id " + detail::quoted(source_->string())});
    }
}

double Payload::ranged(double value, double low, double high, bool whole) {
    double number = value;
    natural(number);
    if (!reading() || (number >= low && number <= high && (!whole || number == std::floor(number)))) return number;
    const std::string rule = whole ? "a whole number from " : "from ";
    check(outOfRange("", rule + json::toText(low) + " to " + json::toText(high), number));
    return value;
}

size_t Payload::word(size_t chosen, std::span<const std::string_view> words) {
    if (!reading()) {
        *target_ = words[chosen];
        return chosen;
    }
    const auto found = std::ranges::find(words, source_->string());
    if (source_->isString() && found != words.end()) return found - words.begin();
    std::string message = "must be one of ";
    for (const std::string_view each : words) message.append(each).append(", ");
    message += "but is ";
    message += source_->isString() ? detail::quoted(source_->string()) : std::string(describe(source_->kind()));
    check(Error{"", message});
    return chosen;
}

}  // namespace surefoot
