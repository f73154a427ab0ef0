#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace surefoot {

static_assert(std::endian::native == std::endian::little, "Byte forms are little-endian, and so must the machine be");

/// Appends values to a buffer that the caller owns, so that its capacity can be used again.
class ByteWriter {
public:
    explicit ByteWriter(std::vector<std::byte>& buffer) : buffer_(&buffer) {}

    /// Just the bytes, without their length.
    void writeBytes(std::span<const std::byte> bytes);
    /// The exact bits of a number, or of a struct without padding.
    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    void write(const Plain& value) {
        writeBytes(std::as_bytes(std::span(&value, 1)));
    }
    /// One byte below 128, and one more for each further 7 bits.
    void writeVarint(uint64_t value);
    /// The length, then the bytes.
    void writeBlock(std::span<const std::byte> bytes);
    /// As a block.
    void writeText(std::string_view text) { writeBlock(std::as_bytes(std::span(text))); }
    /// The count, then the elements' bits.
    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    void writeList(const std::vector<Plain>& values) {
        writeVarint(values.size());
        writeBytes(std::as_bytes(std::span(values)));
    }

    /// Of the whole buffer, in bytes.
    [[nodiscard]] size_t size() const { return buffer_->size(); }

private:
    std::vector<std::byte>* buffer_;
};

/// Reads what a `ByteWriter` wrote, from bytes that may be damaged. After the first read that fails, `ok` is false and
/// every read gives zeros or nothing, so one check at the end is enough.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    /// A view of the next `count` bytes.
    std::span<const std::byte> readBytes(size_t count);
    /// A bool other than 0 or 1 fails; nothing else is checked.
    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    Plain read() {
        if constexpr (std::is_same_v<Plain, bool>) {
            const auto value = read<uint8_t>();
            if (value > 1) fail();
            return value == 1;
        } else {
            Plain value{};
            const auto bytes = readBytes(sizeof value);
            if (!bytes.empty()) std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
            return value;
        }
    }
    uint64_t readVarint();
    /// A varint that counts things of at least `bytesEach` bytes. It fails if that many cannot follow, so it is safe
    /// to allocate by.
    size_t readCount(size_t bytesEach = 1);
    /// These two give views of the bytes being read.
    std::span<const std::byte> readBlock() { return readBytes(readCount()); }
    std::string_view readText();
    /// Replaces what `values` held.
    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    void readList(std::vector<Plain>& values) {
        values.resize(readCount(sizeof(Plain)));
        const auto bytes = readBytes(values.size() * sizeof(Plain));
        if (!bytes.empty()) std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
    }

    /// For a value that was read but makes no sense.
    void fail() {
        ok_ = false;
        rest_ = {};
    }
    [[nodiscard]] bool ok() const { return ok_; }
    /// In bytes.
    [[nodiscard]] size_t remaining() const { return rest_.size(); }
    /// Whether everything was read, and read well.
    [[nodiscard]] bool finished() const { return ok_ && rest_.empty(); }

private:
    std::span<const std::byte> rest_;
    bool ok_ = true;
};

}  // namespace surefoot
