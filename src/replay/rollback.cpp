#include "surefoot/replay/rollback.hpp"

#include <algorithm>
#include <map>

#include "base/checks.hpp"
#include "base/scoped_flag.hpp"
#include "replay/recorder_parts.hpp"

namespace surefoot {

struct Rollback::History {
    /// A state, and the step that follows it.
    struct Frame {
        Snapshot state;
        std::vector<EventKey> events;  ///< Sorted.
        // Kept until the step is final, if anyone wants them then.
        std::vector<Input> accepted;
        uint64_t checksumAfter = 0;
        replay::Poses posesAfter;
    };

    std::shared_ptr<Simulation* const> address;
    RollbackDef def;
    std::vector<Frame> ring;
    std::map<std::pair<uint64_t, uint32_t>, std::vector<Input>> inputs;  ///< By step and source.
    uint64_t oldest, present, furthest;
    uint64_t firstChanged = UINT64_MAX;  ///< The earliest step whose inputs are no longer those that were used.
    std::vector<EventKey> earlierEvents;
    bool stepping = false, confirming = false;
    detail::RecorderParts* recorder = nullptr;  ///< It owns the simulation, so it lasts as long.

    [[nodiscard]] Simulation& simulation() const { return **address; }
    Frame& frame(uint64_t step) { return ring[step % ring.size()]; }

    [[nodiscard]] Status requireReady() const {
        if (*address == nullptr) return Error{"", "the simulation no longer exists"};
        if (stepping || confirming) return Error{"", "a rollback cannot be used from within one of its own steps"};
        if (simulation().stepNumber() != present) return Error{"", "the simulation was stepped or restored by another"};
        return {};
    }

    Status restore(uint64_t step) {
        SUREFOOT_TRY(simulation().restore(frame(step).state));
        present = step;
        return {};
    }

    void applyInputs() {
        std::vector<Input>& accepted = frame(present).accepted;
        accepted.clear();
        for (auto given = inputs.lower_bound({present, 0}); given != inputs.end() && given->first.first == present;
             ++given) {
            for (const Input& input : given->second) {
                if (const Status done = simulation().apply(input); !done) {
                    refuse(given->first.second, input, done.error());
                } else if (recorder != nullptr) {
                    accepted.push_back(input);
                }
            }
        }
    }

    void refuse(uint32_t source, const Input& input, const Error& error) const {
        if (def.inputRefused) {
            def.inputRefused(present, source, input, error);
        } else {
            warn(simulation().scene().warningSink(),
                 "an input at step " + std::to_string(present) + " was skipped: " + error.describe());
        }
    }

    /// The present state must be in its frame already.
    Status step() {
        const ScopedFlag inStep(stepping);
        applyInputs();
        SUREFOOT_TRY(simulation().step());
        if (recorder != nullptr || def.stepConfirmed) frame(present).checksumAfter = simulation().checksum();
        if (recorder != nullptr && recorder->withPoses)
            replay::capturePoses(simulation().scene(), frame(present).posesAfter);
        const bool repeated = present < furthest;
        std::vector<EventKey>& events = frame(present++).events;
        earlierEvents.swap(events);
        events.clear();
        if (!repeated) earlierEvents.clear();
        furthest = std::max(furthest, present);

        if (def.afterStep) def.afterStep(repeated);
        std::ranges::sort(events);
        for (const EventKey& event : earlierEvents) {
            if (def.eventWithdrawn && !std::ranges::binary_search(events, event)) def.eventWithdrawn(present, event);
        }
        return {};
    }

    /// Makes the oldest step final. It must have been simulated with its latest inputs.
    void confirmOldest() {
        const ScopedFlag inStep(confirming);
        Frame& done = frame(oldest++);
        if (recorder != nullptr) {
            std::ranges::move(done.accepted, std::back_inserter(recorder->inputsOfThisStep));
            const Snapshot* state = oldest < present ? &frame(oldest).state : nullptr;
            if (const Status added = recorder->addState(done.checksumAfter, done.posesAfter, state); !added) {
                simulation().scene().warnOnce({}, "the recording has stopped: " + added.error().describe());
            }
        }
        if (def.stepConfirmed) def.stepConfirmed(oldest, done.checksumAfter);
    }

