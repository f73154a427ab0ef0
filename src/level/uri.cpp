#include "level/uri.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "level/names.hpp"

namespace surefoot::level {
namespace {

namespace fs = std::filesystem;

/// A percent sign that starts no escape stands for itself, since some exporters do not encode names.
std::string percentDecoded(std::string_view text) {
    std::string decoded;
    for (size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = text.data() + i + 1;
        const bool escape =
            text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escape ? static_cast<char>(byte) : text[i];
        if (escape) i += 2;
    }
    return decoded;
}

int base64Digit(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

Result<std::string> base64Decoded(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    unsigned pending = 0;
    int pendingBits = 0;
    for (const char c : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
        if (c == ' ' || c == '\t' || c == '\r' || c == '\n') continue;
        const int digit = base64Digit(c);
        if (digit < 0) return Error{"", "holds " + excerpt({&c, 1}) + ", which is not a base64 digit"};
        pending = (pending << 6 | static_cast<unsigned>(digit)) & 0xffff;
        pendingBits += 6;
        if (pendingBits < 8) continue;
        pendingBits -= 8;
        bytes += static_cast<char>(pending >> pendingBits);
    }
    return bytes;
}

fs::path pathOfUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace

bool isDataUri(std::string_view uri) { return lowerCase(uri.substr(0, 5)) == "data:"; }

Result<std::string> decodeDataUri(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos) return Error{"", "is a data URI with no comma"};
    std::string content = percentDecoded(uri.substr(comma + 1));
    if (lowerCase(uri.substr(0, comma)).ends_with(";base64")) return base64Decoded(content);
    return content;
}

Result<std::string> resolveUri(std::string_view uri, const std::string& referrer, const std::string& assetFolder) {
    std::string name = percentDecoded(uri);
    std::ranges::replace(name, '\\', '/');
    const Error outside{"", excerpt(uri) +
                                " is outside the level's own folder; name a folder that holds it with "
                                "--asset-folder, or export as GLB"};
    if (uri.find(':') < uri.find('/')) return outside;

    std::error_code failure;
    const fs::path assets = assetFolder.empty() ? fs::path() : fs::canonical(pathOfUtf8(assetFolder), failure);
    if (failure) return Error{"", "cannot find the asset folder " + excerpt(assetFolder)};
    const fs::path folder = fs::canonical(fs::absolute(pathOfUtf8(referrer), failure).parent_path(), failure);
    const auto isAllowed = [&](const fs::path& path) {
        const auto isIn = [&](const fs::path& top) { return std::ranges::mismatch(top, path).in1 == top.end(); };
        return isIn(folder) || (!assets.empty() && isIn(assets));
    };
    // Before looking, so that a refusal does not tell which other files exist.
    const fs::path relative = pathOfUtf8(name).lexically_normal();
    const bool leaves = relative.has_root_path() || (!relative.empty() && *relative.begin() == "..");
    const fs::path named = (folder / relative).lexically_normal();
    if (leaves && (assets.empty() || !isAllowed(named))) return outside;
    const fs::path file = fs::canonical(named, failure);
    if (failure || name.find('\0') != std::string::npos) {
        return Error{"", "cannot find " + excerpt(name) + " beside the level"};
    }
    if (!isAllowed(file)) return outside;
    if (!fs::is_regular_file(file, failure)) return Error{"", excerpt(name) + " is not a file"};
    const std::u8string path = file.u8string();
    return std::string(path.begin(), path.end());
}

}  // namespace surefoot::level
