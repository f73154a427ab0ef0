#include <cstring>

#include "base/random.hpp"
#include "support/simulations.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/scene/observer.hpp"

namespace surefoot {
namespace {

struct PouchState {
    bool open = false;  // Padding follows.
    double coins = 0;

    friend void describe(Fields& fields, PouchState& state) {
        fields("open", state.open);
        fields("coins", state.coins);
    }
};

struct PouchSettings {
    std::vector<std::string> labels;
    std::shared_ptr<const Shape> shape;

    friend void describe(Fields& fields, PouchSettings& settings) {
        fields("labels", settings.labels);
        fields("shape", settings.shape);
    }
};

struct Pouch : Component<Pouch, PouchState, PouchSettings, int> {
    static constexpr std::string_view typeName = "pouch";
    using Component::cache;
    using Component::Component;
    using Component::editSettings;
    using Component::settings;
    using Component::state;
};

/// Refuses to go back to an odd number.
struct Fussy : SnapshotParticipant {
    uint8_t number = 0;

    void save(ByteWriter& bytes) const override { bytes.write(number); }
    Status validate(std::span<const std::byte> bytes) const override {
        return ByteReader(bytes).read<uint8_t>() % 2 == 0 ? Status() : Error{"number", "is odd"};
    }
    void restore(std::span<const std::byte> bytes) override { number = ByteReader(bytes).read<uint8_t>(); }
    void hash(Hasher& hasher) const override { hasher.add(number); }
};

class Snapshots : public testing::Test {
public:
    Snapshots() {
        pouch.editSettings() = {{"gold"}, std::make_shared<const Shape>(triangulate(Sphere{}))};
        hero.setMetadata(jsonOf(R"({"team":"red"})"));
        simulation.apply({"hero", input::Move{1, 0.5}}).orAbort();
        simulation.apply({"hero", input::Jump{}}).orAbort();
        takeSteps(simulation, 3);
    }