    /// Simulates again from the first changed step up to `goal`, and returns how many steps that took.
    Result<uint64_t> repeatUpTo(uint64_t goal) {
        const uint64_t start = std::min(std::exchange(firstChanged, UINT64_MAX), goal);
        if (start != present) SUREFOOT_TRY(restore(start));
        while (present < goal) {
            if (present != start) SUREFOOT_TRY(simulation().save(frame(present).state));
            SUREFOOT_TRY(step());
        }
        return goal - start;
    }
};

Result<Rollback> Rollback::create(Simulation& simulation, RollbackDef def) {
    SUREFOOT_TRY(requireWithin("window", static_cast<double>(def.window), 1, 100'000));
    std::vector<History::Frame> ring(def.window);
    const uint64_t now = simulation.stepNumber();
    return Rollback(
        std::make_unique<History>(History{simulation.address(), std::move(def), std::move(ring), {}, now, now, now}));
}

Result<Rollback> Rollback::create(Recorder& recorder, RollbackDef def) {
    SUREFOOT_TRY(recorder.parts_->requireInStep());
    Result<Rollback> rollback = create(recorder.simulation(), std::move(def));
    if (rollback) rollback->history_->recorder = recorder.parts_.get();
    return rollback;
}

Rollback::Rollback(std::unique_ptr<History> history) : history_(std::move(history)) {}
Rollback::Rollback(Rollback&& other) noexcept = default;
Rollback& Rollback::operator=(Rollback&& other) noexcept = default;
Rollback::~Rollback() = default;

uint64_t Rollback::oldestStep() const { return history_->oldest; }

Status Rollback::setInputs(uint64_t step, uint32_t source, std::span<const Input> inputs) {
    History& history = *history_;
    SUREFOOT_TRY(history.requireReady());
    if (step < history.oldest) {
        return Error{"step",
                     std::to_string(step) + " is too late: the oldest held is " + std::to_string(history.oldest)};
    }
    if (step > history.furthest && step - history.furthest > history.def.lead) {
        return Error{"step", std::to_string(step) + " is more than " + std::to_string(history.def.lead) + " ahead"};
    }
    std::vector<Input>& held = history.inputs[{step, source}];
    if (std::ranges::equal(held, inputs)) return {};
    held.assign(inputs.begin(), inputs.end());
    if (step < history.present) history.firstChanged = std::min(history.firstChanged, step);
    return {};
}

Result<uint64_t> Rollback::catchUp() {
    SUREFOOT_TRY(history_->requireReady());
    return history_->repeatUpTo(history_->present);
}

Status Rollback::advance() {
    History& history = *history_;
    SUREFOOT_TRY(catchUp());
    SUREFOOT_TRY(history.simulation().save(history.frame(history.present).state));
    if (history.present - history.oldest == history.def.window) history.confirmOldest();
    SUREFOOT_TRY(history.step());
    history.inputs.erase(history.inputs.begin(), history.inputs.lower_bound({history.oldest, 0}));
    return {};
}

Result<uint64_t> Rollback::rewindTo(uint64_t step) {
    History& history = *history_;
    SUREFOOT_TRY(history.requireReady());
    const uint64_t from = history.present;
    if (step < history.oldest || step > from) {
        return Error{"step", std::to_string(step) + " is not held: only " + std::to_string(history.oldest) + " to " +
                                 std::to_string(from) + " are"};
    }
    SUREFOOT_TRY(history.repeatUpTo(step));
    return from - step;
}

Status Rollback::confirm(uint64_t step) {
    History& history = *history_;
    SUREFOOT_TRY(history.requireReady());
    if (step > history.present) {
        return Error{"step", std::to_string(step) + " is beyond the present step, " + std::to_string(history.present)};
    }
    SUREFOOT_TRY(catchUp());
    while (history.oldest < step) history.confirmOldest();
    return {};
}

bool Rollback::isNew(const EventKey& event) {
    History& history = *history_;
    if (!history.stepping) return true;
    history.frame(history.present - 1).events.push_back(event);
    return !std::ranges::binary_search(history.earlierEvents, event);
}

}  // namespace surefoot
