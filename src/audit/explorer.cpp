#include "audit/explorer.hpp"

#include <algorithm>

#include "audit/repertoire.hpp"
#include "base/parallel.hpp"

namespace surefoot::audit {
namespace {

constexpr size_t tasksInBatch = 256;
constexpr uint32_t triesForTrap = 2000, leastTriesForEachPlace = 48, mostTriesForEachPlace = 200;
constexpr uint32_t placesNearMark = 64, triesNearMark = 32;
/// At how many moments of a platform's period a place is surveyed. Its neighbours have other moments.
constexpr uint32_t momentsInPeriod = 3;
constexpr uint32_t triesAtEachMoment = 8;

Fall fallOf(const Trip& trip, const Walker& walker, const Lead& lead) {
    const Vec3 brink = walker.brink(trip);
    const double astray = std::floor(length(brink - trip.footing));
    const double obscurity =
        (trip.jumped ? 1e12 : 0) + 1e8 * astray + (trip.timed ? 1e7 : 0) + static_cast<double>(trip.time);
    return {lead, brink, obscurity, !trip.jumped && astray == 0};
}

}  // namespace

bool Budget::allows(size_t places, size_t surveyed) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started_;
    if (spent.count() >= options_.timeBudget) end_ = AuditEnd::outOfTime;
    if (places >= options_.maxPlaces) end_ = AuditEnd::outOfPlaces;
    // Nobody knows how many places there are, but the frontier dwindles towards the end.
    const auto done = static_cast<double>(surveyed), frontier = static_cast<double>(places - surveyed);
    shareDone_ = std::max(shareDone_, done / (done + 10 * frontier + tasksInBatch));
    if (options_.onProgress && !options_.onProgress({shareDone_, places})) end_ = AuditEnd::cancelled;
    return end_ == AuditEnd::complete;
}

/// What the moves of one task led to.
struct Explorer::Harvest {
    std::vector<PlaceId> known;
    std::vector<Place> fresh;
    std::vector<Fall> falls;
    std::vector<Visit> visits;
    std::vector<Move> postponed;  ///< They came near a platform.
    uint32_t period = 0;          ///< The longest of those platforms.
    bool rough = false;
    bool crushed = false;
};

/// Does one task. It changes nothing but its walker and its harvest.
class Explorer::Worker {
public:
    Worker(const Explorer& explorer, const Task& task, Walker& walker, Harvest& harvest)
        : course_(explorer.course_),
          places_(explorer.places_),
          task_(task),
          place_(places_[task.place]),
          walker_(walker),
          harvest_(harvest),
          seed_(mixBits(explorer.options_.seed) ^
                (uint64_t{task.escapeTries == 0 ? 0 : 1 + place_.escapeTries} << 32 | task.place)),
          start_(Trip::from(place_.state, place_.stepsFromSpawn)) {}

    /// All that needs no clock.
    void workUntimed() {
        if (periodHere() > 0) return;
        Repertoire repertoire(course_, seed_);
        if (place_.open && task_.escapeTries == 0) return crossClearing(repertoire);
        tryRepertoire(repertoire, task_.escapeTries);
    }

    /// The rest, with a walker that keeps time.
    void workTimed() {
        Random random(~seed_);
        for (const Move& move : std::exchange(harvest_.postponed, {})) {
            const uint32_t count = task_.escapeTries == 0 ? momentsInPeriod : 1;
            forEachMoment(momentsIn(harvest_.period, count, random), [&] { attempt(move); });
        }
        if (periodHere() == 0) return;

        Repertoire repertoire(course_, seed_);
        const Track* track = course_.trackUnder(place_.state);
        if (task_.escapeTries > 0) {
            const uint32_t count = (task_.escapeTries + triesAtEachMoment - 1) / triesAtEachMoment;
            forEachMoment(momentsIn(periodHere(), count, random),
                          [&] { tryRepertoire(repertoire, triesAtEachMoment); });
        } else if (track != nullptr) {
            attempt({Leg{}, Leg{.pace = 0, .steps = track->period, .ridesOn = true}});
            // Its own platform is back here after each period, but one with another period is then elsewhere.
            std::vector<uint32_t> moments{0};
            if (hasOtherPeriodNear(*track))
                moments.push_back(track->period * static_cast<uint32_t>(1 + random.below(4)));
            forEachMoment(moments, [&] { tryRepertoire(repertoire, 0); });
        } else {
            std::vector<uint32_t> moments = momentsIn(periodHere(), momentsInPeriod, random);
            // Under a lift there may be no time to lose.
            moments.insert(moments.begin(), 0);
            forEachMoment(moments, [&] { tryRepertoire(repertoire, 0); });
        }
    }

private:
    [[nodiscard]] uint32_t periodHere() const { return course_.periodIn(course_.spaceAround(place_.state.position)); }

