#include "logic/png.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

// PNG as in ISO/IEC 15948, holding one block of RFC 1951 with the fixed codes.
namespace surefoot::viewer {
namespace {

constexpr size_t shortestMatch = 4, longestMatch = 258, farthestMatch = 32768;

class Deflater {
public:
    Deflater() { putBits(0b011, 3); }

    void putSymbol(size_t symbol) {
        if (symbol < 144) return putCode(0x30 + symbol, 8);
        if (symbol < 256) return putCode(0x190 + symbol - 144, 9);
        if (symbol < 280) return putCode(symbol - 256, 7);
        putCode(0xc0 + symbol - 280, 8);
    }
    /// Each code covers a range of values, and extra bits choose within it. The ranges double every few codes.
    void putMatch(size_t length, size_t distance) {
        const auto extraBits = [](size_t value, int plainBits) {
            return static_cast<size_t>(std::max(static_cast<int>(std::bit_width(value)) - plainBits, 0));
        };
        if (length == longestMatch) {
            putSymbol(285);
        } else {
            const size_t extra = extraBits(length - 3, 3);
            putSymbol(257 + 4 * extra + ((length - 3) >> extra));
            putBits(length - 3, extra);
        }
        const size_t extra = extraBits(distance - 1, 2);
        putCode(2 * extra + ((distance - 1) >> extra), 5);
        putBits(distance - 1, extra);
    }
    std::string finish() {
        putSymbol(256);
        return std::move(bytes_);
    }

private:
    void putBits(size_t value, size_t count) {
        for (size_t bit = 0; bit < count; ++bit, ++bitCount_) {
            if (bitCount_ % 8 == 0) bytes_ += '\0';
            bytes_.back() =
                static_cast<char>(static_cast<uint8_t>(bytes_.back()) | (value >> bit & 1) << bitCount_ % 8);
        }
    }
    void putCode(size_t code, size_t count) {
        while (count > 0) putBits(code >> --count, 1);
    }

    std::string bytes_;
    size_t bitCount_ = 0;
};

std::string deflated(std::span<const uint8_t> data) {
    constexpr int matchesTried = 24;
    std::vector<size_t> latest(1 << 16, SIZE_MAX), earlier(farthestMatch, SIZE_MAX);
    const auto hashAt = [&](size_t at) {
        uint32_t word = 0;
        for (size_t i = at; i < std::min(at + shortestMatch, data.size()); ++i) word = word << 8 | data[i];
        return word * 2654435761U >> 16;
    };
    Deflater deflater;
    for (size_t at = 0; at < data.size();) {
        const std::span<const uint8_t> ahead = data.subspan(at, std::min(longestMatch, data.size() - at));
        size_t length = 0, distance = 0, from = latest[hashAt(at)];
        for (int tried = 0; tried < matchesTried && from < at && at - from <= farthestMatch; ++tried) {
            const auto same = static_cast<size_t>(std::ranges::mismatch(ahead, data.subspan(from)).in1 - ahead.begin());
            if (same > length) distance = at - from;
            length = std::max(length, same);
            from = earlier[from % farthestMatch];
        }
        length >= shortestMatch ? deflater.putMatch(length, distance) : deflater.putSymbol(data[at]);
        for (const size_t end = at + (length >= shortestMatch ? length : 1); at < end; ++at) {
            earlier[at % farthestMatch] = std::exchange(latest[hashAt(at)], at);
        }
    }
    return deflater.finish();
}

std::string bigEndian(size_t word) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(word >> shift);
    return bytes;
}

std::string zlibStream(std::span<const uint8_t> data) {
    uint32_t sum = 1, sumOfSums = 0;
    for (const uint8_t byte : data) {
        sum = (sum + byte) % 65521;
        sumOfSums = (sumOfSums + sum) % 65521;
    }
    return "\x78\x01" + deflated(data) + bigEndian(sumOfSums << 16 | sum);
}

std::string chunk(const char* type, const std::string& content) {
    const std::string checked = type + content;
    uint32_t check = UINT32_MAX;
    for (const char byte : checked) {
        check ^= static_cast<uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) check = check >> 1 ^ (check & 1) * 0xedb88320U;
    }
    return bigEndian(content.size()) + checked + bigEndian(~check);
}

/// Each row names filter 1, and then holds each byte less that of the pixel to its left.
std::vector<uint8_t> filteredRows(const Picture& picture) {
    std::vector<uint8_t> rows;
    for (size_t i = 0; i < picture.pixels.size(); ++i) {
        const size_t column = i % (3 * picture.width);
        if (column == 0) rows.push_back(1);
        rows.push_back(static_cast<uint8_t>(picture.pixels[i] - (column < 3 ? 0 : picture.pixels[i - 3])));
    }
    return rows;
}

}  // namespace

std::string encodePng(const Picture& picture) {
    const std::string eightBitColour{8, 2, 0, 0, 0};
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", bigEndian(picture.width) + bigEndian(picture.height) + eightBitColour) +
           chunk("IDAT", zlibStream(filteredRows(picture))) + chunk("IEND", "");
}

}  // namespace surefoot::viewer
