#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <new>
#include <utility>

#include "base/files/system.hpp"

namespace surefoot::os {
namespace {

/// As on other systems, having a file open keeps nobody from using, renaming or removing it.
constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

int errnoOf(DWORD code) {
    switch (code) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND:
        case ERROR_INVALID_DRIVE:
        case ERROR_BAD_NETPATH:
        case ERROR_BAD_NET_NAME:
            return ENOENT;
        case ERROR_FILE_EXISTS:
        case ERROR_ALREADY_EXISTS:
            return EEXIST;
        case ERROR_ACCESS_DENIED:
            return EACCES;
        case ERROR_WRITE_PROTECT:
            return EROFS;
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION:
        case ERROR_PIPE_BUSY:
            return EBUSY;
        case ERROR_DISK_FULL:
        case ERROR_HANDLE_DISK_FULL:
            return ENOSPC;
        case ERROR_BROKEN_PIPE:
        case ERROR_NO_DATA:
        case ERROR_PIPE_NOT_CONNECTED:
            return EPIPE;
        case ERROR_INVALID_HANDLE:
            return EBADF;
        case ERROR_INVALID_NAME:
        case ERROR_BAD_PATHNAME:
            return EINVAL;
        case ERROR_FILENAME_EXCED_RANGE:
            return ENAMETOOLONG;
        case ERROR_NO_UNICODE_TRANSLATION:
            return EILSEQ;
        case ERROR_TOO_MANY_OPEN_FILES:
            return EMFILE;
        default:
            return EIO;
    }
}

/// For the call that just failed.
int failure() {
    errno = errnoOf(GetLastError());
    return -1;
}

bool succeeded(BOOL outcome) {
    if (outcome == FALSE) failure();
    return outcome != FALSE;
}

/// The text from a function that gives the size that it needs if it is given too little room. Empty if it fails.
std::wstring textFrom(const auto& fill) {
    std::wstring text(fill(nullptr, 0), L'\0');
    const size_t length = text.empty() ? 0 : fill(text.data(), static_cast<DWORD>(text.size()));
    text.resize(length <= text.size() ? length : 0);
    return text;
}

bool isDevice(const std::wstring& native) { return native.starts_with(LR"(\\.\)"); }

/// The whole path as the system takes it, at any length. Empty, with the reason in errno, if there is none.
std::wstring nativePath(std::string_view path) {
    const std::wstring wide = textFrom([&](wchar_t* to, DWORD room) {
        return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path.data(), static_cast<int>(path.size()), to,
                                   static_cast<int>(room));
    });
    const auto complete = [&](wchar_t* to, DWORD room) { return GetFullPathNameW(wide.c_str(), room, to, nullptr); };
    std::wstring whole = wide.empty() ? wide : textFrom(complete);
    if (whole.empty()) failure();
    if (whole.size() < MAX_PATH || isDevice(whole) || whole.starts_with(LR"(\\?\)")) return whole;
    return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

HANDLE handleOf(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(performance-no-int-to-ptr): so it is given
}

int descriptorFor(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) return failure();
    const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle), 0);
    if (descriptor < 0) CloseHandle(handle);
    return descriptor;
}

int openAt(const std::string& path, DWORD access, DWORD disposition, DWORD flags = FILE_ATTRIBUTE_NORMAL) {
    const std::wstring native = nativePath(path);
    if (native.empty()) return -1;
    return descriptorFor(CreateFileW(native.c_str(), access, shareAll, nullptr, disposition, flags, nullptr));
}

DWORD attributesAt(const std::string& path) { return GetFileAttributesW(nativePath(path).c_str()); }

DWORD pieceOf(size_t count) { return static_cast<DWORD>(std::min<size_t>(count, size_t{1} << 24)); }

OVERLAPPED positionOf(uint64_t offset) {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return position;
}

std::ptrdiff_t readFrom(HANDLE handle, char* to, size_t most, OVERLAPPED* position) {
    DWORD got = 0;
    if (ReadFile(handle, to, pieceOf(most), &got, position) != FALSE) return got;
    const DWORD code = GetLastError();
    return code == ERROR_HANDLE_EOF || code == ERROR_BROKEN_PIPE || code == ERROR_MORE_DATA ? std::ptrdiff_t{got}
                                                                                            : failure();
}

}  // namespace

bool describe(int descriptor, FileFacts& facts) {
    facts = {};
    if (GetFileType(handleOf(descriptor)) != FILE_TYPE_DISK) return true;
    BY_HANDLE_FILE_INFORMATION found{};
    if (!succeeded(GetFileInformationByHandle(handleOf(descriptor), &found))) return false;
    const bool isFolder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    facts.kind = isFolder ? FileFacts::Kind::folder : FileFacts::Kind::file;
    facts.size = static_cast<size_t>(uint64_t{found.nFileSizeHigh} << 32 | found.nFileSizeLow);
    return true;
}

