#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "surefoot/base/result.hpp"

// Paths are UTF-8, and "-" is standard input or output. Every error from here names its file.

namespace surefoot {

inline constexpr size_t defaultSizeLimit = size_t{512} << 20;  ///< In bytes.

/// What messages call the input at `path`: the path itself, or "standard input".
[[nodiscard]] std::string inputName(const std::string& path);

/// A file's bytes. One longer than `maxBytes` is refused, and no more than that is ever read.
[[nodiscard]] Result<std::string> readFile(const std::string& path, size_t maxBytes = defaultSizeLimit);
/// Text as editors save it (with a byte-order mark, in UTF-16 or UTF-32, with CRLF or CR) as unmarked UTF-8 with LF.
/// Any other bytes are left as they are. The error names no file.
[[nodiscard]] Result<std::string> decodeText(std::string bytes);
/// `readFile`, then `decodeText`.
[[nodiscard]] Result<std::string> readTextFile(const std::string& path, size_t maxBytes = defaultSizeLimit);

/// A file read from start to end, a piece at a time.
class InputFile {
public:
    [[nodiscard]] static Result<InputFile> open(const std::string& path);
    InputFile(InputFile&& other) noexcept;
    InputFile& operator=(InputFile&& other) noexcept;
    ~InputFile();

    /// Adds the next `count` bytes to `bytes`, or fewer if the file ends first.
    Status read(size_t count, std::string& bytes);
    /// The same from `offset` bytes into a file whose `size` is known. It does not disturb `read`, and any threads may
    /// call it at once.
    Status readAt(size_t offset, size_t count, std::string& bytes) const;
    /// In bytes; 0 if it is unknown, as for a pipe.
    [[nodiscard]] size_t size() const { return size_; }
    /// As `inputName` gives it.
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    InputFile() = default;

    int descriptor_ = -1;
    size_t size_ = 0;
    std::string name_;
};

/// Output that takes the place of any earlier file only once it is whole. Destroyed without a `commit`, it leaves
/// nothing behind. Links are followed and permissions kept. Devices, pipes and descriptors are written directly.
class OutputFile {
public:
    /// What is left if the process is stopped before `commit`.
    enum class IfStopped {
        discard,  ///< Nothing, once `discardUnfinishedOutputs` has run.
        /// All that was flushed: at the path or, if an earlier file is there, with ".partial" added (".partial.2" if
        /// that is taken, and so on). Only one such output can be open on a path.
        keep,
    };

    /// Refuses a path that cannot be written.
    [[nodiscard]] static Result<OutputFile> create(const std::string& path, IfStopped ifStopped = IfStopped::discard);
    OutputFile(OutputFile&& other) noexcept;
    OutputFile& operator=(OutputFile&& other) noexcept;
    ~OutputFile();

    /// Buffered. After one failure, such as a full disk or a closed pipe, every call fails alike.
    Status write(std::string_view bytes);
    /// Hands what was written to the system. With several outputs, flush them all before committing any.
    Status flush();
    /// Flushes, waits for the disk, and puts the file in its place. Nothing can be written afterwards.
    Status commit();
    /// Whether being destroyed without a `commit` counts as being stopped. At first it does not, and leaves nothing.
    void keepIfDestroyed(bool keep);
    /// Where an output made with `IfStopped::keep` is until its `commit`. Empty for any other, and for a device.
    [[nodiscard]] std::string unfinishedPath() const;

private:
    struct State;
    explicit OutputFile(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Writes a whole file through an `OutputFile`.
Status writeFile(const std::string& path, std::string_view bytes);

/// Removes the temporary files of outputs that are not committed. For a signal handler that then ends the process.
void discardUnfinishedOutputs() noexcept;

}  // namespace surefoot
