#include "surefoot/mover/batch.hpp"

#include <cstring>

#include "base/checks.hpp"
#include "base/random.hpp"
#include "mover/batch/batch_core.hpp"
#include "mover/state_fields.hpp"

namespace surefoot {
namespace detail {

/// The caller's arrays, as `BatchHalf` takes them.
struct ArrayRows {
    struct Saved {
        MoverState state;
        MoverReport report;
    };
    struct Opened {
        const MoverInput& input;
        bool mayRest;
    };

    const MoverBatch& batch;
    CollisionWorld& world;
    const BatchWorkspace<Saved>& workspace;
    double dt;
    bool isRiding = false, walksNext = false, hasSource = false;

    [[nodiscard]] size_t size() const { return batch.states.size(); }
    [[nodiscard]] const Mover& mover(uint32_t row) const { return *batch.movers[batch.movers.size() == 1 ? 0 : row]; }
    [[nodiscard]] MoverState& state(uint32_t row) const { return batch.states[row]; }
    [[nodiscard]] Memo& memo(uint32_t row) const { return memoIn(batch.caches[row]); }
    [[nodiscard]] uint64_t self(uint32_t row) const {
        const uint32_t solid = workspace.solidOf(row);
        return solid != BatchWorkspace<Saved>::notSolid ? workspace.solids[solid].owner : 0;
    }
    [[nodiscard]] bool takesPart(size_t /*worker*/, uint32_t row) const {
        if (!isRiding) return true;
        const MoverState& now = state(row);
        if (!now.riding && now.pressNormal == Vec3{} && !hasSource && world.store().moving().empty()) return false;
        // A whole step whose input is refused does not ride either.
        return MoverStep::accepts(now, walksNext ? batch.inputs[row] : MoverInput{}, dt);
    }

    [[nodiscard]] uint64_t fingerprint(uint32_t row) const {
        const auto words = std::bit_cast<std::array<uint64_t, sizeof(MoverState) / 8>>(state(row));
        // Four sums keep the multiplier busy.
        std::array<uint64_t, 4> sums{MoverStep::identityOf(mover(row)), std::bit_cast<uint64_t>(dt), self(row), 0};
        const auto add = [&](size_t i, uint64_t word) {
            sums[i % 4] = std::rotl(sums[i % 4] ^ word, 23) * 0x9e3779b97f4a7c15;
        };
        size_t count = 0;
        for (const uint64_t word : words) add(count++, word);
        forEachField(&batch.inputs[row], [&](const char*, auto member, InDocument) {
            const auto& value = batch.inputs[row].*member;
            std::array<uint64_t, (sizeof value + 7) / 8> parts{};
            std::memcpy(parts.data(), &value, sizeof value);
            for (const uint64_t part : parts) add(count++, part);
        });
        return mixBits(mixBits(mixBits(mixBits(sums[0]) + sums[1]) + sums[2]) + sums[3]);
    }
    [[nodiscard]] bool isUnchanged(uint32_t row) const {
        return !batch.inputs.empty() && memo(row).fingerprint == fingerprint(row);
    }
    void prefetchRow(uint32_t row) const {
        prefetch(state(row));
        prefetch(batch.inputs[row]);
    }
    static void noteRider() {}
    static void catchUp(uint32_t /*row*/) {}
    void noteRest(uint32_t row) const { memo(row).fingerprint = fingerprint(row); }

    [[nodiscard]] Opened open(uint32_t row, Half /*half*/) const {
        static constexpr MoverInput none;
        return {batch.inputs.empty() ? none : batch.inputs[row], true};
    }
    void close(size_t /*worker*/, uint32_t row, Half /*half*/, const Opened& /*opened*/,
               const MoverReport& report) const {
        if (!batch.reports.empty()) addHappenings(batch.reports[row], report);
    }

    [[nodiscard]] const MoverInput* ownInput(uint32_t row) const { return &batch.inputs[row]; }
    void closePlainly(size_t /*worker*/, uint32_t row, const MoverReport& report) const {
        if (!batch.reports.empty()) addHappenings(batch.reports[row], report);
    }

    [[nodiscard]] Saved save(uint32_t row) const {
        return {state(row), batch.reports.empty() ? MoverReport{} : batch.reports[row]};
    }
    void restore(uint32_t row, const Saved& saved) const {
        state(row) = saved.state;
        if (!batch.reports.empty()) batch.reports[row] = saved.report;
    }
    void forget(const auto& /*isRow*/) const {}
    void flush() const {}

