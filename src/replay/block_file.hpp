#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/base/files.hpp"

// The container of a recording: a signature, a version, and compressed blocks. Each block's head has a hash of its own,
// seeded with the one before, so a file that was cut short can be told from one that was changed, and no block can be
// dropped or moved unseen. docs/recordings.md gives the layout.

namespace surefoot::replay {

inline constexpr std::string_view recordingSignature = "\x89SFREC\r\n";
inline constexpr uint32_t recordingVersion = 1;

enum class BlockKind : uint64_t { settings = 1, scene = 2, steps = 3, keySnapshot = 4, end = 5 };

struct Block {
    BlockKind kind;
    uint64_t step;  ///< The state that a key snapshot holds, or the last that has been recorded.
    size_t plainSize;
    std::string_view packed;
};

class BlockWriter {
public:
    [[nodiscard]] static Result<BlockWriter> create(const std::string& path, OutputFile::IfStopped ifStopped);

    /// The block reaches the system before this returns.
    Status write(BlockKind kind, uint64_t step, std::string_view plain);
    /// Of the file so far, in bytes.
    [[nodiscard]] size_t size() const { return size_; }
    Status commit() { return file_.commit(); }

private:
    BlockWriter(OutputFile file, uint64_t chain) : file_(std::move(file)), chain_(chain) {}

    OutputFile file_;
    uint64_t chain_;
    size_t size_ = 0;
};

/// The whole blocks of a file, as views of `bytes`, after checking every hash. Nothing is decompressed.
[[nodiscard]] Result<std::vector<Block>> splitBlocks(std::string_view bytes);
/// Refuses a block that would be larger than `maxBytes`, before taking the memory.
[[nodiscard]] Result<std::string> unpack(const Block& block, size_t maxBytes);

[[nodiscard]] Error damaged(std::string_view how);
[[nodiscard]] Error tooLargeOnceUnpacked(size_t maxBytes);

}  // namespace surefoot::replay
