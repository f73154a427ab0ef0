#include "character/solid_characters.hpp"

#include "base/parallel.hpp"
#include "mover/motor/step_context.hpp"
#include "physics/character_bodies.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {
namespace {

/// Of two that overlap, the later one gives way. A rider was carried without regard to the others, so it always does.
bool mustGiveWay(const RowStepper& stepper, uint32_t row, bool wasCarried) {
    const Mover& mover = stepper.rows.settings[row].profile->mover;
    const MoverState& state = stepper.rows.states[row].mover;
    const NodeId self = stepper.rows.hosts[row];
    const GatherScope scope{.filter = mover.settings().filter, .self = self.bits()};
    const Axis axis{state.position, mover.halfHeight(state)};
    const double reach = reachOf(mover.settings()) - toleranceOf(mover.settings());
    bool found = false;
    stepper.store.characters().search(FloatBox::around(axis.boundsWithin(reach)), [&](const Surface& other) {
        if (found || (!wasCarried && NodeId::fromBits(other.def.owner) >= self) || !scope.admits(other)) return;
        found = !other.round || measureRound(other, axis).distance < reach;
    });
    return found;
}

}  // namespace

void SolidCharacters::review(const Scene& scene, PhysicsWorld& world) {
    const auto characters = scene.components<SweptCharacter>();
    const auto bodies = scene.components<RigidBody>();
    if (characters.revision == characterRevision_ && bodies.revision == bodyRevision_) return;
    characterRevision_ = characters.revision;

    for (size_t row = 0; row < bodies.size(); ++row) {
        const Node host = scene.node(bodies.hosts[row]);
        if (!host || bodies.states[row].character == host.has<SweptCharacter>()) continue;
        markCharacter(world, *host.get<RigidBody>(), !bodies.states[row].character);
    }
    bodyRevision_ = scene.components<RigidBody>().revision;
    solids_.clear();
    solidOfRow_.assign(characters.size(), notSolid);
    for (uint32_t row = 0; row < characters.size(); ++row) {
        const Node host = scene.node(characters.hosts[row]);
        if (host && host.has<RigidBody>()) solids_.push_back({host.handle(), row});
    }
    before_.resize(solids_.empty() ? 0 : characters.size());
    std::ranges::sort(solids_, {}, &Solid::node);
    for (uint32_t i = 0; i < solids_.size(); ++i) solidOfRow_[solids_[i].row] = i;
}

void SolidCharacters::settle(const RowStepper& stepper, PhysicsWorld& world, Executor* executor,
                             FunctionRef<void(uint32_t)> putBack, FunctionRef<void(uint32_t)> stepAgain) {
    if (solids_.empty()) return;
    const auto moverOf = [&](const Solid& solid) -> const MoverState& { return stepper.rows.states[solid.row].mover; };
    const auto place = [&](const Solid& solid) { placeCharacter(world, solid.node, moverOf(solid).groundVelocity); };
    const auto wasCarried = [&](const Solid& solid) {
        const MoverState& before = before_[solid.row].mover;
        return before.riding && moverOf(solid).groundPose != before.groundPose;
    };
    for (const Solid& solid : solids_) {
        if (solid.stepped) place(solid);
    }
    forEachBatch(executor, solids_.size(), 256, [&](size_t /*worker*/, size_t first, size_t end) {
        for (Solid& solid : std::span(solids_).subspan(first, end - first)) {
            solid.collides = solid.stepped && moverOf(solid).position != before_[solid.row].mover.position &&
                             mustGiveWay(stepper, solid.row, wasCarried(solid));
        }
    });

    const auto isRedone = [&](uint32_t row) {
        return solidOfRow_[row] != notSolid && solids_[solidOfRow_[row]].collides;
    };
    stepper.logs.forget(isRedone);
    for (const Solid& solid : solids_) {
        if (!solid.collides) continue;
        stepper.rows.states[solid.row] = before_[solid.row];
        putBack(solid.row);
        place(solid);
    }
    for (Solid& solid : solids_) {
        if (solid.collides) {
            stepAgain(solid.row);
            place(solid);
        }
        solid.stepped = false;
    }
}

}  // namespace surefoot::detail
