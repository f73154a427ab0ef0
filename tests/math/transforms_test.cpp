#include "base/random.hpp"
#include "support/matchers.hpp"
#include "surefoot/math/matrix.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {

TEST(Rotation, SlerpTakesTheShorterArcAtAnEvenPace) {
    const Quat goal = rotationAbout({0, 1, 0}, 2 * math::pi - 1);
    EXPECT_NEAR(headingOf(slerp({}, goal, 0.25)), -0.25, 1e-14);
}

TEST(Matrix, TurnsAndScalesAboutThePivot) {
    const Mat4 matrix = composeMatrix({{10, 0, 0}, rotationAbout({0, 1, 0}, math::pi / 2)}, {2, 2, 2}, {1, 0, 0});
    EXPECT_TRUE(isNear(transformPoint(matrix, {1, 0, 0}), {11, 0, 0}, 1e-14));
    EXPECT_TRUE(isNear(transformPoint(matrix, {2, 0, 0}), {11, 0, -2}, 1e-14));
}

TEST(Matrix, InverseAndPoseUndoComposition) {
    Random random(3);
    const auto any = [&] { return random.between(-1, 1); };
    for (int i = 0; i < 500; ++i) {
        const Pose pose{{any(), any(), any()}, normalized(Quat{any(), any(), any(), any()})};
        const Mat4 matrix = composeMatrix(pose, {i % 2 == 0 ? 2.0 : -2.0, 3, 0.5});
        const Vec3 point{any(), any(), any()};
        ASSERT_TRUE(isNear(transformPoint(*inverse(matrix) * matrix, point), point, 1e-13));
        ASSERT_TRUE(isNear(poseOf(matrix).rotation, pose.rotation, 1e-13));
        ASSERT_TRUE(isNear(toLocal(pose, pose * point), point, 1e-13));
    }
    EXPECT_FALSE(inverse(composeMatrix({}, {1, 0, 1})));
}

}  // namespace surefoot
