// Documents, inputs and levels as people save and type them.

#include "support/matchers.hpp"
#include "support/program.hpp"

namespace surefoot {
namespace {

struct TextFormat {
    std::string extension;
    std::string command;  ///< Prints what it made of the file whose name follows.
    std::string text;     ///< ASCII, with the number 0.5 on its second line.
};

const TextFormat documentFormat{".json", "surefoot fmt ",
                                "{\"formatVersion\":1,\"nodes\":[{\"id\":\"a\",\"type\":\"g\",\n"
                                "\"opacity\": 0.5}]}\n"};
const TextFormat inputsFormat{".jsonl", "surefoot run scene.json --steps 2 --save - --inputs ",
                              "{\"step\":0,\"node\":\"a\",\"teleport\":[1,2,3]}\n"
                              "{\"gravity\":[0.5,0,0],\"step\":1}\n"};
const TextFormat objFormat{".obj", "surefoot import --out - ", "v 0 0 0\nv 0.00 0.0 0.5\nv 1 0 0\nf 1 2 3\n"};
const TextFormat gltfFormat{
    ".gltf", "surefoot import --out - ",
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0,\n"
    "\"scale\":[1,1,0.5]}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],\n"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],\n"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":\n"
    "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAACBAAAAgQAAAAAAAAAAA\"}]}\n"};

std::string replacedAll(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string asUtf16(std::string_view ascii, bool bigEndian) {
    std::string wide;
    for (const char letter : ascii) wide += bigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return wide;
}

ProgramOutcome readAs(const TextFormat& format, const std::string& text, const std::string& stem = "a") {
    const ScratchFolder folder;
    folder.write("scene.json", documentFormat.text);
    folder.write(stem + format.extension, text);
    return runShell(folder, format.command + "'" + stem + format.extension + "'");
}

TEST(SavedText, GivesTheCleanFilesResult) {
    for (const TextFormat& format : {documentFormat, inputsFormat, objFormat, gltfFormat}) {
        const std::string stem = "Größe 地図", windows = replacedAll(format.text, "\n", "\r\n");
        const ProgramOutcome clean = readAs(format, format.text, stem);
        ASSERT_EQ(clean.status, 0) << clean;
        for (const std::string& saved :
             {"\xEF\xBB\xBF" + windows, "\xFF\xFE" + asUtf16(windows, false), "\xFE\xFF" + asUtf16(format.text, true),
              asUtf16(format.text, false), replacedAll(format.text, "\n", "\r"),
              "\n \t\n" + replacedAll(format.text, "\n", " \n\n"), format.text.substr(0, format.text.size() - 1)}) {
            EXPECT_EQ(readAs(format, saved, stem).out, clean.out) << testing::PrintToString(saved);
        }
    }
}

TEST(SavedText, NamesTheCauseWithItsLineAndColumn) {
    const auto expectCause = [](const TextFormat& format, const char* from, const char* to, const char* pattern) {
        const std::string typed = replacedAll(replacedAll(format.text, from, to), "\n", "\r\n");
        const ProgramOutcome outcome = readAs(format, "\xFF\xFE" + asUtf16(typed, false));
        EXPECT_EQ(outcome.status, 1) << typed;
        EXPECT_THAT(outcome.err, testing::ContainsRegex("a" + format.extension + pattern));
    };
    expectCause(documentFormat, "0.5", "/* half */ 0.5", ":2:12: comments");
    expectCause(documentFormat, "0.5", "0.5,", ":2:15: a trailing comma");
    expectCause(documentFormat, "0.5", "0,5", ":2:13: a decimal comma");
    expectCause(documentFormat, "\"opacity\": 0.5",
                R"("transform":{"localMatrix":[0,5,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]})", ":2:28: .*decimal comma");
    expectCause(inputsFormat, "1}", "1} // go", ":2:32: comments");
    expectCause(inputsFormat, "{\"gravity", "# go\n{\"gravity", ":2:1: comments");
    expectCause(inputsFormat, "1}", "1,}", ":2:30: a trailing comma");
    expectCause(inputsFormat, "0.5", "0,5", ":2:12: gravity: .*decimal comma");
    expectCause(objFormat, "0.5", "0,5", ":2:12: .*decimal comma");
    expectCause(gltfFormat, "0.5", "/* half */ 0.5", ":2:14: comments");
    expectCause(gltfFormat, "0.5", "0.5,", ":2:17: a trailing comma");
    expectCause(gltfFormat, "0.5", "0,5", ":2:9: .*decimal comma");
}

}  // namespace
}  // namespace surefoot
