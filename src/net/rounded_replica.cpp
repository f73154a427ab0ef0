#include "net/rounded_replica.hpp"

#include "base/checks.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::detail {
namespace {

constexpr double farthestReplica = 1e9, tallestReplica = 1e4;
constexpr int64_t lookSteps = 1024;
constexpr double lookStep = 2 * math::pi / lookSteps;

/// The orders of the codes, each near the usual size of its error at a run.
constexpr uint32_t strideOrder = 2, positionOrder = 3, rotationOrder = 4;
constexpr std::array<uint32_t, 2> lookOrders{5, 3};

/// From -512 to 511.
int16_t wrappedLook(int64_t steps) {
    return static_cast<int16_t>(((steps + lookSteps / 2) & (lookSteps - 1)) - lookSteps / 2);
}

int16_t roundedLook(double angle) { return wrappedLook(std::lround(std::fmod(angle, 2 * math::pi) / lookStep)); }

/// Where it would be had its stride changed evenly.
int64_t expectedPosition(const RoundedReplica& base, size_t axis, int64_t stride, int64_t age) {
    return base.position[axis] + (base.stride[axis] * (age - 1) + stride * (age + 1)) / 2;
}

/// The arrays' own comparison calls `memcmp`, which is slow for so few numbers.
template <class Whole, size_t Count>
bool differ(const std::array<Whole, Count>& a, const std::array<Whole, Count>& b) {
    int64_t bits = 0;
    for (size_t i = 0; i < Count; ++i) bits |= a[i] ^ b[i];
    return bits != 0;
}

bool hasSameDetails(const RoundedReplica& a, const RoundedReplica& b) {
    return !differ(a.rotation, b.rotation) && a.halfHeight == b.halfHeight && a.type == b.type && a.data == b.data &&
           a.mode == b.mode && a.crouched == b.crouched;
}

SUREFOOT_INLINE void writeDetails(BitWriter& out, const RoundedReplica& replica, const RoundedReplica& base) {
    if (out.writeFlag(replica.rotation != base.rotation)) {
        for (size_t i = 0; i < 4; ++i) out.writeSigned(replica.rotation[i] - base.rotation[i], rotationOrder);
    }
    for (const auto field : {&RoundedReplica::halfHeight, &RoundedReplica::type, &RoundedReplica::data}) {
        if (out.writeFlag(replica.*field != base.*field)) out.writeNumber(replica.*field, 7);
    }
    if (out.writeFlag(replica.mode != base.mode)) out.write(static_cast<uint8_t>(replica.mode), 8);
    out.writeFlag(replica.crouched);
}

int64_t within(BitReader& in, int64_t value, int64_t limit) {
    if (value >= -limit && value <= limit) return value;
    in.fail();
    return 0;
}

void readDetails(BitReader& in, RoundedReplica& replica) {
    if (in.readFlag()) {
        constexpr int64_t scale = RoundedReplica::rotationScale;
        int64_t squared = 0;
        for (int16_t& part : replica.rotation) {
            part = static_cast<int16_t>(within(in, part + in.readSigned(rotationOrder), scale));
            squared += int64_t{part} * part;
        }
        within(in, squared - scale * scale, 4 * scale);
    }
    for (const auto field : {&RoundedReplica::halfHeight, &RoundedReplica::type, &RoundedReplica::data}) {
        if (in.readFlag())
            replica.*field = static_cast<uint32_t>(within(in, static_cast<int64_t>(in.readNumber(7)), UINT32_MAX));
    }
    if (in.readFlag()) replica.mode = static_cast<ModeId>(in.read(8));
    replica.crouched = in.readFlag();
}

}  // namespace

