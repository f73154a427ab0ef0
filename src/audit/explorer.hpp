#pragma once

#include <chrono>

#include "audit/places.hpp"
#include "surefoot/audit/audit.hpp"

namespace surefoot::audit {

/// One way of leaving the level.
struct Fall {
    std::optional<PlaceId> from;  ///< None if it falls straight from the spawn.
    Move move;
    Vec3 brink;
    /// Lower for a fall that shows the fault more plainly: on foot, from right beside it, and soon.
    double obscurity = 0;
    bool onFoot = true;
};

/// Grows the set of places from the spawn, and then tries hard to leave those that seem to have no way out.
/// Work goes out in batches of a fixed size whose results are taken in order, so threads change nothing.
class Explorer {
public:
    Explorer(const Course& course, const AuditOptions& options);

    Status explore(const MoverState& spawn);

    [[nodiscard]] const Places& places() const { return places_; }
    /// The plainest fall over each short stretch of edge.
    [[nodiscard]] const std::vector<Fall>& falls() const { return falls_; }
    /// The regions that are proved to be findings of this kind: `trap` or `oneWay`.
    [[nodiscard]] std::vector<Region> regionsOf(FindingKind kind) const;
    [[nodiscard]] AuditEnd end() const { return end_; }
    [[nodiscard]] uint64_t stepsTaken() const;

private:
    struct Task {
        PlaceId place = 0;
        uint32_t escapeTries = 0;  ///< None means the first survey.
    };
    struct Harvest {
        std::vector<PlaceId> known;
        std::vector<Place> fresh;
        std::vector<Fall> falls;
        bool rough = false;
    };

    void run(std::span<const Task> tasks);
    Harvest harvest(const Task& task, Walker& walker) const;
    void take(const Task& task, Harvest& harvest);
    void keep(const Fall& fall);
    bool mayGoOn();

    [[nodiscard]] std::optional<FindingKind> suspicionOf(const Region& region) const;
    [[nodiscard]] uint32_t triesOwed(const Region& region, PlaceId id) const;
    void findRegions();
    [[nodiscard]] std::vector<Task> escapeTasks() const;

    const Course& course_;
    const AuditOptions& options_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    std::vector<Walker> walkers_;
    Places places_;
    size_t surveyed_ = 0;
    double shareDone_ = 0;
    std::vector<Region> regions_;
    double reachedArea_ = 0;
    std::vector<Fall> falls_;
    PointGrid fallGrid_;
    AuditEnd end_ = AuditEnd::complete;
};

}  // namespace surefoot::audit
