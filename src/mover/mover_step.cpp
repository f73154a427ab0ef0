#include "mover/mover_step.hpp"

#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/walking.hpp"
#include "mover/motor/bodies.hpp"
#include "mover/motor/crowding.hpp"
#include "mover/motor/eye.hpp"
#include "mover/motor/own_frame.hpp"
#include "mover/motor/riding.hpp"
#include "mover/motor/up_sources.hpp"
#include "mover/motor/velocity.hpp"
#include "mover/reports.hpp"
#include "surefoot/mover/movement_mode.hpp"

namespace surefoot::detail {
namespace {

void aim(View& view, const Mover& mover, const MoverState& state, const Surroundings& surroundings) {
    view.world = surroundings.world;
    view.store = surroundings.world != nullptr ? &surroundings.world->store() : nullptr;
    view.source = surroundings.source;
    view.filter = mover.settings().filter;
    view.self = surroundings.self;
    view.frame = nullptr;
    view.mass = mover.push().pushDynamics ? mover.push().pushMass : 0;
    view.ground = state.ground;
    view.axis = {state.position, mover.halfHeight(state)};
    view.radius = mover.settings().radius;
    view.hasMaterials = view.source != nullptr || (view.store != nullptr && view.store->hasMaterials());
    view.dropsThrough = false;
    view.time = 0;
    view.ignoredCount = 0;
}

/// For a question that is asked without entering the character's frame.
struct Glance {
    Glance(const Mover& mover, const MoverState& state, const Surroundings& surroundings)
        : frame{state.position, state.frame} {
        aim(view, mover, state, surroundings);
        if (state.frame == Quat{}) return;
        view.frame = &frame;
        view.axis.centre = {};
    }
    [[nodiscard]] FloatBox boxWithin(double reach) const {
        return FloatBox::around(view.boundsToWorld(view.axis.boundsWithin(reach)));
    }

