#include "track.hpp"

#include "course.hpp"
#include "pieces.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::course {
namespace {

constexpr double trackMiddle = 17.5, trackWidth = 7, trackEdge = trackMiddle + trackWidth / 2;

/// The middle of one side, facing the way that runners go.
Pose sideOfTrack(int side) { return Pose{{}, quarterTurns(side)} * Pose{{trackMiddle, 0, 0}}; }

void addBridges(Node root) {
    for (const double end : {0, 2}) {
        const Pose foot = Pose{{}, quarterTurns(end)} * Pose{{0, 0, 7}};
        addRamp(root, sideOfTrack(0) * foot, {trackWidth, 2, 5});
        addStairs(root, sideOfTrack(1) * foot, {trackWidth, 2, 5}, 10);
    }
    for (const int side : {0, 1}) addBlock(root, "bridge", sideOfTrack(side), {trackWidth, 2, 4});
}

void addObstacles(Node root) {
    for (const double way : {-1, 1}) {
        addBlock(root, "baffle", sideOfTrack(2) * Pose{{way * 2.6, 0, way * 4}, quarterTurns(way * 0.45)},
                 {0.3, 2, 2.8});
        for (const double along : {-6, 0, 6}) {
            addFixed(root, "pillar", sideOfTrack(3) * Pose{{way * 1.6, 1.5, along + way}}, Cylinder{0.45, 1.5});
        }
        addBlock(root, "kerb", sideOfTrack(2) * Pose{{0, 0, way * 9}}, {trackWidth, 0.25, 0.6});
    }
}

/// Evenly spread from 0 to 1, in no visible order.
double scattered(size_t index, double stride) { return std::fmod(static_cast<double>(index) * stride, 1); }

/// A few metres further on, along a square lap `lane` metres from the origin.
Vec3 goalOnLap(const Vec3& position, double lane) {
    const int side = std::abs(position.x) >= std::abs(position.z) ? (position.x > 0 ? 0 : 2) : (position.z < 0 ? 1 : 3);
    const double ahead = 3 - rotate(quarterTurns(-side), position).z;
    const double roundCorner = std::max(ahead - lane, 0.0);
    return rotate(quarterTurns(side), {lane - roundCorner, 0, roundCorner - ahead});
}

}  // namespace

void addTrack(Node root) {
    addBlock(root, "floor", {{0, -1, 0}}, {2 * trackEdge + 1, 1, 2 * trackEdge + 1});
    for (int side = 0; side < 4; ++side) {
        addBlock(root, "wall", sideOfTrack(side) * Pose{{trackWidth / 2 + 0.25, 0, 0.25}},
                 {0.5, 3.2, 2 * trackEdge + 0.5});
    }
    addBridges(root);
    addObstacles(root);
}

std::vector<SweptCharacter> addRunners(Node root, size_t count) {
    std::vector<SweptCharacter> runners;
    for (size_t index = 0; index < count; ++index) {
        const double across = 5 * (scattered(index, 0.618034) - 0.5);
        const double along = 26 * (static_cast<double>(index) / static_cast<double>(count) - 0.5);
        // Above every obstacle, to drop onto whatever is there.
        const Vec3 start = sideOfTrack(static_cast<int>(index % 4)) * Vec3{across, 4, along};
        const double speed = 3 + 0.25 * std::floor(8 * scattered(index, 0.414214));
        runners.push_back(addCharacter(root, "runner-" + std::to_string(index + 1), start, {.moveSpeed = speed}));
        runners.back().host().setTags({"runner"}).orAbort();
        runners.back().host().setMetadata(json::Value::object({{"lane", trackMiddle + across}}));
    }
    return runners;
}

Scene demonstrationCourse(size_t runners) {
    Scene scene;
    const Node root = *scene.createRoot({.id = "root", .type = "scene"});
    addTrack(root);
    addRunners(root, runners);
    return scene;
}

void steerRunners(const Simulation& simulation, std::vector<Input>& inputs) {
    constexpr uint64_t stepsPerTurn = 8, stepsPerJump = 509;
    uint64_t beat = simulation.stepNumber();
    simulation.scene().forEach<SweptCharacter>([&](SweptCharacter runner) {
        const Node node = runner.host();
        beat += 37;
        if (!node.hasTag("runner") || !node.metadata()) return;
        if (runner.intentForward() != 1) inputs.push_back({node.id(), input::Move{.forward = 1}});
        if (beat % stepsPerJump == 0) inputs.push_back({node.id(), input::Jump{}});
        if (beat % stepsPerTurn != 0) return;
        const Vec3 way = goalOnLap(node.position(), (*node.metadata())["lane"].number()) - node.position();
        const double yaw = std::round(math::atan2(-way.x, -way.z) * 100) / 100;
        if (yaw != runner.yaw()) inputs.push_back({node.id(), input::Yaw{yaw}});
    });
}

}  // namespace surefoot::course
