#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/base/files.hpp"

// The container of a recording: a signature, a version, and compressed blocks. Each block's head has a hash of its own,
// seeded with the one before, so a file that was cut short can be told from one that was changed, and no block can be
// dropped or moved unseen. docs/recordings.md gives the layout.

namespace surefoot::replay {

inline constexpr std::string_view recordingSignature = "\x89SFREC\r\n";
inline constexpr uint32_t recordingVersion = 2;

/// Version 1 has `steps`, and version 2 `compactSteps` in their place.
enum class BlockKind : uint64_t { settings = 1, scene = 2, steps = 3, keySnapshot = 4, end = 5, compactSteps = 6 };

struct Block {
    BlockKind kind;
    uint64_t step;  ///< The state that a key snapshot holds, or the last that has been recorded.
    size_t plainSize;
    size_t offset, packedSize;  ///< Of its frame, in the file.
    uint64_t packedHash;
};

/// How much more may be taken out of a file's blocks.
class Allowance {
public:
    explicit Allowance(size_t maxBytes) : maxBytes_(maxBytes), left_(maxBytes) {}

    /// Call it before taking the memory.
    Status take(size_t bytes);

private:
    size_t maxBytes_, left_;
};

class BlockWriter {
public:
    [[nodiscard]] static Result<BlockWriter> create(const std::string& path, OutputFile::IfStopped ifStopped);

    /// The block reaches the system before this returns.
    Status write(BlockKind kind, uint64_t step, std::string_view plain);
    /// Of the file so far, in bytes.
    [[nodiscard]] size_t size() const { return size_; }
    Status commit() { return file_.commit(); }
    [[nodiscard]] OutputFile& output() { return file_; }

private:
    BlockWriter(OutputFile file, uint64_t chain) : file_(std::move(file)), chain_(chain) {}

    OutputFile file_;
    uint64_t chain_;
    size_t size_ = 0;
};

/// A recording's bytes, in a file or in memory. Any threads may read it at once. Its errors name no file.
class BlockFile {
public:
    /// `head` is what has been read of it already. A pipe is read into memory, since it cannot be read twice.
    [[nodiscard]] static Result<BlockFile> open(InputFile file, std::string head, size_t maxBytes);
    explicit BlockFile(std::string bytes, std::string name = {}) : bytes_(std::move(bytes)), name_(std::move(name)) {}

    [[nodiscard]] const std::string& name() const { return name_; }
    /// Its whole blocks, after checking every hash. Nothing is decompressed.
    [[nodiscard]] Result<std::vector<Block>> blocks() const;
    /// The block's frame. It is checked again, since a file may have changed.
    [[nodiscard]] Result<std::string> packed(const Block& block) const;
    [[nodiscard]] Result<std::string> unpack(const Block& block, Allowance& allowance) const;

private:
    [[nodiscard]] size_t size() const { return file_ ? file_->size() : bytes_.size(); }
    [[nodiscard]] Result<std::string> read(size_t offset, size_t count) const;

    std::optional<InputFile> file_;
    std::string bytes_, name_;
};

[[nodiscard]] Result<std::string> unpack(std::string_view packed, size_t plainSize, Allowance& allowance);

[[nodiscard]] Error damaged(std::string_view how);
[[nodiscard]] Error unknownInput(std::string_view which);

}  // namespace surefoot::replay