    [[nodiscard]] bool hasOtherPeriodNear(const Track& own) const {
        const Bounds leap = grown(course_.spaceAround(place_.state.position), course_.topSpeed());
        return std::ranges::any_of(course_.platforms->repeating(), [&](const Track& other) {
            return other.period != own.period && overlaps(other.sweep, leap);
        });
    }

    /// Waits in rising order, spread evenly over a period.
    static std::vector<uint32_t> momentsIn(uint32_t period, uint32_t count, Random& random) {
        const uint64_t offset = random.below(period);
        std::vector<uint32_t> moments(count);
        for (uint32_t i = 0; i < count; ++i)
            moments[i] = static_cast<uint32_t>((offset + uint64_t{i} * period) / count);
        return moments;
    }

    /// Waits until each moment in turn, and lets `work` attempt moves from there.
    void forEachMoment(std::span<const uint32_t> moments, FunctionRef<void()> work) {
        const Trip arrival = start_;
        for (const uint32_t moment : moments) {
            walker_.wait(start_, moment - waited_);
            waited_ = moment;
            if (start_.end != Trip::End::rest) {
                note(start_, {.wait = waited_});
                break;
            }
            work();
        }
        start_ = arrival;
        waited_ = 0;
    }

    void tryRepertoire(Repertoire& repertoire, uint32_t escapeTries) {
        if (escapeTries == 0) {
            harvest_.rough |= repertoire.survey(start_.state, [this](const Move& move) { return attempt(move); });
        }
        for (uint32_t i = 0; i < escapeTries; ++i) attempt(repertoire.improvise(start_.state));
    }

    /// Clearings that adjoin are joined by their nature, so it walks only to what is new or is no clearing.
    void crossClearing(const Repertoire& repertoire) {
        const OpenGround& open = places_.openGround();
        for (int side = 0; side < 4; ++side) {
            const Vec3 goal = open.beyond(*open.under(place_.state), side);
            if (const Clearing* next = open.at(goal); next != nullptr && next->place) {
                harvest_.known.push_back(*next->place);
            } else {
                attempt(repertoire.stroll(place_.state.position, goal));
            }
        }
    }

    Trip attempt(Move move) {
        Trip trip = walker_.perform(start_, move);
        move.wait = waited_;
        note(trip, move);
        return trip;
    }

    void note(const Trip& trip, const Move& move) {
        if (trip.end == Trip::End::needsClock) {
            harvest_.postponed.push_back(move);
            harvest_.period = std::max(harvest_.period, course_.periodIn(course_.spaceAround(trip.state.position)));
            return;
        }
        const Lead lead{task_.place, move, trip.timed || move.wait > 0 || periodHere() > 0};
        for (const Touch& touch : trip.touches) harvest_.visits.push_back({lead, touch});
        if (trip.end == Trip::End::fell) harvest_.falls.push_back(fallOf(trip, walker_, lead));
        harvest_.crushed |= trip.end == Trip::End::crushed;
        if (trip.end != Trip::End::rest) return;
        if (const std::optional<PlaceId> known = places_.find(trip.state)) {
            harvest_.known.push_back(*known);
        } else {
            harvest_.fresh.push_back({trip.state, task_.place, move, trip.time, lead.timed});
        }
    }

