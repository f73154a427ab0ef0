#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// It needs the one above.
#include <shellapi.h>

#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <new>
#include <vector>

#include "platform.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot::cli {
namespace {

/// The console outlives the process, so it gets this back.
UINT consoleCodePage = 0;

void restoreConsole() {
    if (consoleCodePage != 0) SetConsoleOutputCP(consoleCodePage);
}

/// Leaves it to the system to end the process.
BOOL WINAPI stopWithoutLitter(DWORD /*event*/) {
    discardUnfinishedOutputs();
    restoreConsole();
    return FALSE;
}

std::string utf8Of(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

}  // namespace

void prepareProcess() {
    SetConsoleCtrlHandler(stopWithoutLitter, TRUE);
    _setmode(_fileno(stdout), _O_BINARY);
    // Microsoft's std::filesystem then reads narrow paths as UTF-8, as MinGW's always does.
    std::setlocale(LC_CTYPE, ".UTF-8");
    consoleCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit(restoreConsole);
}

void readArgumentsAsUtf8(int& count, char**& arguments) {
    static std::vector<std::string> texts;
    static std::vector<char*> pointers;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (wide == nullptr) throw std::bad_alloc();
    texts.resize(count);
    pointers.assign(texts.size() + 1, nullptr);
    for (size_t i = 0; i < texts.size(); ++i) pointers[i] = (texts[i] = utf8Of(wide[i])).data();
    LocalFree(static_cast<void*>(wide));
    arguments = pointers.data();
}

bool errorsGoToTerminal() {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) != FALSE &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

std::string programBeside(const char* /*ownName*/, const std::string& name) {
    constexpr DWORD longestPath = 32768;
    std::wstring own(longestPath, L'\0');
    own.resize(GetModuleFileNameW(nullptr, own.data(), longestPath));
    return utf8Of(own.substr(0, own.rfind(L'\\') + 1)) + name + ".exe";
}

void becomeProgram(const std::string& program, char** /*arguments*/) {
    const std::filesystem::path path(std::u8string(program.begin(), program.end()));
    // The line is passed on as it came, so that no argument has to be quoted again.
    std::wstring line = GetCommandLineW();
    STARTUPINFOW startup{.cb = sizeof startup};
    PROCESS_INFORMATION child{};
    if (CreateProcessW(path.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child) ==
        FALSE) {
        const DWORD code = GetLastError();
        errno = code == ERROR_FILE_NOT_FOUND ? ENOENT : code == ERROR_ACCESS_DENIED ? EACCES : ENOEXEC;
        return;
    }
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    std::exit(static_cast<int>(status));
}

}  // namespace surefoot::cli
#endif
