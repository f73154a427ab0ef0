#include "logic/scenery.hpp"
#include "logic/tuning.hpp"
#include "support/matchers.hpp"
#include "support/program.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/simulation/character_file.hpp"
#include "yard.hpp"

namespace surefoot::viewer {
namespace {

using testing::HasSubstr;

constexpr double frameTime = 1.0 / 60;
constexpr Wish onward{.move = {0, 1}};

void playFrames(Stage& stage, int frames, const Wish& wish = {}, double heading = 0, bool strafes = false) {
    for (; frames > 0; --frames) {
        stage.session().listen(wish, heading, strafes);
        stage.advance(frameTime);
    }
}

/// The yard as a scene, whose hero stands at the origin and walks at 3 m/s.
class Yard : public testing::Test {
protected:
    Yard() { writeYard(3); }
    void writeYard(int wallZ, double speed = 3) {
        const Scene scene =
            *openScene(folder.write("yard.obj", yardLevel(wallZ)), {}, {.spawn = Vec3{0, 0.91, 0}, .moveSpeed = speed});
        saveScene(arguments.scene, scene, builtInSerializers()).orAbort();
    }
    [[nodiscard]] Stage open() const { return *Stage::open(arguments); }

    ScratchFolder folder;
    cli::PlayArguments arguments{.scene = folder.path("yard.json")};
};

TEST(Controls, SticksHaveADeadZoneAndDiagonalsAreNoFaster) {
    EXPECT_FALSE(wishOf({.moveStick = {0.1, -0.1}}, 1).acts());
    EXPECT_NEAR(wishOf({.moveStick = {0, 0.59}}, 1).move.y, 0.5, 1e-12);
    EXPECT_NEAR(wishOf({.moveKeys = {1, 1}}, 1).move.x, std::sqrt(0.5), 1e-12);
    EXPECT_NEAR(wishOf({.lookStick = {1, 0}, .mouse = {100, 0}}, 0.5).look.x, 1.3 + 0.25, 1e-12);
}

TEST_F(Yard, TheHeroWalksRelativeToTheCameraAndTurnsUnlessItStrafes) {
    for (const bool strafes : {false, true}) {
        Stage stage = open();
        playFrames(stage, 60, {.move = {1, 0}}, math::pi / 2, strafes);
        const Node hero = stage.session().hero();
        EXPECT_TRUE(isNear(hero.position(), {0, 0.91, -3}, 0.06));
        EXPECT_NEAR(hero.get<SweptCharacter>()->yaw(), strafes ? math::pi / 2 : 0, 1e-12);
        EXPECT_LE(stage.session().player().recording().inputs.size(), 3U);
    }
}

TEST_F(Yard, ATapBetweenStepsIsOneJumpAndFramesLieBetweenSteps) {
    Stage stage = open();
    Session& session = stage.session();
    playFrames(stage, 5);
    session.listen({.jump = true}, 0, false);
    session.listen({}, 0, false);
    stage.advance(1.5 * frameTime);
    const double top = session.hero().position().y;
    EXPECT_GT(top, 0.96);
    EXPECT_NEAR(session.matrixOf(session.hero()).column(3).y, (0.91 + top) / 2, 1e-4);
    playFrames(stage, 90);
    EXPECT_TRUE(session.hero().get<SweptCharacter>()->grounded());
}

TEST_F(Yard, ItPausesStepsAndSlows) {
    Stage stage = open();
    Session& session = stage.session();
    stage.moveBy(1);
    playFrames(stage, 10);
    EXPECT_EQ(session.step(), 1U);
    session.clock().setPaused(false);
    session.clock().setTimeScale(0.25).orAbort();
    playFrames(stage, 10);
    EXPECT_EQ(session.step(), 3U);
    stage.moveBy(-9);
    EXPECT_EQ(session.step(), 0U);
}

TEST_F(Yard, ScrubbingKeepsTheFutureUntilThePlayerTakesOver) {
    Stage stage = open();
    Session& session = stage.session();
    playFrames(stage, 100, onward);
    const Vec3 end = session.hero().position();
    ASSERT_TRUE(succeeds(session.seek(20)));
    session.clock().setPaused(false);
    playFrames(stage, 40, {.move = {1, 0}});
    playFrames(stage, 90);
    EXPECT_EQ(session.hero().position(), end);

    ASSERT_TRUE(succeeds(session.seek(20)));
    session.takeOver();
    playFrames(stage, 20);
    EXPECT_EQ(session.lastStep(), 40U);
    EXPECT_EQ(session.trail().size(), 41U);
    EXPECT_TRUE(isNear(session.trail().back(), {0, 0.91, -1}, 1e-3));
}

TEST_F(Yard, AHeroThatFallsOffComesBack) {
    Stage stage = open();
    playFrames(stage, 220, onward);
    EXPECT_LT(stage.session().hero().position().y, 0.9);
    playFrames(stage, 200);
    EXPECT_TRUE(isNear(stage.session().hero().position(), {0, 0.91, 0}, 0.01));
}

TEST_F(Yard, EveryTunableAndPresetReachesTheHeroAndTheSavedScene) {
    Stage stage = open();
    stage.scenePath = folder.path("tuned.json");
    MoverSettings settings = *stage.session().settings();
    for (const Tunable& each : tunables()) each.set(settings, each.kind == Tunable::Kind::angle ? 0.5 : each.most);
    // A jump has no height without gravity.
    settings.gravity = -1;
    for (const Feel& feel :
         {settings.feel, Feel::shooter(), Feel::platformer(), Feel::heavy(), Feel::arena(), Feel()}) {
        settings.feel = feel;
        stage.tune(settings);
        stage.saveScene();
        const Scene saved = *loadScene(stage.scenePath, builtInSerializers());
        EXPECT_TRUE(saved.find("hero").get<SweptCharacter>()->mover().settings() == settings);
    }
    settings.radius = -1;
    stage.tune(settings);
    EXPECT_THAT(stage.notice().text, HasSubstr("radius"));
}

TEST_F(Yard, AChangedFileIsLoadedAgainAndABrokenOneIsNot) {
    Stage stage = open();
    MoverSettings settings = *stage.session().settings();
    settings.jumpSpeed = 9;
    stage.tune(settings);
    playFrames(stage, 20, onward);
    folder.write("yard.json", "{\n broken");
    playFrames(stage, 40);
    EXPECT_TRUE(stage.notice().failure);
    EXPECT_THAT(stage.notice().text, HasSubstr("yard.json:2"));
    EXPECT_EQ(stage.session().step(), 60U);

    writeYard(-2);
    playFrames(stage, 40);
    EXPECT_FALSE(stage.notice().failure);
    EXPECT_NEAR(stage.session().hero().position().z, -1, 1e-3);
    EXPECT_EQ(stage.session().settings()->jumpSpeed, 9);
    playFrames(stage, 60, onward);
    EXPECT_NEAR(stage.session().hero().position().z, -1.59, 0.01);

    for (const double speed : {4, 5}) {
        writeYard(-2, speed);
        stage.reload();
        EXPECT_EQ(stage.session().settings()->moveSpeed, speed);
    }
}

TEST_F(Yard, SavingNeverReplacesTheLevel) {
    arguments.scene = arguments.save = arguments.record = folder.path("yard.obj");
    Stage stage = open();
    stage.saveScene();
    stage.saveRecording();
    EXPECT_TRUE(stage.notice().failure);
    EXPECT_EQ(folder.read("yard.obj"), yardLevel());
}

TEST_F(Yard, ARecordingIsShownAtItsPosesUnlessTheyAreIgnored) {
    folder.write("walk.jsonl", R"({"step":0,"node":"hero","move":[0,1]})");
    ASSERT_EQ(
        runShell(folder, "surefoot run yard.json --inputs walk.jsonl --steps 30 --record r.sfr --record-poses").status,
        0);
    arguments = {.scene = folder.path("r.sfr"), .step = 30};
    Recording withoutInputs = *loadRecording(arguments.scene);
    withoutInputs.inputs.clear();
    saveRecording(arguments.scene, withoutInputs).orAbort();
    EXPECT_NEAR(open().session().hero().position().x, 1.5, 1e-3);
    arguments.ignorePoses = true;
    EXPECT_EQ(open().session().hero().position().x, 0);
}

TEST_F(Yard, TheCameraStaysOutOfWallsAndReturnsGradually) {
    Stage stage = open();
    Camera camera;
    camera.pitch = 0;
    const auto place = [&] { return camera.follow(stage.session(), {}, 0.1).pose.position; };
    EXPECT_TRUE(isNear(place(), {0, 1.41, 2.76}, 1e-3));
    camera.turn({.look = {math::pi, 0}});
    EXPECT_TRUE(isNear(place(), {0, 1.41, -2.76 - 1.5}, 1e-3));
    camera.firstPerson = true;
    EXPECT_TRUE(isNear(place(), {0, 1.41, 0}, 1e-9));
}

TEST_F(Yard, AFreeCameraLeavesFromWhereItWasAndPassesThroughWalls) {
    Stage stage = open();
    Camera camera;
    camera.pitch = 0;
    const auto place = [&](const Wish& wish) { return camera.follow(stage.session(), wish, 0.5).pose.position; };
    const Vec3 start = place({});
    camera.free = true;
    playFrames(stage, 30, onward);
    EXPECT_EQ(place({}), start);
    EXPECT_TRUE(isNear(place({.move = {0, -1}, .jump = true}), start + Vec3{0, 6, 6}, 1e-9));
    camera.free = false;
    EXPECT_LT(place({}).z, 3);
}

TEST_F(Yard, TheReadoutMeasuresTheLatestJumpAndFollowsARewind) {
    Stage stage = open();
    const Session& session = stage.session();
    playFrames(stage, 10, onward);
    playFrames(stage, 70, {.move = {0, 1}, .jump = true});
    // It leaves at 4 m/s upward and 3 m/s across.
    EXPECT_NEAR(session.jump().height(), 4 * 4 / (2 * 9.81), 0.04);
    EXPECT_NEAR(session.jump().distance(), 3 * 2 * 4 / 9.81, 0.06);
    ASSERT_TRUE(succeeds(stage.session().seek(20)));
    EXPECT_NEAR(session.jump().distance(), 0.5, 0.06);
    ASSERT_TRUE(succeeds(stage.session().seek(5)));
    EXPECT_EQ(session.jump().height(), 0);
}

TEST(Playground, TheHeroJumpsUpThroughAShelfAndATapDropsItBack) {
    Stage stage = *Stage::open({});
    Session& session = stage.session();
    session.setSpawn(session.simulation().scene().findByName("shelf").position() - Vec3{0, 0.05, 0});
    session.respawn();
    playFrames(stage, 20);
    const auto ground = [&] { return session.hero().get<SweptCharacter>()->groundMaterial().name; };
    EXPECT_EQ(ground(), "");
    playFrames(stage, 60, {.jump = true});
    EXPECT_EQ(ground(), "one-way");
    session.listen({.drop = true}, 0, false);
    playFrames(stage, 40);
    EXPECT_NEAR(session.hero().position().y, 0.91, 1e-3);
}

TEST_F(Yard, AnAuditsFindingIsReproducedWithItsPath) {
    ASSERT_EQ(runShell(folder, "surefoot audit yard.json --json found.json").status, 3);
    arguments.findings = folder.path("found.json");
    Stage stage = open();
    EXPECT_EQ(stage.session().lastStep(), stage.finding()->steps);
    EXPECT_LT(stage.session().trail().back().y, 0);
    Scenery scenery;
    scenery.update(stage, {.path = true}, {});
    EXPECT_GE(scenery.moving.lines.size(), 2 * stage.finding()->steps);

    arguments.finding = 99;
    EXPECT_TRUE(refuses(Stage::open(arguments), "none numbered 99"));
    folder.write("found.json", R"({"findings": [{"kind": "fall", "inputs": "a.jsonl", "steps": -1}]})");
    EXPECT_TRUE(refuses(Stage::open(arguments), "found.json:1:15: findings[0].steps"));
    folder.write("found.json", R"({"findings": [{"kind": "fall", "position": [0, 0, 0]}]})");
    EXPECT_TRUE(refuses(Stage::open(arguments), R"(finding 1: needs "inputs")"));
}

TEST_F(Yard, FindingsOpenTheirOwnLevelJustBeforeTheFault) {
    std::filesystem::create_directory(folder.path("out"));
    folder.write("raft.obj", "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n");
    folder.write("slow.json", R"({"character": {"moveSpeed": 1.5}})");
    const char* audit =
        "surefoot audit raft.obj --scale 6 --spawn 3,1,3 --character slow.json --dt 0.02 --json out/f.json";
    ASSERT_EQ(runShell(folder, audit).status, 3);
    Stage stage = *Stage::open({.findings = folder.path("out/f.json")});
    Session& session = stage.session();
    EXPECT_EQ(session.settings()->moveSpeed, 1.5);
    EXPECT_TRUE(session.paused());
    EXPECT_GT(session.step(), 0U);
    stage.moveBy(50);
    EXPECT_TRUE(isNear(session.hero().position(), stage.finding()->position, 1e-9));
    EXPECT_TRUE(session.hero().get<SweptCharacter>()->grounded());
    stage.moveBy(1);
    EXPECT_FALSE(session.hero().get<SweptCharacter>()->grounded());

    // A file of findings may choose nothing but how its level is read.
    for (const std::string word : {"--save=x", "--asset-folder=/", "--help"}) {
        folder.write("f.json",
                     R"({"findings": [], "options": {"scene": "raft.obj", "levelOptions": [")" + word + "\"]}}");
        EXPECT_TRUE(refuses(Stage::open({.findings = folder.path("f.json")}), "f.json: options.levelOptions"));
    }
}

TEST_F(Yard, TheCharacterIsSavedAsItWasTuned) {
    Stage stage = open();
    MoverSettings settings = *stage.session().settings();
    settings.feel = Feel::platformer();
    settings.abilities.climbSpeed = 2.5;
    stage.tune(settings);
    stage.characterPath = arguments.scene;
    stage.saveCharacter();
    EXPECT_TRUE(stage.notice().failure);
    stage.characterPath = folder.path("hero.json");
    stage.saveCharacter();
    EXPECT_EQ(loadCharacter(stage.characterPath)->mover, settings);
}

TEST(Playground, EachPlaceOfTheParkDoesWhatItIsFor) {
    Stage stage = *Stage::open({});
    const auto state = [&] { return stage.session().hero().get<SweptCharacter>()->moverState(); };
    const auto visit = [&](std::string_view name) {
        EXPECT_EQ(stage.session().visitNextPlace().name(), name);
        playFrames(stage, 20);
        EXPECT_TRUE(state().grounded) << name;
    };
    const auto reaches = [&](ModeId mode, const Wish& wish) {
        for (int frame = 0; frame < 120 && state().mode != mode; ++frame) playFrames(stage, 1, wish);
        return state().mode == mode;
    };
    visit("ladders");
    EXPECT_TRUE(reaches(ModeId::climbing, onward) && reaches(ModeId::mantling, onward));
    visit("pool");
    EXPECT_TRUE(reaches(ModeId::swimming, onward));
    playFrames(stage, 60, {.crouch = true});
    EXPECT_LT(state().position.y, -2.5);
    visit("ledges to mantle");
    playFrames(stage, 40, onward);
    EXPECT_TRUE(reaches(ModeId::mantling, {.move = {0, 1}, .jump = true}));
    visit("wall runs and wall jumps");
    playFrames(stage, 40, {.move = {0.28, 0.96}});
    EXPECT_TRUE(reaches(ModeId::wallRunning, {.move = {0.28, 0.96}, .jump = true}));
    visit("slide and launch ramp");
    playFrames(stage, 20, {.move = {0, 1}, .sprint = true});
    EXPECT_TRUE(reaches(ModeId::sliding, {.move = {0, 1}, .crouch = true}));
    playFrames(stage, 120, {.move = {0, 1}, .crouch = true});
    EXPECT_LT(state().position.z, 45);
    visit("surfing");
    visit("edges");
    visit("flying and noclip");
    EXPECT_TRUE(reaches(ModeId::flying, {.fly = true}) && reaches(ModeId::noclip, {.noclip = true}));
    playFrames(stage, 1);
    EXPECT_TRUE(reaches(ModeId::walking, {.fly = true, .noclip = true}));
    visit("planet");
    playFrames(stage, 155, onward);
    EXPECT_TRUE(state().grounded && state().up().y < -0.9);
    const View view = Camera().follow(stage.session(), {}, frameTime);
    EXPECT_LT(rotate(view.pose.rotation, {0, 1, 0}).y, -0.5);
}

TEST(Playground, WhatWasPlayedRewoundTunedAndDrawnReplaysExactly) {
    const ScratchFolder folder;
    Stage stage = *Stage::open({.record = folder.path("played.sfr")});
    Session& session = stage.session();
    Camera camera;
    Scenery scenery;
    const auto playAndDraw = [&](const Wish& wish) {
        for (int turn = 0; turn < 8; ++turn) {
            playFrames(stage, 10, wish, -0.9);
            scenery.update(stage, {}, camera.follow(session, wish, frameTime));
        }
    };
    playAndDraw(onward);
    stage.moveBy(-15);
    MoverSettings settings = *session.settings();
    settings.radius = 0.3;
    stage.tune(settings);
    session.respawn();
    playAndDraw({.move = {0.6, 0.8}, .jump = true, .crouch = true});
    stage.saveRecording();
    EXPECT_EQ(stage.notice().text, "saved 145 steps as " + stage.recordingPath);
    const ProgramOutcome replayed = runShell(folder, "surefoot replay played.sfr");
    EXPECT_EQ(replayed.status, 0) << replayed;

    const Stage watched = *Stage::open({.scene = stage.recordingPath, .step = 145});
    EXPECT_EQ(watched.session().simulation().checksum(), session.simulation().checksum());
    EXPECT_TRUE(refuses(Stage::open({.scene = stage.recordingPath, .step = 146}), "at most 145"));
}

}  // namespace
}  // namespace surefoot::viewer
