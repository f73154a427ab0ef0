#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace surefoot::jolt {

/// Jolt passes its state one field at a time. Copies of a known size need no call.
inline void copyField(void* to, const void* from, size_t size) {
    if (size == 4) {
        std::memcpy(to, from, 4);
    } else if (size == 12) {
        std::memcpy(to, from, 12);
    } else if (size == 1) {
        std::memcpy(to, from, 1);
    } else if (size == 16) {
        std::memcpy(to, from, 16);
    } else {
        std::memcpy(to, from, size);
    }
}

/// Writes over a vector from its start, and cuts it to length at the end of the scope.
class StateWriter final : public JPH::StateRecorder {
public:
    explicit StateWriter(std::vector<std::byte>& bytes)
        : bytes_(bytes), next_(bytes.data()), end_(next_ + bytes.size()) {}
    ~StateWriter() override { bytes_.resize(static_cast<size_t>(next_ - bytes_.data())); }

    void WriteBytes(const void* data, size_t size) override {
        if (size > static_cast<size_t>(end_ - next_)) return growAndWrite(data, size);
        copyField(std::exchange(next_, next_ + size), data, size);
    }
    void ReadBytes(void* /*data*/, size_t /*size*/) override {}
    [[nodiscard]] bool IsEOF() const override { return false; }
    [[nodiscard]] bool IsFailed() const override { return false; }

private:
    [[gnu::noinline]] void growAndWrite(const void* data, size_t size) {
        const auto used = static_cast<size_t>(next_ - bytes_.data());
        bytes_.resize(used + size + 1024);
        std::memcpy(bytes_.data() + used, data, size);
        next_ = bytes_.data() + used + size;
        end_ = bytes_.data() + bytes_.size();
    }

    std::vector<std::byte>& bytes_;
    std::byte* next_;
    std::byte* end_;
};

/// Gives zeros past the end.
class StateReader final : public JPH::StateRecorder {
public:
    explicit StateReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    void ReadBytes(void* data, size_t size) override {
        if (size > rest_.size()) {
            std::memset(data, 0, size);
            overrun_ = true;
            return;
        }
        copyField(data, std::exchange(rest_, rest_.subspan(size)).data(), size);
    }
    void WriteBytes(const void* /*data*/, size_t /*size*/) override {}
    [[nodiscard]] bool IsEOF() const override { return overrun_; }
    [[nodiscard]] bool IsFailed() const override { return overrun_; }

    void skip(size_t size) {
        overrun_ |= size > rest_.size();
        rest_ = rest_.subspan(std::min(size, rest_.size()));
    }
    [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }

private:
    std::span<const std::byte> rest_;
    bool overrun_ = false;
};

}  // namespace surefoot::jolt