    Pose frame;
    View view;
};

/// Whether a moving surface is heavy, and may have come within `reach` of the axis. `around` holds that in the world.
SUREFOOT_INLINE bool mayShove(const View& view, const Surface& surface, const Bounds& around, double reach) {
    return view.admits(surface) && view.layerOf(&surface) == Layer::heavy && overlaps(surface.sweptBounds(), around) &&
           (!view.isPlain() || mayBeWithin(surface, view.axis, reach + surface.travel));
}

/// Takes the report into the world's frame.
void reportInWorld(const StepContext& context) {
    const View& view = context.view();
    if (view.frame == nullptr) return;
    for (size_t i = 0; i < context.report.contacts.size(); ++i) {
        MoverContact& contact = context.workspace.contacts[i];
        contact.point = view.pointToWorld(contact.point);
        contact.normal = view.directionToWorld(contact.normal);
    }
    for (BodyImpulse& given : std::span(context.workspace.impulses).first(context.report.impulses.size())) {
        given.point = view.pointToWorld(given.point);
        given.impulse = view.directionToWorld(given.impulse);
    }
    context.report.wantedVelocity = view.directionToWorld(context.report.wantedVelocity);
}

}  // namespace

void MoverStep::aimAt(const MoverState& state) const {
    View& view = workspace_.nearby.changeView();
    aim(view, mover_, state, surroundings_);
    view.hints = hints_;
    workspace_.nearby.consulted = {};
}

StepContext MoverStep::open(MoverState& state, double dt, MoverReport& report) const {
    aimAt(state);
    if (surroundings_.source != nullptr) workspace_.nearby.supplied().begin(workspace_.nearby.view(), dt);
    return contextOf(state, dt, report);
}

bool MoverStep::hasRefusedSurface() const {
    return surroundings_.source != nullptr && workspace_.nearby.supplied().hasRefused();
}

const Bounds& MoverStep::consulted() const { return workspace_.nearby.consulted; }

bool MoverStep::accepts(const MoverState& state, const MoverInput& input, double dt) {
    return dt > 0 && std::isfinite(input.yaw) && std::isfinite(input.forward) && std::isfinite(input.right) &&
           std::isfinite(input.rise) &&
           isModest(dt + magnitude(input.launch) + magnitude(input.displacement) + magnitude(input.up) +
                    magnitude(state.position) + magnitude(state.groundNormal) + magnitude(state.pressNormal) +
                    std::abs(state.resizedHalfHeight)) &&
           std::abs(dot(state.frame, state.frame) - 1) < tolerance::unitLengthSquared;
}

ModeId MoverStep::askModes(Motor& motor, MoverInput& input) const {
    std::span<std::byte> states = std::as_writable_bytes(std::span(motor.state().modeState));
    for (size_t i = 0; i < mover_.modeCount_; ++i) {
        const MovementMode& mode = *mover_.modes_[i];
        if (mode.step(motor, input, states.first(mode.stateSize())))
            return static_cast<ModeId>(static_cast<size_t>(ModeId::firstCustom) + i);
        states = states.subspan(mode.stateSize());
    }
    if (!mover_.onlyWalks_ || input.rootMotion) return stepBuiltIn(motor, input);
    detail::walk(motor, input);
    return ModeId::walking;
}

void MoverStep::moveItself(MoverState& state, const MoverInput& input, const math::SinCos& heading, double dt,
                           MoverReport& report, const auto& move) const {
    const MoverState before = state;
    StepContext context = open(state, dt, report);
    if (context.hasModestSize() && accepts(state, input, dt)) {
        if (mover_.push_.characterPush > 0) {
            context.allowed[Layer::character] = pushDepthOf(mover_.settings_, mover_.push_);
            context.velocityBefore = horizontalPart(ownVelocity(state));
        }
        context.isWalking = true;
        OwnFrame frame(context);
        if (mover_.settings_.upSource != UpSource::world || before.frame != Quat{})
            turnBeforeMove(context, frame, input);
        frame.enter();
        Motor motor(context, {input.yaw, heading.sin, heading.cos});
        const ModeId mode = move(motor, context.view());
        if (mode != state.mode) report.modeChanged = true;
        state.mode = mode;
        if (mover_.push_.weight > 0 && state.riding && !report.skipped) loadGround(context);
        smoothEye(context);
        const std::optional<Vec3> up =
            mover_.settings_.upSource == UpSource::ground ? upFromGround(context) : std::nullopt;
        reportInWorld(context);
        if (!report.skipped && !hasRefusedSurface() &&
            isModest(magnitude(state.position) + magnitude(ownVelocity(state)))) {
            assert(!state.grounded || !state.jumping || before.grounded);
            assert(state.grounded || state.ground == SurfaceId::none || state.ground == before.ground);
            if (up) frame.turnTo(*up);
            frame.leave();
            return;
        }
    }
    state = before;
    report = {.skipped = true};
}

void MoverStep::walk(MoverState& state, const MoverInput& input, const math::SinCos& heading, double dt,
                     MoverReport& report) const {
    moveItself(state, input, heading, dt, report, [&](Motor& motor, const View& view) {
        if (mover_.modeCount_ == 0 && mover_.onlyWalks_ && !input.rootMotion && view.frame == nullptr) {
            detail::walk(motor, input);
            return ModeId::walking;
        }
        MoverInput own = input;
        own.displacement = view.directionFromWorld(input.displacement);
        own.launch = view.directionFromWorld(input.launch);
        return askModes(motor, own);
    });
}

void MoverStep::drive(MoverState& state, FunctionRef<void(Motor&)> move, double dt, MoverReport& report) const {
    moveItself(state, {}, {}, dt, report, [&](Motor& motor, const View& /*view*/) {
        move(motor);
        return motor.state().mode;
    });
}

void MoverStep::ride(MoverState& state, double dt, MoverReport& report) const {
    if (surroundings_.source == nullptr) return rideUnchecked(state, dt, report);
    const MoverState before = state;
    rideUnchecked(state, dt, report);
    if (!hasRefusedSurface()) return;
    state = before;
    report = {.skipped = true};
}

void MoverStep::rideUnchecked(MoverState& state, double dt, MoverReport& report) const {
    StepContext context = open(state, dt, report);
    if (!context.hasModestSize() || !isModest(magnitude(state.groundPose.position)) ||
        !isFinite(state.groundPose.rotation))
        return;
    OwnFrame frame(context);
    frame.enter();
    detail::ride(context);
    reportInWorld(context);
    frame.leave();
}

MoverReport MoverStep::joined(MoverReport first, const MoverReport& second) const {
    std::array<MoverContact, mostContacts> contacts;
    const size_t count = appendContacts(contacts, appendContacts(contacts, 0, first.contacts), second.contacts);
    std::copy_n(contacts.begin(), count, workspace_.contacts.begin());
    first.contacts = std::span(workspace_.contacts).first(count);
    if (first.impulses.empty()) first.impulses = second.impulses;
    addHappenings(first, second);
    return first;
}

bool MoverStep::mayBeMoved(const Mover& mover, const MoverState& state, const Surroundings& surroundings) {
    if (state.mode == ModeId::noclip) return false;
    if (state.riding || state.pressNormal != Vec3{}) return true;
    if (surroundings.world == nullptr || surroundings.world->store().moving().empty()) return false;
    if (!accepts(state, {}, 1)) return false;
    const Glance glance(mover, state, surroundings);
    const View& view = glance.view;
    const double reach = mover.reach_ - 3 * mover.slop_;
    const Bounds around = view.boundsToWorld(view.axis.boundsWithin(reach));
    bool found = false;
    view.store->moving().search(FloatBox::around(around), [&](const Surface& surface) {
        found = found || mayShove(view, surface, around, reach);
    });
    return found;
}

bool MoverStep::mayBeMovedBySource(const MoverState& state, double dt) const {
    if (state.mode == ModeId::noclip || !accepts(state, {}, dt)) return false;
    const Glance glance(mover_, state, surroundings_);
    const View& view = glance.view;
    const double reach = mover_.reach_ - 3 * mover_.slop_;
    const Bounds around = view.boundsToWorld(view.axis.boundsWithin(reach));
    SuppliedSurfaces& supplied = workspace_.nearby.supplied();
    supplied.begin(view, dt);
    const bool found = std::ranges::any_of(supplied.around(around), [&](const Surface* surface) {
        return surface->def.kind == SurfaceKind::moving && mayShove(view, *surface, around, reach);
    });
    return found || supplied.hasRefused();
}

bool MoverStep::intrudes(const Mover& mover, const MoverState& state, const Surroundings& surroundings,
                         FunctionRef<bool(uint64_t)> yieldsTo) {
    const Glance glance(mover, state, surroundings);
    const View& view = glance.view;
    const double reach = mover.reach_ - tolerance::jostleDepthOf(mover.settings_);
    bool found = false;
    view.store->characters().search(glance.boxWithin(reach), [&](const Surface& other) {
        if (found || other.def.id == state.ground || !view.sees(other)) return;
        const bool isUnderfoot = view.storeyOf(other) < 0;
        if (!isUnderfoot && !yieldsTo(other.def.owner)) return;
        const double least = isUnderfoot ? reach : reach - pushDepthOf(mover.settings_, mover.push_);
        found = other.round ? measureRound(*other.round, view.poseOf(other), view.axis).distance < least
                            : overlaps(other.bounds, view.boundsToWorld(view.axis.boundsWithin(reach)));
    });
    return found;
}

}  // namespace surefoot::detail
