#include "surefoot/mover/byte_forms.hpp"

#include <array>
#include <cfloat>

#include "base/checks.hpp"
#include "base/float_mode.hpp"

namespace surefoot {
namespace {

constexpr uint8_t byteFormVersion = 1;

static_assert(sizeof(MoverState) == 208 && sizeof(MoverInput) == 80, "A new field needs a new version of the form");

/// The shortest form that keeps all of a number's bits.
enum class NumberForm : uint8_t { usual, int8, float32, float64 };

template <class Number>
struct NamedNumber {
    std::string_view name;
    Number& value;
};
template <class Number>
NamedNumber(const char*, Number&) -> NamedNumber<Number>;

template <class Given, class Record>
concept MaybeConst = std::is_same_v<std::remove_const_t<Given>, Record>;

// These lists are the format. Numbers that are most often set come first, which keeps the varint of their forms short.

auto numbersOf(MaybeConst<MoverState> auto& state) {
    auto& [place, turn] = state.groundPose;
    return std::array{NamedNumber{"position.x", state.position.x},
                      NamedNumber{"position.y", state.position.y},
                      NamedNumber{"position.z", state.position.z},
                      NamedNumber{"verticalVelocity", state.verticalVelocity},
                      NamedNumber{"groundNormal.x", state.groundNormal.x},
                      NamedNumber{"groundNormal.y", state.groundNormal.y},
                      NamedNumber{"groundNormal.z", state.groundNormal.z},
                      NamedNumber{"walkVelocity.x", state.walkVelocity.x},
                      NamedNumber{"walkVelocity.y", state.walkVelocity.y},
                      NamedNumber{"coyoteTimeLeft", state.coyoteTimeLeft},
                      NamedNumber{"jumpBufferLeft", state.jumpBufferLeft},
                      NamedNumber{"eyeLag", state.eyeLag},
                      NamedNumber{"momentum.x", state.momentum.x},
                      NamedNumber{"momentum.y", state.momentum.y},
                      NamedNumber{"groundVelocity.x", state.groundVelocity.x},
                      NamedNumber{"groundVelocity.y", state.groundVelocity.y},
                      NamedNumber{"groundVelocity.z", state.groundVelocity.z},
                      NamedNumber{"groundPose.position.x", place.x},
                      NamedNumber{"groundPose.position.y", place.y},
                      NamedNumber{"groundPose.position.z", place.z},
                      NamedNumber{"groundPose.rotation.x", turn.x},
                      NamedNumber{"groundPose.rotation.y", turn.y},
                      NamedNumber{"groundPose.rotation.z", turn.z},
                      NamedNumber{"groundPose.rotation.w", turn.w}};
}

auto numbersOf(MaybeConst<MoverInput> auto& input) {
    return std::array{NamedNumber{"forward", input.forward},
                      NamedNumber{"right", input.right},
                      NamedNumber{"yaw", input.yaw},
                      NamedNumber{"displacement.x", input.displacement.x},
                      NamedNumber{"displacement.y", input.displacement.y},
                      NamedNumber{"displacement.z", input.displacement.z},
                      NamedNumber{"launch.x", input.launch.x},
                      NamedNumber{"launch.y", input.launch.y},
                      NamedNumber{"launch.z", input.launch.z}};
}

auto flagsOf(MaybeConst<MoverState> auto& state) {
    return std::array{&state.grounded, &state.wedged, &state.riding, &state.crouched, &state.jumping};
}

auto flagsOf(MaybeConst<MoverInput> auto& input) {
    return std::array{&input.jump, &input.jumpReleased, &input.crouch, &input.weightless};
}

NumberForm formOf(double value, double usual) {
    const auto is = [value](double other) { return std::bit_cast<uint64_t>(other) == std::bit_cast<uint64_t>(value); };
    if (is(usual)) return NumberForm::usual;
    if (std::abs(value) <= INT8_MAX && is(static_cast<int8_t>(value))) return NumberForm::int8;
    if (std::abs(value) <= FLT_MAX && is(static_cast<float>(value))) return NumberForm::float32;
    return NumberForm::float64;
}

NumberForm formAt(uint64_t forms, size_t index) { return static_cast<NumberForm>((forms >> (2 * index)) & 3); }

template <class Record>
void writeFlagsAndNumbers(ByteWriter& out, const Record& record) {
    const StandardFloatMode floatMode;
    const Record usual;
    const auto numbers = numbersOf(record), usualNumbers = numbersOf(usual);
    const auto flags = flagsOf(record);
    uint64_t flagBits = 0, forms = 0;
    for (size_t i = 0; i < flags.size(); ++i) flagBits |= uint64_t{*flags[i]} << i;
    for (size_t i = 0; i < numbers.size(); ++i) {
        forms |= static_cast<uint64_t>(formOf(numbers[i].value, usualNumbers[i].value)) << (2 * i);
    }
    out.write(byteFormVersion);
    out.writeVarint(flagBits);
    out.writeVarint(forms);
    for (size_t i = 0; i < numbers.size(); ++i) {
        switch (formAt(forms, i)) {
            case NumberForm::usual:
                break;
            case NumberForm::int8:
                out.write(static_cast<int8_t>(numbers[i].value));
                break;
            case NumberForm::float32:
                out.write(static_cast<float>(numbers[i].value));
                break;
            case NumberForm::float64:
                out.write(numbers[i].value);
                break;
        }
    }
}

Status readFlagsAndNumbers(ByteReader& in, auto& record) {
    const StandardFloatMode floatMode;
    const auto version = in.read<uint8_t>();
    if (in.ok() && version != byteFormVersion) return outOfRange("version", "1 for this release to read it", version);
    const auto numbers = numbersOf(record);
    const auto flags = flagsOf(record);
    const uint64_t flagBits = in.readVarint();
    const uint64_t forms = in.readVarint();
    if (flagBits >> flags.size() != 0) return Error{"flags", "has a bit set that means nothing"};
    if (forms >> (2 * numbers.size()) != 0) return Error{"forms", "lists more numbers than there are"};
    for (size_t i = 0; i < flags.size(); ++i) *flags[i] = ((flagBits >> i) & 1) != 0;
    for (size_t i = 0; i < numbers.size(); ++i) {
        switch (formAt(forms, i)) {
            case NumberForm::usual:
                break;
            case NumberForm::int8:
                numbers[i].value = in.read<int8_t>();
                break;
            case NumberForm::float32:
                numbers[i].value = in.read<float>();
                break;
            case NumberForm::float64:
                numbers[i].value = in.read<double>();
                break;
        }
    }
    return {};
}

template <class Record>
Result<Record> judged(ByteReader& in, const Status& framing, const Record& record) {
    if (!in.ok()) return Error{"", "the bytes are cut short or damaged"};
    const Status verdict = framing ? validate(record) : framing;
    if (verdict) return record;
    in.fail();
    return verdict.error();
}

Status requireFiniteNumbers(const auto& record) {
    for (const auto& number : numbersOf(record)) SUREFOOT_TRY(requireFinite(number.name, number.value));
    return {};
}

Status requireUnitLength(std::string_view field, double squared) {
    if (std::abs(squared - 1) < 1e-2) return {};
    return outOfRange(field, "of length 1", std::sqrt(squared));
}

}  // namespace

void writeMoverState(ByteWriter& out, const MoverState& state) {
    writeFlagsAndNumbers(out, state);
    out.write(state.airJumpsUsed);
    out.writeVarint(static_cast<uint64_t>(state.ground));
}

void writeMoverInput(ByteWriter& out, const MoverInput& input) { writeFlagsAndNumbers(out, input); }

Result<MoverState> readMoverState(ByteReader& in) {
    MoverState state;
    const Status framing = readFlagsAndNumbers(in, state);
    if (framing) {
        state.airJumpsUsed = in.read<uint8_t>();
        state.ground = SurfaceId{in.readVarint()};
    }
    return judged(in, framing, state);
}

Result<MoverInput> readMoverInput(ByteReader& in) {
    MoverInput input;
    const Status framing = readFlagsAndNumbers(in, input);
    return judged(in, framing, input);
}

Status validate(const MoverState& state) {
    SUREFOOT_TRY(requireFiniteNumbers(state));
    SUREFOOT_TRY(requireNonNegative("coyoteTimeLeft", state.coyoteTimeLeft));
    SUREFOOT_TRY(requireNonNegative("jumpBufferLeft", state.jumpBufferLeft));
    if (state.reserved != 0) return outOfRange("reserved", "0", state.reserved);
    SUREFOOT_TRY(requireUnitLength("groundNormal", lengthSquared(state.groundNormal)));
    return requireUnitLength("groundPose.rotation", dot(state.groundPose.rotation, state.groundPose.rotation));
}

Status validate(const MoverInput& input) { return requireFiniteNumbers(input); }

}  // namespace surefoot
