#include "simulation/input_values.hpp"

#include "base/checks.hpp"
#include "document/payload_session.hpp"
#include "json/messages.hpp"

namespace surefoot::detail {
namespace {

void appendNumbers(std::string& text, std::initializer_list<double> numbers) {
    char separator = '[';
    for (const double number : numbers) {
        text += std::exchange(separator, ',');
        json::appendNumber(text, number);
    }
    text += ']';
}

}  // namespace

Error unknownWord(std::string_view word, std::string_view what, std::span<const std::string> known) {
    std::string message = detail::quoted(word) + " is not " + std::string(what);
    if (!known.empty()) message += "; the nearest is " + detail::quoted(nearestName(word, known).first);
    return {"", message};
}

Status readValue(const json::Value& from, bool& to) {
    if (!from.isBoolean()) return json::wrongKind(from, "true or false");
    to = from.boolean();
    return {};
}

Status readValue(const json::Value& from, double& to) {
    if (!from.isNumber()) return json::wrongKind(from, "a number");
    to = from.number();
    return {};
}

Status readValue(const json::Value& from, uint32_t& to) {
    double number = 0;
    SUREFOOT_TRY(readValue(from, number));
    if (!(number >= 0 && number <= UINT32_MAX) || number != std::trunc(number))
        return outOfRange("", "a whole number from 0 to 4294967295", number);
    to = static_cast<uint32_t>(number);
    return {};
}

Status readValue(const json::Value& from, std::string& to) {
    if (!from.isString()) return json::wrongKind(from, "a string");
    to = from.string();
    return {};
}

Status readValue(const json::Value& from, json::Value& to) {
    to = from;
    return {};
}

Status readNumbers(const json::Value& from, std::span<double> to) {
    if (!from.isArray()) return json::wrongKind(from, "an array of " + std::to_string(to.size()) + " numbers");
    if (from.size() != to.size()) return json::wrongCount(from, to.size());
    for (size_t index = 0; index < to.size(); ++index) {
        const Status read = readValue(from.items()[index], to[index]);
        if (!read) return read.error().within("[" + std::to_string(index) + "]");
    }
    return {};
}

Status readValue(const json::Value& from, Vec2& to) {
    std::array<double, 2> numbers{};
    SUREFOOT_TRY(readNumbers(from, numbers));
    to = {numbers[0], numbers[1]};
    return {};
}

Status readValue(const json::Value& from, Vec3& to) {
    std::array<double, 3> numbers{};
    SUREFOOT_TRY(readNumbers(from, numbers));
    to = {numbers[0], numbers[1], numbers[2]};
    return {};
}

Status readValue(const json::Value& from, Quat& to) {
    std::array<double, 4> numbers{};
    SUREFOOT_TRY(readNumbers(from, numbers));
    to = {numbers[0], numbers[1], numbers[2], numbers[3]};
    return {};
}

void appendValue(std::string& text, bool value) { text += value ? "true" : "false"; }
void appendValue(std::string& text, double value) { json::appendNumber(text, value); }
void appendValue(std::string& text, const std::string& value) { json::appendString(text, value); }
void appendValue(std::string& text, const Vec2& value) { appendNumbers(text, {value.x, value.y}); }
void appendValue(std::string& text, const Vec3& value) { appendNumbers(text, {value.x, value.y, value.z}); }
void appendValue(std::string& text, const Quat& value) { appendNumbers(text, {value.x, value.y, value.z, value.w}); }

void appendKey(std::string& text, std::string_view key) {
    if (text.back() != '{') text += ',';
    json::appendString(text, key);
    text += ':';
}

}  // namespace surefoot::detail
