#pragma once

#include <chrono>

#include "audit/places.hpp"
#include "surefoot/audit/audit.hpp"

namespace surefoot::audit {

/// A move from a place, which shows something.
struct Lead {
    std::optional<PlaceId> from;  ///< None if it starts from the spawn.
    Move move;
    bool timed = false;  ///< As in a `Trip`.
};

/// One way of leaving the level.
struct Fall {
    Lead lead;
    Vec3 brink;
    /// Lower for a fall that shows the fault more plainly: on foot, from right beside it, and soon.
    double obscurity = 0;
    bool onFoot = true;
};

/// One way of touching a mark.
struct Visit {
    Lead lead;
    Touch touch;
};

/// The limits and the progress that all the searches of one audit share.
class Budget {
public:
    explicit Budget(const AuditOptions& options) : options_(options) {}

    /// Reports the progress, and returns whether the search may go on.
    bool allows(size_t places, size_t surveyed);
    [[nodiscard]] AuditEnd end() const { return end_; }

private:
    const AuditOptions& options_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    double shareDone_ = 0;
    AuditEnd end_ = AuditEnd::complete;
};

/// Grows the set of places from the spawn, and then tries hard to leave those that seem to have no way out, and to get
/// to the marks that it has not. Work goes out in batches of a fixed size whose results are taken in order, so threads
/// change nothing. What comes near a platform is done afterwards on one thread, since it moves the platforms.
class Explorer {
public:
    /// With a `barrier` in the course, it looks only for the marks that must come after that.
    Explorer(const Course& course, const AuditOptions& options, Budget& budget);

    Status explore(const MoverState& spawn);

    [[nodiscard]] const Places& places() const { return places_; }
    /// The plainest fall over each short stretch of edge.
    [[nodiscard]] const std::vector<Fall>& falls() const { return falls_; }
    /// The earliest way to a mark, if there is any.
    [[nodiscard]] const std::optional<Visit>& visitOf(ZoneId mark) const { return visits_[mark]; }
    /// The regions that are proved to be findings of this kind: `trap` or `oneWay`.
    [[nodiscard]] std::vector<Region> regionsOf(FindingKind kind) const;
    [[nodiscard]] bool isComplete() const { return budget_.end() == AuditEnd::complete; }
    [[nodiscard]] uint64_t stepsTaken() const;

private:
    struct Task {
        PlaceId place = 0;
        uint32_t escapeTries = 0;  ///< None means the first survey.
    };
    struct Harvest;
    class Worker;

    void run(std::span<const Task> tasks);
    void take(const Task& task, Harvest& harvest);
    void keep(const Fall& fall);
    void keep(const Visit& visit);

    [[nodiscard]] std::vector<ZoneId> wantedMarks() const;
    [[nodiscard]] std::vector<Task> markTasks() const;
    [[nodiscard]] std::optional<FindingKind> suspicionOf(const Region& region) const;
    [[nodiscard]] uint32_t triesOwed(const Region& region, PlaceId id) const;
    void findRegions();
    [[nodiscard]] std::vector<Task> escapeTasks() const;
    [[nodiscard]] std::vector<Task> nextTasks();

    const Course& course_;
    const AuditOptions& options_;
    Budget& budget_;
    std::vector<Walker> walkers_;
    Walker timekeeper_;
    Places places_;
    size_t surveyed_ = 0;
    std::vector<Region> regions_;
    double reachedArea_ = 0;
    std::vector<Fall> falls_;
    PointGrid fallGrid_;
    std::vector<std::optional<Visit>> visits_;  ///< For each zone.
};

}  // namespace surefoot::audit
