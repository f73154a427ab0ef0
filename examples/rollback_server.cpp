// A server that never waits: players' inputs come late and out of order, and it rolls back to apply them.
// It must end with the very bits of a game in which nothing was late.
#include <array>
#include <cstdio>
#include <surefoot/document/document.hpp>
#include <surefoot/replay/rollback.hpp>

using namespace surefoot;

namespace {

constexpr uint64_t stepCount = 300, longestDelay = 7;
constexpr std::array playerIds{"red", "blue"};

constexpr const char* arena = R"({"formatVersion": 1, "nodes": [{"id": "root", "type": "scene", "children": [
  {"id": "floor", "type": "group", "transform": {"position": {"x": 0, "y": -0.5, "z": 0}}, "components": [
    {"type": "rigid-body", "data": {"type": "static"}},
    {"type": "collider", "data": {"shape": {"type": "box", "halfExtents": {"x": 40, "y": 0.5, "z": 40}}}}]},
  {"id": "ball", "type": "group", "transformAuthority": "physics",
   "transform": {"position": {"x": 0, "y": 0.5, "z": -2}}, "components": [
    {"type": "rigid-body", "data": {"type": "dynamic", "mass": 2, "linearDamping": 1}},
    {"type": "collider", "data": {"shape": {"type": "sphere", "radius": 0.5}}}]},
  {"id": "red", "type": "group", "transformAuthority": "kinematic",
   "transform": {"position": {"x": 0.2, "y": 0.91, "z": 0}}, "components": [
    {"type": "swept-character-controller", "data": {"radius": 0.4, "halfHeight": 0.5, "moveSpeed": 4}}]},
  {"id": "blue", "type": "group", "transformAuthority": "kinematic",
   "transform": {"position": {"x": -2, "y": 0.91, "z": 0}}, "components": [
    {"type": "swept-character-controller", "data": {"radius": 0.4, "halfHeight": 0.5, "moveSpeed": 4}}]}]}]})";

Simulation newGame() { return *Simulation::create(*parseScene(arena, builtInSerializers())); }

/// What a client sends. It holds buttons and no `Input`, since an input could do anything to any node.
struct Packet {
    uint32_t player = 0;
    uint64_t step = 0;
    double yaw = 0;
    bool jump = false;
};

std::vector<Input> inputsOf(const Packet& packet) {
    const std::string node = playerIds.at(packet.player);
    std::vector<Input> inputs{{node, input::Yaw{packet.yaw}}, {node, input::Move{.forward = 1}}};
    if (packet.jump) inputs.push_back({node, input::Jump{}});
    return inputs;
}

/// In place of clients: each player steers every fifth step, and sometimes jumps.
std::vector<Packet> allPackets() {
    std::vector<Packet> packets;
    for (uint64_t step = 0; step < stepCount - longestDelay; step += 5) {
        const double turned = static_cast<double>(step) / 200;
        packets.push_back({.player = 0, .step = step, .yaw = turned, .jump = step % 90 == 60});
        packets.push_back({.player = 1, .step = step, .yaw = -turned, .jump = step % 70 == 20});
    }
    return packets;
}

/// In place of a network: the step before which a packet reaches the server.
uint64_t arrivalOf(const Packet& packet) {
    return packet.step + (packet.step * 3 + packet.player) % (longestDelay + 1);
}

/// Returns how many steps were simulated again.
uint64_t serve(Simulation& game, const std::vector<Packet>& packets) {
    uint64_t repeats = 0;
    Rollback rollback =
        *Rollback::create(game, {.window = longestDelay, .afterStep = [&](bool repeated) { repeats += repeated; }});
    while (game.stepNumber() < stepCount) {
        for (const Packet& packet : packets) {
            if (arrivalOf(packet) != game.stepNumber()) continue;
            if (const Status taken = rollback.setInputs(packet.step, packet.player, inputsOf(packet)); !taken) {
                std::printf("Dropped a packet: %s\n", taken.error().describe().c_str());
            }
        }
        rollback.advance().orAbort();
    }
    return repeats;
}

void playWithoutDelay(Simulation& game, const std::vector<Packet>& packets) {
    while (game.stepNumber() < stepCount) {
        for (const Packet& packet : packets) {
            if (packet.step != game.stepNumber()) continue;
            for (const Input& input : inputsOf(packet)) game.apply(input).orAbort();
        }
        game.step().orAbort();
    }
}

}  // namespace

int main() {
    const std::vector<Packet> packets = allPackets();
    Simulation server = newGame(), ideal = newGame();
    const uint64_t repeats = serve(server, packets);
    playWithoutDelay(ideal, packets);

    const bool same = server.checksum() == ideal.checksum();
    const bool kicked = server.scene().find("ball").position().z < -3;
    std::printf("The server simulated %d steps again, and ended with %s bits as a game without delay.\n",
                static_cast<int>(repeats), same ? "the same" : "NOT the same");
    return same && kicked && repeats > 0 ? 0 : 1;
}
