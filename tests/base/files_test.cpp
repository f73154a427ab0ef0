#include "surefoot/base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace surefoot {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

TEST(ReadFile, StopsAtTheLimit) {
    const ScratchFolder folder;
    const std::string path = folder.write("größe.txt", "12345");
    EXPECT_EQ(readFile(path, 5).value(), "12345");
    EXPECT_TRUE(refuses(readFile(path, 4), "größe.txt: is larger than the limit of 4 bytes"));
    EXPECT_TRUE(refuses(readFile("/dev/zero", 100'000), "larger than the limit"));
}

TEST(ReadFile, NamesWhatItCannotRead) {
    const ScratchFolder folder;
    EXPECT_TRUE(refuses(readFile(folder.path("absent")), "absent: cannot be read: No such file"));
    EXPECT_TRUE(refuses(readFile(folder.path()), "is a folder"));
}

TEST(DecodeText, GivesTheCleanText) {
    for (const std::string& saved : {
             "\xEF\xBB\xBF{é\r\n\U0001F600\r"s,
             "\xFF\xFE{\0\xE9\0\r\0\n\0\x3D\xD8\0\xDE\n\0"s,
             "\xFE\xFF\0{\0\xE9\0\n\xD8\x3D\xDE\0\0\n"s,
             "{\0\xE9\0\n\0\x3D\xD8\0\xDE\n\0"s,
             "\xFF\xFE\0\0{\0\0\0\xE9\0\0\0\n\0\0\0\0\xF6\x01\0\n\0\0\0"s,
         }) {
        EXPECT_EQ(decodeText(saved).value(), "{é\n\U0001F600\n");
    }
}

TEST(DecodeText, RefusesBrokenUtf16) {
    EXPECT_TRUE(refuses(decodeText("\xFF\xFE{\0x"s), "UTF-16 text, but ends in the middle"));
    EXPECT_TRUE(refuses(decodeText("\xFF\xFE\n\0\x3D\xD8x\0"s), "line 2"));
}

TEST(OutputFile, ReplacesOnlyOnCommit) {
    const ScratchFolder folder;
    const std::string path = folder.write("out", "earlier");
    const std::string large(200'000, 'x');
    EXPECT_TRUE(succeeds(OutputFile::create(path)->write(large)));
    EXPECT_EQ(folder.read("out"), "earlier");
    EXPECT_THAT(folder.names(), ElementsAre("out"));

    OutputFile file = OutputFile::create(path).value();
    EXPECT_TRUE(file.write("a") && file.write(large) && file.write("b") && file.commit());
    EXPECT_EQ(folder.read("out"), "a" + large + "b");
    EXPECT_THAT(folder.names(), ElementsAre("out"));
    EXPECT_TRUE(refuses(file.write("more"), "already committed"));
}

TEST(OutputFile, KeepsLinksAndPermissions) {
    const ScratchFolder folder;
    ASSERT_EQ(symlink("real", folder.path("link").c_str()), 0);
    folder.write("link", "first");
    ASSERT_EQ(chmod(folder.path("real").c_str(), 0640), 0);
    folder.write("link", "second");
    EXPECT_EQ(folder.read("real"), "second");
    EXPECT_TRUE(std::filesystem::is_symlink(folder.path("link")));
    EXPECT_EQ(std::filesystem::status(folder.path("real")).permissions(), std::filesystem::perms(0640));
}

TEST(OutputFile, WritesDevicesDirectlyAndReportsFailures) {
    const ScratchFolder folder;
    EXPECT_TRUE(succeeds(writeFile("/dev/null", "gone")));
    EXPECT_TRUE(std::filesystem::is_character_file("/dev/null"));
    EXPECT_TRUE(refuses(writeFile("/dev/full", "x"), "/dev/full: cannot be written: No space left"));
    EXPECT_TRUE(refuses(writeFile(folder.path("no/file"), "x"), "No such file"));
    EXPECT_TRUE(refuses(writeFile(folder.path(), "x"), "Is a directory"));
}

TEST(OutputFile, WritesThroughADescriptorThatIsOpenOnAFile) {
    const ScratchFolder folder;
    const int descriptor = open(folder.write("log", "1").c_str(), O_WRONLY | O_APPEND);
    EXPECT_TRUE(writeFile("/dev/fd/" + std::to_string(descriptor), "2") &&
                writeFile("/proc/self/fd/" + std::to_string(descriptor), "3"));
    EXPECT_EQ(write(descriptor, "4", 1), 1);
    close(descriptor);
    EXPECT_EQ(folder.read("log"), "1234");
    EXPECT_TRUE(refuses(writeFile("/dev/fd/" + std::to_string(descriptor), "5"), "cannot be written"));
}

TEST(OutputFile, CanLeaveWhatWasFlushedToAStoppedProcess) {
    const ScratchFolder folder;
    folder.write("old", "earlier");
    {
        OutputFile fresh = OutputFile::create(folder.path("new"), OutputFile::IfStopped::keep).value();
        OutputFile again = OutputFile::create(folder.path("old"), OutputFile::IfStopped::keep).value();
        const OutputFile plain = OutputFile::create(folder.path("plain")).value();
        EXPECT_TRUE(fresh.write("1") && fresh.flush() && again.write("2") && again.flush());
        discardUnfinishedOutputs();
        EXPECT_THAT(folder.names(), ElementsAre("new", "old", "old.partial"));
        EXPECT_EQ(folder.read("new") + folder.read("old.partial") + folder.read("old"), "12earlier");
    }
    EXPECT_THAT(folder.names(), ElementsAre("old"));
}

}  // namespace
}  // namespace surefoot
