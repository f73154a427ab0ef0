#include "base/random.hpp"
#include "scene/fixtures.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

using Transform = SceneTest;
const Quat quarterLeft = rotationAbout({0, 1, 0}, math::pi / 2);

TEST_F(Transform, TurnsAndScalesAboutThePivot) {
    ASSERT_TRUE(root.setPose({{10, 0, 0}, quarterLeft}) && root.setScale({2, 2, 2}) && root.setPivot({1, 0, 0}));
    EXPECT_TRUE(isNear(transformPoint(root.localMatrix(), {1, 0, 0}), {11, 0, 0}, 1e-12));
    const Node inner = *root.createChild({.position = {2, 0, 0}});
    EXPECT_TRUE(isNear(inner.worldPose().position, {11, 0, -2}, 1e-12));
    EXPECT_TRUE(isNear(inner.worldPose().rotation, quarterLeft, 1e-12));
    EXPECT_TRUE(isNear(inner.poseFromWorld(inner.worldPose())->position, {2, 0, 0}, 1e-12));
    ASSERT_TRUE(succeeds(root.setScale({1, 0, 1})));
    EXPECT_FALSE(inner.poseFromWorld({}));
}

TEST_F(Transform, VersionRisesWithEveryWriteButNoRefusal) {
    const uint32_t before = root.version();
    ASSERT_TRUE(root.setPosition({}) && root.setRotation({}) && root.setScale({1, 1, 1}) && root.setPivot({}));
    EXPECT_TRUE(refuses(root.setPosition({0, INFINITY, 0}), "position"));
    EXPECT_TRUE(refuses(root.setScale({NAN, 1, 1}), "scale"));
    EXPECT_EQ(root.version(), before + 4);
}

TEST_F(Transform, WorldMatrixIsWorkedOutOnlyAfterAChangeAbove) {
    const Node inner = child(root, "inner"), aside = child(root, "aside");
    const uint32_t before = inner.worldVersion();
    ASSERT_TRUE(succeeds(aside.setPosition({1, 0, 0})));
    EXPECT_EQ(inner.worldVersion(), before);
    ASSERT_TRUE(succeeds(root.setPosition({0, 5, 0})));
    EXPECT_EQ(inner.worldMatrix().column(3), (Vec3{0, 5, 0}));
    EXPECT_EQ(inner.worldVersion(), before + 1);
}

TEST_F(Transform, AMatrixOfTheCallersOwnIgnoresThePose) {
    ASSERT_TRUE(root.setLocalMatrix(composeMatrix({{7, 0, 0}, {}})) && root.setPosition({1, 1, 1}));
    EXPECT_FALSE(root.matrixAutoUpdate());
    EXPECT_EQ(child(root, "inner").worldPose().position, (Vec3{7, 0, 0}));
    root.setMatrixAutoUpdate(true);
    EXPECT_EQ(root.worldMatrix().column(3), (Vec3{1, 1, 1}));
}

TEST_F(Transform, LookAtAllowsForTheParent) {
    ASSERT_TRUE(succeeds(root.setPose({{1, 0, 0}, quarterLeft})));
    const Node eye = child(root, "eye");
    ASSERT_TRUE(succeeds(eye.lookAt({1, 3, 4})));
    EXPECT_TRUE(isNear(rotate(eye.worldPose().rotation, {0, 0, -1}), {0, 0.6, 0.8}, 1e-12));
    EXPECT_TRUE(refuses(eye.lookAt({1, 0, 0}), "own position"));
    EXPECT_TRUE(refuses(eye.lookAt({1, -2, 0}), "along up"));
}

TEST_F(Transform, AWatcherSeesEveryWriteButItsOwn) {
    const NodeId id = root.handle();
    const NodeStates states = scene.nodeStates();
    EXPECT_TRUE(states[id].changedFor(Watcher::character));
    states.write(id, {{1, 0, 0}, {}}, Watcher::character);
    EXPECT_FALSE(states[id].changedFor(Watcher::character));
    EXPECT_TRUE(states[id].changedFor(Watcher::physics));
    states.acknowledge(id, Watcher::physics);
    EXPECT_FALSE(states[id].changedFor(Watcher::physics));
    root.setEnabled(false);
    EXPECT_TRUE(states[id].changedFor(Watcher::character));
}

TEST_F(Transform, CachesAgreeWithAFreshProductAfterAnyEdits) {
    Random random(1);
    std::vector<Node> nodes{root};
    while (nodes.size() < 12) nodes.push_back(child(nodes[random.below(nodes.size())], ""));
    for (int edit = 0; edit < 2000; ++edit) {
        const Node node = nodes[random.below(nodes.size())];
        const Pose pose{{random.chance(0.7) ? 0 : static_cast<double>(random.below(9)), 0, 0}, {}};
        switch (random.below(4)) {
            case 0:
                node.setPose(pose).orAbort();
                break;
            case 1:
                scene.nodeStates().write(node.handle(), pose);
                break;
            case 2:
                node.setScale({random.chance(0.8) ? 1.0 : 2.0, 1, 1}).orAbort();
                break;
            default:
                static_cast<void>(node.setParent(nodes[random.below(nodes.size())]));
        }
        const Node checked = nodes[random.below(nodes.size())];
        Mat4 frame;
        bool plain = true;
        for (Node above = checked.parent(); above; above = above.parent()) {
            frame = above.localMatrix() * frame;
            plain = plain && above.localMatrix() == Mat4{};
        }
        ASSERT_EQ(checked.worldMatrix(), frame * checked.localMatrix()) << edit;
        ASSERT_EQ(scene.nodeStates()[checked.handle()].inWorldFrame(), plain) << edit;
    }
}

TEST_F(Transform, AuthorityWarnsOnceForEachNodeAndWriter) {
    root.setAuthority(Authority::physics);
    EXPECT_TRUE(scene.mayWrite(root.handle(), Authority::physics, "the world"));
    EXPECT_FALSE(scene.mayWrite(root.handle(), Authority::kinematic, "motion"));
    EXPECT_FALSE(scene.mayWrite(root.handle(), Authority::kinematic, "the character"));
    EXPECT_FALSE(scene.mayWrite(root.handle(), Authority::constraint, "the rig"));
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_THAT(warnings[0], testing::ContainsRegex("root.*physics.*motion"));
}

}  // namespace
}  // namespace surefoot