Result<RoundedReplica> roundReplica(const Replica& replica, const NetSettings& settings) {
    if (replica.id == 0) return Error{"id", "must not be 0"};
    SUREFOOT_TRY(requireFinite("pose", replica.pose));
    SUREFOOT_TRY(requireWithin("pose.position", length(replica.pose.position), 0, farthestReplica));
    SUREFOOT_TRY(requireFinite("yaw", replica.yaw));
    SUREFOOT_TRY(requireFinite("pitch", replica.pitch));
    SUREFOOT_TRY(requireWithin("halfHeight", replica.halfHeight, 0, tallestReplica));

    const auto units = [&](double metres) -> int64_t { return std::llround(metres / settings.resolution); };
    const Vec3& place = replica.pose.position;
    const Quat turn = normalized(replica.pose.rotation);
    // Both signs are the same rotation, and should not pass for a change.
    const double scale = turn.w < 0 ? -RoundedReplica::rotationScale : RoundedReplica::rotationScale;
    const auto part = [&](double value) { return static_cast<int16_t>(std::lround(value * scale)); };
    return RoundedReplica{.id = replica.id,
                          .position = {units(place.x), units(place.y), units(place.z)},
                          .rotation = {part(turn.x), part(turn.y), part(turn.z), part(turn.w)},
                          .look = {roundedLook(replica.yaw), roundedLook(replica.pitch)},
                          .halfHeight = static_cast<uint32_t>(units(replica.halfHeight)),
                          .type = replica.type,
                          .data = replica.data,
                          .mode = replica.mode,
                          .grounded = replica.grounded,
                          .crouched = replica.crouched};
}

Vec3 metresOf(const std::array<int64_t, 3>& units, const NetSettings& settings) {
    return Vec3{static_cast<double>(units[0]), static_cast<double>(units[1]), static_cast<double>(units[2])} *
           settings.resolution;
}

Replica replicaOf(const RoundedReplica& rounded, const NetSettings& settings) {
    const auto part = [&](size_t i) {
        return static_cast<double>(rounded.rotation[i]) / RoundedReplica::rotationScale;
    };
    return {.id = rounded.id,
            .type = rounded.type,
            .data = rounded.data,
            .pose = {metresOf(rounded.position, settings), normalized(Quat{part(0), part(1), part(2), part(3)})},
            .velocity = metresOf(rounded.stride, settings) / settings.dt,
            .yaw = rounded.look[0] * lookStep,
            .pitch = rounded.look[1] * lookStep,
            .halfHeight = rounded.halfHeight * settings.resolution,
            .mode = rounded.mode,
            .grounded = rounded.grounded,
            .crouched = rounded.crouched};
}

size_t writeReplica(std::span<std::byte> room, const RoundedReplica& replica, const RoundedReplica* itsBase,
                    uint32_t age) {
    static constexpr RoundedReplica defaults;
    const RoundedReplica& base = itsBase != nullptr ? *itsBase : defaults;
    BitWriter out(room);
    if (itsBase == nullptr) out.writeWord(replica.id);
    if (out.writeFlag(differ(replica.position, base.position) || differ(replica.stride, base.stride))) {
        for (size_t axis = 0; axis < 3; ++axis) {
            const int64_t stride = replica.stride[axis];
            out.writeSigned(stride - base.stride[axis], strideOrder);
            out.writeSigned(replica.position[axis] - expectedPosition(base, axis, stride, age), positionOrder);
        }
    }
    if (out.writeFlag(differ(replica.look, base.look))) {
        for (size_t i = 0; i < 2; ++i) out.writeSigned(wrappedLook(replica.look[i] - base.look[i]), lookOrders[i]);
    }
    out.writeFlag(replica.grounded);
    if (out.writeFlag(!hasSameDetails(replica, base))) writeDetails(out, replica, base);
    return out.size();
}

RoundedReplica readDelta(BitReader& in, const RoundedReplica& base, uint32_t age, const NetSettings& settings) {
    RoundedReplica replica = base;
    if (in.readFlag()) {
        const int64_t limit = static_cast<int64_t>(farthestReplica / settings.resolution) + 1;
        for (size_t axis = 0; axis < 3; ++axis) {
            const int64_t stride = within(in, base.stride[axis] + in.readSigned(strideOrder), 2 * limit);
            replica.stride[axis] = stride;
            replica.position[axis] =
                within(in, expectedPosition(base, axis, stride, age) + in.readSigned(positionOrder), limit);
        }
    }
    if (in.readFlag()) {
        for (size_t i = 0; i < 2; ++i) replica.look[i] = wrappedLook(base.look[i] + in.readSigned(lookOrders[i]));
    }
    replica.grounded = in.readFlag();
    if (in.readFlag()) readDetails(in, replica);
    return replica;
}

}  // namespace surefoot::detail
