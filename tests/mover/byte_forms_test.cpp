#include "surefoot/mover/byte_forms.hpp"

#include "base/random.hpp"
#include "mover/state_fields.hpp"
#include "support/matchers.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot {
namespace {

using FormBytes = std::vector<std::byte>;

FormBytes bytesOfHex(std::string_view hex) {
    FormBytes bytes;
    for (size_t i = 0; i < hex.size(); i += hex[i] == ' ' ? 1 : 2) {
        if (hex[i] != ' ') bytes.push_back(std::byte(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16)));
    }
    return bytes;
}

FormBytes encoded(const MoverState& state) {
    FormBytes bytes;
    ByteWriter out(bytes);
    writeMoverState(out, state);
    return bytes;
}

FormBytes encoded(const MoverInput& input) {
    FormBytes bytes;
    ByteWriter out(bytes);
    writeMoverInput(out, input);
    return bytes;
}

template <class Record>
Result<Record> decoded(std::span<const std::byte> bytes, Result<Record> (*read)(ByteReader&)) {
    ByteReader in(bytes);
    Result<Record> record = read(in);
    EXPECT_EQ(in.ok(), record.ok());
    return record;
}

/// Each number differs from every other and from its default, so that the kept bytes pin the order.
const MoverState busyState{.position = {1, 2.5, 0.1},
                           .verticalVelocity = -4,
                           .grounded = true,
                           .riding = true,
                           .jumping = true,
                           .airJumpsUsed = 2,
                           .ground = SurfaceId{300},
                           .groundNormal = {0.5, 0.75, 0.4375},
                           .walkVelocity = {5, 6},
                           .momentum = {10, 11},
                           .coyoteTimeLeft = 7,
                           .jumpBufferLeft = 8,
                           .eyeLag = 9,
                           .groundVelocity = {12, 13, 14},
                           .groundPose = {{15, 16, 17}, {0.25, -0.5, -0.75, 0.34375}}};
const MoverInput busyInput{1, -0.5, 0.1, {2, 3, 4}, {5, 6, 7}, true, false, true, false};

/// Every field has a valid value that takes as many bytes as any can.
template <class Record>
Record longest() {
    Record record;
    detail::forEachField(&record, [&]<class Value>(const char*, Value Record::* member, detail::InDocument) {
        const Vec3 direction = normalized(Vec3{1, 2, 3});
        const Quat rotation = normalized(Quat{1, 2, 3, 4});
        if constexpr (std::is_same_v<Value, bool>) {
            record.*member = true;
        } else if constexpr (std::is_same_v<Value, double>) {
            record.*member = 0.1;
        } else if constexpr (std::is_same_v<Value, Vec2>) {
            record.*member = {0.1, 0.2};
        } else if constexpr (std::is_same_v<Value, Vec3>) {
            record.*member = direction;
        } else if constexpr (std::is_same_v<Value, Quat>) {
            record.*member = rotation;
        } else if constexpr (std::is_same_v<Value, Pose>) {
            record.*member = {direction, rotation};
        } else {
            std::ranges::fill(std::as_writable_bytes(std::span(&(record.*member), 1)), std::byte{0xff});
        }
    });
    return record;
}

TEST(ByteForms, VersionOneIsKept) {
    const std::string file = *readFile(SUREFOOT_SOURCE_DIR "/tests/mover/version-1.bytes");
    const std::span<const std::byte> kept = std::as_bytes(std::span(file));
    ByteReader in(kept);
    EXPECT_EQ(*readMoverState(in), busyState);
    EXPECT_EQ(*readMoverInput(in), busyInput);
    EXPECT_TRUE(in.finished());

    FormBytes written = encoded(busyState);
    ByteWriter out(written);
    writeMoverInput(out, busyInput);
    EXPECT_EQ(written, FormBytes(kept.begin(), kept.end()));
}

TEST(ByteForms, KeepEveryBit) {
    using Bits = std::array<uint64_t, sizeof(MoverState) / 8>;
    for (const double value : {-0.0, 5e-324, 1e-40, double{1e-40F}, 127.0, 128.0, -128.0, 0.1, 1e39, 1.7e308}) {
        const MoverState state{.position = {value, -value, 0}, .wedged = true, .crouched = true, .eyeLag = value};
        EXPECT_EQ(std::bit_cast<Bits>(*decoded(encoded(state), readMoverState)), std::bit_cast<Bits>(state));
    }
}

