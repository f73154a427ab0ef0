#include "scene/fixtures.hpp"
#include "surefoot/json/value.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using Tree = SceneTest;

TEST_F(Tree, WalksParentFirstAndDepthFirst) {
    const Node a = child(root, "a"), b = child(root, "b");
    child(a, "a1").setName("twin");
    b.setName("twin");
    ASSERT_TRUE(succeeds(b.setTags({"door"})));
    ASSERT_TRUE(succeeds(scene.createRoot({.id = "second", .type = "light"})));
    ASSERT_TRUE(succeeds(b.add<Counter>()));

    EXPECT_EQ(order(), "root a a1 b second ");
    EXPECT_EQ(scene.findByName("twin").id(), "a1");
    EXPECT_EQ(scene.findByTag("door"), b);
    EXPECT_EQ(scene.findByType("light").id(), "second");
    EXPECT_EQ(scene.findWith<Counter>(), b);
    EXPECT_FALSE(scene.find("nobody"));
    EXPECT_FALSE(a.findIf([&](Node each) { return each == b; }));
    EXPECT_EQ(scene.roots().size(), 2U);
}

TEST_F(Tree, HandlesAreFalseOnceTheirSceneIsGoneEvenIfAnotherIsMadeAlike) {
    const Counter counter = *root.add<Counter>();
    for (int round = 0; round < 3; ++round) {
        scene = Scene();
        const Node alike = *scene.createRoot();
        ASSERT_EQ(alike.handle(), root.handle());
        EXPECT_TRUE(alike);
        EXPECT_FALSE(root || counter.exists() || alike == root);
        EXPECT_TRUE(refuses(scene.createRoot()->setParent(root), "is not a node of this scene"));
    }
}

TEST_F(Tree, MovingAppendsKeepsTheLocalTransformAndTellsObservers) {
    const Node a = child(root, "a"), b = child(root, "b");
    child(b, "b1");
    ASSERT_TRUE(succeeds(a.setPosition({1, 2, 3})));
    events.clear();
    ASSERT_TRUE(succeeds(a.setParent(root)));
    EXPECT_THAT(events, ElementsAre());
    ASSERT_TRUE(succeeds(a.setParent(b)));
    EXPECT_THAT(events, ElementsAre("-a", "+a", "~a"));
    EXPECT_EQ(order(), "root b b1 a ");
    EXPECT_EQ(a.position(), (Vec3{1, 2, 3}));
    ASSERT_TRUE(succeeds(b.setParent({})));
    EXPECT_THAT(scene.roots(), ElementsAre(root, b));
}

TEST_F(Tree, RefusesCyclesAndStrangers) {
    const Node leaf = child(child(root, "a"), "leaf");
    Scene other;
    EXPECT_TRUE(refuses(root.setParent(leaf), "own ancestor"));
    EXPECT_TRUE(refuses(leaf.setParent(leaf), "own ancestor"));
    EXPECT_TRUE(refuses(leaf.setParent(*other.createRoot()), "not a node of this scene"));
    EXPECT_EQ(order(), "root a leaf ");
}

TEST_F(Tree, RefusesBadValuesByField) {
    EXPECT_TRUE(refuses(root.createChild({.id = "root"}), "id: "));
    EXPECT_TRUE(refuses(root.createChild({.type = ""}), "type: "));
    EXPECT_TRUE(refuses(root.createChild({.position = {NAN, 0, 0}}), "position: "));
    EXPECT_TRUE(refuses(root.setTags({"a", "b", "a"}), "tags[2]"));
    EXPECT_TRUE(refuses(root.setTags({""}), "tags[0]"));
    EXPECT_TRUE(refuses(root.setOpacity(INFINITY), "opacity"));
    EXPECT_EQ(scene.nodeCount(), 1U);
}

TEST_F(Tree, GeneratedIdsCountPastExplicitOnes) {
    EXPECT_EQ(child(root, "").id(), "node-1");
    child(root, "node-41");
    child(root, "node-99999999999999999999999");
    child(root, "node-70x");
    EXPECT_EQ(child(root, "").id(), "node-42");
}

TEST_F(Tree, DestroyingMakesHandlesStaleEvenWhenTheSlotIsUsedAgain) {
    const Node a = child(root, "a"), inner = child(a, "inner");
    ASSERT_TRUE(succeeds(inner.add<Counter>()));
    events.clear();
    a.destroy();
    EXPECT_THAT(events, ElementsAre("-inner.counter", "-inner", "-a"));
    const Node again = child(root, "a");
    EXPECT_EQ(again.handle().index, a.handle().index);
    EXPECT_FALSE(a);
    EXPECT_FALSE(child(root, "b").has<Counter>());
    EXPECT_EQ(scene.node(NodeId::fromBits(again.handle().bits())), again);
    EXPECT_DEATH(static_cast<void>(a.position()), "node does not exist");
}

TEST_F(Tree, HandlesOutliveAMoveOfTheScene) {
    root.setData(nullptr);
    const Scene moved = std::move(scene);
    EXPECT_EQ(&root.scene(), &moved);
    ASSERT_NE(root.data(), nullptr);
    EXPECT_EQ(root.metadata(), nullptr);
}

TEST_F(Tree, MayBeTenThousandDeep) {
    Node tip = root;
    for (int depth = 0; depth < 10'000; ++depth) tip = *tip.createChild({.position = {1, 0, 0}});
    EXPECT_EQ(tip.worldPose().position.x, 10'000);
    EXPECT_EQ(scene.findIf([](Node each) { return !each.firstChild(); }), tip);
    root.destroy();
    EXPECT_EQ(scene.nodeCount(), 0U);
}

TEST(WideTree, HoldsAHundredThousandNodesThatAreFoundAndRemovedOneByOne) {
    Scene scene;
    const Node root = *scene.createRoot({.id = "root"});
    for (int count = 0; count < 100'000; ++count) ASSERT_TRUE(root.createChild()->add<Counter>({count}).ok());
    for (int number = 1; number < 100'000; ++number) scene.find("node-" + std::to_string(number)).destroy();
    ASSERT_EQ(scene.components<Counter>().size(), 1U);
    EXPECT_EQ(root.firstChild().get<Counter>()->state().count, 99'999);
}

}  // namespace
}  // namespace surefoot