    const Course& course_;
    const Places& places_;
    Task task_;
    const Place& place_;
    Walker& walker_;
    Harvest& harvest_;
    uint64_t seed_;
    Trip start_;  ///< At the place, after `waited_` steps.
    uint32_t waited_ = 0;
};

Explorer::Explorer(const Course& course, const AuditOptions& options, Budget& budget)
    : course_(course),
      options_(options),
      budget_(budget),
      timekeeper_(course, Walker::Clock::kept),
      places_(course),
      fallGrid_(course.cell),
      visits_(course.zones->all().size()) {
    for (size_t i = 0; i < workerCount(options.executor); ++i) walkers_.emplace_back(course);
}

Status Explorer::explore(const MoverState& spawn) {
    // One idle step shows whether a character that was saved as grounded still is.
    const Move settle{Leg{}, Leg{.pace = 0, .steps = 1}};
    const Trip trip = timekeeper_.perform(Trip::from(spawn, 0), settle);
    const Lead lead{{}, settle, trip.timed};
    for (const Touch& touch : trip.touches) keep(Visit{lead, touch});
    if (trip.end == Trip::End::fell) keep(fallOf(trip, timekeeper_, lead));
    if (trip.end != Trip::End::rest) {
        if (trip.end == Trip::End::fell || course_.barrier) return {};
        return Error{"", "the character never comes to rest from its spawn"};
    }
    const MoverState* const first = &trip.state;
    places_.openGround().judge({&first, 1}, nullptr);
    places_.add({.state = trip.state, .arrival = settle, .stepsFromSpawn = trip.time, .timed = trip.timed});

    while (isComplete()) {
        const std::vector<Task> tasks = nextTasks();
        if (tasks.empty()) return {};
        for (size_t from = 0; from < tasks.size() && budget_.allows(places_.size(), surveyed_); from += tasksInBatch) {
            run(std::span(tasks).subspan(from, std::min(tasksInBatch, tasks.size() - from)));
        }
    }
    findRegions();
    return {};
}

std::vector<Explorer::Task> Explorer::nextTasks() {
    std::vector<Task> tasks;
    if (course_.barrier && wantedMarks().empty()) return tasks;
    for (size_t id = surveyed_; id < places_.size() && tasks.size() < tasksInBatch; ++id) {
        tasks.push_back({static_cast<PlaceId>(id)});
    }
    if (!tasks.empty()) return tasks;
    findRegions();
    tasks = escapeTasks();
    return tasks.empty() ? markTasks() : tasks;
}

void Explorer::run(std::span<const Task> tasks) {
    std::vector<Harvest> harvests(tasks.size());
    forEachBatch(options_.executor, tasks.size(), 1, [&](size_t worker, size_t index, size_t /*end*/) {
        Worker(*this, tasks[index], walkers_[worker], harvests[index]).workUntimed();
    });
    if (!course_.platforms->repeating().empty()) {
        for (size_t i = 0; i < tasks.size(); ++i) Worker(*this, tasks[i], timekeeper_, harvests[i]).workTimed();
    }
    std::vector<const MoverState*> arrivals;
    for (const Harvest& harvest : harvests) {
        for (const Place& fresh : harvest.fresh) arrivals.push_back(&fresh.state);
    }
    places_.openGround().judge(arrivals, options_.executor);
    for (size_t i = 0; i < tasks.size(); ++i) take(tasks[i], harvests[i]);
}

void Explorer::take(const Task& task, Harvest& harvest) {
    for (Place& fresh : harvest.fresh) {
        const std::optional<PlaceId> known = places_.find(fresh.state);
        harvest.known.push_back(known ? *known : places_.add(std::move(fresh)));
    }
    for (const PlaceId known : harvest.known) places_.connect(task.place, known);
    for (const Fall& fall : harvest.falls) keep(fall);
    for (const Visit& visit : harvest.visits) keep(visit);
    Place& place = places_[task.place];
    place.rough |= harvest.rough;
    place.leadsOut |= !harvest.falls.empty() || harvest.crushed;
    place.escapeTries += task.escapeTries;
    if (task.escapeTries == 0) ++surveyed_;
}