    void place(const Solid& solid) const {
        // Refused only for a state that no step would take, whose capsule then stays where it is.
        static_cast<void>(world.move(solid.capsule, {state(solid.row).position, state(solid.row).frame}));
    }
    [[nodiscard]] const Surface* setMotion(const Solid& solid, const SurfaceMotion& motion) const {
        Surface* surface = world.store().find(solid.capsule);
        world.store().setMotion(*surface, motion, dt);
        return surface;
    }
};

namespace {

Status requireLength(std::string_view field, size_t length, size_t wanted, bool isAllowed) {
    if (length == wanted || isAllowed) return {};
    return Error{std::string(field),
                 "has " + std::to_string(length) + " elements, but there are " + std::to_string(wanted) + " states"};
}

}  // namespace

struct BatchMemory {
    BatchMemory(Executor* itsExecutor, Simd simd, FastPaths fastPaths)
        : executor(itsExecutor), workspace(simd, fastPaths) {}

    Status run(const MoverBatch& batch, CollisionWorld& world, double dt, const GeometrySource* source, bool rides,
               bool walks) {
        const StandardFloatMode floatMode;
        SUREFOOT_TRY(check(batch, dt, walks));
        SUREFOOT_TRY(findSolids(batch, world));
        std::ranges::fill(batch.reports, MoverReport{});
        ridden_.clear();
        const ArrayRows rows{batch, world, workspace, dt};
        // The caller may have put one somewhere else.
        for (const Solid& solid : workspace.solids) fitCapsule(rows, solid);
        if (rides) {
            const ArrayRows riders{batch, world, workspace, dt, true, walks, source != nullptr};
            take<Half::ride>(riders, source);
            workspace.contacts.drain(
                [&](uint32_t row, const LoggedContact& each) { ridden_.emplace_back(row, each.contact); });
        }
        if (walks) {
            take<Half::walk>(rows, source);
            for (const Solid& solid : workspace.solids) fitCapsule(rows, solid);
        }
        publish(batch);
        return {};
    }

    Executor* executor;
    BatchWorkspace<ArrayRows::Saved> workspace;
    std::vector<BodyImpulse> impulses;

private:
    static Status check(const MoverBatch& batch, double dt, bool walks) {
        const size_t count = batch.states.size();
        SUREFOOT_TRY(requirePositive("dt", dt));
        SUREFOOT_TRY(requireWithin("states", static_cast<double>(count), 0, UINT32_MAX - 8));
        SUREFOOT_TRY(requireLength("movers", batch.movers.size(), count, batch.movers.size() == 1));
        SUREFOOT_TRY(requireLength("inputs", batch.inputs.size(), count, batch.inputs.empty() && !walks));
        SUREFOOT_TRY(requireLength("caches", batch.caches.size(), count, false));
        SUREFOOT_TRY(requireLength("reports", batch.reports.size(), count, batch.reports.empty()));
        SUREFOOT_TRY(requireLength("capsules", batch.capsules.size(), count, batch.capsules.empty()));
        if (std::ranges::find(batch.movers, nullptr) != batch.movers.end())
            return Error{"movers", "holds a null pointer"};
        return {};
    }

    Status findSolids(const MoverBatch& batch, const CollisionWorld& world) {
        if (membershipStamp_ == world.store().membershipStamp() && std::ranges::equal(capsules_, batch.capsules))
            return {};
        membershipStamp_ = 0;
        workspace.solids.clear();
        for (uint32_t row = 0; row < batch.capsules.size(); ++row) {
            if (batch.capsules[row] == SurfaceId::none) continue;
            const Surface* surface = world.store().find(batch.capsules[row]);
            if (surface == nullptr || surface->def.kind != SurfaceKind::character || surface->def.owner == 0 ||
                !std::holds_alternative<Capsule>(*surface->shape)) {
                return Error{"capsules[" + std::to_string(row) + "]",
                             "must name a capsule of SurfaceKind::character that has an owner"};
            }
            workspace.solids.push_back({row, surface->def.id, surface->def.owner});
        }
        workspace.indexSolids(batch.states.size());
        const auto twin = std::ranges::adjacent_find(workspace.solids, {}, &Solid::owner);
        if (twin != workspace.solids.end())
            return Error{"capsules[" + std::to_string(twin[1].row) + "]", "has the same owner as another"};
        capsules_.assign(batch.capsules.begin(), batch.capsules.end());
        membershipStamp_ = world.store().membershipStamp();
        return {};
    }

