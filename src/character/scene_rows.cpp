#include "character/scene_rows.hpp"

#include "mover/motor/own_frame.hpp"
#include "physics/character_bodies.hpp"

namespace surefoot::detail {

void SceneRows::followNode(uint32_t row) const {
    MoverState& now = state(row);
    const ParentFrame* frame = frameOf(row);
    const Vec3& local = nodes[rows.hosts[row]].pose.position;
    const Vec3 position = frame != nullptr ? transformPoint(frame->toWorld, local) : local;
    const Surface* ground = frame != nullptr && now.riding ? store.find(now.ground) : nullptr;
    if (ground != nullptr && ground->def.owner == frame->platform.bits()) {
        now.groundPose = ground->def.pose;
    } else if (position != now.position) {
        forgetGround(now);
    }
    now.position = position;
}

SceneRows::Opened SceneRows::open(uint32_t row, Half half) const {
    const SweptState& swept = rows.states[row];
    const ParentFrame* frame = frameOf(row);
    const Mover& own = rows.settings[row].profile->mover;
    if (half == Half::walk) nodes.acknowledge(rows.hosts[row], Watcher::character);
    Opened opened{swept.input, frame == nullptr, swept.mover.position, own.halfHeight(swept.mover)};
    if (own.settings().upSource == UpSource::parent) [[unlikely]] {
        const Quat parent = frame != nullptr ? frame->rotation : Quat{};
        opened.input.up = rotate(parent, {0, 1, 0});
        opened.input.yaw += headingOf(inverse(turnedTo(swept.mover.frame, normalized(opened.input.up))) * parent);
    } else if (frame != nullptr) {
        opened.input.yaw += frame->heading;
    }
    return opened;
}

void SceneRows::close(size_t worker, uint32_t row, Half half, const Opened& opened, const MoverReport& report) const {
    SweptState& swept = rows.states[row];
    if (half == Half::ride) {
        swept.input.yaw += report.groundTurn;
        if (swept.mover.position != opened.position || report.groundTurn != 0) writePose(row);
        return tell(worker, row, report);
    }
    swept.input.displacement = swept.input.launch = {};
    swept.input.jump = false;
    if (report.skipped) {
        ++swept.skippedSteps;
    } else {
        const Mover& own = rows.settings[row].profile->mover;
        if (own.halfHeight(swept.mover) != opened.halfHeight)
            logs.resized.add(worker, row, {own.settings().radius, opened.halfHeight});
        writePose(row);
        tell(worker, row, report);
    }
    swept.jumped = swept.tookOff = swept.teleportedOnFoot = false;
}

void SceneRows::writePose(uint32_t row) const {
    SweptState& swept = rows.states[row];
    const double yaw = swept.input.yaw;
    Pose pose{swept.mover.position, {}};
    if (const ParentFrame* frame = frameOf(row)) {
        const Vec3& present = nodes[rows.hosts[row]].pose.position;
        const bool hasMoved = transformPoint(frame->toWorld, present) != pose.position;
        const bool followsParent = rows.settings[row].profile->mover.settings().upSource == UpSource::parent;
        pose = {hasMoved ? transformPoint(frame->toLocal, pose.position) : present,
                frame->standing(swept.mover.frame, yaw, followsParent)};
        // As the next step will read it back, so that rounding is not mistaken for a move by someone else.
        swept.mover.position = transformPoint(frame->toWorld, pose.position);
    } else {
        Memo& known = memo(row);
        known.face(yaw);
        pose.rotation = uprightRotationOf(known);
        if (swept.mover.frame != Quat{}) [[unlikely]] {
            const bool followsParent = rows.settings[row].profile->mover.settings().upSource == UpSource::parent;
            pose.rotation = followsParent ? ParentFrame{}.standing(swept.mover.frame, yaw, true)
                                          : normalized(swept.mover.frame * pose.rotation);
        }
    }
    writeChanged(row, pose);
}

void SceneRows::tell(size_t worker, uint32_t row, const MoverReport& report) const {
    SweptState& swept = rows.states[row];
    if (!(report.jumped || report.leftGround || report.hitCeiling || report.landed || report.crushed ||
          report.modeChanged || report.budgetExhausted || swept.jumped || swept.tookOff) &&
        report.slides == 0 && report.stepUps == 0 && report.impulses.empty())
        return;
    const auto bodyOf = [&](SurfaceId id) {
        const Surface* surface = store.find(id);
        return surface != nullptr ? NodeId::fromBits(surface->def.owner) : NodeId{};
    };
    const auto add = [&](CharacterEventKind kind, double amount = 0, NodeId body = {}, const Vec3& impulse = {}) {
        logs.events.add(worker, row, {rows.hosts[row], kind, amount, body, impulse});
    };
    using Kind = CharacterEventKind;
    if (report.jumped || std::exchange(swept.jumped, false)) add(Kind::jumped);
    if (report.leftGround || std::exchange(swept.tookOff, false)) add(Kind::leftGround);
    if (report.stepUps > 0) add(Kind::stepped, report.stepRise);
    if (report.hitCeiling) add(Kind::hitCeiling);
    // From one floor to another it has not been in the air.
    if (report.landed && !swept.teleportedOnFoot) add(Kind::landed, report.landingSpeed);
    if (report.crushed) add(Kind::crushed, 0, bodyOf(report.crushedBy));
    for (const BodyImpulse& given : report.impulses) {
        if (given.hit) add(Kind::hit, length(given.impulse), bodyOf(given.surface), -given.impulse);
    }
    if (report.modeChanged) add(Kind::modeChanged, static_cast<double>(swept.mover.mode));
    swept.slideCount += report.slides;
    swept.stepUpCount += report.stepUps;
    swept.budgetExhaustedSteps += report.budgetExhausted ? 1 : 0;
}

void SceneRows::place(const Solid& solid) const {
    placeCharacter(world, rows.hosts[solid.row], state(solid.row).groundVelocity);
}

const Surface* SceneRows::setMotion(const Solid& solid, const SurfaceMotion& motion) const {
    return setCharacterMotion(world, rows.hosts[solid.row], motion, dt);
}

}  // namespace surefoot::detail
