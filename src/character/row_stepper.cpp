#include "character/row_stepper.hpp"

#include "mover/motor/step_context.hpp"
#include "mover/mover_step.hpp"

namespace surefoot::detail {

bool RowStepper::hasCompany(uint32_t row) const {
    const MoverSettings& settings = rows.settings[row].profile->mover.settings();
    // Further than a step without movement ever looks.
    const double spread = 4.5 * (settings.radius + settings.skinWidth);
    const double height = spread + 2 * settings.halfHeight + settings.stepHeight + settings.groundSnapDistance;
    const FloatBox region = FloatBox::around(boundsAround(rows.states[row].mover.position, {spread, height, spread}));
    bool found = false;
    const auto note = [&](const Surface& surface) { found = found || surface.def.owner != rows.hosts[row].bits(); };
    store.moving().search(region, note);
    if (!found) store.characters().search(region, note);
    return found;
}

bool RowStepper::staysAlone(uint32_t row) const {
    SweptMemo& memo = memoIn(rows.caches[row]);
    if (memo.rest != Rest::alone || hasCompany(row)) return false;
    memo.moveCount = store.moveCount();
    return true;
}

bool RowStepper::mayBeMoved(uint32_t row) const {
    const MoverState& state = rows.states[row].mover;
    if (state.riding) return true;
    const Mover& mover = rows.settings[row].profile->mover;
    const GatherScope scope{.store = &store, .filter = mover.settings().filter, .self = rows.hosts[row].bits()};
    return scope.mayMeetMovingSurface({state.position, mover.halfHeight(state)},
                                      depenetrationReachOf(mover.settings()));
}

void RowStepper::touchPages(size_t first, size_t end) const {
    const auto forEachWalker = [&](const auto& touch) {
        for (size_t row = first; row < end; ++row) {
            const SweptMemo& memo = memoIn(rows.caches[row]);
            if (memo.rest == Rest::none && memo.hints.levelStamp == store.levelStamp()) touch(memo.hints);
        }
    };
    forEachWalker([](const LevelHints& hints) {
        hints.forEachCluster(
            [](const Cluster& cluster) { __builtin_prefetch(static_cast<const void*>(&cluster.packs)); });
    });
    forEachWalker([](const LevelHints& hints) {
        hints.forEachUsedPack([](const TrianglePack& pack) { __builtin_prefetch(&pack); });
    });
}

void RowStepper::prefetchAfter(size_t row, size_t end) const {
    if (row + 4 < end) {
        prefetch(rows.caches[row + 4]);
        prefetch(rows.states[row + 4]);
    }
    const auto hintsOf = [&](size_t later) {
        const LevelHints* hints = later < end ? &memoIn(rows.caches[later]).hints : nullptr;
        return hints != nullptr && hints->levelStamp == store.levelStamp() ? hints : nullptr;
    };
    // Two stages, since the second reads what the first fetches.
    if (const LevelHints* hints = hintsOf(row + 2)) hints->forEachCluster([](const Cluster& each) { prefetch(each); });
    if (const LevelHints* hints = hintsOf(row + 1))
        hints->forEachUsedPack([](const TrianglePack& each) { prefetch(each); });
}

void RowStepper::followNode(uint32_t row, const ParentFrame* frame) const {
    MoverState& mover = rows.states[row].mover;
    const Vec3& local = nodes[rows.hosts[row]].pose.position;
    const Vec3 position = frame != nullptr ? transformPoint(frame->toWorld, local) : local;
    const Surface* ground = frame != nullptr && mover.riding ? store.find(mover.ground) : nullptr;
    if (ground != nullptr && ground->def.owner == frame->platform.bits()) {
        mover.groundPose = ground->def.pose;
    } else if (position != mover.position) {
        forgetGround(mover);
    }
    mover.position = position;
}

void RowStepper::writePose(uint32_t row, const ParentFrame* frame) const {
    SweptState& state = rows.states[row];
    Pose pose{state.mover.position, {}};
    if (frame != nullptr) {
        const Vec3& present = nodes[rows.hosts[row]].pose.position;
        const bool hasMoved = transformPoint(frame->toWorld, present) != pose.position;
        pose = {hasMoved ? transformPoint(frame->toLocal, pose.position) : present, frame->upright(state.yaw)};
        // As the next step will read it back, so that rounding is not mistaken for a move by someone else.
        state.mover.position = transformPoint(frame->toWorld, pose.position);
    } else {
        SweptMemo& memo = memoIn(rows.caches[row]);
        memo.face(state.yaw);
        pose.rotation = {0, memo.halfHeading.sin, 0, memo.halfHeading.cos};
    }
    if (state.yawUnwritten || pose != nodes[rows.hosts[row]].pose)
        nodes.write(rows.hosts[row], pose, Watcher::character);
    state.yawUnwritten = false;
}

void RowStepper::walk(size_t worker, uint32_t row, const ParentFrame* frame) const {
    SweptState& state = rows.states[row];
    SweptMemo& memo = memoIn(rows.caches[row]);
    memo.rest = Rest::none;
    nodes.acknowledge(rows.hosts[row], Watcher::character);
    followNode(row, frame);
    if (state.intentForward != 0 || state.intentRight != 0) return takeStep(worker, row, frame);

    const SweptState before = state;
    memo.rest = Rest::alone;
    takeStep(worker, row, frame);
    if (memo.rest == Rest::none || state != before) {
        memo.rest = Rest::none;
        return;
    }
    memo.rest = hasCompany(row) ? Rest::walkingOnly : Rest::alone;
    memo.membershipStamp = store.membershipStamp();
    memo.moveCount = store.moveCount();
}

void RowStepper::takeStep(size_t worker, uint32_t row, const ParentFrame* frame) const {
    SweptState& state = rows.states[row];
    SweptMemo& memo = memoIn(rows.caches[row]);
    const Mover& mover = rows.settings[row].profile->mover;
    const bool wasCrouched = state.mover.crouched;
    memo.face(frame != nullptr ? frame->heading + state.yaw : state.yaw);
    const MoverInput input{.forward = state.intentForward,
                           .right = state.intentRight,
                           .yaw = memo.yaw,
                           .displacement = state.translation,
                           .jumpReleased = state.jumpReleased,
                           .crouch = state.wantsCrouch};
    MoverReport report{.jumped = state.jumped, .leftGround = state.tookOff};
    MoverStep(mover, {surfaces, rows.hosts[row].bits()}, scratch[worker], &memo.hints)
        .walk(state.mover, input, memo.heading, dt, report);
    state.translation = {};
    state.jumped = state.tookOff = false;
    if (report.skipped) {
        ++state.skippedSteps;
        return;
    }
    if (state.mover.crouched != wasCrouched) logs.resized.add(worker, row, capsuleOf(mover, {.crouched = wasCrouched}));
    writePose(row, frame);
    record(worker, row, report);
}

void RowStepper::ride(size_t worker, uint32_t row, const ParentFrame* frame) const {
    SweptState& state = rows.states[row];
    SweptMemo& memo = memoIn(rows.caches[row]);
    const MoverState before = state.mover;
    const bool mayRest = frame == nullptr && isAtRest(row, Rest::walkingOnly);
    followNode(row, frame);
    const Vec3 start = state.mover.position;
    MoverReport report;
    MoverStep(rows.settings[row].profile->mover, {surfaces, rows.hosts[row].bits()}, scratch[worker], &memo.hints)
        .ride(state.mover, dt, report, !isSecondTry);
    state.yaw += report.groundTurn;
    memo.rest = mayRest && state.mover == before ? Rest::inCompany : Rest::none;
    if (state.mover.position != start || report.groundTurn != 0) writePose(row, frame);
    record(worker, row, report);
}

void RowStepper::record(size_t worker, uint32_t row, const MoverReport& report) const {
    SweptState& state = rows.states[row];
    const NodeId host = rows.hosts[row];
    const auto tell = [&](bool happened, CharacterEventKind kind, double amount = 0) {
        if (happened) logs.events.add(worker, row, {host, kind, amount});
    };
    using Kind = CharacterEventKind;
    tell(report.jumped, Kind::jumped);
    tell(report.leftGround, Kind::leftGround);
    tell(report.stepUps > 0, Kind::stepped, report.stepRise);
    tell(report.hitCeiling, Kind::hitCeiling);
    tell(report.landed, Kind::landed, report.landingSpeed);
    tell(report.crushed, Kind::crushed);
    for (const MoverContact& contact : report.contacts)
        logs.contacts.add(worker, row, {host, contact, report.wantedVelocity});
    if (report.slides > 0) state.slideCount += report.slides;
    if (report.stepUps > 0) state.stepUpCount += report.stepUps;
    if (report.budgetExhausted) ++state.budgetExhaustedSteps;
    // Steps that have something to tell cannot be skipped, even if they leave the state as it was.
    if (report.crushed || report.hitCeiling || !report.contacts.empty()) memoIn(rows.caches[row]).rest = Rest::none;
}

}  // namespace surefoot::detail
