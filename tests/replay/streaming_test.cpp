// The compact form of inputs, and recordings that stay in their files.

#include "base/random.hpp"
#include "replay/recorded_run.hpp"

namespace surefoot {
namespace {

template <size_t... Kind>
std::vector<Input> oneInputOfEachKind(std::index_sequence<Kind...> /*kinds*/) {
    return {Input{"node " + std::to_string(Kind % 3), input::Action(std::in_place_index<Kind>)}...};
}

std::vector<std::pair<uint64_t, Input>> inputsOf(const Recording& recording) {
    std::vector<std::pair<uint64_t, Input>> inputs;
    inputs.reserve(recording.inputs.size());
    for (const TimedInput& timed : recording.inputs) inputs.emplace_back(timed.step, timed.input);
    return inputs;
}

TEST_F(Recordings, HoldEveryKindOfInputExactly) {
    Recording recording = *beginRecording(scene);
    recording.checksums.resize(600);
    for (const Input& input : oneInputOfEachKind(std::make_index_sequence<std::variant_size_v<input::Action>>())) {
        recording.inputs.push_back({0, input});
    }
    Random random(1);
    const auto number = [&] {
        return std::ldexp(random.between(-1, 1), static_cast<int>(random.between(-1070, 1020)));
    };
    for (uint64_t step = 1; step < 599; step += step % 3 + 1) {
        for (const input::Action& action : std::initializer_list<input::Action>{
                 input::Yaw{number()}, input::Move{1, step % 2 == 0 ? 0 : number()}, input::Crouch{step % 2 == 0},
                 input::ForceAt{{number(), 0, number()}, {1, number(), 3}}, input::Buttons{UINT32_MAX >> step % 32},
                 input::RotateTo{{number(), 1, 2, 3}, number()}, input::Command{"say", number()}}) {
            recording.inputs.push_back({step, {step % 5 == 0 ? "héro" : "hero", action}});
        }
    }
    ASSERT_TRUE(succeeds(saveRecording(path, recording)));
    EXPECT_TRUE(inputsOf(*loadRecording(path)) == inputsOf(recording));
}

class LongRecordings : public Recordings {
protected:
    static constexpr uint64_t steps = 3000;

    LongRecordings() {
        Recorder recorder = *Recorder::start(path, scene);
        for (uint64_t step = 0; step < steps; ++step) {
            recorder.apply({"hero", input::Yaw{0.01F * static_cast<float>(step)}}).orAbort();
            recorder.apply({"hero", input::Move{1, 0}}).orAbort();
            recorder.step().orAbort();
        }
        recorder.finish().orAbort();
    }
};

TEST_F(LongRecordings, PlayFromTheirFileInTheRoomOfOneBlock) {
    constexpr size_t room = 80'000;
    EXPECT_LT(std::filesystem::file_size(path), steps * (sizeof(uint64_t) + 10));
    EXPECT_TRUE(refuses(loadRecording(path, room), "limit of 80000 bytes once decompressed"));
    const Recording opened = *openRecording(path, room);
    EXPECT_TRUE(opened.inputs.empty() && opened.keySnapshots.at(0).packed.empty());
    for (const bool trust : {false, true}) {
        const auto unexpected = [](std::string_view text) { ADD_FAILURE() << text; };
        Player player = *Player::create(opened, {.warnings = unexpected, .trustSnapshots = trust});
        for (const uint64_t step : {1861, 60, 61, 3000, 0, 1199}) {
            ASSERT_TRUE(succeeds(player.seek(step)));
            EXPECT_EQ(player.simulation().checksum(), opened.checksums[step]) << step;
        }
        EXPECT_EQ(player.firstMismatch(), std::nullopt);
    }
}

TEST_F(LongRecordings, CanBeTakenOverAndSavedOverTheirOwnFile) {
    const Input jump{"hero", input::Jump{}};
    Player whole = *Player::create(*loadRecording(path)), streamed = *Player::create(*openRecording(path));
    for (Player* player : {&whole, &streamed}) ASSERT_TRUE(player->seek(500) && player->takeOver({&jump, 1}));
    ASSERT_TRUE(succeeds(saveRecording(path, streamed.recording())));
    EXPECT_TRUE(inputsOf(*loadRecording(path)) == inputsOf(whole.recording()));
    ASSERT_TRUE(streamed.seek(7) && streamed.seek(501));
    EXPECT_EQ(streamed.simulation().checksum(), whole.simulation().checksum());

    Recording edited = *openRecording(path);
    edited.inputs.push_back({3, jump});
    EXPECT_TRUE(refuses(Player::create(edited), "use loadRecording"));
    EXPECT_TRUE(refuses(saveRecording(path, edited), "inputs"));
}

TEST_F(LongRecordings, NoticeAFileThatChangesUnderThem) {
    Player player = *Player::create(*openRecording(path));
    std::filesystem::resize_file(path, std::filesystem::file_size(path) / 2);
    EXPECT_TRUE(refuses(player.seek(steps), "run.sfr: the recording is damaged"));
    EXPECT_EQ(player.firstMismatch(), std::nullopt);
}

}  // namespace
}  // namespace surefoot
