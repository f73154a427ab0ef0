#include "base/checks.hpp"
#include "objects.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

enum class Phase { step, walk, ride, drive };

/// One call that steps a batch. The caller's states and inputs are used in place if they have our size.
class BatchCall {
public:
    BatchCall(sf_stepper& stepper, Phase phase, double dt) : stepper_(stepper), phase_(phase), dt_(dt) {}

    sf_status run(const sf_batch* given, sf_drive_fn drive, void* user) {
        SF_TRY(readStruct("batch", given, batch_));
        if (!(dt_ > 0 && dt_ < infinity)) return statusOf(requirePositive("dt", dt_));
        SF_TRY(requireSurroundings(batch_.world, batch_.source));
        SF_TRY(checkArrays());
        SF_TRY(findMovers());
        SF_TRY(openArray("states", batch_.states, batch_.state_size, stepper_.states, readState, states_));
        if (phase_ == Phase::step || phase_ == Phase::walk)
            SF_TRY(openArray("inputs", batch_.inputs, batch_.input_size, stepper_.inputs, readInput, inputs_));

        // Only solid characters change the world.
        std::optional<Change> worldChange;
        if (batch_.capsules != nullptr) SF_TRY(worldChange.emplace(*batch_.world).status("world"));
        const Pin worldPin(batch_.world), sourcePin(batch_.source);
        if (batch_.owners != nullptr || phase_ == Phase::drive)
            stepOneByOne(drive, user);
        else
            SF_TRY(stepTogether());

        for (size_t i = 0; batch_.state_size != sizeof(sf_state) && i < batch_.count; ++i)
            writeStruct(elementAt(batch_.states, i, batch_.state_size), batch_.state_size, toC(states_[i]));
        return ok;
    }

private:
    template <class Struct>
    sf_status checkArray(std::string_view name, const Struct* array, uint32_t size,
                         std::span<const std::byte>& bytes) const {
        SF_TRY(requireSize<Struct>(name, size));
        SF_TRY(requireArray(name, array, batch_.count, size));
        bytes = bytesAt(array, size_t{batch_.count} * size);
        return ok;
    }

    sf_status checkArrays() const {
        std::span<const std::byte> states, inputs, reports;
        SF_TRY(checkArray("states", batch_.states, batch_.state_size, states));
        if (phase_ == Phase::step || phase_ == Phase::walk)
            SF_TRY(checkArray("inputs", batch_.inputs, batch_.input_size, inputs));
        if (batch_.reports != nullptr) SF_TRY(checkArray("reports", batch_.reports, batch_.report_size, reports));
        if (overlap(states, inputs)) return refuse("inputs", "overlap the states");
        if (overlap(reports, states) || overlap(reports, inputs))
            return refuse("reports", "overlap the states or the inputs");
        if (batch_.owners != nullptr) SF_TRY(requireArray("owners", batch_.owners, batch_.count));
        if (batch_.capsules == nullptr) return ok;
        if (batch_.world == nullptr) return refuse("capsules", "need a world");
        if (batch_.owners != nullptr) return refuse("capsules", "cannot be given together with owners");
        if (phase_ == Phase::drive) return refuse("capsules", "cannot be given to sf_drive");
        return requireArray("capsules", batch_.capsules, batch_.count);
    }

    sf_status findMovers() {
        if (batch_.mover != nullptr && batch_.movers != nullptr)
            return refuse("movers", "cannot be given together with a mover");
        const bool isOne = batch_.movers == nullptr;
        if (!isOne) SF_TRY(requireArray("movers", batch_.movers, batch_.count));
        const size_t count = isOne ? std::min(batch_.count, 1U) : batch_.count;
        stepper_.movers.resize(count);
        stepper_.heldMovers.resize(count);
        for (size_t i = 0; i < count; ++i) {
            const sf_mover* mover = isOne ? batch_.mover : batch_.movers[i];
            if (requireObject("", mover) != ok) return requireObject(isOne ? "mover" : elementName("movers", i), mover);
            if (stepper_.heldMovers[i] != mover->shared) stepper_.heldMovers[i] = mover->shared;
            stepper_.movers[i] = &mover->core();
        }
        return ok;
    }

    template <class Struct, class Record, class Read, class Opened>
    sf_status openArray(std::string_view name, Struct* array, uint32_t size, std::vector<Record>& copies,
                        const Read& read, std::span<Opened>& opened) const {
        const size_t count = batch_.count;
        if (size == sizeof(Struct)) {
            for (size_t i = 0; i < count; ++i) {
                if (!hasGoodFlags(array[i])) return requireGoodFlags(elementName(name, i), array[i]);
            }
            opened = {reinterpret_cast<Opened*>(array), count};
            return ok;
        }
        copies.resize(count);
        for (size_t i = 0; i < count; ++i) {
            const Struct* element = elementAt(array, i, size);
            if (read(name, element, size, copies[i]) != ok) return read(elementName(name, i), element, size, copies[i]);
        }
        opened = copies;
        return ok;
    }

    void giveReports(size_t first, std::span<const MoverReport> reports) const {
        const uint32_t size = batch_.report_size;
        for (size_t i = 0; i < reports.size(); ++i) {
            if (size == sizeof(sf_report)) {
                stepper_.publish(reports[i], batch_.reports[first + i]);
            } else {
                sf_report whole;
                stepper_.publish(reports[i], whole);
                writeStruct(elementAt(batch_.reports, first + i, size), size, whole);
            }
        }
    }

    void giveImpulses(std::span<const BodyImpulse> impulses) const {
        for (const BodyImpulse& impulse : impulses) stepper_.impulses.push_back(toC(impulse));
    }