    /// Gives a capsule the place and the size of its character.
    static void fitCapsule(const ArrayRows& rows, const Solid& solid) {
        const Surface& surface = *rows.world.store().find(solid.capsule);
        const Mover& mover = rows.mover(solid.row);
        const MoverState& state = rows.state(solid.row);
        const Capsule capsule{mover.settings().radius, mover.halfHeight(state)};
        const bool fits = surface.round->radius == capsule.radius && surface.round->halfHeight == capsule.halfHeight;
        if (!fits && MoverStep::accepts(state, {}, rows.dt) && capsule.radius + capsule.halfHeight < 1e9)
            rows.world.store().reshape(solid.capsule, std::make_shared<const Shape>(capsule));
        else if (surface.def.pose == Pose{state.position, state.frame})
            return;
        rows.place(solid);
    }

    template <Half half>
    void take(const ArrayRows& rows, const GeometrySource* source) {
        const BatchHalf<ArrayRows, half> all(rows, workspace, rows.world, source, rows.dt, executor);
        all.run();
        all.settleSolids();
    }

    /// Points each report at its own contacts and impulses.
    void publish(const MoverBatch& batch) {
        contacts_.clear();
        impulses.clear();
        workspace.contacts.flush();
        workspace.impulses.flush();
        // No span below may be left behind by a vector that grows.
        contacts_.reserve(std::max(ridden_.size() + workspace.contacts.size(), workspace.contacts.capacity()));
        impulses.reserve(std::max(workspace.impulses.size(), workspace.impulses.capacity()));
        const auto addContact = [&](uint32_t row, const MoverContact& contact) {
            if (batch.reports.empty()) return;
            std::span<const MoverContact>& own = batch.reports[row].contacts;
            const auto isSame = [&](const MoverContact& known) {
                return isSameContact(known, contact.surface, contact.normal);
            };
            if (own.size() == mostContacts || std::ranges::any_of(own, isSame)) return;
            contacts_.push_back(contact);
            own = std::span(contacts_).last(own.size() + 1);
        };
        auto next = ridden_.begin();
        const auto addRiddenUpTo = [&](uint32_t row) {
            for (; next != ridden_.end() && next->first <= row; ++next) addContact(next->first, next->second);
        };
        workspace.contacts.drain([&](uint32_t row, const LoggedContact& each) {
            addRiddenUpTo(row);
            addContact(row, each.contact);
        });
        addRiddenUpTo(UINT32_MAX);
        workspace.impulses.drain([&](uint32_t row, const BodyImpulse& impulse) {
            impulses.push_back(impulse);
            if (!batch.reports.empty())
                batch.reports[row].impulses = std::span(impulses).last(batch.reports[row].impulses.size() + 1);
        });
    }

    std::vector<MoverContact> contacts_;
    std::vector<std::pair<uint32_t, MoverContact>> ridden_;
    // As they were when the solids were found.
    std::vector<SurfaceId> capsules_;
    uint64_t membershipStamp_ = 0;
};

}  // namespace detail

MoverCache::MoverCache() { new (storage_.data()) detail::Memo; }

BatchStepper::BatchStepper(Executor* executor, Simd simd, FastPaths fastPaths)
    : memory_(std::make_unique<detail::BatchMemory>(executor, simd, fastPaths)) {}
BatchStepper::~BatchStepper() = default;
BatchStepper::BatchStepper(BatchStepper&&) noexcept = default;
BatchStepper& BatchStepper::operator=(BatchStepper&&) noexcept = default;

Status BatchStepper::step(const MoverBatch& batch, CollisionWorld& world, double dt, const GeometrySource* source) {
    return memory_->run(batch, world, dt, source, true, true);
}
Status BatchStepper::walk(const MoverBatch& batch, CollisionWorld& world, double dt, const GeometrySource* source) {
    return memory_->run(batch, world, dt, source, false, true);
}
Status BatchStepper::ride(const MoverBatch& batch, CollisionWorld& world, double dt, const GeometrySource* source) {
    return memory_->run(batch, world, dt, source, true, false);
}

std::span<const BodyImpulse> BatchStepper::impulses() const { return memory_->impulses; }

}  // namespace surefoot
