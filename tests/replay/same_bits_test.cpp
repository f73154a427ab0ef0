#include <unistd.h>

#include <map>
#include <set>

#include "support/busy_game.hpp"
#include "support/scratch_folder.hpp"
#include "surefoot/base/bytes.hpp"
#include "surefoot/base/hash.hpp"
#include "surefoot/replay/rollback.hpp"

namespace surefoot {
namespace {

constexpr uint64_t gameLength = 150;

uint64_t hashOfEvents(const Simulation& simulation) {
    Hasher hasher;
    for (const PhysicsEvent& event : simulation.world().events()) {
        hasher.add(keyOf(event));
        hasher.addBytes(std::as_bytes(event.contacts));
        hasher.add(event.relativeVelocity);
        hasher.add(event.impulse);
    }
    for (const CharacterEvent& event : simulation.characters().events()) {
        hasher.add(keyOf(event));
        hasher.add(event.amount);
    }
    return hasher.value();
}

void forEachEvent(const Simulation& simulation, const auto& visit) {
    for (const PhysicsEvent& event : simulation.world().events()) visit(event);
    for (const CharacterEvent& event : simulation.characters().events()) visit(event);
}

/// A game that is played once, with every input on time.
struct StraightRun {
    std::vector<Snapshot> states;
    std::vector<uint64_t> checksums, eventHashes;
    std::set<std::pair<uint64_t, EventKey>> events;

    explicit StraightRun(uint64_t seed) {
        Simulation simulation = busy::yard();
        int accepted = 0;
        for (; states.size() <= gameLength; accepted += busy::playStep(simulation, seed)) {
            states.push_back(snapshotOf(simulation));
            checksums.push_back(simulation.checksum());
            eventHashes.push_back(hashOfEvents(simulation));
            forEachEvent(simulation,
                         [&](const auto& event) { events.insert({simulation.stepNumber(), keyOf(event)}); });
        }
        EXPECT_GT(accepted, 20);
        EXPECT_GT(events.size(), 100U);
    }