    Simulation simulation = simulationOf(walkerJson("hero") + "," + walkerJson("other"));
    Node hero = simulation.scene().find("hero");
    Pouch pouch = *hero.add<Pouch>({.coins = 3});
};

TEST_F(Snapshots, BringBackNodesWithTheirHandlesAndShareShapes) {
    const Snapshot before = snapshotOf(simulation);
    const uint64_t checksum = simulation.checksum();
    const Shape* shape = pouch.settings().shape.get();
    const Vec3 place = hero.worldMatrix().column(3);
    pouch.cache() = 5;
    takeSteps(simulation, 2);
    hero.destroy();
    const Node usurper = *simulation.scene().firstRoot().createChild({.id = "usurper"});
    const NodeId usurpersHandle = usurper.handle();

    ASSERT_TRUE(succeeds(simulation.restore(before)));
    EXPECT_EQ(simulation.checksum(), checksum);
    EXPECT_EQ(simulation.stepNumber(), 3U);
    EXPECT_EQ(simulation.scene().find("hero"), hero);
    EXPECT_FALSE(usurper || simulation.scene().find("usurper"));
    EXPECT_EQ(hero.worldMatrix().column(3), place);
    EXPECT_EQ(pouch.settings().shape.get(), shape);
    EXPECT_EQ(pouch.cache(), 0);
    hero.destroy();
    EXPECT_EQ(simulation.scene().firstRoot().createChild()->handle(), usurpersHandle);
}

TEST_F(Snapshots, AWorldMatrixIsNotTrustedForHavingTheSameVersion) {
    const Snapshot before = snapshotOf(simulation);
    hero.setPosition({1, 0, 0}).orAbort();
    EXPECT_EQ(hero.worldMatrix().column(3).x, 1);
    simulation.restore(before).orAbort();
    hero.setPosition({2, 0, 0}).orAbort();
    EXPECT_EQ(hero.worldMatrix().column(3).x, 2);
}

TEST_F(Snapshots, EveryKindOfChangeShowsInTheChecksumAndIsToldByName) {
    int score = 0;
    Fussy fussy;
    ASSERT_TRUE(simulation.track("score", score) && simulation.addParticipant("fussy", fussy));
    const Snapshot before = snapshotOf(simulation);
    const uint64_t checksum = simulation.checksum();
    const auto toldAs = [&](const char* told) {
        EXPECT_NE(simulation.checksum(), checksum) << told;
        EXPECT_THAT(differenceText(before, snapshotOf(simulation)), testing::HasSubstr(told));
        simulation.restore(before).orAbort();
        EXPECT_EQ(simulation.checksum(), checksum) << told;
        EXPECT_EQ(differenceText(before, snapshotOf(simulation)), "");
    };
    pouch.state().coins = std::nextafter(3.0, 4.0);
    toldAs(R"(node "hero", pouch.coins: 3 against 3.0000000000000004)");
    pouch.editSettings().labels[0] = "lead";
    toldAs(R"(pouch.labels[0]: "gold" against "lead")");
    pouch.editSettings().shape = std::make_shared<const Shape>(Box{});
    toldAs("pouch.shape: triangle-mesh");
    simulation.scene().find("other").setPosition({-0.0, 0, 0}).orAbort();
    toldAs(R"(node "other", position.x: 0 against -0)");
    hero.get<PlaneCharacter>()->stop();
    toldAs("character-controller.intentForward");
    hero.setEnabled(false);
    toldAs("enabled: true against false");
    hero.setMetadata(jsonOf("{}"));
    toldAs("metadata");
    hero.remove<Pouch>();
    toldAs(R"(components: "character-controller pouch" against "character-controller")");
    simulation.scene().find("other").destroy();
    toldAs(R"(node "other", exists: true against false)");
    simulation.scene().find("other").setParent(hero).orAbort();
    toldAs(R"(parent: "root" against "hero")");
    score = -2;
    toldAs("score: 0 against -2");
    fussy.number = 8;
    toldAs("fussy at byte 0: 0 against 8");
    takeSteps(simulation, 1);
    toldAs("step: 3 against 4");
}

TEST_F(Snapshots, PaddingAndCachesAreNotState) {
    const uint64_t checksum = simulation.checksum();
    const std::vector<std::byte> bytes = snapshotOf(simulation).toBytes();
    std::memset(reinterpret_cast<char*>(&pouch.state()) + 1, 0x5a, 7);
    pouch.cache() = 1;
    EXPECT_EQ(simulation.checksum(), checksum);
    EXPECT_EQ(snapshotOf(simulation).toBytes(), bytes);
}

TEST_F(Snapshots, ARefusedRestoreChangesNothing) {
    const Snapshot withoutParticipant = snapshotOf(simulation);
    Fussy fussy;
    fussy.number = 1;
    simulation.addParticipant("fussy", fussy).orAbort();
    const Snapshot odd = snapshotOf(simulation);
    takeSteps(simulation, 1);
    const uint64_t checksum = simulation.checksum();
    EXPECT_TRUE(refuses(simulation.restore(odd), "fussy.number: is odd"));
    EXPECT_TRUE(refuses(simulation.restore(withoutParticipant), "participants"));
    EXPECT_TRUE(refuses(simulation.restore({}), "empty"));
    EXPECT_TRUE(refuses(simulation.restore(snapshotOf(simulationOf("", {.dt = 0.5}))), "dt: is 0.5"));
    simulation.scene().forEach<Pouch>([&](Pouch) { EXPECT_TRUE(refuses(simulation.restore(odd), "forEach")); });
    EXPECT_EQ(simulation.checksum(), checksum);
}

TEST_F(Snapshots, AFreshSimulationContinuesFromASnapshotOrItsBytes) {
    const Snapshot saved = snapshotOf(simulation);
    Simulation direct = simulationOf(""), fromBytes = simulationOf(walkerJson("stranger"));
    ASSERT_TRUE(succeeds(direct.restore(saved)));
    EXPECT_TRUE(refuses(fromBytes.readSnapshot(saved.toBytes()), "pouch: is a component type"));
    fromBytes.scene().registerComponent<Pouch>();
    ASSERT_TRUE(succeeds(fromBytes.restore(*fromBytes.readSnapshot(saved.toBytes()))));
    for (Simulation* each : {&simulation, &direct, &fromBytes}) takeSteps(*each, 60);
    EXPECT_EQ(direct.checksum(), simulation.checksum());
    EXPECT_EQ(fromBytes.checksum(), simulation.checksum());
    EXPECT_EQ(fromBytes.scene().node(hero.handle()).position(), hero.position());
}

TEST_F(Snapshots, BytesCanLeaveOutShapesThatTheReaderHas) {
    const Snapshot saved = snapshotOf(simulation);
    const std::vector<std::byte> lean = saved.toBytes(&saved);
    const Shape* shape = pouch.settings().shape.get();
    EXPECT_LT(lean.size() * 4, saved.toBytes().size());
    ASSERT_TRUE(succeeds(simulation.restore(*simulation.readSnapshot(lean))));
    EXPECT_EQ(pouch.settings().shape.get(), shape);
    EXPECT_TRUE(refuses(simulationOf("").readSnapshot(lean), "shapes: were left out"));
}

TEST_F(Snapshots, DamagedBytesAreRefused) {
    const Snapshot saved = snapshotOf(simulation);
    std::vector<std::byte> bytes = saved.toBytes(&saved);
    for (size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_FALSE(simulation.readSnapshot({bytes.data(), at}).ok());
        bytes[at] ^= std::byte{4};
        EXPECT_FALSE(simulation.readSnapshot(bytes).ok());
        bytes[at] ^= std::byte{4};
    }
    bytes[8] = std::byte{3};
    EXPECT_TRUE(refuses(simulation.readSnapshot(bytes), "version: is 3"));
}

TEST_F(Snapshots, WrongBytesWithARightChecksumNeverGiveABrokenTree) {
    const Snapshot saved = snapshotOf(simulation);
    const std::vector<std::byte> sound = saved.toBytes(&saved);
    const size_t content = sound.size() - sizeof(uint64_t);
    for (size_t at = 0; at < content; ++at) {
        std::vector<std::byte> bytes(sound.data(), sound.data() + content);
        bytes[at] ^= std::byte{1};
        ByteWriter(bytes).write(hashBytes(bytes));
        const Result<Snapshot> read = simulation.readSnapshot(bytes);
        if (!read || !simulation.restore(*read)) continue;
        size_t found = 0;
        simulation.scene().traverse([&](Node node) { found += simulation.scene().find(node.id()) == node; });
        ASSERT_EQ(found, 3U) << at;
        simulation.restore(saved).orAbort();
    }
}

TEST(StoredSnapshot, OfVersionOneStillRestores) {
    const std::string bytes = *readFile(SUREFOOT_SOURCE_DIR "/tests/simulation/version-1.snapshot");
    Simulation simulation = simulationOf("");
    simulation.scene().registerComponent<Pouch>();
    const Result<Snapshot> read = simulation.readSnapshot(std::as_bytes(std::span{bytes}));
    ASSERT_TRUE(succeeds(read));
    ASSERT_TRUE(succeeds(simulation.restore(*read)));
    const Node hero = simulation.scene().find("hero");
    EXPECT_EQ(simulation.stepNumber(), 3U);
    EXPECT_EQ(hero.get<PlaneCharacter>()->verticalVelocity(), 4 - 9.81 / 60 - 9.81 / 60 - 9.81 / 60);
    EXPECT_EQ(*hero.metadata(), jsonOf(R"({"team":"red"})"));
    EXPECT_EQ(hero.get<Pouch>()->state().coins, 3);
    EXPECT_EQ(typeName(*hero.get<Pouch>()->settings().shape), "box");
}

TEST(SnapshotsOfManyNodes, RestoreInAnyOrderAfterSpawnsRemovalsAndEdits) {
    Simulation simulation = simulationOf("");
    Scene& scene = simulation.scene();
    Random random(4);
    std::vector<std::pair<Snapshot, std::vector<std::byte>>> kept;
    for (int round = 0; round < 60; ++round) {
        for (uint64_t edits = random.below(random.chance(0.3) ? 200 : 4); edits > 0; --edits) {
            const std::string id = std::to_string(random.below(400));
            const Node node = scene.find(id);
            if (!node) scene.firstRoot().createChild({.id = id})->add<Pouch>({.coins = random.between(0, 1)}).value();
            if (node && random.chance(0.5)) node.get<Pouch>()->editSettings().labels.push_back(id);
            if (node && random.chance(0.3)) node.destroy();
        }
        kept.emplace_back(snapshotOf(simulation), snapshotOf(simulation).toBytes());
        if (random.chance(0.7)) continue;
        const auto& [snapshot, bytes] = kept[random.below(kept.size())];
        simulation.restore(snapshot).orAbort();
        // Touch every row, so that the next snapshot is made from the live arrays and not shared.
        scene.forEach<Pouch>([&](Pouch each) {
            static_cast<void>(each.editSettings());
            ASSERT_EQ(scene.find(each.host().id()), each.host());
        });
        ASSERT_TRUE(snapshotOf(simulation).toBytes() == bytes) << round;
    }
}

}  // namespace
}  // namespace surefoot
