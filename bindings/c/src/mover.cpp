#include "base/checks.hpp"
#include "objects.hpp"
#include "surefoot/mover/byte_forms.hpp"

using namespace surefoot;
using namespace surefoot::c;

static_assert(maxMoverStateBytes == SF_MAX_STATE_BYTES && maxMoverInputBytes == SF_MAX_INPUT_BYTES);

namespace {

class CallbackMode final : public MovementMode {
public:
    CallbackMode(const sf_mode& mode, std::string name, const PushSettings& push)
        : mode_(mode), name_(std::move(name)), push_(push) {}

    [[nodiscard]] std::string_view name() const override { return name_; }
    [[nodiscard]] size_t stateSize() const override { return mode_.state_size; }

    bool step(Motor& motor, MoverInput& input, std::span<std::byte> state) const override {
        alignas(8) std::array<std::byte, sizeof(MoverState::modeState)> own{};
        std::ranges::copy(state, own.begin());
        // A mode that was built with a newer header finds zeros in the fields that we lack.
        std::array<sf_input, 2> padded{toC(input)};
        sf_input& changed = padded[0];
        sf_motor handle(motor, push_);
        const bool moved = mode_.step(mode_.user, &handle, &changed, own.data()) != 0;
        if (handle.broken) rethrowLastFailure();
        std::copy_n(own.begin(), state.size(), state.begin());
        if (moved) return true;
        if (hasGoodFlags(changed) && std::isfinite(changed.forward + changed.right + changed.yaw + changed.rise)) {
            input = sameBytes<MoverInput>(changed);
            return false;
        }
        motor.report().skipped = true;
        return true;
    }

private:
    sf_mode mode_;
    std::string name_;
    PushSettings push_;
};

template <class Write>
sf_status giveByteForm(uint8_t* bytes, uint32_t capacity, uint32_t* count, const Write& write) {
    SF_NEED_ARRAY(bytes, capacity);
    SF_NEED(count);
    std::vector<std::byte> form;
    form.reserve(maxMoverStateBytes);
    ByteWriter out(form);
    write(out);
    return giveList(form, bytes, capacity, count, [](std::byte each) { return std::to_integer<uint8_t>(each); });
}

template <class Record, class Struct>
sf_status takeByteForm(const uint8_t* bytes, uint32_t count, Result<Record> (*read)(ByteReader&), std::string_view name,
                       Struct* result, uint32_t size, uint32_t* used) {
    SF_NEED_ARRAY(bytes, count);
    SF_TRY(requireStruct(name, result, size));
    SF_MAY_HAVE(used);
    ByteReader in(bytesAt(bytes, count));
    const Result<Record> record = read(in);
    SF_TRY(record);
    if (used == nullptr && !in.finished()) return refuse("bytes", "go on after the end of the form");
    const Struct value = toC(*record), usual = toC(Record{});
    if (size < sizeof value &&
        !std::ranges::equal(bytesAt(&value, sizeof value).subspan(size), bytesAt(&usual, sizeof usual).subspan(size)))
        return refuse(name, "is too small for all the fields that the bytes set");
    give(used, count - static_cast<uint32_t>(in.remaining()));
    return writeStruct(result, size, value);
}

}  // namespace

sf_status sf_state_init(sf_state* state, uint32_t stateSize, const sf_vec3* position) {
    return guarded([&] {
        SF_MAY_HAVE(position);
        const MoverState fresh{.position = position != nullptr ? fromC(*position) : Vec3{}};
        SF_TRY(requireFinite("position", fresh.position));
        return giveStruct("state", state, stateSize, toC(fresh));
    });
}

sf_status sf_state_validate(const sf_state* state, uint32_t stateSize) {
    return guarded([&] {
        SF_READ_STATE(read, state, stateSize);
        return statusOf(validate(read));
    });
}

sf_status sf_input_validate(const sf_input* input, uint32_t inputSize) {
    return guarded([&] {
        SF_READ_INPUT(read, input, inputSize);
        return statusOf(validate(read));
    });
}

sf_status sf_state_get_velocity(const sf_state* state, uint32_t stateSize, sf_vec3* velocity) {
    return guarded([&] {
        SF_READ_STATE(read, state, stateSize);
        SF_NEED(velocity);
        return give(velocity, toC(read.velocity()));
    });
}

