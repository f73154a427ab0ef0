#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <span>
#include <vector>

namespace surefoot::jolt {

/// Jolt passes its state one field at a time. Copies of a known size need no call.
inline void copyField(void* to, const void* from, size_t size) {
    switch (size) {
        case 4:
            std::memcpy(to, from, 4);
            break;
        case 12:
            std::memcpy(to, from, 12);
            break;
        case 16:
            std::memcpy(to, from, 16);
            break;
        default:
            std::memcpy(to, from, size);
    }
}

/// Writes over a vector from its start, and cuts it to length at the end of the scope.
class StateWriter final : public JPH::StateRecorder {
public:
    explicit StateWriter(std::vector<std::byte>& bytes) : bytes_(bytes) {}
    ~StateWriter() override { bytes_.resize(used_); }

    void WriteBytes(const void* data, size_t size) override {
        if (used_ + size > bytes_.size()) bytes_.resize(used_ + size + 4096);
        copyField(bytes_.data() + used_, data, size);
        used_ += size;
    }
    void ReadBytes(void* /*data*/, size_t /*size*/) override {}
    [[nodiscard]] bool IsEOF() const override { return false; }
    [[nodiscard]] bool IsFailed() const override { return false; }

private:
    std::vector<std::byte>& bytes_;
    size_t used_ = 0;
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
        copyField(data, rest_.data(), size);
        rest_ = rest_.subspan(size);
    }
    void WriteBytes(const void* /*data*/, size_t /*size*/) override {}
    [[nodiscard]] bool IsEOF() const override { return overrun_; }
    [[nodiscard]] bool IsFailed() const override { return overrun_; }

    [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }

private:
    std::span<const std::byte> rest_;
    bool overrun_ = false;
};

}  // namespace surefoot::jolt
