#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// What files need of the operating system: system_posix.cpp or system_windows.cpp gives it. Paths are UTF-8. A call
// that fails gives false or a negative number, and leaves the reason in errno. No descriptor passes to a child process.

namespace surefoot::os {

inline constexpr int standardInput = 0, standardOutput = 1;

struct FileFacts {
    enum class Kind { file, folder, device };

    Kind kind = Kind::device;  ///< Pipes count as devices.
    size_t size = 0;           ///< Of a file.
    unsigned permissions = 0;
};

bool describe(int descriptor, FileFacts& facts);
/// Follows links, and does not disturb a pipe.
bool describe(const std::string& path, FileFacts& facts);
bool isWritable(const std::string& path);
/// With its last separator; empty if there is none.
std::string folderPartOf(const std::string& path);
/// Where a chain of links ends.
std::string throughLinks(std::string path);
/// The stream of this process that an output's path names, such as "-". Replacing the file behind one would cut it off
/// from those who are writing to it.
std::optional<int> streamAt(std::string_view path);
unsigned processId();

int openToRead(const std::string& path);
/// Something that is there already, as it is.
int openToWrite(const std::string& path);
/// Fails with EEXIST if something is there.
int createNew(const std::string& path);
int duplicate(int descriptor);
bool close(int descriptor);

// These three may do less than was asked. Reading gives 0 at the end.

std::ptrdiff_t read(int descriptor, char* to, size_t most);
std::ptrdiff_t readAt(int descriptor, size_t offset, char* to, size_t most);
std::ptrdiff_t write(int descriptor, std::string_view bytes);

bool waitForDisk(int descriptor);
/// Takes a lock that lasts until the descriptor is closed, and keeps nobody from reading or writing. False only if
/// another holds it.
bool claim(int descriptor);
/// For a file that will replace one that has them.
void inheritPermissions(int descriptor, const FileFacts& earlier);
/// `claimed`, unless negative, is open on `to`. If that would be in the way, it is closed and set to -1.
bool replace(const std::string& from, const std::string& to, int& claimed);
/// A signal handler may call it.
void remove(const char* path) noexcept;

}  // namespace surefoot::os
