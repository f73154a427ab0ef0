#pragma once

#include <array>
#include <string_view>

#include "logic/png.hpp"

namespace surefoot::viewer {

/// Reads one block with the fixed codes, by the tables of RFC 1951.
inline std::vector<uint8_t> inflateFixedBlock(std::string_view bytes) {
    constexpr std::array<size_t, 29> lengths{3,  4,  5,  6,  7,  8,  9,  10, 11,  13,  15,  17,  19,  23, 27,
                                             31, 35, 43, 51, 59, 67, 83, 99, 115, 131, 163, 195, 227, 258};
    constexpr std::array<size_t, 30> distances{1,    2,    3,    4,    5,    7,    9,    13,    17,    25,
                                               33,   49,   65,   97,   129,  193,  257,  385,   513,   769,
                                               1025, 1537, 2049, 3073, 4097, 6145, 8193, 12289, 16385, 24577};
    size_t at = 3;
    const auto bit = [&] {
        const size_t place = at++;
        return size_t{static_cast<uint8_t>(bytes.at(place / 8))} >> place % 8 & 1;
    };
    const auto code = [&](size_t start, int count) {
        while (count-- > 0) start = start << 1 | bit();
        return start;
    };
    const auto number = [&](size_t count) {
        size_t value = 0;
        for (size_t place = 0; place < count; ++place) value |= bit() << place;
        return value;
    };
    const auto symbol = [&] {
        size_t read = code(0, 7);
        if (read < 24) return read + 256;
        read = code(read, 1);
        return read < 192 ? read - 48 : read < 200 ? read + 88 : code(read, 1) - 256;
    };
    std::vector<uint8_t> data;
    for (size_t next = symbol(); next != 256; next = symbol()) {
        if (next < 256) {
            data.push_back(static_cast<uint8_t>(next));
            continue;
        }
        size_t length = lengths.at(next - 257) + number(next < 265 || next == 285 ? 0 : (next - 261) / 4);
        const size_t range = code(0, 5);
        const size_t distance = distances.at(range) + number(range < 4 ? 0 : range / 2 - 1);
        while (length-- > 0) data.push_back(data.at(data.size() - distance));
    }
    return data;
}

/// Reads a file as `encodePng` lays it out.
inline Picture decodePng(std::string_view file) {
    const auto side = [&](size_t at) {
        return size_t{static_cast<uint8_t>(file.at(at))} << 8 | (file.at(at + 1) & 255);
    };
    Picture picture{side(18), side(22)};
    const std::vector<uint8_t> rows = inflateFixedBlock(file.substr(43));
    for (size_t i = 0; i < rows.size(); ++i) {
        const size_t column = i % (3 * picture.width + 1);
        const uint8_t left = column > 3 ? picture.pixels[picture.pixels.size() - 3] : 0;
        if (column > 0) picture.pixels.push_back(static_cast<uint8_t>(rows[i] + left));
    }
    return picture;
}

}  // namespace surefoot::viewer
