// What differs on Windows: files, pipes, processes, threads and the floating-point mode.
#include <windows.h>
#include <xmmintrin.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <source_location>
#include <surefoot/base/files.hpp>
#include <surefoot/mover/batch.hpp>

#include "platform.hpp"

using namespace surefoot;

namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

int failures = 0;

void expect(bool holds, std::source_location where = std::source_location::current()) {
    if (holds) return;
    std::fprintf(stderr, "%s:%u: this does not hold\n", where.file_name(), static_cast<unsigned>(where.line()));
    ++failures;
}

bool refuses(const auto& outcome, std::string_view text) {
    return !outcome.ok() && outcome.error().describe().find(text) != std::string::npos;
}

/// The bytes that text mode would change or stop at.
const std::string awkwardBytes = "a\r\nb\n\x1a\0c"s;

std::ptrdiff_t countIn(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

void readsAndWritesAnyNameAndBytes() {
    expect(writeFile("files\\größe 地図.bin", awkwardBytes).ok());
    expect(fs::file_size(L"files/größe 地図.bin") == awkwardBytes.size());
    expect(readFile("files/größe 地図.bin").value() == awkwardBytes);
    const std::string longName = "files/" + std::string(250, 'n');
    expect(writeFile(longName, "long").ok() && readFile(longName).value() == "long");
    DeleteFileW((LR"(\\?\)" + fs::absolute(longName).make_preferred().native()).c_str());

    expect(refuses(readFile("files/absent"), "files/absent: cannot be read: No such file"));
    expect(refuses(readFile("files"), "is a folder"));
    expect(refuses(readFile("files/\xff"), "cannot be read"));
    expect(refuses(writeFile("files", ""), "files: cannot be written: Is a directory"));
    expect(refuses(writeFile("files/no/such", ""), "cannot be written: No such file"));
    expect(writeFile("NUL", "gone").ok());
}

void readsAtAnOffsetWithoutLosingItsPlace() {
    writeFile("files/digits", "0123456789").orAbort();
    InputFile file = InputFile::open("files/digits").value();
    std::string bytes;
    expect(file.size() == 10 && file.read(2, bytes).ok() && file.readAt(7, 5, bytes).ok() && file.read(2, bytes).ok());
    expect(file.readAt(20, 5, bytes).ok() && bytes == "0178923");
}

void replacesOnlyOnCommit() {
    fs::create_directory("files/out");
    const std::string path = "files\\out\\scene.json";
    writeFile(path, "old").orAbort();
    for (const bool commits : {false, true}) {
        {
            OutputFile output = OutputFile::create(path).value();
            expect(output.write("new").ok() && output.flush().ok());
            expect(readFile(path).value() == "old" && countIn("files/out") == 2);
            if (commits) expect(output.commit().ok());
        }
        expect(readFile(path).value() == (commits ? "new" : "old") && countIn("files/out") == 1);
    }
    {
        const OutputFile interrupted = OutputFile::create(path).value();
        discardUnfinishedOutputs();
    }
    expect(countIn("files/out") == 1);
    SetFileAttributesA(path.c_str(), FILE_ATTRIBUTE_READONLY);
    expect(refuses(writeFile(path, "newer"), "Permission denied"));
    SetFileAttributesA(path.c_str(), FILE_ATTRIBUTE_NORMAL);
}

void keepsWhatWasFlushedAndAdmitsOneWriter() {
    const std::string path = "files/game.sfr";
    for (const std::string& unfinished : {path, path + ".partial"}) {
        OutputFile output = OutputFile::create(path, OutputFile::IfStopped::keep).value();
        expect(output.unfinishedPath() == unfinished && output.write(unfinished).ok() && output.flush().ok());
        expect(readFile(unfinished).value() == unfinished);
        expect(refuses(OutputFile::create(path, OutputFile::IfStopped::keep), "still writing"));
        expect(output.commit().ok() && readFile(path).value() == unfinished);
    }
}

void writesToANamedPipeUntilItCloses() {
    const std::string name = R"(\\.\pipe\surefoot-test-)" + std::to_string(GetCurrentProcessId());
    HANDLE pipe = CreateNamedPipeA(name.c_str(), PIPE_ACCESS_INBOUND, PIPE_TYPE_BYTE, 1, 0, 4096, 0, nullptr);
    OutputFile output = OutputFile::create(name).value();
    expect(output.write(awkwardBytes).ok() && output.flush().ok());
    std::string got(64, '\0');
    DWORD count = 0;
    ReadFile(pipe, got.data(), 64, &count, nullptr);
    expect(got.substr(0, count) == awkwardBytes);
    CloseHandle(pipe);
    expect(output.write("more").ok() && refuses(output.commit(), "Broken pipe"));
}

/// Starts this program again, which hands over to a copy of itself, which echoes its argument and its input.
void passesArgumentsAndStreamsThrough() {
    const std::string own = cli::programBeside("", "system_test");
    fs::remove("echo.exe");
    fs::copy_file(own, "echo.exe");
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    HANDLE toChild = nullptr, fromChild = nullptr;
    CreatePipe(&startup.hStdInput, &toChild, &inherited, 0);
    CreatePipe(&fromChild, &startup.hStdOutput, &inherited, 0);
    DWORD count = 0, status = 0;
    WriteFile(toChild, awkwardBytes.data(), static_cast<DWORD>(awkwardBytes.size()), &count, nullptr);
    CloseHandle(toChild);
    std::wstring line = LR"(system_test.exe "größe \"地図\"")";
    PROCESS_INFORMATION child{};
    expect(CreateProcessW(fs::path(own).c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                          &child) != FALSE);
    CloseHandle(startup.hStdOutput);
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    std::string got(256, '\0');
    ReadFile(fromChild, got.data(), 256, &count, nullptr);
    expect(status == 7 && got.substr(0, count) == "größe \"地図\"\n" + awkwardBytes);

    cli::becomeProgram(cli::programBeside("", "absent"), nullptr);
    expect(errno == ENOENT);
}

