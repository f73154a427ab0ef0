#include "surefoot/base/bytes.hpp"

namespace surefoot {

void ByteWriter::writeBytes(std::span<const std::byte> bytes) {
    buffer_->insert(buffer_->end(), bytes.begin(), bytes.end());
}

void ByteWriter::writeVarint(uint64_t value) {
    for (; value >= 0x80; value >>= 7) buffer_->push_back(static_cast<std::byte>((value & 0x7f) | 0x80));
    buffer_->push_back(static_cast<std::byte>(value));
}

void ByteWriter::writeBlock(std::span<const std::byte> bytes) {
    writeVarint(bytes.size());
    writeBytes(bytes);
}

std::span<const std::byte> ByteReader::readBytes(size_t count) {
    if (count > rest_.size()) {
        fail();
        return {};
    }
    const auto bytes = rest_.first(count);
    rest_ = rest_.subspan(count);
    return bytes;
}

uint64_t ByteReader::readVarint() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint64_t byte = read<uint8_t>();
        if (!ok_ || (shift == 63 && byte > 1)) break;
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) return value;
    }
    fail();
    return 0;
}

size_t ByteReader::readCount(size_t bytesEach) {
    const uint64_t count = readVarint();
    if (count <= rest_.size() / bytesEach) return static_cast<size_t>(count);
    fail();
    return 0;
}

std::string_view ByteReader::readText() {
    const auto bytes = readBlock();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace surefoot
