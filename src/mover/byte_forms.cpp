#include "surefoot/mover/byte_forms.hpp"

#include <array>
#include <cfloat>
#include <cstring>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "mover/motor/tolerances.hpp"
#include "mover/state_fields.hpp"

namespace surefoot {
namespace {

/// The shortest form that keeps all of a number's bits.
enum class NumberForm : uint8_t { usual, int8, float32, float64 };

/// A record's fields, taken apart in the order of the form.
template <class Record>
class Parts {
public:
    struct Number {
        const char *field, *component;
        double* value;
    };
    struct Integer {
        void* value;
        size_t size;

        [[nodiscard]] uint64_t get() const {
            uint64_t number = 0;
            std::memcpy(&number, value, size);
            return number;
        }
    };
    template <class T, size_t Capacity>
    struct List {
        std::array<T, Capacity> items;
        size_t count = 0;

        void add(const T& item) { items.at(count++) = item; }
        [[nodiscard]] std::span<const T> all() const { return std::span(items).first(count); }
    };

    static constexpr bool isState = std::is_same_v<Record, MoverState>;
    /// How many of each version 1 has. Version 2 appends the rest.
    static constexpr size_t firstFlags = isState ? 5 : 4, firstNumbers = isState ? 24 : 9,
                            firstIntegers = isState ? 2 : 0;

    explicit Parts(Record& record) {
        detail::forEachField(&record,
                             [&](const char* name, auto member, detail::InDocument) { add(name, record.*member); });
        // Version 1 has a state's momentum after the three numbers that follow it in documents.
        if (isState) std::rotate(&numbers.items[9], &numbers.items[11], &numbers.items[14]);
    }