    sf_status stepTogether() const {
        const size_t count = batch_.count, reportCount = batch_.reports != nullptr ? count : 0;
        if (stepper_.caches.size() < count) stepper_.caches.resize(count);
        if (stepper_.reports.size() < reportCount) stepper_.reports.resize(reportCount);
        const MoverBatch batch{
            .movers = stepper_.movers,
            .states = states_,
            .inputs = inputs_,
            .caches = std::span(stepper_.caches).first(count),
            .reports = std::span(stepper_.reports).first(reportCount),
            .capsules = {reinterpret_cast<const SurfaceId*>(batch_.capsules), batch_.capsules != nullptr ? count : 0}};
        if (batch_.world == nullptr && !stepper_.emptyWorld) stepper_.emptyWorld.emplace();
        CollisionWorld& world = batch_.world != nullptr ? batch_.world->core : *stepper_.emptyWorld;
        const GeometrySource* source = batch_.source != nullptr ? &batch_.source->core : nullptr;

        BatchStepper& core = *stepper_.core;
        SF_TRY(phase_ == Phase::step   ? core.step(batch, world, dt_, source)
               : phase_ == Phase::walk ? core.walk(batch, world, dt_, source)
                                       : core.ride(batch, world, dt_, source));
        stepper_.clearLists();
        giveReports(0, batch.reports);
        if (reportCount == 0) giveImpulses(core.impulses());
        return ok;
    }

    void stepOneByOne(sf_drive_fn drive, void* user) const {
        stepper_.clearLists();
        MoverScratch& scratch = stepper_.scratch();
        for (uint32_t i = 0; i < batch_.count; ++i) {
            const Mover& mover = *stepper_.movers[batch_.movers != nullptr ? i : 0];
            const Surroundings around =
                surroundingsOf(batch_.world, batch_.source, batch_.owners != nullptr ? batch_.owners[i] : 0);
            const auto move = [&](Motor& motor) {
                sf_motor handle(motor, mover.push());
                drive(user, &handle, i);
                if (handle.broken) rethrowLastFailure();
            };
            MoverState& state = states_[i];
            const MoverReport report = phase_ == Phase::step   ? mover.step(state, inputs_[i], around, dt_, scratch)
                                       : phase_ == Phase::walk ? mover.walk(state, inputs_[i], around, dt_, scratch)
                                       : phase_ == Phase::ride ? mover.ride(state, around, dt_, scratch)
                                                               : mover.drive(state, move, around, dt_, scratch);
            if (batch_.reports != nullptr)
                giveReports(i, {&report, 1});
            else
                giveImpulses(report.impulses);
        }
    }

    sf_stepper& stepper_;
    Phase phase_;
    double dt_;
    sf_batch batch_{};
    std::span<MoverState> states_;
    std::span<const MoverInput> inputs_;
};

sf_status stepBatch(sf_stepper* stepper, const sf_batch* batch, double dt, Phase phase, sf_drive_fn drive = nullptr,
                    void* user = nullptr) {
    return guarded([&] {
        SF_CHANGE(stepper);
        if (phase == Phase::drive) SF_NEED_FUNCTION(drive);
        return BatchCall(*stepper, phase, dt).run(batch, drive, user);
    });
}

}  // namespace

sf_status sf_stepper_create(sf_executor* executor, uint32_t flags, sf_stepper** stepper) {
    return create("stepper", stepper, [&](sf_stepper& made) {
        SF_TRY(requireAtMost("flags", flags, SF_STEPPER_SCALAR | SF_STEPPER_NO_FAST_PATHS));
        if (executor != nullptr) {
            SF_USE(executor);
            made.executor = executor->shared;
        }
        made.simd = (flags & SF_STEPPER_SCALAR) != 0 ? Simd::scalar : Simd::automatic;
        made.core.emplace(made.executor.get(), made.simd,
                          (flags & SF_STEPPER_NO_FAST_PATHS) != 0 ? FastPaths::off : FastPaths::on);
        return ok;
    });
}

sf_status sf_stepper_destroy(sf_stepper* stepper) { return destroy("stepper", stepper); }

sf_status sf_step(sf_stepper* stepper, const sf_batch* batch, double dt) {
    return stepBatch(stepper, batch, dt, Phase::step);
}

sf_status sf_walk(sf_stepper* stepper, const sf_batch* batch, double dt) {
    return stepBatch(stepper, batch, dt, Phase::walk);
}

sf_status sf_ride(sf_stepper* stepper, const sf_batch* batch, double dt) {
    return stepBatch(stepper, batch, dt, Phase::ride);
}

sf_status sf_drive(sf_stepper* stepper, const sf_batch* batch, double dt, sf_drive_fn drive, void* user) {
    return stepBatch(stepper, batch, dt, Phase::drive, drive, user);
}

sf_status sf_stepper_contacts(const sf_stepper* stepper, const sf_contact** contacts, uint32_t* count) {
    return guarded([&] {
        SF_USE(stepper);
        SF_NEED(contacts);
        SF_NEED(count);
        *contacts = stepper->contacts.data();
        return give(count, static_cast<uint32_t>(stepper->contacts.size()));
    });
}

sf_status sf_stepper_impulses(const sf_stepper* stepper, const sf_impulse** impulses, uint32_t* count) {
    return guarded([&] {
        SF_USE(stepper);
        SF_NEED(impulses);
        SF_NEED(count);
        *impulses = stepper->impulses.data();
        return give(count, static_cast<uint32_t>(stepper->impulses.size()));
    });
}
