#include <cmath>

#include "c/yard.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/mover/settings.hpp"

namespace surefoot::ctest {
namespace {

struct AnyValue {
    template <class T>
    operator T() const {
        return {};
    }
};

/// How many members an aggregate has: the most values that it can be made from.
template <class Aggregate, class... Values>
constexpr size_t memberCount() {
    if constexpr (requires { Aggregate{Values{}..., AnyValue{}}; })
        return memberCount<Aggregate, Values..., AnyValue>();
    else
        return sizeof...(Values);
}

std::vector<sf_setting_info> allSettings() {
    std::vector<sf_setting_info> all(sf_setting_count(), {.size = sizeof(sf_setting_info)});
    for (uint32_t i = 0; i < all.size(); ++i) EXPECT_DONE(sf_setting_at(i, &all[i]));
    return all;
}

TEST(CSettings, TheListHasEveryMemberOfTheCppSettings) {
    constexpr size_t nestedStructs = 3;
    EXPECT_EQ(sf_setting_count(), memberCount<MoverSettings>() - nestedStructs + memberCount<CollisionFilter>() +
                                      memberCount<Feel>() + memberCount<Abilities>() + memberCount<PushSettings>())
        << "Add the new setting to the end of sf_settings, and to bindings/c/src/settings_list.hpp";
}

TEST(CSettings, TheJsonFileIsUpToDate) {
    uint32_t count = 0;
    EXPECT_EQ(sf_describe(nullptr, 0, &count), SF_BUFFER_TOO_SMALL);
    std::string text(count, 'x');
    EXPECT_DONE(sf_describe(text.data(), count, &count));
    EXPECT_EQ(text.back(), 0);
    text.pop_back();
    EXPECT_TRUE(json::parse(text).ok());
    EXPECT_TRUE(text == sourceText("bindings/settings.json"))
        << "Run: ./dev build c-describe && build/bin/c-describe >bindings/settings.json";
}

TEST_F(CApi, EachSettingReachesAMemberOfItsOwn) {
    for (const sf_setting_info& info : allSettings()) {
        SCOPED_TRACE(info.name);
        settings = usual(sf_settings_init);
        double value = 0;
        EXPECT_DONE(sf_settings_get(&settings, info.name, &value));
        EXPECT_EQ(value, info.default_value);
        const double other = info.type == SF_SETTING_NUMBER ? 0.125 : value == 1 ? 0 : 1;
        EXPECT_DONE(sf_settings_set(&settings, info.name, other));
        EXPECT_FALSE(haveSameBytes(settings, usual(sf_settings_init)));
        sf_settings kept{.size = sizeof kept};
        EXPECT_DONE(sf_mover_get_settings(makeMover(), &kept));
        EXPECT_TRUE(haveSameBytes(kept, settings));
    }
}

// The C++ library judges after the list has, so a listed range that is too wide fails here.
TEST(CSettings, EachRangeEndsWhereItSays) {
    for (const sf_setting_info& info : allSettings()) {
        SCOPED_TRACE(info.name);
        const auto accepts = [&](double value) {
            sf_settings settings = usual(sf_settings_init);
            if (sf_settings_set(&settings, info.name, value) != SF_OK) {
                EXPECT_STREQ(sf_last_error_field(), info.name);
                return false;
            }
            EXPECT_DONE(sf_settings_validate(&settings));
            return true;
        };
        EXPECT_EQ(accepts(info.min), !info.min_excluded);
        EXPECT_EQ(accepts(info.max), !info.max_excluded);
        EXPECT_FALSE(accepts(std::nextafter(info.min, -infinity)));
        EXPECT_FALSE(info.max != infinity && accepts(std::nextafter(info.max, infinity)));
        EXPECT_FALSE(accepts(std::nan("")));
        EXPECT_EQ(accepts(info.type == SF_SETTING_NUMBER ? 0.25 : 1.5), info.type == SF_SETTING_NUMBER);
    }
}

TEST(CSettings, RefusalsUseTheNamesOfTheHeader) {
    sf_settings settings = usual(sf_settings_init);
    settings.half_height = -1;
    EXPECT_REFUSES(sf_settings_validate(&settings), "half_height: must be greater than 0, but is -1");
    settings = usual(sf_settings_init);
    settings.skin_width = 1;
    EXPECT_REFUSES(sf_settings_validate(&settings),
                   "skin_width: must be greater than 0 and less than the radius, but is 1");
    settings.up_source = 256;
    settings.skin_width = 0.01;
    EXPECT_REFUSES(sf_settings_validate(&settings), "up_source: must be a whole number from 0 to 4, but is 256");
    EXPECT_REFUSES(sf_settings_set(&settings, "halfHeight", 1), "name: \"halfHeight\" is not a setting");
    EXPECT_EQ(sf_settings_set(&settings, std::string(2000, 'a').c_str(), 1), SF_INVALID_ARGUMENT);
    EXPECT_THAT(sf_last_error(), testing::EndsWith("aaa..."));
}

TEST(CSettings, APresetReplacesOnlyTheFeel) {
    sf_settings settings = usual(sf_settings_init);
    settings.move_speed = 7;
    settings.air_drag = 1;
    EXPECT_DONE(sf_settings_apply_preset(&settings, SF_PRESET_PLATFORMER));
    EXPECT_EQ(settings.move_speed, 7);
    EXPECT_EQ(settings.air_drag, 0);
    EXPECT_EQ(settings.air_jumps, Feel::platformer().airJumps);
    EXPECT_EQ(settings.jump_cut, Feel::platformer().jumpCut);
}

}  // namespace
}  // namespace surefoot::ctest
