#if !defined(_WIN32)
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>

#include "base/files/system.hpp"

namespace surefoot::os {
namespace {

FileFacts factsFrom(const struct stat& status) {
    using enum FileFacts::Kind;
    const FileFacts::Kind kind = S_ISREG(status.st_mode) ? file : S_ISDIR(status.st_mode) ? folder : device;
    return {kind, kind == file ? static_cast<size_t>(status.st_size) : 0, status.st_mode & 0777U};
}

}  // namespace

bool describe(int descriptor, FileFacts& facts) {
    struct stat status{};
    if (fstat(descriptor, &status) != 0) return false;
    facts = factsFrom(status);
    return true;
}

bool describe(const std::string& path, FileFacts& facts) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return false;
    facts = factsFrom(status);
    return true;
}

bool isWritable(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

std::string folderPartOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::string throughLinks(std::string path) {
    std::array<char, 4096> link{};
    for (int hop = 0; hop < 40; ++hop) {
        const ssize_t length = readlink(path.c_str(), link.data(), link.size());
        if (length <= 0) break;
        path = (link[0] == '/' ? "" : folderPartOf(path)).append(link.data(), length);
    }
    return path;
}

std::optional<int> streamAt(std::string_view path) {
    if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
        if (!path.starts_with(folder)) continue;
        int number = 0;
        const char* end = path.data() + path.size();
        const auto parsed = std::from_chars(path.data() + folder.size(), end, number);
        if (parsed.ec == std::errc() && parsed.ptr == end) return number;
    }
    return std::nullopt;
}

unsigned processId() { return static_cast<unsigned>(getpid()); }

int openToRead(const std::string& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }
int openToWrite(const std::string& path) { return open(path.c_str(), O_WRONLY | O_CLOEXEC); }
int createNew(const std::string& path) { return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); }
int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 3); }
bool close(int descriptor) { return ::close(descriptor) == 0; }

std::ptrdiff_t read(int descriptor, char* to, size_t most) { return ::read(descriptor, to, most); }

std::ptrdiff_t readAt(int descriptor, size_t offset, char* to, size_t most) {
    return pread(descriptor, to, most, static_cast<off_t>(offset));
}

std::ptrdiff_t write(int descriptor, std::string_view bytes) {
    const ssize_t sent = ::write(descriptor, bytes.data(), bytes.size());
    if (sent >= 0 || errno != EAGAIN) return sent;
    pollfd writable{descriptor, POLLOUT, 0};
    poll(&writable, 1, -1);
    return 0;
}

bool waitForDisk(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL; }
bool claim(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

void inheritPermissions(int descriptor, const FileFacts& earlier) {
    fchmod(descriptor, static_cast<mode_t>(earlier.permissions));
}

bool replace(const std::string& from, const std::string& to, int& /*claimed*/) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

void remove(const char* path) noexcept { unlink(path); }

}  // namespace surefoot::os
#endif
