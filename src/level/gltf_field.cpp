#include "level/gltf_field.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/checks.hpp"
#include "json/messages.hpp"
#include "level/names.hpp"

namespace surefoot::level {

GltfField::GltfField(const json::Value* value, const GltfField& parent, std::string path)
    : value_(value), nearest_(value != nullptr ? value : parent.nearest_), path_(std::move(path)) {}

const json::Value& GltfField::as(json::Kind kind) const {
    if (value_ == nullptr) refuse("is missing");
    if (value_->kind() != kind) refuse(json::wrongKind(*value_, describe(kind)).message);
    return *value_;
}

GltfField GltfField::operator[](std::string_view key) const {
    const json::Value* member = present() ? as(json::Kind::object).find(key) : nullptr;
    return {member, *this, (path_.empty() ? "" : path_ + '.').append(key)};
}

size_t GltfField::size() const { return present() ? as(json::Kind::array).size() : 0; }

GltfField GltfField::item(size_t index) const {
    return {index < size() ? &value_->items()[index] : nullptr, *this, path_ + '[' + std::to_string(index) + ']'};
}

double GltfField::number() const { return as(json::Kind::number).number(); }

size_t GltfField::whole() const {
    const double value = number();
    // The bound keeps a count times a stride, plus an offset, from overflowing.
    if (value < 0 || value > 0x1p48 || value != std::floor(value)) {
        refuse(outOfRange("", "a whole number from 0 to 2^48", value).message);
    }
    return static_cast<size_t>(value);
}

size_t GltfField::indexIn(const GltfField& list) const {
    const size_t index = whole();
    if (index >= list.size()) {
        refuse("index " + std::to_string(index) + " is out of range: " + list.path_ + " has " +
               std::to_string(list.size()));
    }
    return index;
}

void GltfField::numbers(std::span<double> values) const {
    if (!present()) return;
    if (size() != values.size()) refuse(json::wrongCount(*value_, values.size()).message);
    for (size_t i = 0; i < values.size(); ++i) values[i] = item(i).number();
}

std::string_view GltfField::text() const { return present() ? as(json::Kind::string).string() : ""; }

Vec3 GltfField::vector(const Vec3& fallback) const {
    std::array values{fallback.x, fallback.y, fallback.z};
    numbers(values);
    return {values[0], values[1], values[2]};
}

size_t GltfField::oneOf(std::initializer_list<std::string_view> words) const {
    const auto found = std::ranges::find(words, as(json::Kind::string).string());
    if (found != words.end()) return static_cast<size_t>(found - words.begin());
    std::string message = "must be";
    for (const std::string_view& word : words) message += (&word == words.begin() ? " " : " or ") + excerpt(word);
    refuse(message + ", but is " + excerpt(text()));
}

bool GltfField::flag(bool fallback) const { return present() ? as(json::Kind::boolean).boolean() : fallback; }

void GltfField::requireKeysAmong(std::initializer_list<std::string_view> known, std::string_view what) const {
    for (const json::Member& member : members()) {
        if (std::ranges::count(known, member.key()) > 0) continue;
        std::string message = "is not a key of " + std::string(what) + ", which may have";
        for (const std::string_view& key : known) message.append(&key == known.begin() ? " " : ", ").append(key);
        (*this)[member.key()].refuse(message);
    }
}

void GltfField::refuse(std::string message) const { throw GltfRefusal{{path_, std::move(message)}, nearest_}; }

void GltfField::require(const Status& status) const {
    if (!status) refuse(status.error().message);
}

}  // namespace surefoot::level