    // Each kind that version 2 adds must fit one varint.
    List<bool*, 64> flags;
    List<Number, firstNumbers + 32> numbers;
    List<Integer, firstIntegers + 64> integers;

private:
    void add(const char* /*name*/, bool& flag) { flags.add(&flag); }
    void add(const char* name, double& number) { numbers.add({name, "", &number}); }
    void add(const char* name, Vec2& vector) { addAll(name, {".x", ".y"}, {&vector.x, &vector.y}); }
    void add(const char* name, Vec3& vector) { addAll(name, {".x", ".y", ".z"}, {&vector.x, &vector.y, &vector.z}); }
    void add(const char* name, Quat& turn) {
        addAll(name, {".x", ".y", ".z", ".w"}, {&turn.x, &turn.y, &turn.z, &turn.w});
    }
    void add(const char* name, Pose& pose) {
        auto& [place, turn] = pose;
        addAll(
            name,
            {".position.x", ".position.y", ".position.z", ".rotation.x", ".rotation.y", ".rotation.z", ".rotation.w"},
            {&place.x, &place.y, &place.z, &turn.x, &turn.y, &turn.z, &turn.w});
    }
    template <class Word, size_t Count>
    void add(const char* name, std::array<Word, Count>& words) {
        for (Word& word : words) add(name, word);
    }
    template <class Whole>
        requires std::is_unsigned_v<Whole> || std::is_enum_v<Whole>
    void add(const char* /*name*/, Whole& whole) {
        integers.add({&whole, sizeof whole});
    }
    void addAll(const char* name, std::initializer_list<const char*> components,
                std::initializer_list<double*> values) {
        for (size_t i = 0; i < values.size(); ++i) numbers.add({name, components.begin()[i], values.begin()[i]});
    }
};

NumberForm formOf(double value, double usual) {
    const auto is = [value](double other) { return std::bit_cast<uint64_t>(other) == std::bit_cast<uint64_t>(value); };
    if (is(usual)) return NumberForm::usual;
    if (std::abs(value) <= INT8_MAX && is(static_cast<int8_t>(value))) return NumberForm::int8;
    if (std::abs(value) <= FLT_MAX && is(static_cast<float>(value))) return NumberForm::float32;
    return NumberForm::float64;
}

NumberForm formAt(uint64_t forms, size_t index) { return static_cast<NumberForm>((forms >> (2 * index)) & 3); }

uint64_t formsOf(const auto& numbers, const auto& usual) {
    uint64_t forms = 0;
    for (size_t i = 0; i < numbers.size(); ++i)
        forms |= static_cast<uint64_t>(formOf(*numbers[i].value, *usual[i].value)) << (2 * i);
    return forms;
}

void writeNumbers(ByteWriter& out, const auto& numbers, uint64_t forms) {
    out.writeVarint(forms);
    for (size_t i = 0; i < numbers.size(); ++i) {
        const double value = *numbers[i].value;
        if (formAt(forms, i) == NumberForm::int8) out.write(static_cast<int8_t>(value));
        if (formAt(forms, i) == NumberForm::float32) out.write(static_cast<float>(value));
        if (formAt(forms, i) == NumberForm::float64) out.write(value);
    }
}

bool hasBitsFrom(uint64_t bits, size_t first) { return first < 64 && bits >> first != 0; }

Status readNumbers(ByteReader& in, const auto& numbers) {
    const uint64_t forms = in.readVarint();
    if (hasBitsFrom(forms, 2 * numbers.size())) return Error{"forms", "lists more numbers than there are"};
    for (size_t i = 0; i < numbers.size(); ++i) {
        double& value = *numbers[i].value;
        if (formAt(forms, i) == NumberForm::int8) value = in.read<int8_t>();
        if (formAt(forms, i) == NumberForm::float32) value = in.read<float>();
        if (formAt(forms, i) == NumberForm::float64) value = in.read<double>();
    }
    return {};
}

/// Version 1 is written while it can hold the record, so that readers of that version go on working.
template <class Record>
void writeRecord(ByteWriter& out, Record record) {
    using Form = Parts<Record>;
    const StandardFloatMode floatMode;
    static Record usualRecord;
    static const Form usualParts(usualRecord);
    const Form parts(record);
    const auto numbers = parts.numbers.all(), usual = usualParts.numbers.all();
    const auto laterNumbers = numbers.subspan(Form::firstNumbers);
    const auto laterIntegers = parts.integers.all().subspan(Form::firstIntegers);
    const uint64_t laterForms = formsOf(laterNumbers, usual.subspan(Form::firstNumbers));
    uint64_t flags = 0, present = 0;
    for (size_t i = 0; i < parts.flags.count; ++i) flags |= uint64_t{*parts.flags.items[i]} << i;
    for (size_t i = 0; i < laterIntegers.size(); ++i) present |= uint64_t{laterIntegers[i].get() != 0} << i;
    const bool needsMore = hasBitsFrom(flags, Form::firstFlags) || laterForms != 0 || present != 0;

    out.write(static_cast<uint8_t>(needsMore ? 2 : 1));
    out.writeVarint(flags);
    writeNumbers(out, numbers.first(Form::firstNumbers), formsOf(numbers.first(Form::firstNumbers), usual));
    if constexpr (Form::isState) {
        out.write(record.airJumpsUsed);
        out.writeVarint(static_cast<uint64_t>(record.ground));
    }
    if (!needsMore) return;
    writeNumbers(out, laterNumbers, laterForms);
    out.writeVarint(present);
    for (const auto& integer : laterIntegers) {
        if (integer.get() != 0) out.writeVarint(integer.get());
    }
}

template <class Record>
Status readFields(ByteReader& in, Record& record) {
    using Form = Parts<Record>;
    const StandardFloatMode floatMode;
    const Form parts(record);
    const auto version = in.read<uint8_t>();
    if (in.ok() && version != 1 && version != 2)
        return outOfRange("version", "1 or 2 for this release to read it", version);
    const uint64_t flags = in.readVarint();
    if (hasBitsFrom(flags, version == 1 ? Form::firstFlags : parts.flags.count))
        return Error{"flags", "has a bit set that means nothing"};
    for (size_t i = 0; i < parts.flags.count; ++i) *parts.flags.items[i] = ((flags >> i) & 1) != 0;
    SUREFOOT_TRY(readNumbers(in, parts.numbers.all().first(Form::firstNumbers)));
    if constexpr (Form::isState) {
        record.airJumpsUsed = in.read<uint8_t>();
        record.ground = SurfaceId{in.readVarint()};
    }
    if (version == 1) return {};

    SUREFOOT_TRY(readNumbers(in, parts.numbers.all().subspan(Form::firstNumbers)));
    const auto integers = parts.integers.all().subspan(Form::firstIntegers);
    const uint64_t present = in.readVarint();
    if (hasBitsFrom(present, integers.size())) return Error{"integers", "lists more than there are"};
    for (size_t i = 0; i < integers.size(); ++i) {
        const uint64_t value = ((present >> i) & 1) != 0 ? in.readVarint() : 0;
        if (hasBitsFrom(value, 8 * integers[i].size)) return Error{"integers", "has one that is too large"};
        std::memcpy(integers[i].value, &value, integers[i].size);
    }
    return {};
}

template <class Record>
Result<Record> readRecord(ByteReader& in) {
    Record record;
    const Status framing = readFields(in, record);
    if (!in.ok()) return Error{"", "the bytes are cut short or damaged"};
    const Status verdict = framing ? validate(record) : framing;
    if (verdict) return record;
    in.fail();
    return verdict.error();
}

template <class Record>
Status requireFiniteNumbers(Record record) {
    const Parts<Record> parts(record);
    for (const auto& [field, component, value] : parts.numbers.all()) {
        if (!std::isfinite(*value)) return requireFinite(std::string(field) + component, *value);
    }
    return {};
}

Status requireUnitLength(std::string_view field, double squared) {
    if (std::abs(squared - 1) < detail::tolerance::unitLengthSquared) return {};
    return outOfRange(field, "of length 1", std::sqrt(squared));
}

}  // namespace

void writeMoverState(ByteWriter& out, const MoverState& state) { writeRecord(out, state); }
void writeMoverInput(ByteWriter& out, const MoverInput& input) { writeRecord(out, input); }
Result<MoverState> readMoverState(ByteReader& in) { return readRecord<MoverState>(in); }
Result<MoverInput> readMoverInput(ByteReader& in) { return readRecord<MoverInput>(in); }

Status validate(const MoverState& state) {
    SUREFOOT_TRY(requireFiniteNumbers(state));
    SUREFOOT_TRY(requireNonNegative("coyoteTimeLeft", state.coyoteTimeLeft));
    SUREFOOT_TRY(requireNonNegative("jumpBufferLeft", state.jumpBufferLeft));
    SUREFOOT_TRY(requireNonNegative("wallRunSpent", state.wallRunSpent));
    SUREFOOT_TRY(requireNonNegative("resizedHalfHeight", state.resizedHalfHeight));
    for (const uint32_t reserved : {uint32_t{state.reserved}, state.reserved2}) {
        if (reserved != 0) return outOfRange("reserved", "0", reserved);
    }
    SUREFOOT_TRY(requireUnitLength("groundNormal", lengthSquared(state.groundNormal)));
    SUREFOOT_TRY(requireUnitLength("groundFaceNormal", lengthSquared(state.groundFaceNormal)));
    if (state.pressNormal != Vec3{}) SUREFOOT_TRY(requireUnitLength("pressNormal", lengthSquared(state.pressNormal)));
    SUREFOOT_TRY(requireUnitLength("frame", dot(state.frame, state.frame)));
    return requireUnitLength("groundPose.rotation", dot(state.groundPose.rotation, state.groundPose.rotation));
}

Status validate(const MoverInput& input) { return requireFiniteNumbers(input); }

}  // namespace surefoot
