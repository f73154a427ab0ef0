#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "json/utf8.hpp"
#include "json/without_copies.hpp"

namespace surefoot::json {
namespace {

/// JavaScript puts these keys first, in rising order.
std::optional<uint32_t> arrayIndexOf(std::string_view key) {
    if (key.empty() || key[0] < '0' || key[0] > '9' || (key[0] == '0' && key.size() > 1)) return std::nullopt;
    uint32_t index = 0;
    const auto [end, fault] = std::from_chars(key.data(), key.data() + key.size(), index);
    if (fault != std::errc() || end != key.data() + key.size() || index == UINT32_MAX) return std::nullopt;
    return index;
}

void closeWith(std::string& text, char bracket) {
    if (text.back() == ',') text.pop_back();
    text += bracket;
}

void appendMember(std::string& text, const Member& member) {
    appendString(text, member.key());
    text += ':';
    appendValue(text, member.value);
    text += ',';
}

void appendObject(std::string& text, std::span<const Member> members) {
    std::vector<std::pair<uint32_t, const Member*>> numbered;
    for (const Member& member : members) {
        if (const std::optional<uint32_t> index = arrayIndexOf(member.key())) numbered.emplace_back(*index, &member);
    }
    std::sort(numbered.begin(), numbered.end());
    text += '{';
    for (const auto& [index, member] : numbered) appendMember(text, *member);
    for (const Member& member : members) {
        if (numbered.empty() || !arrayIndexOf(member.key())) appendMember(text, member);
    }
    closeWith(text, '}');
}

void appendEscape(std::string& text, unsigned unit) {
    constexpr std::string_view named = "\"\\\b\t\n\f\r";
    text += '\\';
    if (const size_t which = unit < 0x80 ? named.find(static_cast<char>(unit)) : named.npos; which != named.npos) {
        text += "\"\\btnfr"[which];
        return;
    }
    text += 'u';
    for (int shift = 12; shift >= 0; shift -= 4) text += "0123456789abcdef"[unit >> shift & 15];
}

}  // namespace

void appendNumber(std::string& text, double number) {
    if (!std::isfinite(number)) {
        text += "null";
        return;
    }
    std::array<char, 40> buffer;
    const auto spell = [&](auto... how) {
        return std::string_view(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), how...).ptr);
    };
    const double size = std::abs(number);
    if (size < 1e15 && static_cast<double>(static_cast<int64_t>(number)) == number) {
        text += spell(static_cast<int64_t>(number));
        return;
    }
    if (size >= 1e-6 && size < 1e15) {
        text += spell(number, std::chars_format::fixed);
        return;
    }
    const std::string_view scientific = spell(number, std::chars_format::scientific);
    const size_t mark = scientific.find('e');
    const std::string_view exponent = scientific.substr(mark + (scientific[mark + 2] == '0' ? 3 : 2));
    if (size < 1e-6 || size >= 1e21) {
        text.append(scientific.substr(0, mark + 2)).append(exponent);
        return;
    }
    // Here the fixed format would give every exact digit, where the shortest digits and then zeros are wanted.
    std::string digits(scientific.substr(0, mark));
    std::erase(digits, '.');
    const size_t whole = (number < 0 ? 2 : 1) + (exponent[0] - '0') * 10 + (exponent[1] - '0');
    if (digits.size() > whole) digits.insert(whole, 1, '.');
    if (digits.size() < whole) digits.resize(whole, '0');
    text += digits;
}

void appendString(std::string& text, std::string_view string) {
    text += '"';
    while (!string.empty()) {
        const Character next = firstCharacter(string);
        if (!next.valid) {
            text += "\xEF\xBF\xBD";
        } else if (next.point < 0x20 || next.point == '"' || next.point == '\\' || isSurrogate(next.point)) {
            appendEscape(text, next.point);
        } else {
            for (size_t i = 0; i < next.size; ++i) text += string[i];
        }
        string.remove_prefix(next.size);
    }
    text += '"';
}

void appendValue(std::string& text, const Value& value) {
    switch (value.kind()) {
        case Kind::null:
            text += "null";
            return;
        case Kind::boolean:
            text += value.boolean() ? "true" : "false";
            return;
        case Kind::number:
            return appendNumber(text, value.number());
        case Kind::string:
            return appendString(text, value.string());
        case Kind::object:
            return appendObject(text, value.members());
        case Kind::array:
            text += '[';
            for (const Value& item : value.items()) {
                appendValue(text, item);
                text += ',';
            }
            return closeWith(text, ']');
    }
}

std::string toText(const Value& value) {
    std::string text;
    appendValue(text, value);
    return text;
}

}  // namespace surefoot::json
