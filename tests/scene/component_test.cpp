#include "base/checks.hpp"
#include "scene/fixtures.hpp"

namespace surefoot {
namespace {

using Components = SceneTest;

struct Lamp : Component<Lamp, Nothing, double> {
    static constexpr std::string_view typeName = "lamp";
    using Component::Component;
    using Component::editSettings;
    using Def = double;

    static Result<Parts> make(double watts) {
        SUREFOOT_TRY(requirePositive("watts", watts));
        return Parts{.settings = watts};
    }
    void attached() const { host().setName("lit"); }
    void detaching() const { host().setName("dark after " + numberText(settings())); }
};

TEST_F(Components, KnowTheirHostAndAreToldOfAttachAndDetach) {
    const Lamp lamp = *root.add<Lamp>(60);
    EXPECT_EQ(lamp.host(), root);
    EXPECT_EQ(root.name(), "lit");
    EXPECT_TRUE(root.remove<Lamp>());
    EXPECT_FALSE(root.remove<Lamp>());
    EXPECT_FALSE(lamp.exists());
    EXPECT_EQ(root.name(), "dark after 60");
    EXPECT_THAT(events, testing::ElementsAre("+root.lamp", "-root.lamp"));
}

TEST_F(Components, ASecondReplacesTheFirstUnlessItIsRefused) {
    ASSERT_TRUE(succeeds(root.add<Lamp>(60)));
    EXPECT_TRUE(refuses(root.add<Lamp>(-1), "watts"));
    EXPECT_TRUE(warnings.empty());
    ASSERT_TRUE(succeeds(root.add<Lamp>(40)));
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("a second lamp")));
    EXPECT_THAT(scene.components<Lamp>().settings, testing::ElementsAre(40));
}

TEST_F(Components, AreVisitedInOrderOfCreationWhateverTheVisitorChanges) {
    for (int count = 0; count < 6; ++count) child(root, std::to_string(count)).add<Counter>({count}).value();
    std::vector<int> visited;
    const auto note = [&](Counter counter) { visited.push_back(counter.state().count); };
    scene.forEach<Counter>([&](Counter counter) {
        note(counter);
        if (counter.state().count != 1) return;
        for (const char* id : {"0", "1", "3", "4"}) scene.find(id).destroy();
        child(root, "late").add<Counter>({9}).value();
        EXPECT_EQ(scene.components<Counter>().size(), 7U);
    });
    scene.forEach<Counter>(note);
    EXPECT_THAT(visited, testing::ElementsAre(0, 1, 2, 5, 2, 5, 9));
}

TEST_F(Components, RevisionsTellWhichSettingsChanged) {
    const Lamp first = *root.add<Lamp>(1);
    child(root, "other").add<Lamp>(2).value();
    const auto before = scene.components<Lamp>();
    const std::vector<uint64_t> revisions(before.revisions.begin(), before.revisions.end());
    first.editSettings() = 3;
    const auto after = scene.components<Lamp>();
    EXPECT_NE(after.revision, before.revision);
    EXPECT_THAT(after.revisions, testing::ElementsAre(testing::Ne(revisions[0]), revisions[1]));
}

}  // namespace
}  // namespace surefoot
