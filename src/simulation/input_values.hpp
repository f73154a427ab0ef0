#pragma once

#include <span>
#include <string>

#include "json/without_copies.hpp"
#include "surefoot/base/result.hpp"
#include "surefoot/math/rotation.hpp"

/// Values as inputs and traces spell them: vectors and rotations are arrays.
namespace surefoot::detail {

/// "WORD is not WHAT; the nearest is ...".
[[nodiscard]] Error unknownWord(std::string_view word, std::string_view what, std::span<const std::string> known);

Status readValue(const json::Value& from, bool& to);
Status readValue(const json::Value& from, double& to);
Status readValue(const json::Value& from, uint32_t& to);
Status readValue(const json::Value& from, std::string& to);
Status readValue(const json::Value& from, Vec2& to);
Status readValue(const json::Value& from, Vec3& to);
Status readValue(const json::Value& from, Quat& to);
Status readValue(const json::Value& from, json::Value& to);
Status readNumbers(const json::Value& from, std::span<double> to);

void appendValue(std::string& text, bool value);
void appendValue(std::string& text, double value);
inline void appendValue(std::string& text, uint32_t value) { appendValue(text, static_cast<double>(value)); }
void appendValue(std::string& text, const std::string& value);
void appendValue(std::string& text, const Vec2& value);
void appendValue(std::string& text, const Vec3& value);
void appendValue(std::string& text, const Quat& value);

/// Appends `"key":`, after a comma unless it is the first in its object.
void appendKey(std::string& text, std::string_view key);

template <class T>
void appendMember(std::string& text, std::string_view key, const T& value) {
    appendKey(text, key);
    appendValue(text, value);
}

}  // namespace surefoot::detail
