#include "replay/recorded_run.hpp"
#include "replay/recording_file.hpp"

namespace surefoot {
namespace {

TEST_F(Recordings, ReplayABuiltSceneBitForBit) {
    Player player = Player::create(record()).value();
    EXPECT_EQ(player.recording().inputs.size(), 5U);
    EXPECT_EQ(player.recording().keySnapshots.size(), 4U);
    while (!player.atEnd()) ASSERT_TRUE(succeeds(player.step()));
    EXPECT_EQ(player.firstMismatch(), std::nullopt);
    EXPECT_EQ(player.simulation().scene().find("hero").get<PlaneCharacter>()->yaw(), 0.1);
    EXPECT_TRUE(refuses(player.step(), "ends at step 40"));
}

TEST_F(Recordings, HoldTheWorldsSettings) {
    const PhysicsSettings physics{Dimension::two, {1, -2, -0.0}, false, 0.25, 3};
    ASSERT_TRUE(Recorder::start(path, scene, {{.dt = 0.01, .physics = physics}})->finish());
    const Player player = Player::create(loadRecording(path).value()).value();
    EXPECT_EQ(
        toText(replay::storedSettings(player.recording().settings)),
        R"({"dt":0.01,"dimension":"2d","gravity":{"x":1,"y":-2,"z":0},"allowSleep":false,"sleepSpeed":0.25,"sleepTime":3})");
    EXPECT_EQ(player.firstMismatch(), std::nullopt);
}

TEST_F(Recordings, SeekAnywhereInAnyOrder) {
    const Recording recording = record();
    for (const PlayerDef& def : {PlayerDef{.snapshotInterval = 0}, {.snapshotInterval = 7}, {.trustSnapshots = true}}) {
        Player player = Player::create(recording, def).value();
        for (const uint64_t step : {22, 3, 40, 13, 0, 30, 29}) {
            ASSERT_TRUE(succeeds(player.seek(step)));
            EXPECT_EQ(player.simulation().checksum(), recording.checksums[step]) << step;
        }
        EXPECT_TRUE(refuses(player.seek(41), "no step 41"));
    }
}

TEST_F(Recordings, UseKeySnapshotsOnlyWhenTrustedAndSound) {
    Recording recording = record();
    int warned = 0;
    const auto stepsToSeek = [&](bool trust) {
        int steps = 0;
        const auto count = [&](Simulation& simulation) -> Status {
            simulation.schedule().add(0, [&](const Step&) { ++steps; });
            return {};
        };
        Player player = Player::create(recording, {count, [&](std::string_view) { ++warned; }, trust}).value();
        EXPECT_TRUE(succeeds(player.seek(33)));
        EXPECT_EQ(player.simulation().checksum(), recording.checksums[33]);
        return steps;
    };
    EXPECT_EQ(stepsToSeek(false), 33);
    EXPECT_EQ(stepsToSeek(true), 3);
    recording.keySnapshots[2] = {30, recording.keySnapshots[0].plainSize, recording.keySnapshots[0].packed};
    EXPECT_EQ(stepsToSeek(true), 33);
    EXPECT_EQ(warned, 1);
}

TEST_F(Recordings, CanBeTakenOverAndSavedAgain) {
    Player player = Player::create(record(), {.snapshotInterval = 4}).value();
    ASSERT_TRUE(player.seek(40) && player.seek(10));
    const std::vector<Input> halfRefused{{"hero", input::Yaw{2}}, {"nobody", input::Jump{}}};
    EXPECT_TRUE(refuses(player.takeOver(halfRefused), "nobody"));
    EXPECT_EQ(player.recording().lastStep(), 40U);
    EXPECT_EQ(player.simulation().checksum(), player.recording().checksums[10]);

    for (int step = 0; step < 300; ++step) ASSERT_TRUE(succeeds(player.takeOver(std::span(halfRefused).first(1))));
    ASSERT_TRUE(player.seek(21) && saveRecording(path, player.recording()));
    EXPECT_FALSE(player.simulation().scene().find("pet"));
    Player again = Player::create(loadRecording(path).value()).value();
    ASSERT_TRUE(succeeds(again.seek(310)));
    EXPECT_TRUE(again.atEnd() && !again.firstMismatch() && !player.firstMismatch());
}

TEST_F(Recordings, HoldAGamesOwnCommandsAndData) {
    double score = 0;
    const auto prepare = [&](Simulation& simulation) {
        score = 0;
        simulation.onCommand("score", [&](Node, const json::Value& points) -> Status {
            score += points.number();
            return {};
        });
        return simulation.track("score", score);
    };
    const Recording recording =
        record([](Recorder& to) { to.apply({"", input::Command{"score", 2}}).orAbort(); }, prepare);
    Player player = Player::create(recording, {.prepare = prepare, .trustSnapshots = true}).value();
    ASSERT_TRUE(succeeds(player.seek(25)));
    EXPECT_EQ(score, 50);
    EXPECT_TRUE(refuses(Player::create(recording)->step(), "the input at step 0 is refused"));
}

TEST_F(Recordings, NoticeWhatWentAroundTheRecorder) {
    Player player = Player::create(record([](Recorder& recorder) {
                        EXPECT_FALSE(recorder.apply({"hero", input::Yaw{NAN}}));
                        if (recorder.simulation().stepNumber() == 17)
                            recorder.simulation().apply({"hero", input::Turn{1}}).orAbort();
                    })).value();
    ASSERT_TRUE(player.seek(40));
    EXPECT_EQ(player.firstMismatch(), 18U);

    const std::string earlier = folder.read("run.sfr");
    {
        Recorder recorder = Recorder::start(path, scene).value();
        ASSERT_TRUE(recorder.simulation().step());
        EXPECT_TRUE(refuses(recorder.step(), "without its recorder"));
        recorder.discard();
    }
    EXPECT_EQ(folder.read("run.sfr"), earlier);
    EXPECT_THAT(folder.names(), testing::ElementsAre("run.sfr"));
}

Result<Recording> recordingOf(std::string_view bytes) {
    return replay::readRecording(replay::BlockFile(std::string(bytes)), defaultSizeLimit, replay::Reading::whole);
}

TEST_F(Recordings, CutAnywhereLoadUpToTheirLastWholeBlock) {
    const Recording whole = record();
    const std::string bytes = folder.read("run.sfr");
    std::optional<uint64_t> reached;
    for (size_t size = 0; size < bytes.size(); ++size) {
        const Result<Recording> cut = recordingOf(bytes.substr(0, size));
        ASSERT_TRUE(cut || !reached) << size;
        if (!cut) continue;
        EXPECT_FALSE(cut->finished);
        if (cut->lastStep() == reached) continue;
        ASSERT_EQ(cut->lastStep(), reached ? *reached + 5 : 0);
        reached = cut->lastStep();
        Player player = Player::create(*cut).value();
        ASSERT_TRUE(player.seek(*reached));
        EXPECT_EQ(player.simulation().checksum(), whole.checksums[*reached]);
    }
    EXPECT_EQ(reached, 40U);
}

TEST_F(Recordings, ChangedAnywhereAreRefused) {
    record();
    const std::string bytes = folder.read("run.sfr");
    for (size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ (1 << at % 8));
        ASSERT_TRUE(refuses(recordingOf(changed), "recording")) << at;
    }
    EXPECT_TRUE(refuses(recordingOf(bytes + "x"), "more bytes follow"));
    EXPECT_TRUE(refuses(recordingOf("{}"), "is not a Surefoot recording"));
    EXPECT_TRUE(refuses(recordingOf(std::string(bytes).replace(8, 1, "\3")), "version 3"));
}

TEST_F(Recordings, AreRefusedIfTheyUnpackBeyondTheLimit) {
    Recording recording = record();
    recording.scene += std::string(1'000'000, ' ');
    ASSERT_TRUE(saveRecording(path, recording));
    EXPECT_LT(folder.read("run.sfr").size(), 10'000U);
    EXPECT_TRUE(refuses(loadRecording(path, 1'000'000), "limit of 1000000 bytes once decompressed"));
    EXPECT_TRUE(succeeds(loadRecording(path, 1'010'000)));
}

TEST_F(Recordings, WithSoundHashesMustStillMakeSense) {
    using replay::BlockKind;
    std::string settings = toText(replay::storedSettings({})).insert(1, R"("release":"9.0.0",)");
    const auto loadWith = [&](BlockKind kind, uint64_t step, const std::string& plain) {
        replay::BlockWriter file = replay::BlockWriter::create(path, OutputFile::IfStopped::discard).value();
        EXPECT_TRUE(file.write(BlockKind::settings, 0, settings) && file.write(BlockKind::scene, 0, "") &&
                    file.write(kind, step, plain) && file.commit());
        return loadRecording(path);
    };
    EXPECT_TRUE(refuses(loadWith(BlockKind::steps, UINT64_MAX, "12345678"), "steps are missing"));
    EXPECT_TRUE(refuses(loadWith(BlockKind::steps, 0, R"(12345678{"step":5,"node":"a"})"), "out of order"));
    const auto oneInput = [&](const std::string& key, char words, const std::string& sizes, const std::string& values) {
        const auto part = [](const std::string& bytes) { return static_cast<char>(bytes.size()) + bytes; };
        const std::string order = std::string{1, 0} + part("hero") + part(key) + words;
        return loadWith(BlockKind::compactSteps, 1,
                        std::string(16, ' ') + part(order) + part(sizes) + part(values) + part("") + part(""));
    };
    EXPECT_EQ(oneInput("yaw", 1, "\x62", "\xf0\x3f")->inputs.at(0).input, (Input{"hero", input::Yaw{1}}));
    EXPECT_TRUE(refuses(oneInput("yaw", 1, "\x62", "\xf0\x7f"), "its inputs cannot be read"));
    EXPECT_TRUE(refuses(oneInput("yaw", 1, "\x72", "\xf0\x3f"), "its inputs cannot be read"));
    EXPECT_TRUE(refuses(oneInput("fly", 1, "\x01", "\x02"), "its inputs cannot be read"));
    EXPECT_TRUE(refuses(oneInput("dash", 0, "", ""), "an input that this release cannot read: \"dash\""));
    EXPECT_TRUE(refuses(loadWith(BlockKind::end, 9, ""), "steps are missing"));
    EXPECT_TRUE(refuses(loadWith(BlockKind::scene, 0, ""), "out of order"));
    settings.insert(1, R"("wind":3,)");
    EXPECT_TRUE(refuses(loadWith(BlockKind::end, 0, ""), "settings that this release does not know; it is from 9.0.0"));
}

}  // namespace
}  // namespace surefoot
