#pragma once

#include "support/matchers.hpp"
#include "support/reference_distance.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot {

constexpr double degrees(double count) { return count * math::pi / 180; }

/// One character in a level that a test builds. The action runs along +X, and the floor is at y = 0.
class Course : public testing::Test {
protected:
    SurfaceId add(const Shape& shape, const Pose& pose = {}, SurfaceKind kind = SurfaceKind::fixed) {
        if (kind == SurfaceKind::fixed) reference::appendTriangles(triangulate(shape), pose, triangles);
        return world.add(shape, {.pose = pose, .kind = kind}).value();
    }
    SurfaceId block(const Vec3& low, const Vec3& high, SurfaceKind kind = SurfaceKind::fixed) {
        return add(Box{(high - low) * 0.5}, {(low + high) * 0.5}, kind);
    }
    SurfaceId floor() { return block({-40, -1, -40}, {40, 0, 40}); }
    /// A sheet through points given as (x, y), 40 m wide.
    void profile(const std::vector<Vec2>& points) {
        TriangleMesh mesh;
        for (const Vec2& point : points) {
            const auto i = static_cast<uint32_t>(mesh.vertices.size());
            mesh.vertices.insert(mesh.vertices.end(), {{point.x, point.y, -20}, {point.x, point.y, 20}});
            if (i > 0) mesh.indices.insert(mesh.indices.end(), {i - 2, i - 1, i, i - 1, i + 1, i});
        }
        add(mesh);
    }
    void stairs(int count, double riser, double tread) {
        for (int i = 0; i < count; ++i) block({i * tread, 0, -20}, {30, (i + 1) * riser, 20});
    }

    [[nodiscard]] Mover mover() const { return Mover::create(settings).value(); }
    [[nodiscard]] double reach() const { return settings.radius + settings.skinWidth; }
    /// The height of the floor that the character would be standing on.
    [[nodiscard]] double foot() const { return state.position.y - mover().halfHeight(state) - reach(); }
    [[nodiscard]] double gap() const {
        return reference::axisToTriangles(state.position, mover().halfHeight(state), triangles, reach() + 0.1) -
               settings.radius;
    }

    void place(double x, double height, double z = 0) {
        state = {.position = {x, height + settings.halfHeight + reach(), z}};
    }
    void spawn(double x, double height = 0, double z = 0) {
        place(x, height + 0.002, z);
        input = {};
        run(0.1);
        ASSERT_TRUE(state.grounded);
    }
    /// Bearing 0 is +X and a quarter turn is +Z.
    void head(double bearing) {
        input.yaw = -math::pi / 2 - bearing;
        input.forward = 1;
    }

    /// Also checks what must hold in every step: no overlap with the level, and no lurch on foot.
    MoverReport step() {
        const MoverState before = state;
        const MoverReport report = mover().step(state, input, world, dt, scratch);
        input.jump = false;
        input.launch = input.displacement = {};
        moved = state.position - before.position;
        if (!checksEveryStep || moved == Vec3{}) return report;
        EXPECT_GT(gap(), 0) << "at " << testing::PrintToString(state.position);
        if (before.grounded && state.grounded) {
            EXPECT_LE(std::hypot(moved.x, moved.z), 1.06 * length(report.wantedVelocity) * dt + 1e-3);
        }
        return report;
    }
    void run(double seconds, const auto& afterEachStep) {
        for (long i = std::lround(seconds / dt); i > 0 && !HasFailure(); --i) afterEachStep(step());
    }
    void run(double seconds) {
        run(seconds, [](const MoverReport& /*report*/) {});
    }
    void runGrounded(double seconds) {
        run(seconds, [&](const MoverReport& /*report*/) { EXPECT_TRUE(state.grounded) << state.position.x; });
    }
    void expectAtRest() {
        run(0.3, [&](const MoverReport& /*report*/) {
            EXPECT_TRUE(state.grounded && length(moved) < 1e-5) << length(moved);
        });
    }
    double highestFootWithin(double seconds) {
        double highest = foot();
        run(seconds, [&](const MoverReport& /*report*/) { highest = std::max(highest, foot()); });
        return highest;
    }

    CollisionWorld world;
    std::vector<reference::Corners> triangles;
    MoverSettings settings{.moveSpeed = 3};
    MoverState state;
    MoverInput input;
    MoverScratch scratch;
    Vec3 moved;
    double dt = 1.0 / 60;
    bool checksEveryStep = true;
};

}  // namespace surefoot
