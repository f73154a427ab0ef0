#include <clocale>
#include <locale>

#include "support/scratch_folder.hpp"
#include "support/simulations.hpp"
#include "surefoot/simulation/open_scene.hpp"
#include "surefoot/simulation/trace.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

/// Whatever the library reads or writes that has numbers in it.
std::string numbersReadAndWritten() {
    Simulation simulation = stage();
    applyLines(simulation, R"({"step":0,"node":"hero","move":[0.25,1e-1],"teleport":[1234.5,0,0]})").orAbort();
    takeSteps(simulation, 2);
    std::string text = *sceneText(simulation.scene(), builtInSerializers());
    appendTraceLine(text, simulation);
    appendInputLine(text, 12345, {"hero", input::Yaw{1234.5}});
    text += simulation.apply({"hero", input::Set{"swept-character-controller", jsonOf(R"({"radius":-1234.5})")}})
                .error()
                .describe();
    for (const std::string level : {"obj/good-room.obj", "gltf/good-embedded.gltf"}) {
        const LevelOptions options{.scale = 12345.5, .warnings = [&](std::string_view said) { text += said; }};
        const Scene scene = *openScene(SUREFOOT_SOURCE_DIR "/fuzz/cases/" + level, options, {.spawn = Vec3{}});
        text += *sceneText(scene, builtInSerializers());
    }
    return text;
}

/// Compiles one, since few machines that run tests have any installed.
bool useLocaleWithDecimalCommas(const ScratchFolder& folder) {
    folder.write("map", "CHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    folder.write("source",
                 "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"<U002E>\"\ngrouping 3\nEND LC_NUMERIC\n");
    // It complains of the categories that are left out, so its status says nothing.
    const std::string compile = "cd '" + folder.path() + "' && localedef -c -f ./map -i ./source ./commas 2>/dev/null";
    if (std::system(compile.c_str()) < 0) return false;
    setenv("LOCPATH", folder.path().c_str(), 1);
    const bool found = std::setlocale(LC_NUMERIC, "commas") != nullptr;
    unsetenv("LOCPATH");
    return found;
}

struct DecimalCommas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

TEST(Locale, ChangesNothing) {
    const ScratchFolder folder;
    const std::string usual = numbersReadAndWritten();
    if (!useLocaleWithDecimalCommas(folder)) GTEST_SKIP() << "localedef could not make a locale";
    std::locale::global(std::locale(std::locale::classic(), new DecimalCommas));
    const std::string point = std::localeconv()->decimal_point, foreign = numbersReadAndWritten();
    std::locale::global(std::locale::classic());
    EXPECT_EQ(point, ",");
    EXPECT_EQ(foreign, usual);
}

}  // namespace
}  // namespace surefoot::fuzz