int echo(char** arguments) {
    std::array<char, MAX_PATH> own{};
    GetModuleFileNameA(nullptr, own.data(), MAX_PATH);
    if (!std::string_view(own.data()).ends_with("echo.exe")) {
        cli::becomeProgram(cli::programBeside(arguments[0], "echo"), arguments);
        return 1;
    }
    std::printf("%s\n", arguments[1]);
    return writeFile("-", readFile("-").value()).ok() ? 7 : 1;
}

std::vector<MoverState> walkCrowd(Executor* executor, unsigned floatMode) {
    CollisionWorld world;
    world.add(Sphere{50}, {.pose = {{0, -50, 0}}}).value();
    const Mover mover;
    const Mover* const shared = &mover;
    std::vector<MoverState> states(200, {.position = {0, 1, 0}});
    std::vector<MoverInput> inputs;
    while (inputs.size() < states.size()) inputs.push_back({.forward = 1, .yaw = static_cast<double>(inputs.size())});
    std::vector<MoverCache> caches(states.size());
    BatchStepper stepper(executor);
    const double dt = 1.0 / 64;
    const unsigned standard = _mm_getcsr();
    _mm_setcsr(standard | floatMode);
    for (int step = 0; step < 30; ++step) stepper.step({{&shared, 1}, states, inputs, caches}, world, dt).orAbort();
    expect((_mm_getcsr() & floatMode) == floatMode);
    _mm_setcsr(standard);
    return states;
}

void threadsAndFloatModesChangeNoBits() {
    const std::vector<MoverState> plain = walkCrowd(nullptr, 0);
    const std::unique_ptr<Executor> pool = makeThreadPool(3);
    expect(plain[0].position.z < -0.4 && pool->concurrency() == 3);
    expect(walkCrowd(pool.get(), 0) == plain);
    expect(walkCrowd(nullptr, _MM_ROUND_UP | _MM_FLUSH_ZERO_ON) == plain);
}

}  // namespace

int main(int count, char** arguments) {
    cli::prepareProcess();
    cli::readArgumentsAsUtf8(count, arguments);
    if (count > 1) return echo(arguments);
    fs::remove_all("files");
    fs::create_directory("files");
    readsAndWritesAnyNameAndBytes();
    readsAtAnOffsetWithoutLosingItsPlace();
    replacesOnlyOnCommit();
    keepsWhatWasFlushedAndAdmitsOneWriter();
    writesToANamedPipeUntilItCloses();
    passesArgumentsAndStreamsThrough();
    threadsAndFloatModesChangeNoBits();
    return failures == 0 ? 0 : 1;
}