    [[nodiscard]] testing::AssertionResult matches(const Simulation& simulation) const {
        const uint64_t step = simulation.stepNumber();
        if (simulation.checksum() == checksums[step]) return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << "step " << step << ": " << differenceText(states[step], snapshotOf(simulation));
    }
};

class SameBits : public testing::TestWithParam<uint64_t> {};

TEST_P(SameBits, AfterLateInputsWrongGuessesAndRewinds) {
    const uint64_t seed = GetParam();
    const StraightRun straight(seed);
    Simulation simulation = busy::yard();
    std::vector<uint64_t> checksums = {simulation.checksum()}, eventHashes = {hashOfEvents(simulation)};
    checksums.resize(gameLength + 1);
    eventHashes.resize(gameLength + 1);
    std::set<std::pair<uint64_t, EventKey>> standing;
    std::optional<Rollback> rollback;
    const auto afterStep = [&](bool /*repeated*/) {
        const uint64_t step = simulation.stepNumber();
        checksums[step] = simulation.checksum();
        eventHashes[step] = hashOfEvents(simulation);
        forEachEvent(simulation, [&](const auto& event) {
            if (rollback->isNew(event)) standing.insert({step, keyOf(event)});
        });
    };
    rollback = *Rollback::create(
        simulation, {.window = 8,
                     .afterStep = afterStep,
                     .eventWithdrawn = [&](uint64_t step, const EventKey& event) { standing.erase({step, event}); },
                     .inputRefused = [](auto&&...) {}});

    Random network(seed);
    std::multimap<uint64_t, std::pair<uint64_t, uint32_t>> arrivals;
    for (uint64_t now = 0; now <= gameLength; ++now) {
        for (uint32_t source = 0; now < gameLength && source < busy::sources; ++source) {
            rollback->setInputs(now, source, busy::inputsAt(seed + 1000, now, source)).orAbort();
            arrivals.insert({std::min(now + network.below(9), gameLength), {now, source}});
        }
        for (auto [each, end] = arrivals.equal_range(now); each != end; ++each) {
            const auto [step, source] = each->second;
            rollback->setInputs(step, source, busy::inputsAt(seed, step, source)).orAbort();
        }
        if (network.chance(0.1)) rollback->rewindTo(now - network.below(now - rollback->oldestStep() + 1)).value();
        while (simulation.stepNumber() < std::min(now + 1, gameLength)) rollback->advance().orAbort();
    }
    rollback->catchUp().value();

    ASSERT_TRUE(straight.matches(simulation));
    EXPECT_EQ(checksums, straight.checksums);
    EXPECT_EQ(eventHashes, straight.eventHashes);
    EXPECT_TRUE(standing == straight.events);
}

TEST_P(SameBits, AfterJumpsToAnyStateOfAnotherSimulation) {
    const uint64_t seed = GetParam();
    const StraightRun straight(seed);
    Simulation simulation = simulationOf("", {.threads = 2, .simd = Simd::scalar});
    Random random(seed);
    for (int jump = 0; jump < 25; ++jump) {
        const Snapshot& goal = straight.states[random.below(gameLength - 6)];
        if (random.chance(0.3)) {
            ASSERT_TRUE(succeeds(simulation.restore(*simulation.readSnapshot(goal.toBytes()))));
        } else {
            ASSERT_TRUE(succeeds(simulation.restore(goal)));
        }
        ASSERT_TRUE(straight.matches(simulation));
        for (int step = 0; step < 6; ++step) {
            busy::playStep(simulation, seed);
            ASSERT_TRUE(straight.matches(simulation)) << "after a jump to " << goal.stepNumber();
            ASSERT_EQ(hashOfEvents(simulation), straight.eventHashes[simulation.stepNumber()]);
        }
    }
}

TEST_P(SameBits, FromASnapshotTakenBetweenTheInputsOfAStep) {
    const uint64_t seed = GetParam();
    const StraightRun straight(seed);
    Simulation simulation = busy::yard();
    while (simulation.stepNumber() < gameLength) {
        for (uint32_t source = 0; source < busy::sources; ++source) {
            for (const Input& input : busy::inputsAt(seed, simulation.stepNumber(), source)) {
                static_cast<void>(simulation.apply(input));
                const Snapshot midway = snapshotOf(simulation);
                busy::playStep(simulation, seed + 1000);
                simulation.restore(midway).orAbort();
            }
        }
        takeSteps(simulation, 1);
        ASSERT_TRUE(straight.matches(simulation));
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, SameBits, testing::Range<uint64_t>(1, 13));

/// Plays the first half of a game, and writes the checksums of the second half followed by the state between them.
void playAndHandOver(const char* path) {
    Simulation simulation = busy::yard();
    while (simulation.stepNumber() < gameLength / 2) busy::playStep(simulation, 99);
    const Snapshot midway = snapshotOf(simulation);
    std::vector<uint64_t> checksums;
    for (; simulation.stepNumber() < gameLength; busy::playStep(simulation, 99))
        checksums.push_back(simulation.checksum());
    std::vector<std::byte> bytes;
    ByteWriter writer(bytes);
    writer.writeList(checksums);
    writer.writeBlock(midway.toBytes());
    writeFile(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}).orAbort();
    _exit(0);
}

TEST(AnotherProcess, HandsOverAGameThatContinuesWithTheSameChecksums) {
    // In this style the statement runs in a new execution of the program, which shares no address or counter with this.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    constexpr const char* variable = "SUREFOOT_TEST_HANDOVER";
    std::optional<ScratchFolder> folder;
    if (std::getenv(variable) == nullptr) setenv(variable, folder.emplace().path("game").c_str(), 0);
    ASSERT_EXIT(playAndHandOver(std::getenv(variable)), testing::ExitedWithCode(0), "");
    unsetenv(variable);

    const std::string bytes = folder->read("game");
    ByteReader reader(std::as_bytes(std::span{bytes}));
    std::vector<uint64_t> checksums;
    reader.readList(checksums);
    ASSERT_EQ(checksums.size(), gameLength / 2);
    Simulation simulation = simulationOf("");
    ASSERT_TRUE(succeeds(simulation.restore(*simulation.readSnapshot(reader.readBlock()))));
    for (const uint64_t checksum : checksums) {
        ASSERT_EQ(simulation.checksum(), checksum) << simulation.stepNumber();
        busy::playStep(simulation, 99);
    }
}

}  // namespace
}  // namespace surefoot