bool describe(const std::string& path, FileFacts& facts) {
    facts = {};
    const std::wstring native = nativePath(path);
    if (native.empty()) return false;
    if (isDevice(native)) return true;
    const int descriptor = openAt(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (descriptor < 0) return false;
    const bool described = describe(descriptor, facts);
    close(descriptor);
    return described;
}

bool isWritable(const std::string& path) {
    if ((attributesAt(path) & FILE_ATTRIBUTE_READONLY) == 0) return true;
    errno = EACCES;
    return false;
}

std::string folderPartOf(const std::string& path) {
    const size_t separator = path.find_last_of("/\\");
    // A drive alone, as in "D:level.obj", names that drive's current folder.
    return path.substr(0, separator != std::string::npos ? separator + 1 : path.size() > 1 && path[1] == ':' ? 2 : 0);
}

std::string throughLinks(std::string path) {
    if ((attributesAt(path) & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return path;
    const int descriptor = openAt(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (descriptor < 0) return path;
    const std::wstring end =
        textFrom([&](wchar_t* to, DWORD room) { return GetFinalPathNameByHandleW(handleOf(descriptor), to, room, 0); });
    close(descriptor);
    if (end.empty()) return path;
    path.resize(3 * end.size());
    path.resize(WideCharToMultiByte(CP_UTF8, 0, end.data(), static_cast<int>(end.size()), path.data(),
                                    static_cast<int>(path.size()), nullptr, nullptr));
    return path;
}

std::optional<int> streamAt(std::string_view path) {
    return path == "-" ? std::optional(standardOutput) : std::nullopt;
}

unsigned processId() { return GetCurrentProcessId(); }

// The flag lets a folder be opened, so that it can be refused as one.
int openToRead(const std::string& path) {
    return openAt(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

int openToWrite(const std::string& path) {
    if (FileFacts facts; describe(path, facts) && facts.kind == FileFacts::Kind::folder) {
        errno = EISDIR;
        return -1;
    }
    return openAt(path, GENERIC_WRITE, OPEN_EXISTING);
}

int createNew(const std::string& path) { return openAt(path, GENERIC_WRITE, CREATE_NEW); }

int duplicate(int descriptor) {
    HANDLE original = handleOf(descriptor), copy = nullptr, process = GetCurrentProcess();
    // A program without a console has standard streams that stand for nothing, and their handles are negative.
    if (reinterpret_cast<intptr_t>(original) < 0) {
        errno = EBADF;
        return -1;
    }
    if (!succeeded(DuplicateHandle(process, original, process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))) return -1;
    return descriptorFor(copy);
}

bool close(int descriptor) { return _close(descriptor) == 0; }

std::ptrdiff_t read(int descriptor, char* to, size_t most) { return readFrom(handleOf(descriptor), to, most, nullptr); }

std::ptrdiff_t readAt(int descriptor, size_t offset, char* to, size_t most) {
    // Reading at an offset moves a handle's position, so it takes a handle of its own.
    const int own = descriptorFor(ReOpenFile(handleOf(descriptor), GENERIC_READ, shareAll, 0));
    if (own < 0) return -1;
    OVERLAPPED position = positionOf(offset);
    const std::ptrdiff_t got = readFrom(handleOf(own), to, most, &position);
    close(own);
    return got;
}

std::ptrdiff_t write(int descriptor, std::string_view bytes) {
    DWORD sent = 0;
    if (WriteFile(handleOf(descriptor), bytes.data(), pieceOf(bytes.size()), &sent, nullptr) == FALSE) return failure();
    return sent;
}

bool waitForDisk(int descriptor) { return succeeded(FlushFileBuffers(handleOf(descriptor))); }

bool claim(int descriptor) {
    // A locked byte cannot be read by others, so it is one that no file reaches.
    OVERLAPPED position = positionOf(uint64_t{1} << 62);
    constexpr DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    return LockFileEx(handleOf(descriptor), flags, 0, 1, 0, &position) != FALSE ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

// `replace` carries them over.
void inheritPermissions(int /*descriptor*/, const FileFacts& /*earlier*/) {}

bool replace(const std::string& from, const std::string& to, int& claimed) {
    if (from == to) return true;
    if (claimed >= 0) close(std::exchange(claimed, -1));
    const std::wstring source = nativePath(from), target = nativePath(to);
    // Only the first keeps the earlier file's permissions, and it needs an earlier file.
    return ReplaceFileW(target.c_str(), source.c_str(), nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr) !=
               FALSE ||
           succeeded(MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

void remove(const char* path) noexcept {
    // Windows runs the handler of an interrupt on a thread of its own, where it may allocate.
    try {
        DeleteFileW(nativePath(path).c_str());
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the file stays, as if it could not be removed
    }
}

}  // namespace surefoot::os
#endif
