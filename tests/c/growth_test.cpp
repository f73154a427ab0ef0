#include "c/yard.hpp"

namespace surefoot::ctest {
namespace {

/// A struct as a later header might have it.
template <class Struct>
struct Newer {
    Struct known;
    std::array<uint64_t, 3> added;
};

/// The start of each struct, as an earlier header might have it. The sanitizers see any use beyond the last.
template <class Struct>
struct OlderArray {
    OlderArray(const Struct& value, uint32_t itsSize, size_t count = 1) : size(itsSize), words(count * size / 8) {
        for (size_t i = 0; i < count; ++i) std::memcpy(at(i), &value, size);
        if constexpr (requires { value.size; }) std::memcpy(static_cast<void*>(words.data()), &size, sizeof size);
    }
    Struct* at(size_t index = 0) { return reinterpret_cast<Struct*>(&words[index * size / 8]); }
    bool isStartOf(const Struct& value, size_t index) {
        return std::memcmp(&words[index * size / 8], &value, size) == 0;
    }

    uint32_t size;
    std::vector<uint64_t> words;
};

TEST_F(CApi, SettingsOfAnOlderProgramGetTheDefaultsThatTheyLack) {
    settings.push_mass = 5;
    OlderArray older(settings, offsetof(sf_settings, push_mass));
    sf_settings kept{.size = sizeof kept};
    EXPECT_DONE(sf_mover_get_settings(own(sf_mover_destroy, sf_mover_create, older.at(), nullptr, 0U), &kept));
    EXPECT_EQ(kept.move_speed, 4);
    EXPECT_EQ(kept.push_mass, 80);
    EXPECT_REFUSES(sf_settings_set(older.at(), "push_mass", 5), "push_mass: lies beyond the size of the settings");
    EXPECT_DONE(sf_settings_init(older.at(), older.size));
    EXPECT_DONE(sf_settings_apply_preset(older.at(), SF_PRESET_ARENA));
    EXPECT_DONE(sf_mover_get_settings(batch.mover, older.at()));
}

TEST_F(CApi, SettingsOfANewerProgramServeUnlessTheyUseWhatIsNew) {
    Newer<sf_settings> newer{{}, {1, 2, 3}};
    EXPECT_DONE(sf_settings_init(&newer.known, sizeof newer));
    EXPECT_EQ(newer.known.size, sizeof newer);
    EXPECT_THAT(newer.added, testing::Each(0U));
    EXPECT_DONE(sf_settings_validate(&newer.known));
    newer.added[2] = 1;
    EXPECT_EQ(sf_settings_validate(&newer.known), SF_UNSUPPORTED);
    EXPECT_THAT(sf_last_error(),
                testing::StartsWith(std::string("settings: sets a field that release ") + sf_version()));
}

TEST_F(CApi, ArraysOfOtherSizesGetTheSameBits) {
    add(box(5, 2, 0.5), {0, 0, -2});
    input = {.forward = 1, .yaw = 0.3};
    OlderArray olderStates(state, offsetof(sf_state, mode_vector), 2);
    OlderArray olderInputs(input, offsetof(sf_input, up), 2);
    OlderArray olderReports(report, offsetof(sf_report, crushed_by), 2);
    OlderArray older(sf_batch{0, olderStates.size, olderInputs.size, olderReports.size, 2, 0, world, nullptr,
                              batch.mover, nullptr, olderStates.at(), olderInputs.at(), olderReports.at()},
                     offsetof(sf_batch, capsules));

    std::vector<Newer<sf_state>> states(2, {state});
    std::vector<Newer<sf_input>> inputs(2, {input});
    std::vector<Newer<sf_report>> reports(2, {report, {1, 2, 3}});
    const Newer<sf_batch> newer{{sizeof newer, sizeof states[0], sizeof inputs[0], sizeof reports[0], 2, 0, world,
                                 nullptr, batch.mover, nullptr, &states[0].known, &inputs[0].known, &reports[0].known}};
    for (int i = 0; i < 40; ++i) {
        step();
        EXPECT_DONE(sf_step(stepper, older.at(), tick));
        EXPECT_DONE(sf_step(stepper, &newer.known, tick));
    }
    EXPECT_EQ(report.contact_count, 1U);
    EXPECT_TRUE(olderStates.isStartOf(state, 1) && olderReports.isStartOf(report, 1));
    EXPECT_TRUE(haveSameBytes(states[1].known, state) && haveSameBytes(reports[0].known, report));
    EXPECT_EQ(reports[1].known.first_contact, 1U);
    EXPECT_THAT(reports[1].added, testing::Each(0U));

    inputs[1].added[0] = 1;
    EXPECT_EQ(sf_step(stepper, &newer.known, tick), SF_UNSUPPORTED);
    EXPECT_STREQ(sf_last_error_field(), "inputs[1]");
    EXPECT_TRUE(haveSameBytes(states[0].known, state));
}

TEST_F(CApi, AnArrayOfSizedStructsTakesItsStrideFromTheFirst) {
    std::array<Newer<sf_material>, 2> materials{};
    for (auto& each : materials) EXPECT_DONE(sf_material_init(&each.known, sizeof each));
    std::memcpy(materials[1].known.name, "ice", 4);
    EXPECT_DONE(sf_world_set_materials(world, floor, &materials[0].known, 2, nullptr, 0));
    sf_material kept{.size = sizeof kept};
    EXPECT_DONE(sf_world_get_material(world, floor, 1, &kept));
    EXPECT_STREQ(kept.name, "ice");
    materials[1].known.size = 16;
    EXPECT_REFUSES(sf_world_set_materials(world, floor, &materials[0].known, 2, nullptr, 0),
                   "materials[1]: has a size of 16, which is not that of the first");
}

TEST_F(CApi, BytesThatAnOlderStateCannotHoldAreRefused) {
    state.wall_run_spent = 1;
    std::array<uint8_t, SF_MAX_STATE_BYTES> bytes{};
    uint32_t count = 0;
    EXPECT_DONE(sf_state_write(&state, sizeof state, bytes.data(), SF_MAX_STATE_BYTES, &count));
    EXPECT_REFUSES(sf_state_read(bytes.data(), count, &state, offsetof(sf_state, mode_vector), nullptr),
                   "state: is too small for all the fields that the bytes set");
}

TEST_F(CApi, TheSizeOfAPointerIsNotTakenForThatOfAStruct) {
    EXPECT_REFUSES(sf_state_init(&state, 8, nullptr), "state: has a size of 8, which is not the struct's sizeof");
}

// Programs that were built with ABI 1 rely on these. Those of structs that can grow may rise.
static_assert(sizeof(sf_ray) == 56 && sizeof(sf_sweep) == 88 && sizeof(sf_hit) == 88 && sizeof(sf_contact) == 64 &&
              sizeof(sf_impulse) == 64 && sizeof(sf_controls) == 56 && sizeof(sf_turn) == 32);
static_assert(offsetof(sf_state, wall_run_spent) == 448 && offsetof(sf_input, root_motion) == 123 &&
              offsetof(sf_report, impulse_count) == 84);

}  // namespace
}  // namespace surefoot::ctest
