// Sends a seeded crowd through a busy yard and prints a checksum of every state. Given a file, it also compares. With
// --terrain the crowd crosses one large mesh instead, whose tree is built from samples.
//
// It is built with users' flags too, -ffast-math among them. So all its own arithmetic is on whole numbers and
// sixty-fourths, which no flag can round, and only the library's can differ.
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <surefoot/geometry/queries.hpp>
#include <surefoot/mover/mover.hpp>
#include <vector>

using namespace surefoot;

namespace {

constexpr int stepCount = 900, walkerCount = 32;
constexpr double stepLength = 1.0 / 64;

class Dice {
public:
    uint32_t below(uint32_t count) { return static_cast<uint32_t>(engine_() % count); }
    /// In sixty-fourths.
    double between(double low, double high) { return low + below(static_cast<uint32_t>((high - low) * 64)) / 64.0; }

private:
    std::mt19937 engine_{2024};
};

struct Tally {
    uint64_t checksum = 0xcbf29ce484222325;
    int jumps = 0, stepUps = 0, slides = 0, rides = 0, crouches = 0, rayHits = 0;

    /// FNV-1a, of a value without padding.
    template <class Plain>
    void add(const Plain& value) {
        std::array<unsigned char, sizeof value> bytes{};
        std::memcpy(bytes.data(), &value, sizeof value);
        for (const unsigned char byte : bytes) checksum = (checksum ^ byte) * 0x100000001b3;
    }
    void count(const MoverState& state, const MoverReport& report) {
        add(state);
        for (const MoverContact& contact : report.contacts) add(contact);
        jumps += report.jumped;
        stepUps += report.stepUps > 0;
        slides += report.slides > 0;
        rides += state.riding;
        crouches += state.crouched;
    }
    [[nodiscard]] bool busy() const {
        return jumps > 50 && stepUps > 20 && slides > 500 && rides > 500 && crouches > 500 && rayHits > 500;
    }
};

Shape obstacle(Dice& dice, int kind) {
    const double size = dice.between(0.25, 1.25);
    const ConvexHull wedge{{{-1, 0, -1}, {1, 0, -1}, {-1, 0, 2}, {1, 0, 2}, {-1, size, 2}, {1, size, 2}}};
    const std::array<Shape, 7> shapes{Sphere{size}, Box{{size, 0.5, 1}},  Capsule{0.25, size},          Cone{1, size},
                                      Shape{wedge}, Cylinder{size, 0.25}, triangulate(Sphere{size}, 10)};
    return shapes[kind % shapes.size()];
}

void buildYard(CollisionWorld& world, Dice& dice) {
    HeightField ground{.rows = 17, .columns = 17, .scale = {24, 1, 24}};
    for (int sample = 0; sample < 17 * 17; ++sample) ground.heights.push_back(dice.between(-0.25, 0.125));
    world.add(ground).value();
    for (int side = 0; side < 4; ++side) {
        const Quat facing = rotationAbout({0, 1, 0}, side * 1.5625);
        const std::array<Vec3, 4> places{{{0, 0, -11}, {-11, 0, 0}, {0, 0, 11}, {11, 0, 0}}};
        world.add(triangulate(Box{{12, 12, 0.5}}), {.pose = {places[side], facing}}).value();
    }
    for (int stair = 0; stair < 6; ++stair) {
        world.add(Box{{4, 0.125, 0.5}}, {.pose = {{0, 0.125 + stair * 0.25, -5 - stair * 0.5}}}).value();
    }
    world.add(Box{{2, 0.125, 2}}, {.pose = {{7, 1.625, 7}}}).value();
    for (int index = 0; index < 35; ++index) {
        const Vec3 place{dice.between(-10, 10), dice.between(0, 0.5), dice.between(-10, 10)};
        const Quat tilt = normalized(Quat{dice.between(-0.25, 0.25), dice.between(-1, 1), 0, 1});
        world.add(obstacle(dice, index), {.pose = {place, tilt}}).value();
    }
}

Pose platformPose(int step) {
    const double swing = std::abs(step % 256 - 128) / 64.0;
    return {{swing - 1, swing / 4, 2}, rotationAbout({0, 1, 0}, step / 128.0)};
}

void steer(MoverInput& input, Dice& dice) {
    if (dice.below(40) == 0) {
        input = {.forward = dice.between(0, 1.25), .right = dice.between(-1, 1), .yaw = dice.between(-8, 8)};
        input.crouch = dice.below(6) == 0;
    }
    input.jump = dice.below(80) == 0;
    input.jumpReleased = dice.below(20) == 0;
    input.launch = dice.below(600) == 0 ? Vec3{dice.between(-6, 6), 4, dice.between(-6, 6)} : Vec3{};
}

struct Walker {
    MoverState state;
    MoverInput input;
    SurfaceId capsule;
};

Tally run(Simd simd) {
    Dice dice;
    CollisionWorld world;
    buildYard(world, dice);
    const SurfaceId platform = *world.add(Box{{3, 0.25, 3}}, {.pose = platformPose(0), .kind = SurfaceKind::moving});

    std::vector<Mover> movers;
    for (const Feel& feel : {Feel{}, Feel::shooter(), Feel::platformer(), Feel::heavy()}) {
        movers.push_back(*Mover::create({.moveSpeed = 5, .gravity = -16, .jumpSpeed = 5, .feel = feel}));
    }
    std::vector<Walker> walkers;
    for (uint64_t owner = 1; owner <= walkerCount; ++owner) {
        const Vec3 place{dice.between(-8, 8), dice.between(0.75, 3), dice.between(-8, 8)};
        const SurfaceDef solid{.pose = {place}, .kind = SurfaceKind::character, .owner = owner};
        walkers.push_back({{.position = place}, {.forward = 1}, *world.add(Capsule{0.375, 0.125}, solid)});
    }

    Tally tally;
    MoverScratch scratch(simd);
    for (int step = 1; step <= stepCount; ++step) {
        world.move(platform, platformPose(step)).orAbort();
        for (size_t index = 0; index < walkers.size(); ++index) {
            auto& [state, input, capsule] = walkers[index];
            const Mover& mover = movers[index % movers.size()];
            steer(input, dice);
            tally.count(state, mover.step(state, input, {world, index + 1}, stepLength, scratch));
            tally.add(mover.eye(state));
            world.move(capsule, {state.position}).orAbort();
        }
        const Ray sight{{0, 6, 0}, {dice.between(-2, 2), -1, dice.between(-2, 2)}};
        if (const auto hit = *castRay(world, sight)) {
            tally.add(hit->point);
            ++tally.rayHits;
        }
    }
    return tally;
}

/// Rough ground of 32,768 triangles, with each vertex off the grid.
TriangleMesh terrain(Dice& dice) {
    constexpr uint32_t side = 129;
    TriangleMesh mesh;
    for (uint32_t row = 0; row < side; ++row) {
        for (uint32_t column = 0; column < side; ++column) {
            const double height = dice.between(0, dice.below(12) == 0 ? 2 : 0.25);
            mesh.vertices.push_back({row + dice.between(-0.25, 0.25), height, column + dice.between(-0.25, 0.25)});
            if (row == 0 || column == 0) continue;
            const uint32_t at = row * side + column;
            mesh.indices.insert(mesh.indices.end(), {at, at - 1, at - side, at - 1, at - side - 1, at - side});
        }
    }
    return mesh;
}

Tally crossTerrain(Simd simd) {
    Dice dice;
    CollisionWorld world;
    world.add(terrain(dice)).value();
    const Mover mover = *Mover::create({.moveSpeed = 5, .gravity = -16, .jumpSpeed = 5});
    Tally tally;
    MoverScratch scratch(simd);
    for (int walker = 0; walker < 100; ++walker) {
        MoverState state{.position = {dice.between(16, 112), 3, dice.between(16, 112)}};
        MoverInput input{.forward = 1};
        for (int step = 0; step < 150; ++step) {
            steer(input, dice);
            tally.count(state, mover.step(state, input, world, stepLength, scratch));
        }
    }
    return tally;
}

bool matchesFile(uint64_t checksum, const char* path) {
    std::array<char, 32> text{};
    std::FILE* file = std::fopen(path, "r");
    const bool read = file != nullptr && std::fgets(text.data(), text.size(), file) != nullptr;
    if (file != nullptr) std::fclose(file);
    return read && std::strtoull(text.data(), nullptr, 16) == checksum;
}

int fail(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    return 1;
}

}  // namespace

int main(int count, char** arguments) {
    const bool onTerrain = count > 1 && std::strcmp(arguments[1], "--terrain") == 0;
    const auto walk = onTerrain ? crossTerrain : run;
    const Tally tally = walk(Simd::automatic);
    std::printf("%016" PRIx64 "\n", tally.checksum);
    if (onTerrain ? tally.jumps < 50 || tally.slides < 500 : !tally.busy()) {
        return fail("Too little happened for the checksum to mean much.");
    }
    if (walk(Simd::scalar).checksum != tally.checksum) return fail("The scalar and vector kernels disagree.");
    if (count > (onTerrain ? 2 : 1) && !matchesFile(tally.checksum, arguments[count - 1])) {
        return fail("That is not the recorded checksum. If the mover was meant to change: .ci/check-bits --record");
    }
    return 0;
}
