#include "character/crowd.hpp"

#include "base/checks.hpp"
#include "physics/character_bodies.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {
namespace {

constexpr std::string_view needs3d = "needs a 3d world";

/// Whether the scene lets this system move the character, warning once where it should.
bool mayStep(Node host, const SweptState& state) {
    const Scene& scene = host.scene();
    if (host.has<PlaneCharacter>()) {
        scene.warnOnce(host.handle(), "has both kinds of character controller, so only the plane controller runs");
        return false;
    }
    if (!isActive(state)) return host.authority() == Authority::kinematic;
    return scene.mayWrite(host.handle(), Authority::kinematic, SweptCharacter::typeName);
}

}  // namespace

Status Crowd::bind(const Scene& scene, PhysicsWorld* world) {
    if (world != nullptr && world->settings().dimension == Dimension::two) {
        if (const Node host = scene.findWith<SweptCharacter>()) {
            return Error{"node \"" + host.id() + "\": " + std::string(SweptCharacter::typeName), std::string(needs3d)};
        }
    }
    SUREFOOT_TRY(movers.review(scene));
    if (world != world_) characterRevision_ = bodyRevision_ = UINT64_MAX;
    world_ = world;
    if (world != nullptr) reviewSolids(scene);
    return {};
}

void Crowd::reviewSolids(const Scene& scene) {
    const auto characters = scene.components<SweptCharacter>();
    const auto bodies = scene.components<RigidBody>();
    if (characters.revision == characterRevision_ && bodies.revision == bodyRevision_) return;
    characterRevision_ = characters.revision;

    for (size_t row = 0; row < bodies.size(); ++row) {
        const Node host = scene.node(bodies.hosts[row]);
        if (!host || bodies.states[row].character == host.has<SweptCharacter>()) continue;
        markCharacter(*world_, *host.get<RigidBody>(), !bodies.states[row].character);
    }
    bodyRevision_ = scene.components<RigidBody>().revision;
    batch_.solids.clear();
    for (uint32_t row = 0; row < characters.size(); ++row) {
        const Node host = scene.node(characters.hosts[row]);
        if (host && host.has<RigidBody>()) batch_.solids.push_back({.row = row, .owner = host.handle().bits()});
    }
    batch_.indexSolids(characters.size());
}

template <Half half>
void Crowd::takeHalf(const Step& step) {
    const StandardFloatMode floatMode;
    reviewSolids(step.scene);
    if (step.scene.components<SweptCharacter>().size() == 0) return;
    // Each character that lacks a mode is warned of below.
    static_cast<void>(movers.review(step.scene));
    tellMotions(*world_, step.dt);
    const size_t workers = workerCount(step.executor);
    logs_.events.prepare(workers);
    logs_.resized.prepare(workers);
    logs_.needScene.prepare(workers);
    const Table* planes = step.scene.core().findTable(PlaneCharacter::componentType());
    const SceneRows rows{step.scene.components<SweptCharacter>(),
                         step.scene.nodeStates(),
                         *world_,
                         world_->surfaces().store(),
                         step.dt,
                         planes != nullptr && !planes->hosts.empty() ? planes : nullptr,
                         movers,
                         frames_,
                         frameOfRow_,
                         logs_,
                         hasRiders_};

    const BatchHalf<SceneRows, half> all(rows, batch_, world_->surfaces(), nullptr, step.dt, step.executor);
    if (half == Half::walk) sensing_.noteStarts(step.scene, *world_, step.dt);
    all.run();
    listDeferred(step.scene, rows, half);
    if (!deferred_.empty()) all.runOn(deferred_);
    all.settleSolids();
    publish(step.scene, rows);
    if (half == Half::walk) sensing_.showPaths(step.scene, *world_);
}

void Crowd::listDeferred(const Scene& scene, const SceneRows& rows, Half half) {
    deferred_.clear();
    frames_.clear();
    Node lastParent;
    logs_.needScene.drain([&](uint32_t row, bool /*unused*/) {
        const Node host = scene.node(rows.rows.hosts[row]);
        SweptState& state = rows.rows.states[row];
        if (!mayStep(host, state)) return;
        bool canStep = true;
        if (const Status known = movers.check(*rows.rows.settings[row].profile); !known) {
            scene.warnOnce(host.handle(), "stays where it is, since its " + known.error().describe());
            canStep = false;
        } else if (!rows.nodes[host.handle()].inWorldFrame() && host.parent() != lastParent) {
            const std::optional<ParentFrame> frame = ParentFrame::of(host.parent());
            canStep = frame.has_value();
            if (frame) frames_.push_back(*frame);
            if (frame) lastParent = host.parent();
        }
        if (!canStep) {
            state.skippedSteps += half == Half::walk ? 1 : 0;
            return;
        }
        frameOfRow_.resize(rows.size());
        frameOfRow_[row] = static_cast<uint32_t>(frames_.size() - 1);
        deferred_.push_back(row);
        hasRiders_ = true;
    });
}

void Crowd::publish(const Scene& scene, const SceneRows& rows) {
    // Each half of a step adds to these.
    told.events.reserve(2 * logs_.events.capacity());
    told.contacts.reserve(2 * batch_.contacts.capacity());
    logs_.events.drain([&](uint32_t /*row*/, const CharacterEvent& event) { told.events.push_back(event); });
    batch_.contacts.drain([&](uint32_t row, const LoggedContact& each) {
        told.contacts.push_back({rows.rows.hosts[row], each.contact, each.wantedVelocity});
    });
    batch_.impulses.drain([&](uint32_t /*row*/, const BodyImpulse& given) {
        // Refused only if it is not finite, and then nothing is pushed.
        static_cast<void>(world_->colliderOf(given.surface)->body()->applyImpulse(given.impulse, given.point));
    });
    logs_.resized.drain([&](uint32_t row, const Capsule& before) {
        resizeMatchingCollider(scene.node(rows.rows.hosts[row]), before, capsuleOf(rows.mover(row), rows.state(row)));
    });
}

void Crowd::walk(const Step& step) {
    told.events.clear();
    told.contacts.clear();
    hasRiders_ = false;
    if (world_ != nullptr && world_->settings().dimension == Dimension::three) return takeHalf<Half::walk>(step);
    step.scene.forEach<SweptCharacter>([&](const SweptCharacter& character) {
        if (!character.host().enabled() || !character.active()) return;
        step.scene.warnOnce(character.host().handle(),
                            std::string(SweptCharacter::typeName).append(" ").append(needs3d));
    });
}

void Crowd::ride(const Step& step) {
    if (world_ == nullptr || world_->settings().dimension != Dimension::three) return;
    if (!hasRiders_ && world_->surfaces().store().moving().empty()) return;
    takeHalf<Half::ride>(step);
}

}  // namespace surefoot::detail