TEST(ByteForms, AreAsShortAndAsLongAsPromised) {
    EXPECT_EQ(encoded(MoverInput{}).size(), 3U);
    EXPECT_EQ(encoded(MoverInput{.forward = 1, .yaw = 0.3F, .jump = true}).size(), 8U);
    EXPECT_EQ(encoded(MoverState{.position = {0.1, 0.2, 0.3}, .grounded = true, .ground = SurfaceId{1}}).size(), 29U);
    EXPECT_LE(encoded(longest<MoverInput>()).size(), maxMoverInputBytes);
    EXPECT_LE(encoded(longest<MoverState>()).size(), maxMoverStateBytes);
}

TEST(ByteForms, TheListOfFieldsLeavesOutOnlyWhatIsReserved) {
    const MoverState state;
    size_t listed = sizeof state.reserved + sizeof state.reserved2;
    detail::forEachField(&state,
                         [&](const char*, auto member, detail::InDocument) { listed += sizeof(state.*member); });
    EXPECT_EQ(listed, sizeof state);
}

TEST(ByteForms, HoldEveryField) {
    EXPECT_EQ(*decoded(encoded(longest<MoverState>()), readMoverState), longest<MoverState>());
    EXPECT_EQ(*decoded(encoded(longest<MoverInput>()), readMoverInput), longest<MoverInput>());
}

TEST(ByteForms, VersionTwoIsKept) {
    MoverState state = busyState;
    state.groundFaceNormal = {0.6, 0.8, 0};
    state.instantVelocity = {18, 19};
    state.slideVelocity = {20, 21};
    state.frame = {0.5, -0.5, 0.25, 0.66};
    state.resizedHalfHeight = 22;
    state.weightVelocity = -23;
    state.lastPlatform = SurfaceId{24};
    state.pressedBy = SurfaceId{25};
    state.pressNormal = {0, -0.6, 0.8};
    state.modeState = {26, 0, 27};
    state.mode = ModeId::firstCustom;
    state.upSettled = true;
    MoverInput input = busyInput;
    input.buttons = 28;
    input.up = {29, 30, 31};

    const std::string file = *readFile(SUREFOOT_SOURCE_DIR "/tests/mover/version-2.bytes");
    ByteReader in(std::as_bytes(std::span(file)));
    EXPECT_EQ(*readMoverState(in), state);
    EXPECT_EQ(*readMoverInput(in), input);
    EXPECT_TRUE(in.finished());
}

TEST(ByteForms, RefuseBadBytesByName) {
    EXPECT_TRUE(refuses(decoded(bytesOfHex("03 00 00"), readMoverInput), "version"));
    EXPECT_TRUE(refuses(decoded(bytesOfHex("03"), readMoverState), "version"));
    EXPECT_TRUE(refuses(decoded(bytesOfHex("01 10 00"), readMoverInput), "flags"));
    EXPECT_TRUE(refuses(decoded(bytesOfHex("01 00 808010"), readMoverInput), "forms"));
    EXPECT_TRUE(refuses(decoded(encoded(MoverInput{.yaw = std::nan("")}), readMoverInput), "yaw"));
    EXPECT_TRUE(refuses(decoded(encoded(MoverState{.position = {0, infinity, 0}}), readMoverState), "position.y"));
    EXPECT_TRUE(refuses(decoded(encoded(MoverState{.groundNormal = {}}), readMoverState), "groundNormal"));
    EXPECT_TRUE(refuses(decoded(encoded(MoverState{.coyoteTimeLeft = -1}), readMoverState), "coyoteTimeLeft"));
    const FormBytes whole = encoded(busyState);
    for (size_t size = 0; size < whole.size(); ++size) {
        EXPECT_TRUE(refuses(decoded(std::span(whole).first(size), readMoverState), "cut short"));
    }
}

TEST(ByteForms, DamagedBytesAreRefusedOrValid) {
    Random random(1);
    int accepted = 0;
    for (int round = 0; round < 5000; ++round) {
        FormBytes bytes = encoded(busyState);
        for (int i = 0; i < 3; ++i) bytes[random.below(bytes.size())] = std::byte(random.below(256));
        const Result<MoverState> state = decoded(bytes, readMoverState);
        if (!state) continue;
        ++accepted;
        EXPECT_EQ(*decoded(encoded(*state), readMoverState), *state);
    }
    EXPECT_GT(accepted, 100);
    EXPECT_LT(accepted, 4900);
}

}  // namespace
}  // namespace surefoot