sf_status sf_state_set_velocity(sf_state* state, uint32_t stateSize, const sf_vec3* velocity) {
    return guarded([&] {
        SF_READ_STATE(read, state, stateSize);
        SF_NEED(velocity);
        SF_TRY(requireWithin("velocity", length(fromC(*velocity)), 0, 1e9));
        read.setVelocity(fromC(*velocity));
        return writeStruct(state, stateSize, toC(read));
    });
}

sf_status sf_mover_create(const sf_settings* settings, const sf_mode* modes, uint32_t modeCount, sf_mover** mover) {
    return create("mover", mover, [&](sf_mover& made) {
        AllSettings all;
        SF_TRY(readSettings(settings, all));
        SF_TRY(requireAtMost("mode_count", modeCount, Mover::maxModes));
        auto owned = std::make_shared<OwnedMover>();
        std::vector<const MovementMode*> borrowed;
        SF_TRY(readEach("modes", modes, modeCount, [&](std::string_view name, const sf_mode* each) {
            sf_mode mode{};
            SF_TRY(readStruct(name, each, mode));
            if (mode.step == nullptr) return refuse(std::string(name) + ".step", "is null");
            owned->modes.push_back(std::make_unique<CallbackMode>(mode, elementName(name, borrowed.size()), all.push));
            borrowed.push_back(owned->modes.back().get());
            return ok;
        }));
        const Result<Mover> created = Mover::create(all.mover, all.push, borrowed);
        SF_TRY(created);
        owned->mover = *created;
        made.shared = std::move(owned);
        return ok;
    });
}

sf_status sf_mover_destroy(sf_mover* mover) { return destroy("mover", mover); }

sf_status sf_mover_get_settings(const sf_mover* mover, sf_settings* settings) {
    return guarded([&] {
        SF_USE(mover);
        return giveStruct("settings", settings, toC(AllSettings{mover->core().settings(), mover->core().push()}));
    });
}

sf_status sf_mover_view(const sf_mover* mover, const sf_state* state, uint32_t stateSize, sf_view* view) {
    return guarded([&] {
        SF_USE(mover);
        SF_READ_STATE(read, state, stateSize);
        const Mover& core = mover->core();
        return giveStruct("view", view,
                          {.velocity = toC(read.velocity()),
                           .up = toC(read.up()),
                           .eye = toC(core.eye(read)),
                           .ground_point = toC(core.groundPoint(read)),
                           .half_height = core.halfHeight(read)});
    });
}

sf_status sf_mover_jump(const sf_mover* mover, sf_state* state, uint32_t stateSize, uint8_t* jumped) {
    return guarded([&] {
        SF_USE(mover);
        SF_READ_STATE(read, state, stateSize);
        give(jumped, mover->core().jump(read));
        return writeStruct(state, stateSize, toC(read));
    });
}

sf_status sf_mover_launch(const sf_mover* mover, sf_state* state, uint32_t stateSize, const sf_vec3* velocity) {
    return guarded([&] {
        SF_USE(mover);
        SF_READ_STATE(read, state, stateSize);
        SF_NEED(velocity);
        SF_TRY(mover->core().launch(read, fromC(*velocity)));
        return writeStruct(state, stateSize, toC(read));
    });
}

sf_status sf_state_write(const sf_state* state, uint32_t stateSize, uint8_t* bytes, uint32_t capacity,
                         uint32_t* count) {
    return guarded([&] {
        SF_READ_STATE(read, state, stateSize);
        return giveByteForm(bytes, capacity, count, [&](ByteWriter& out) { writeMoverState(out, read); });
    });
}

sf_status sf_input_write(const sf_input* input, uint32_t inputSize, uint8_t* bytes, uint32_t capacity,
                         uint32_t* count) {
    return guarded([&] {
        SF_READ_INPUT(read, input, inputSize);
        return giveByteForm(bytes, capacity, count, [&](ByteWriter& out) { writeMoverInput(out, read); });
    });
}

sf_status sf_state_read(const uint8_t* bytes, uint32_t count, sf_state* state, uint32_t stateSize, uint32_t* used) {
    return guarded([&] { return takeByteForm(bytes, count, readMoverState, "state", state, stateSize, used); });
}

sf_status sf_input_read(const uint8_t* bytes, uint32_t count, sf_input* input, uint32_t inputSize, uint32_t* used) {
    return guarded([&] { return takeByteForm(bytes, count, readMoverInput, "input", input, inputSize, used); });
}
