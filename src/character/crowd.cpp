#include "character/crowd.hpp"

#include "base/parallel.hpp"
#include "character/pushing.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {
namespace {

constexpr size_t rowsInABatch = 64;
/// More than this walk on more pages of memory than a processor keeps the addresses of.
constexpr size_t largeCrowd = 4096;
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
    if (world != world_) solids_.forgetReview();
    world_ = world;
    if (world != nullptr) solids_.review(scene, *world);
    return {};
}

RowStepper Crowd::prepare(const Step& step) {
    solids_.review(step.scene, *world_);
    const auto rows = step.scene.components<SweptCharacter>();
    const size_t workers = workerCount(step.executor);
    while (scratch_.size() < workers) scratch_.emplace_back(simd_);
    logs_.events.prepare(workers);
    logs_.contacts.prepare(workers);
    logs_.resized.prepare(workers);
    needScene_.prepare(workers);
    // Each half of a step adds to these.
    events.reserve(2 * logs_.events.capacity());
    contacts.reserve(2 * logs_.contacts.capacity());
    const CollisionWorld& surfaces = world_->surfaces();
    return {rows, step.scene.nodeStates(), surfaces, surfaces.store(), step.dt, logs_, scratch_};
}

template <Crowd::Half half>
void Crowd::stepAll(const Step& step, const RowStepper& stepper) {
    const bool isWalking = half == &RowStepper::walk;
    const Rest enoughRest = isWalking ? Rest::walkingOnly : Rest::inCompany;
    const Table* planes = step.scene.core().findTable(PlaneCharacter::componentType());
    if (planes != nullptr && planes->hosts.empty()) planes = nullptr;
    forEachBatch(step.executor, stepper.rows.size(), rowsInABatch, [&](size_t worker, size_t first, size_t end) {
        if (isWalking && stepper.rows.size() > largeCrowd) stepper.touchPages(first, end);
        bool hasRiders = false;
        for (auto row = static_cast<uint32_t>(first); row < end; ++row) {
            const NodeId host = stepper.rows.hosts[row];
            if (!host || !stepper.nodes[host].enabled) continue;
            const NodeState& node = stepper.nodes[host];
            const bool hasPlane = planes != nullptr && planes->find(host) != Table::noRow;
            if (node.authority != Authority::kinematic || !node.inWorldFrame() || hasPlane) {
                needScene_.add(worker, row, true);
            } else if (node.changedFor(Watcher::character) ||
                       (!stepper.isAtRest(row, enoughRest) && (isWalking || stepper.mayBeMoved(row)))) {
                if (isWalking) stepper.prefetchAfter(row, end);
                solids_.remember(stepper, row);
                (stepper.*half)(worker, row, nullptr);
            }
            hasRiders = hasRiders ||
                        (memoIn(stepper.rows.caches[row]).rest != Rest::alone && stepper.rows.states[row].mover.riding);
        }
        if (hasRiders) hasRiders_.store(true, std::memory_order_relaxed);
    });
    stepDeferred<half>(step, stepper);
    settleSolids<half>(step, stepper);
    publish(step, stepper);
}

template <Crowd::Half half>
void Crowd::stepDeferred(const Step& step, const RowStepper& stepper) {
    deferred_.clear();
    frames_.clear();
    Node lastParent;
    needScene_.drain([&](uint32_t row, bool /*unused*/) {
        const Node host = step.scene.node(stepper.rows.hosts[row]);
        if (!mayStep(host, stepper.rows.states[row])) return;
        if (host.parent() != lastParent) {
            const std::optional<ParentFrame> frame = ParentFrame::of(host.parent());
            if (!frame) {
                stepper.rows.states[row].skippedSteps += half == &RowStepper::walk ? 1 : 0;
                return;
            }
            frames_.push_back(*frame);
            lastParent = host.parent();
        }
        deferred_.push_back({row, static_cast<uint32_t>(frames_.size() - 1)});
    });
    if (deferred_.empty()) return;
    hasRiders_ = true;
    logs_.flush();
    forEachBatch(step.executor, deferred_.size(), rowsInABatch, [&](size_t worker, size_t first, size_t end) {
        for (const Deferred& each : std::span(deferred_).subspan(first, end - first)) {
            solids_.remember(stepper, each.row);
            (stepper.*half)(worker, each.row, &frames_[each.frame]);
        }
    });
}

template <Crowd::Half half>
void Crowd::settleSolids(const Step& step, const RowStepper& stepper) {
    const auto frameOf = [&](uint32_t row) -> const ParentFrame* {
        const auto found = std::ranges::lower_bound(deferred_, row, {}, &Deferred::row);
        return found != deferred_.end() && found->row == row ? &frames_[found->frame] : nullptr;
    };
    uint32_t lastRow = 0;
    RowStepper again = stepper;
    again.isSecondTry = true;
    solids_.settle(
        stepper, *world_, step.executor, [&](uint32_t row) { stepper.writePose(row, frameOf(row)); },
        [&](uint32_t row) {
            // Ids mostly rise with rows, but not always.
            if (row < std::exchange(lastRow, row)) logs_.flush();
            (again.*half)(0, row, frameOf(row));
        });
}

void Crowd::publish(const Step& step, const RowStepper& stepper) {
    logs_.events.drain([&](uint32_t /*row*/, const CharacterEvent& event) { events.push_back(event); });
    const bool hasPushables = !stepper.store.moving().empty();
    logs_.contacts.drain([&](uint32_t row, const CharacterContact& contact) {
        contacts.push_back(contact);
        if (!hasPushables) return;
        const SweptProfile& profile = *stepper.rows.settings[row].profile;
        const MoverState& state = stepper.rows.states[row].mover;
        push(*world_, contact, profile.push,
             state.position.y - profile.mover.halfHeight(state) - profile.mover.settings().radius);
    });
    logs_.resized.drain([&](uint32_t row, const Capsule& before) {
        resizeMatchingCollider(step.scene.node(stepper.rows.hosts[row]), before,
                               capsuleOf(stepper.rows.settings[row].profile->mover, stepper.rows.states[row].mover));
    });
}

void Crowd::walk(const Step& step) {
    events.clear();
    contacts.clear();
    hasRiders_ = false;
    if (world_ != nullptr && world_->settings().dimension == Dimension::three) {
        const StandardFloatMode floatMode;
        return stepAll<&RowStepper::walk>(step, prepare(step));
    }
    step.scene.forEach<SweptCharacter>([&](const SweptCharacter& character) {
        if (!character.host().enabled() || !character.active()) return;
        step.scene.warnOnce(character.host().handle(),
                            std::string(SweptCharacter::typeName).append(" ").append(needs3d));
    });
}

void Crowd::ride(const Step& step) {
    if (world_ == nullptr || world_->settings().dimension != Dimension::three) return;
    if (!hasRiders_ && world_->surfaces().store().moving().empty()) return;
    const StandardFloatMode floatMode;
    stepAll<&RowStepper::ride>(step, prepare(step));
}

}  // namespace surefoot::detail
