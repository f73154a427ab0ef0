#include "surefoot/simulation/character_file.hpp"

#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace surefoot {
namespace {

TEST(CharacterFile, OfVersionOneStillLoads) {
    const Result<SweptCharacterDef> character =
        loadCharacter(SUREFOOT_SOURCE_DIR "/tests/simulation/character-version-1.json");
    ASSERT_TRUE(succeeds(character));
    const MoverSettings expected{.radius = 0.35,
                                 .halfHeight = 0.55,
                                 .moveSpeed = 5.5,
                                 .gravity = -20,
                                 .feel = {.acceleration = 60, .airJumps = 1, .crouchJump = true},
                                 .jumpHeight = 1.1,
                                 .abilities = {.swimSpeed = 3, .climbSpeed = 2.5, .mantleHeight = 1.2}};
    EXPECT_EQ(character->mover, expected);
    EXPECT_EQ(character->push.pushMass, 70);
}

TEST(CharacterFile, KeepsTheSettingsAndNotTheMotion) {
    const ScratchFolder folder;
    const SweptCharacterDef saved{.mover = {.feel = Feel::arena()}, .yaw = 1, .motion = {.verticalVelocity = 3}};
    folder.write("c.json", *characterText(saved));
    const SweptCharacterDef read = *loadCharacter(folder.path("c.json"));
    EXPECT_EQ(read.mover, saved.mover);
    EXPECT_EQ(read.yaw, 0);
    EXPECT_EQ(read.motion, MoverState());
}

TEST(CharacterFile, IsRefusedByPlaceAndField) {
    const ScratchFolder folder;
    const auto read = [&](std::string_view text) {
        folder.write("c.json", text);
        return loadCharacter(folder.path("c.json"));
    };
    EXPECT_TRUE(refuses(read(R"({"formatVersion":2})"), "c.json:1:18: formatVersion"));
    EXPECT_TRUE(refuses(read(R"({"moveSpeed":2})"), "c.json:1:14: moveSpeed: is not a key"));
    EXPECT_TRUE(refuses(read(R"({"character":{"moveSpeed":-2}})"), "c.json:1:27: character.moveSpeed"));
    EXPECT_TRUE(refuses(read(R"({"character":{"movespeed":2}})"), "movespeed"));
    EXPECT_TRUE(refuses(read(R"({"formatVersion":1,"nodes":[]})"), "is a scene with no swept character"));
}

}  // namespace
}  // namespace surefoot
