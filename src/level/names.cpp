#include "level/names.hpp"

#include "json/utf8.hpp"

namespace surefoot::level {
namespace {

std::string cleanText(std::string_view text, size_t mostCharacters) {
    std::string clean;
    for (; !text.empty() && mostCharacters > 0; --mostCharacters) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const json::Character character = json::firstCharacter(text);
        const bool stray = !character.valid || json::isSurrogate(character.point);
        if (lead < 0x20 || lead == 0x7f || (stray && lead < 0xa0)) {
            clean += '?';
        } else if (stray) {
            clean += {static_cast<char>(0xc0 | lead >> 6), static_cast<char>(0x80 | (lead & 0x3f))};
        } else {
            clean += text.substr(0, character.size);
        }
        text.remove_prefix(stray ? 1 : character.size);
    }
    return text.empty() ? clean : clean + "...";
}

}  // namespace

std::string cleanName(std::string_view name) { return cleanText(name, 256); }

std::string excerpt(std::string_view text) { return '"' + cleanText(text, 60) + '"'; }

bool matches(std::string_view pattern, std::string_view name) {
    size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    name.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    while ((star = pattern.find('*')) != std::string_view::npos) {
        const size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

}  // namespace surefoot::level
