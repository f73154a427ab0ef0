#include <set>

#include "png_reading.hpp"
#include "support/matchers.hpp"
#include "support/program.hpp"
#include "surefoot/replay/player.hpp"
#include "yard.hpp"

namespace surefoot::viewer {
namespace {

class OnScreen : public testing::Test {
protected:
    void SetUp() override {
        if (runShell(folder, "command -v surefoot-viewer").status != 0) GTEST_SKIP() << "the viewer was not built";
    }
    [[nodiscard]] bool canOpenWindows() const {
        return runShell(folder, "for tool in xvfb-run Xvfb xauth xdotool; do command -v $tool || exit 1; done")
                   .status == 0;
    }
    /// On a display of its own, which is never the user's.
    [[nodiscard]] ProgramOutcome runOnDisplay(const std::string& script) const {
        folder.write("script.sh", script);
        return runShell(folder, "env -u WAYLAND_DISPLAY xvfb-run -a timeout 300 sh -e script.sh");
    }

    ScratchFolder folder;
};

/// It has many shades, and the red of the hero in the middle.
void expectHeroInPicture(const std::string& file, size_t width, size_t height) {
    const Picture picture = decodePng(file);
    ASSERT_EQ(picture.pixels.size(), 3 * width * height);
    EXPECT_GT(std::set(picture.pixels.begin(), picture.pixels.end()).size(), 100U);
    const uint8_t* middle = &picture.pixels[3 * (width * (height * 11 / 20) + width / 2)];
    EXPECT_GT(middle[0], 2 * middle[1]);
}

TEST_F(OnScreen, WithNoDisplayItPointsToRun) {
    const ProgramOutcome outcome = runShell(folder, "env -u DISPLAY -u WAYLAND_DISPLAY surefoot play");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("no display.*surefoot run"));
}

TEST_F(OnScreen, AScreenshotShowsThePlayground) {
    if (!canOpenWindows()) GTEST_SKIP() << "it needs xvfb, xauth and xdotool";
    const ProgramOutcome outcome = runOnDisplay("surefoot play --step 30 --size 320x200 --screenshot shot.png");
    ASSERT_EQ(outcome.status, 0) << outcome;
    expectHeroInPicture(folder.read("shot.png"), 320, 200);
}

TEST_F(OnScreen, KeysMoveTheHero) {
    if (!canOpenWindows()) GTEST_SKIP() << "it needs xvfb, xauth and xdotool";
    folder.write("yard.obj", yardLevel(-3));
    // Each stage waits for its effect, so that nothing depends on how fast the machine is. The wall ends the walk.
    const ProgramOutcome outcome = runOnDisplay(R"(
        surefoot play yard.obj --spawn 0,0.91,0 --size 320x200 --save now.json --record walk.sfr &
        trap "kill $!" EXIT
        press_until() { until eval "$2"; do kill -0 $!; xdotool key "$1"; sleep 0.3; done; }
        until window=$(xdotool search --onlyvisible --name Surefoot); do kill -0 $!; sleep 0.1; done
        xdotool mousemove --window "$window" 300 100 windowfocus --sync "$window"
        # Key 25 is where a US keyboard has W, and a French one Z.
        if command -v setxkbmap; then setxkbmap fr; fi
        press_until F5 '[ -f now.json ]'
        xdotool key F1 keydown 25
        press_until F5 "grep -q '\"z\":-2\.5' now.json"
        xdotool keyup 25
        press_until F6 '[ -f walk.sfr ]'
        press_until F12 '[ -f surefoot-1.png ]'
        surefoot replay walk.sfr)");
    ASSERT_EQ(outcome.status, 0) << outcome;

    Player player = *Player::create(*loadRecording(folder.path("walk.sfr")));
    ASSERT_TRUE(succeeds(player.seek(player.recording().lastStep())));
    EXPECT_TRUE(isNear(player.simulation().scene().find("hero").position(), {0, 0.91, -2.55}, 0.06));
    expectHeroInPicture(folder.read("surefoot-1.png"), 320, 200);
}

TEST(PlayCommand, RefusesWrongUsageAndSaysWhenTheViewerIsMissing) {
    const ScratchFolder folder;
    for (const std::string words : {"--size 12", "--size 0x9", "--look 3", "--step -1", "--finding 2", "--scale 2"}) {
        EXPECT_EQ(runShell(folder, "env -u DISPLAY -u WAYLAND_DISPLAY surefoot play " + words).status, 2) << words;
    }
    const ProgramOutcome alone = runShell(folder, "cp \"$(command -v surefoot)\" . && ./surefoot play");
    EXPECT_EQ(alone.status, 1);
    EXPECT_THAT(alone.err, testing::HasSubstr("surefoot-viewer: the viewer cannot start"));
}

}  // namespace
}  // namespace surefoot::viewer
