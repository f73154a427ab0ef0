#include <array>
#include <atomic>
#include <cstdio>
#include <optional>
#include <utility>

#include "base/checks.hpp"
#include "base/files/system.hpp"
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
        if (descriptor >= 0) os::close(descriptor);
        if (!temporary.empty() && !(keptIfStopped && keptIfDestroyed)) os::remove(temporary.c_str());
        if (claim >= 0) os::close(claim);
        replaceUnfinished(temporary.c_str(), nullptr);
    }

    Status fail() { return failure = systemError(name, "written"); }

    bool createAt(const std::string& path) {
        descriptor = os::createNew(path);
        if (descriptor >= 0) temporary = path;
        return descriptor >= 0;
    }

    void createTemporary() {
        const std::string stem = os::folderPartOf(target) + ".surefoot-" + std::to_string(os::processId()) + "-";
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
        claim = isFirst ? os::duplicate(descriptor) : os::openToWrite(target);
        if (claim >= 0 && !os::claim(claim)) {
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
        os::FileFacts earlier;
        const bool exists = os::describe(path, earlier);
        if (!exists && errno != ENOENT) return;
        if (exists && earlier.kind != os::FileFacts::Kind::file) {
            descriptor = os::openToWrite(path);
            return;
        }
        if (exists && !os::isWritable(path)) return;
        target = os::throughLinks(path);
        if (ifStopped == IfStopped::discard) {
            createTemporary();
        } else {
            createKept();
        }
        if (exists && descriptor >= 0) os::inheritPermissions(descriptor, earlier);
    }

    Status send(std::string_view bytes) {
        while (failure.ok() && !bytes.empty()) {
            const std::ptrdiff_t sent = os::write(descriptor, bytes);
            if (sent >= 0) {
                bytes.remove_prefix(sent);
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
    if (const std::optional<int> stream = os::streamAt(path)) {
        std::fflush(stdout);
        state->descriptor = os::duplicate(*stream);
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
    if (isFile && !os::waitForDisk(state.descriptor)) return state.fail();
    if (!os::close(std::exchange(state.descriptor, -1))) return state.fail();
    if (isFile && !os::replace(state.temporary, state.target, state.claim)) return state.fail();
    replaceUnfinished(state.temporary.c_str(), nullptr);
    state.temporary.clear();
    if (state.claim >= 0) os::close(std::exchange(state.claim, -1));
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
        if (const char* path = slot.load()) os::remove(path);
    }
}

}  // namespace surefoot
