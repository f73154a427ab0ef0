// The byte forms of snapshots and of the mover.

#include "surefoot/base/hash.hpp"
#include "surefoot/mover/byte_forms.hpp"
#include "surefoot/mover/mover.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/snapshot.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

std::string textOf(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// With the checksum made right.
std::vector<std::byte> resealedSnapshot(std::span<const std::byte> bytes) {
    const auto content = bytes.first(bytes.size() - std::min(bytes.size(), sizeof(uint64_t)));
    std::vector<std::byte> sealed(content.begin(), content.end());
    ByteWriter(sealed).write(hashBytes(sealed));
    return sealed;
}

/// The physics world's block ends with the solver's. Only an empty one lets no longer tail pass for a block.
bool solverIsIdleIn(std::string_view snapshot) {
    constexpr std::string_view name = "physics";
    const auto world = std::as_bytes(std::span(snapshot.substr(snapshot.rfind(name) + name.size())));
    for (auto tail = ByteReader(world).readBlock(); !tail.empty(); tail = tail.subspan(1)) {
        ByteReader reader(tail);
        const bool isEmpty = reader.readBlock().empty();
        if (reader.finished()) return isEmpty;
    }
    return false;
}

std::string moverBytes(const MoverState& state, const MoverInput& input) {
    std::vector<std::byte> bytes;
    ByteWriter out(bytes);
    writeMoverState(out, state);
    writeMoverInput(out, input);
    return textOf(bytes);
}

const CollisionWorld& moverYard() {
    static const CollisionWorld world = [] {
        CollisionWorld made;
        made.add(Box{{20, 0.5, 20}}, {.pose = {{0, -0.5, 0}}}).value();
        made.add(Box{{1, 0.1, 1}}, {.pose = {{2, 0.1, 0}}, .kind = SurfaceKind::moving}).value();
        made.add(Box{{3, 2, 0.2}}, {.pose = {{0, 2, -1}}}).value();
        made.add(Sphere{0.5}, {.pose = {{-1, 0.2, 0}}}).value();
        return made;
    }();
    return world;
}

void stepInTheYard(MoverState& state, const MoverInput& input) {
    static const Mover mover = *Mover::create({.moveSpeed = 5, .feel = Feel::platformer()});
    MoverScratch scratch;
    mover.step(state, input, moverYard(), 1.0 / 30, scratch);
}

}  // namespace

bool runSnapshot(std::string_view bytes) {
    static const Simulation reader = stage();
    const auto given = std::as_bytes(std::span(bytes));
    const bool isIntact = accepted(reader.readSnapshot(given));
    const Result<Snapshot> snapshot = reader.readSnapshot(resealedSnapshot(given));
    if (!accepted(snapshot)) return false;
    const Snapshot again = promised(reader.readSnapshot(snapshot->toBytes()), "a written snapshot reads");
    promise(!firstDifference(*snapshot, again), "a snapshot reads back the same");
    // The solver cannot check its bytes, nor that they are for these bodies.
    if (!isIntact && !solverIsIdleIn(bytes)) return false;

    Simulation simulation = stage();
    const uint64_t before = simulation.checksum();
    const bool restored = accepted(simulation.restore(*snapshot));
    promise(simulation.checksum() == before || restored, "a refused snapshot changes nothing");
    return restored;
}

std::vector<std::string> snapshotSeeds() {
    Simulation simulation = stage();
    Snapshot first, later, idle, forged;
    simulation.save(first).orAbort();
    simulation.step().orAbort();
    for (const char* id : {"walker", "lift", "camera", "drone", "eyes"})
        simulation.apply({id, input::Remove{}}).orAbort();
    simulation.save(later).orAbort();
    simulation.restore(first).orAbort();
    simulation.apply({"crate", input::Remove{}}).orAbort();
    simulation.step().orAbort();
    simulation.save(idle).orAbort();
    promise(solverIsIdleIn(textOf(idle.toBytes())), "a world without dynamic bodies saves nothing of the solver");
    // Colliders that name a body which is not there.
    const auto colliders = simulation.scene().components<Collider>().states;
    colliders.front().body = simulation.scene().find("hero").handle();
    colliders.back().body = {UINT32_MAX, 1};
    simulation.save(forged).orAbort();
    return {textOf(first.toBytes()), textOf(later.toBytes()), textOf(later.toBytes(&first)), textOf(idle.toBytes()),
            textOf(forged.toBytes())};
}

bool runMoverBytes(std::string_view bytes) {
    ByteReader in(std::as_bytes(std::span(bytes)));
    Result<MoverState> state = readMoverState(in);
    const Result<MoverInput> input = readMoverInput(in);
    if (!accepted(state) || !accepted(input)) return false;
    const std::string written = moverBytes(*state, *input);
    promise(written.size() <= maxMoverStateBytes + maxMoverInputBytes, "the forms are within their stated sizes");
    ByteReader again(std::as_bytes(std::span(written)));
    promise(promised(readMoverState(again), "a written state reads") == *state, "a state reads back the same");
    promise(promised(readMoverInput(again), "a written input reads") == *input, "an input reads back the same");
    for (int step = 0; step < 3; ++step) {
        stepInTheYard(*state, *input);
        promise(validate(*state), "a step leaves a state that can be sent");
    }
    return true;
}

std::vector<std::string> moverSeeds() {
    std::vector<std::string> seeds;
    MoverState state{.position = {2, 1.11, 0}};
    for (const MoverInput& input : {MoverInput{}, MoverInput{.forward = 0.7, .right = -0.1, .yaw = 1, .crouch = true},
                                    MoverInput{.right = 1, .jump = true}, MoverInput{.displacement = {0.1, 0.2, -1}},
                                    MoverInput{.launch = {1, 2, 3}, .jumpReleased = true, .weightless = true}}) {
        stepInTheYard(state, input);
        seeds.push_back(moverBytes(state, input));
    }
    return seeds;
}

}  // namespace surefoot::fuzz
