#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <cstdio>
#include <optional>
#include <utility>

#include "base/checks.hpp"
#include "base/files/system_error.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot {
namespace {

/// The temporary files that exist now, where a signal handler can find them without a lock.
std::array<std::atomic<const char*>, 64> unfinishedOutputs;

void replaceUnfinished(const char* from, const char* to) {
    for (std::atomic<const char*>& slot : unfinishedOutputs) {
        const char* expected = from;
        if (slot.compare_exchange_strong(expected, to)) return;
    }
}

std::string folderPartOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// Where a chain of links ends, whether or not a file is there yet.
std::string throughLinks(std::string path) {
    std::array<char, 4096> link{};
    for (int hop = 0; hop < 40; ++hop) {
        const ssize_t length = readlink(path.c_str(), link.data(), link.size());
        if (length <= 0) break;
        path = (link[0] == '/' ? "" : folderPartOf(path)).append(link.data(), length);
    }
    return path;
}

/// Replacing the file behind a name such as /dev/stdout would cut it off from the stream that is writing to it.
std::optional<int> descriptorAt(std::string_view path) {
    if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
        if (!path.starts_with(folder)) continue;
        int number = 0;
        const char* end = path.data() + path.size();
        const auto read = std::from_chars(path.data() + folder.size(), end, number);
        if (read.ec == std::errc() && read.ptr == end) return number;
    }
    return std::nullopt;
}

}  // namespace

struct OutputFile::State {
    std::string name;
    std::string target;
    std::string temporary;  ///< Removed unless committed. Empty for devices and pipes.
    std::string buffer;
    int descriptor = -1;
    int claim = -1;  ///< Holds a lock on the file at `target`.
    bool keptIfStopped = false, keptIfDestroyed = false;
    Status failure;

    ~State() {
        if (descriptor >= 0) close(descriptor);
        if (!temporary.empty() && !(keptIfStopped && keptIfDestroyed)) unlink(temporary.c_str());
        if (claim >= 0) close(claim);
        replaceUnfinished(temporary.c_str(), nullptr);
    }

    Status fail() { return failure = systemError(name, "written"); }

    bool createAt(const std::string& path) {
        descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) temporary = path;
        return descriptor >= 0;
    }

    void createTemporary() {
        const std::string stem = folderPartOf(target) + ".surefoot-" + std::to_string(getpid()) + "-";
        for (size_t number = 0; !createAt(stem + std::to_string(number)); ++number) {
            if (errno != EEXIST) return;
        }
        replaceUnfinished(nullptr, temporary.c_str());
    }

    /// Of two outputs that grow at one path, the last to finish would replace the other, so the second is refused.
    void createKept() {
        keptIfStopped = true;
        const bool isFirst = createAt(target);
        if (!isFirst && errno != EEXIST) return;
        claim = isFirst ? fcntl(descriptor, F_DUPFD_CLOEXEC, 3) : ::open(target.c_str(), O_WRONLY | O_CLOEXEC);
        if (claim >= 0 && flock(claim, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            temporary.clear();
            failure = Error{.message = "cannot be written: something else is still writing to it", .file = name};
            return;
        }
        if (isFirst) return;
        std::string partial = target + ".partial";
        for (size_t number = 2; !createAt(partial) && errno == EEXIST; ++number) {
            partial = target + ".partial." + std::to_string(number);
        }
    }

    /// Leaves the descriptor negative, and the reason in errno, on failure.
    void open(const std::string& path, IfStopped ifStopped) {
        struct stat earlier{};
        const bool exists = stat(path.c_str(), &earlier) == 0;
        if (!exists && errno != ENOENT) return;
        if (exists && !S_ISREG(earlier.st_mode)) {
            descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
            return;
        }
        if (exists && access(path.c_str(), W_OK) != 0) return;
        target = throughLinks(path);
        if (ifStopped == IfStopped::discard) {
            createTemporary();
        } else {
            createKept();
        }
        if (exists && descriptor >= 0) fchmod(descriptor, earlier.st_mode & 0777);
    }

    Status send(std::string_view bytes) {
        while (failure.ok() && !bytes.empty()) {
            const ssize_t sent = ::write(descriptor, bytes.data(), bytes.size());
            if (sent >= 0) {
                bytes.remove_prefix(sent);
            } else if (errno == EAGAIN) {
                pollfd writable{descriptor, POLLOUT, 0};
                poll(&writable, 1, -1);
            } else if (errno != EINTR) {
                return fail();
            }
        }
        return failure;
    }
};

OutputFile::OutputFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

Result<OutputFile> OutputFile::create(const std::string& path, IfStopped ifStopped) {
    if (path.empty()) return Error{.message = "the name of an output file is empty"};
    auto state = std::make_unique<State>();
    state->name = path == "-" ? "standard output" : path;
    if (const std::optional<int> stream = descriptorAt(path)) {
        std::fflush(stdout);
        state->descriptor = fcntl(*stream, F_DUPFD_CLOEXEC, 3);
    } else {
        state->open(path, ifStopped);
    }
    SUREFOOT_TRY(state->failure);
    if (state->descriptor < 0) return state->fail().error();
    return OutputFile(std::move(state));
}

Status OutputFile::write(std::string_view bytes) {
    constexpr size_t bufferSize = size_t{1} << 16;
    if (state_->buffer.size() + bytes.size() > bufferSize) SUREFOOT_TRY(flush());
    if (bytes.size() > bufferSize) return state_->send(bytes);
    state_->buffer += bytes;
    return state_->failure;
}

Status OutputFile::flush() {
    Status sent = state_->send(state_->buffer);
    state_->buffer.clear();
    return sent;
}

Status OutputFile::commit() {
    SUREFOOT_TRY(flush());
    State& state = *state_;
    const bool isFile = !state.temporary.empty();
    if (isFile && fsync(state.descriptor) != 0 && errno != EINVAL) return state.fail();
    if (close(std::exchange(state.descriptor, -1)) != 0) return state.fail();
    if (isFile && std::rename(state.temporary.c_str(), state.target.c_str()) != 0) return state.fail();
    replaceUnfinished(state.temporary.c_str(), nullptr);
    state.temporary.clear();
    if (state.claim >= 0) close(std::exchange(state.claim, -1));
    state.failure = Error{.message = "is already committed", .file = state.name};
    return {};
}

void OutputFile::keepIfDestroyed(bool keep) { state_->keptIfDestroyed = keep; }

std::string OutputFile::unfinishedPath() const { return state_->keptIfStopped ? state_->temporary : std::string(); }

Status writeFile(const std::string& path, std::string_view bytes) {
    Result<OutputFile> file = OutputFile::create(path);
    SUREFOOT_TRY(file);
    SUREFOOT_TRY(file->write(bytes));
    return file->commit();
}

void discardUnfinishedOutputs() noexcept {
    for (const std::atomic<const char*>& slot : unfinishedOutputs) {
        if (const char* path = slot.load()) unlink(path);
    }
}

}  // namespace surefoot
