#include "surefoot/mover/mover.hpp"

#include <atomic>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "mover/modes/built_in.hpp"
#include "mover/motor/velocity.hpp"
#include "mover/mover_step.hpp"
#include "mover/reports.hpp"
#include "surefoot/mover/movement_mode.hpp"

namespace surefoot {
namespace {

/// A whole step. `moveItself` takes the state and the report of its second half.
MoverReport rideThen(MoverState& state, double dt, const detail::MoverStep& halves, const auto& moveItself) {
    const StandardFloatMode floatMode;
    MoverReport report;
    if (!halves.mayBeMoved(state, dt)) {
        moveItself(state, report);
        return report;
    }
    MoverState next = state;
    MoverReport ridden;
    halves.ride(next, dt, ridden);
    if (ridden.skipped) return {.skipped = true};
    detail::KeptContacts kept;
    kept.keep(ridden);
    moveItself(next, report);
    if (report.skipped) return report;
    state = next;
    return halves.joined(ridden, report);
}

}  // namespace

const SurfaceMaterial& Surroundings::material(SurfaceId surface, uint32_t index) const {
    if (world != nullptr && world->find(surface) != nullptr) return world->material(surface, index);
    return detail::View{.source = source}.suppliedMaterial(surface, index);
}

MoverScratch::MoverScratch(Simd simd) : workspace_(std::make_unique<detail::MoverWorkspace>(simd)) {}
MoverScratch::~MoverScratch() = default;
MoverScratch::MoverScratch(MoverScratch&&) noexcept = default;
MoverScratch& MoverScratch::operator=(MoverScratch&&) noexcept = default;

Mover::Mover() : Mover(MoverSettings{}) {}

Mover::Mover(const MoverSettings& settings) : settings_(settings) {
    static std::atomic<uint64_t> lastIdentity{0};
    const StandardFloatMode floatMode;
    const math::SinCos limit = math::sinCos(settings.slopeLimit);
    reach_ = detail::tolerance::reachOf(settings);
    slop_ = detail::tolerance::slopOf(settings);
    walkableNormalY_ = limit.cos * detail::tolerance::slopeLimitShare;
    walkableGradient_ = limit.sin / limit.cos;
    onlyWalks_ = detail::onlyWalks(settings);
    const double size = reach_ + settings.halfHeight + settings.stepHeight + settings.groundSnapDistance;
    mayStride_ =
        settings.upSource == UpSource::world && detail::mayWalkPlainly(settings) && detail::isModest(64 * size);
    identity_ = ++lastIdentity;
}

Result<Mover> Mover::create(const MoverSettings& settings) { return create(settings, {}); }

Result<Mover> Mover::create(const MoverSettings& settings, const PushSettings& push,
                            std::span<const MovementMode* const> modes) {
    SUREFOOT_TRY(validate(settings));
    SUREFOOT_TRY(validate(push));
    if (modes.size() > maxModes) return outOfRange("modes", "at most 8 in number", static_cast<double>(modes.size()));
    Mover mover(settings);
    mover.push_ = push;
    if (!modes.empty()) mover.mayStride_ = false;
    size_t room = sizeof(MoverState::modeState);
    for (const MovementMode* mode : modes) {
        if (mode == nullptr) return Error{"modes", "holds a null pointer"};
        if (mode->stateSize() > room)
            return Error{"modes",
                         "have 64 bytes of state in all, and \"" + std::string(mode->name()) + "\" does not fit"};
        room -= mode->stateSize();
        mover.modes_[mover.modeCount_++] = mode;
    }
    return mover;
}

MoverReport Mover::step(MoverState& state, const MoverInput& input, const Surroundings& surroundings, double dt,
                        MoverScratch& scratch) const {
    if (!detail::MoverStep::accepts(state, input, dt)) return {.skipped = true};
    const detail::MoverStep halves(*this, surroundings, scratch);
    return rideThen(state, dt, halves, [&](MoverState& next, MoverReport& report) {
        halves.walk(next, input, math::sinCos(input.yaw), dt, report);
    });
}

MoverReport Mover::drive(MoverState& state, FunctionRef<void(Motor&)> move, const Surroundings& surroundings, double dt,
                         MoverScratch& scratch) const {
    if (!detail::MoverStep::accepts(state, {}, dt)) return {.skipped = true};
    const detail::MoverStep halves(*this, surroundings, scratch);
    return rideThen(state, dt, halves,
                    [&](MoverState& next, MoverReport& report) { halves.drive(next, move, dt, report); });
}

MoverReport Mover::walk(MoverState& state, const MoverInput& input, const Surroundings& surroundings, double dt,
                        MoverScratch& scratch) const {
    if (!detail::MoverStep::accepts(state, input, dt)) return {.skipped = true};
    const StandardFloatMode floatMode;
    MoverReport report;
    detail::MoverStep(*this, surroundings, scratch).walk(state, input, math::sinCos(input.yaw), dt, report);
    return report;
}

MoverReport Mover::ride(MoverState& state, const Surroundings& surroundings, double dt, MoverScratch& scratch) const {
    if (!detail::MoverStep::accepts(state, {}, dt)) return {.skipped = true};
    const StandardFloatMode floatMode;
    MoverReport report;
    const detail::MoverStep half(*this, surroundings, scratch);
    if (half.mayBeMoved(state, dt)) half.ride(state, dt, report);
    return report;
}

bool Mover::jump(MoverState& state) const {
    const StandardFloatMode floatMode;
    return detail::tryJump(settings_, state);
}

Status Mover::launch(MoverState& state, const Vec3& velocity) const {
    const StandardFloatMode floatMode;
    SUREFOOT_TRY(requireWithin("velocity", length(velocity), 0, 1e9));
    detail::launch(settings_, state, velocity);
    return {};
}

Vec3 Mover::eye(const MoverState& state) const {
    return state.position + state.up() * (halfHeight(state) + state.eyeLag);
}

Vec3 Mover::groundPoint(const MoverState& state) const {
    return state.position - state.up() * (halfHeight(state) + slop_) - state.groundNormal * (reach_ - slop_);
}

std::span<const std::byte> Mover::modeState(const MoverState& state, const MovementMode& mode) const {
    std::span<const std::byte> states = std::as_bytes(std::span(state.modeState));
    for (const MovementMode* each : std::span(modes_).first(modeCount_)) {
        if (each == &mode) return states.first(each->stateSize());
        states = states.subspan(each->stateSize());
    }
    return {};
}

}  // namespace surefoot
