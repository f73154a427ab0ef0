// Snapshot bytes that outlive the program that wrote them.

#include "simulation/kept_game.hpp"
#include "support/simulations.hpp"

namespace surefoot {
namespace {

/// Whether `now` has all that `then` had. A later release may save more.
bool keepsAllOf(const json::Value& now, const json::Value& then) {
    if (then.isObject() && now.isObject()) {
        return std::ranges::all_of(then.members(), [&](const auto& member) {
            const json::Value* found = now.find(member.key());
            return found != nullptr && keepsAllOf(*found, member.value);
        });
    }
    return then.isArray() && now.isArray() ? std::ranges::equal(now.items(), then.items(), keepsAllOf) : now == then;
}

class KeptGame : public testing::TestWithParam<const char*> {
public:
    void SetUp() override {
        const std::string bytes = *readFile(SUREFOOT_SOURCE_DIR "/tests/simulation/" + std::string(GetParam()));
        data.trackIn(game);
        Result<Snapshot> read = game.readSnapshot(std::as_bytes(std::span{bytes}));
        ASSERT_TRUE(succeeds(read));
        snapshot = *std::move(read);
        ASSERT_TRUE(succeeds(game.restore(snapshot)));
    }

    kept::TrackedData data;
    Simulation game = simulationOf("");
    Snapshot snapshot;
};

TEST_P(KeptGame, ComesBackAsItWasSaved) {
    EXPECT_EQ(game.stepNumber(), 80U);
    EXPECT_TRUE(keepsAllOf(jsonOf(*sceneText(game.scene(), game.serializers())), jsonOf(data.document)));
    ASSERT_EQ(data.sightings.size(), 19U);
    for (const kept::Sighting& seen : data.sightings) {
        const Node node = game.scene().find(seen.id);
        EXPECT_EQ((Pose{node.position(), node.rotation()}), seen.pose) << seen.id;
        if (const auto body = node.get<RigidBody>()) {
            EXPECT_EQ(body->linearVelocity(), seen.linearVelocity) << seen.id;
            EXPECT_EQ(body->angularVelocity(), seen.angularVelocity) << seen.id;
            EXPECT_EQ(body->sleeping(), seen.sleeping) << seen.id;
        }
    }
}

TEST_P(KeptGame, GivesBackTheLibrarysStructsThatItTracked) {
    const kept::Belongings wanted = kept::belongings();
    EXPECT_EQ(data.ghost, kept::ghostState());
    EXPECT_EQ(data.belongings.input, wanted.input);
    EXPECT_EQ(data.belongings.settings, wanted.settings);
    EXPECT_EQ(data.belongings.body.mass, 9);
    EXPECT_EQ(data.belongings.collider.material->friction, 0.125);
    EXPECT_EQ(data.belongings.last, 77);
}

TEST_P(KeptGame, GoesOnAsItWouldHave) {
    for (int step = 0; step < 30; ++step) {
        takeSteps(game, 1);
        EXPECT_TRUE(game.scene().find("asleep-on-top").get<RigidBody>()->sleeping());
        // What touched before still does, so nothing starts or ends.
        for (const PhysicsEvent& event : game.world().events()) EXPECT_EQ(event.kind, PhysicsEventKind::collisionStay);
    }
    for (const kept::Sighting& seen : data.sightings) {
        EXPECT_TRUE(isNear(game.scene().find(seen.id).position(), seen.laterPosition, 0.02)) << seen.id;
    }
}

TEST_P(KeptGame, GoesOnAlikeWhateverWasThereBefore) {
    const Snapshot again = *game.readSnapshot(snapshotOf(game).toBytes());
    takeSteps(game, 30);
    const uint64_t checksum = game.checksum();
    for (const Snapshot* each : {&std::as_const(snapshot), &again}) {
        game.restore(*each).orAbort();
        takeSteps(game, 30);
        EXPECT_EQ(game.checksum(), checksum);
    }
}

INSTANTIATE_TEST_SUITE_P(Files, KeptGame, testing::Values("version-1-game.snapshot", "version-2.snapshot"));

TEST(SavedGame, ReadsBackToTheSameBytes) {
    const std::vector<std::byte> bytes = kept::savedGame();
    kept::TrackedData data;
    Simulation game = simulationOf("");
    data.trackIn(game);
    game.restore(*game.readSnapshot(bytes)).orAbort();
    EXPECT_TRUE(snapshotOf(game).toBytes() == bytes);
}

struct EarlierItem {
    int count = 0;
    friend void describe(Fields& fields, EarlierItem& item) { fields("count", item.count); }
};
struct LaterItem {
    double weight = 2.5;
    int count = 0;
    friend void describe(Fields& fields, LaterItem& item) {
        fields("weight", item.weight);
        fields("count", item.count);
    }
};

struct EarlierBag {
    std::string owner;
    std::vector<std::optional<EarlierItem>> items;
    std::array<int, 2> slots{};
    friend void describe(Fields& fields, EarlierBag& bag) {
        fields("owner", bag.owner);
        fields("items", bag.items);
        fields("slots", bag.slots);
    }
};
struct LaterBag {
    std::array<int, 3> slots{0, 0, 9};
    std::vector<std::optional<LaterItem>> items;
    std::vector<int> runes{1, 2};
    std::optional<Vec3> home = Vec3{1, 2, 3};
    std::string owner;
    friend void describe(Fields& fields, LaterBag& bag) {
        fields("slots", bag.slots);
        fields("items", bag.items);
        fields("runes", bag.runes);
        fields("home", bag.home);
        fields("owner", bag.owner);
    }
};

template <class Saved>
std::vector<std::byte> bytesTracking(Saved saved) {
    Simulation writer = simulationOf("");
    writer.track("bag", saved).orAbort();
    return snapshotOf(writer).toBytes();
}

/// Saves one type, and reads it as another.
template <class Read, class Saved>
Result<Read> carriedOver(const Saved& saved) {
    Read read{};
    Simulation reader = simulationOf("");
    reader.track("bag", read).orAbort();
    const Result<Snapshot> snapshot = reader.readSnapshot(bytesTracking(saved));
    if (!snapshot) return snapshot.error();
    reader.restore(*snapshot).orAbort();
    return read;
}

TEST(SnapshotFields, MayBeAddedAndReorderedAtAnyDepth) {
    const LaterBag bag = *carriedOver<LaterBag>(
        EarlierBag{"Ann", {EarlierItem{3}, EarlierItem{4}, std::nullopt, EarlierItem{5}}, {7, 8}});
    EXPECT_EQ(bag.owner, "Ann");
    EXPECT_THAT(bag.slots, testing::ElementsAre(7, 8, 9));
    EXPECT_THAT(bag.runes, testing::ElementsAre(1, 2));
    EXPECT_EQ(bag.home, (Vec3{1, 2, 3}));
    ASSERT_EQ(bag.items.size(), 4U);
    EXPECT_EQ(bag.items[1]->count, 4);
    EXPECT_FALSE(bag.items[2]);
    EXPECT_EQ(bag.items[3]->count, 5);
    EXPECT_EQ(bag.items[3]->weight, 2.5);
}

TEST(SnapshotFields, ThatAreUnknownOrOfAnotherTypeAreRefusedByName) {
    using Earlier = std::vector<std::optional<EarlierItem>>;
    EXPECT_TRUE(refuses(carriedOver<Earlier>(std::vector<std::optional<LaterItem>>{std::nullopt, LaterItem{}}),
                        "bag[1].weight: is a field of the snapshot that this program does not know"));
    EXPECT_TRUE(refuses(carriedOver<float>(1.0), "bag: has another type"));
    EXPECT_TRUE(refuses(carriedOver<int64_t>(1.0), "bag: has another type"));
    EXPECT_TRUE(refuses(carriedOver<double>(std::optional(1.0)), "bag: has another type"));
    EXPECT_TRUE(refuses(carriedOver<std::array<int, 1>>(std::array{1, 2}), "bag[1]: has another type"));
    EXPECT_TRUE(refuses(carriedOver<std::variant<int>>(std::variant<int, bool>(true)), "bag: holds an alternative"));
}

TEST(SnapshotFields, TakeTheStartOfAStructThatHasGrown) {
    struct Shorter {
        Vec3 position;
        double verticalVelocity;
    };
    struct Longer {
        MoverState state;
        double more;
    };
    EXPECT_EQ(*carriedOver<MoverState>(Shorter{{1, 2, 3}, 4}), (MoverState{{1, 2, 3}, 4}));
    EXPECT_TRUE(refuses(carriedOver<MoverState>(Longer{}), "bag: has members"));
    EXPECT_TRUE(refuses(carriedOver<Longer>(Shorter{}), "bag: has another type or size"));
}

struct Necklace {
    bool hasValue = false;
    int value = 0;
    std::vector<Necklace> links;
    friend void describe(Fields& fields, Necklace& chain) {
        fields("", chain.hasValue);
        if (chain.hasValue) fields("", chain.value);
        fields("links", chain.links);
    }
    friend bool operator==(const Necklace&, const Necklace&) = default;
};

TEST(SnapshotFields, MayDependOnEachOtherAndNest) {
    const Necklace leaf{true, 5}, chain{false, 0, {leaf, leaf, {true, 6, {{}, leaf}}, {}, leaf}};
    EXPECT_EQ(*carriedOver<Necklace>(chain), chain);
}

TEST(SnapshotFields, AreNamedOnceForAllRows) {
    const auto sizeFor = [](size_t count) { return bytesTracking(std::vector<LaterItem>(count)).size(); };
    EXPECT_EQ(sizeFor(2000) - sizeFor(1000), 1000 * (sizeof(double) + sizeof(int)));
}

}  // namespace
}  // namespace surefoot