void Explorer::keep(const Fall& fall) {
    for (const uint32_t index : fallGrid_.at(fall.brink)) {
        Fall& known = falls_[index];
        if (std::abs(known.brink.y - fall.brink.y) > course_.cell) continue;
        if (fall.obscurity < known.obscurity) known = fall;
        return;
    }
    fallGrid_.add(fall.brink, static_cast<uint32_t>(falls_.size()));
    falls_.push_back(fall);
}

void Explorer::keep(const Visit& visit) {
    std::optional<Visit>& known = visits_[visit.touch.zone];
    if (!known || visit.touch.time < known->touch.time) known = visit;
}

std::vector<ZoneId> Explorer::wantedMarks() const {
    std::vector<ZoneId> wanted;
    for (ZoneId id = 0; id < visits_.size(); ++id) {
        const Zone& zone = (*course_.zones)[id];
        if (zone.isMark() && !visits_[id] && (!course_.barrier || zone.after == course_.barrier)) wanted.push_back(id);
    }
    return wanted;
}

std::vector<Explorer::Task> Explorer::markTasks() const {
    std::vector<PlaceId> near;
    for (const ZoneId mark : wantedMarks()) {
        for (const PlaceId id : places_.nearestTo((*course_.zones)[mark].bounds, placesNearMark)) near.push_back(id);
    }
    std::ranges::sort(near);
    near.erase(std::ranges::unique(near).begin(), near.end());
    std::vector<Task> tasks;
    for (const PlaceId id : near) {
        if (places_[id].escapeTries < triesNearMark) tasks.push_back({id, triesNearMark});
    }
    return tasks;
}

void Explorer::findRegions() {
    regions_ = places_.regions();
    reachedArea_ = 0;
    for (const Region& region : regions_) reachedArea_ += region.area;
}

std::optional<FindingKind> Explorer::suspicionOf(const Region& region) const {
    if (region.places[0] == 0) return {};
    // In a small level that starts with a drop, the level itself is not a trap.
    if (region.area > std::min(options_.largestTrap, 0.75 * reachedArea_)) return FindingKind::oneWay;
    if (region.closed) return FindingKind::trap;
    return {};
}

uint32_t Explorer::triesOwed(const Region& region, PlaceId id) const {
    const Place& place = places_[id];
    const auto share = static_cast<uint32_t>(triesForTrap / region.places.size());
    const uint32_t due = suspicionOf(region) == FindingKind::trap
                             ? std::clamp(share, leastTriesForEachPlace, mostTriesForEachPlace)
                         : place.rough ? std::max(share, 4U)
                                       : 0;
    return due - std::min(due, place.escapeTries);
}

std::vector<Explorer::Task> Explorer::escapeTasks() const {
    std::vector<Task> tasks;
    for (const Region& region : regions_) {
        if (!suspicionOf(region)) continue;
        for (const PlaceId id : region.places) {
            // Most suspects are cleared by a few tries, so the effort starts small and grows.
            const uint32_t tries = std::min(triesOwed(region, id), std::max(3 * places_[id].escapeTries, 8U));
            if (tries > 0) tasks.push_back({id, tries});
        }
    }
    return tasks;
}

std::vector<Region> Explorer::regionsOf(FindingKind kind) const {
    std::vector<Region> proved;
    // Whatever is left unexplored may hold the way back from a large region.
    if (kind == FindingKind::oneWay && !isComplete()) return proved;
    for (const Region& region : regions_) {
        const auto isExhausted = [&](PlaceId id) { return id < surveyed_ && triesOwed(region, id) == 0; };
        if (suspicionOf(region) == kind && std::ranges::all_of(region.places, isExhausted)) proved.push_back(region);
    }
    return proved;
}

uint64_t Explorer::stepsTaken() const {
    uint64_t steps = timekeeper_.stepsTaken();
    for (const Walker& walker : walkers_) steps += walker.stepsTaken();
    return steps;
}

}  // namespace surefoot::audit
