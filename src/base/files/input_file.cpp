#include <algorithm>
#include <utility>

#include "base/checks.hpp"
#include "base/files/system.hpp"
#include "base/files/system_error.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot {
namespace {

/// Adds up to `count` bytes from `fetch`, which works as the system's `read` does.
Status readPieces(const std::string& name, size_t count, std::string& bytes, const auto& fetch) {
    // Small pieces, so that memory follows what the file holds and not what was asked for.
    constexpr size_t pieceSize = size_t{1} << 16;
    while (count > 0) {
        const size_t start = bytes.size();
        const size_t piece = std::min(count, pieceSize);
        bytes.resize(start + piece);
        const std::ptrdiff_t got = fetch(bytes.data() + start, piece);
        const int code = errno;
        bytes.resize(start + std::max<std::ptrdiff_t>(got, 0));
        if (got == 0) break;
        if (got < 0 && code != EINTR) return systemError(name, "read", code);
        count -= bytes.size() - start;
    }
    return {};
}

}  // namespace

std::string inputName(const std::string& path) { return path == "-" ? "standard input" : path; }

Result<InputFile> InputFile::open(const std::string& path) {
    if (path.empty()) return Error{.message = "the name of an input file is empty"};
    InputFile file;
    file.name_ = inputName(path);
    file.descriptor_ = path == "-" ? os::duplicate(os::standardInput) : os::openToRead(path);
    os::FileFacts facts;
    if (file.descriptor_ < 0 || !os::describe(file.descriptor_, facts)) return systemError(file.name_, "read");
    if (facts.kind == os::FileFacts::Kind::folder)
        return Error{.message = "is a folder, not a file", .file = file.name_};
    file.size_ = facts.size;
    return file;
}

InputFile::InputFile(InputFile&& other) noexcept { *this = std::move(other); }

InputFile& InputFile::operator=(InputFile&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(size_, other.size_);
    std::swap(name_, other.name_);
    return *this;
}

InputFile::~InputFile() {
    if (descriptor_ >= 0) os::close(descriptor_);
}

Status InputFile::read(size_t count, std::string& bytes) {
    return readPieces(name_, count, bytes, [&](char* to, size_t most) { return os::read(descriptor_, to, most); });
}

Status InputFile::readAt(size_t offset, size_t count, std::string& bytes) const {
    const size_t held = bytes.size();
    return readPieces(name_, count, bytes, [&](char* to, size_t most) {
        return os::readAt(descriptor_, offset + (bytes.size() - most - held), to, most);
    });
}

Result<std::string> readFile(const std::string& path, size_t maxBytes) {
    Result<InputFile> file = InputFile::open(path);
    SUREFOOT_TRY(file);
    const Error tooLarge{.message = "is larger than the limit of " + std::to_string(maxBytes) + " bytes",
                         .file = file->name()};
    if (file->size() > maxBytes) return tooLarge;
    std::string bytes;
    // The spare room serves the read that finds the end, and parsers that look past it.
    bytes.reserve(file->size() + (size_t{1} << 16));
    SUREFOOT_TRY(file->read(maxBytes, bytes));
    std::string beyond;
    if (bytes.size() == maxBytes) SUREFOOT_TRY(file->read(1, beyond));
    if (!beyond.empty()) return tooLarge;
    return bytes;
}

Result<std::string> readTextFile(const std::string& path, size_t maxBytes) {
    Result<std::string> bytes = readFile(path, maxBytes);
    SUREFOOT_TRY(bytes);
    Result<std::string> text = decodeText(std::move(*bytes));
    if (!text) return text.error().inFile(inputName(path));
    return text;
}

}  // namespace surefoot
