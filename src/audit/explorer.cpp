#include "audit/explorer.hpp"

#include <algorithm>

#include "audit/repertoire.hpp"
#include "base/parallel.hpp"

namespace surefoot::audit {
namespace {

constexpr size_t tasksInBatch = 256;
constexpr uint32_t triesForTrap = 2000, leastTriesForEachPlace = 48, mostTriesForEachPlace = 200;

Fall fallOf(const Trip& trip, const Walker& walker, std::optional<PlaceId> from, const Move& move, uint64_t before) {
    const Vec3 brink = walker.brink(trip);
    const double astray = std::floor(length(brink - trip.footing));
    const double obscurity = (trip.jumped ? 1e12 : 0) + 1e8 * astray + static_cast<double>(before + trip.steps);
    return {from, move, brink, obscurity, !trip.jumped && astray == 0};
}

}  // namespace

Explorer::Explorer(const Course& course, const AuditOptions& options)
    : course_(course), options_(options), places_(course), fallGrid_(course.cell) {
    for (size_t i = 0; i < workerCount(options.executor); ++i) walkers_.emplace_back(course);
}

Status Explorer::explore(const MoverState& spawn) {
    // One idle step shows whether a character that was saved as grounded still is.
    const Move settle{Leg{}, Leg{.pace = 0, .steps = 1}};
    const Trip trip = walkers_[0].perform(spawn, settle);
    if (trip.end == Trip::End::fell) keep(fallOf(trip, walkers_[0], {}, settle, 0));
    if (trip.end == Trip::End::unknown) return Error{"", "the character never comes to rest from its spawn"};
    if (trip.end == Trip::End::fell) return {};
    places_.add({.state = trip.state, .arrival = settle, .stepsFromSpawn = trip.steps});

    for (std::vector<Task> tasks; end_ == AuditEnd::complete; tasks.clear()) {
        for (size_t id = surveyed_; id < places_.size() && tasks.size() < tasksInBatch; ++id) {
            tasks.push_back({static_cast<PlaceId>(id)});
        }
        if (tasks.empty()) {
            findRegions();
            tasks = escapeTasks();
        }
        if (tasks.empty()) return {};
        for (size_t first = 0; first < tasks.size() && mayGoOn(); first += tasksInBatch) {
            run(std::span(tasks).subspan(first, std::min(tasksInBatch, tasks.size() - first)));
        }
    }
    findRegions();
    return {};
}

bool Explorer::mayGoOn() {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started_;
    if (spent.count() >= options_.timeBudget) end_ = AuditEnd::outOfTime;
    if (places_.size() >= options_.maxPlaces) end_ = AuditEnd::outOfPlaces;
    // Nobody knows how many places there are, but the frontier dwindles towards the end.
    const auto surveyed = static_cast<double>(surveyed_);
    const auto frontier = static_cast<double>(places_.size() - surveyed_);
    shareDone_ = std::max(shareDone_, surveyed / (surveyed + 10 * frontier + tasksInBatch));
    if (options_.onProgress && !options_.onProgress({shareDone_, places_.size()})) end_ = AuditEnd::cancelled;
    return end_ == AuditEnd::complete;
}

void Explorer::run(std::span<const Task> tasks) {
    std::vector<Harvest> harvests(tasks.size());
    forEachBatch(options_.executor, tasks.size(), 1, [&](size_t worker, size_t index, size_t /*end*/) {
        harvests[index] = harvest(tasks[index], walkers_[worker]);
    });
    for (size_t i = 0; i < tasks.size(); ++i) take(tasks[i], harvests[i]);
}

Explorer::Harvest Explorer::harvest(const Task& task, Walker& walker) const {
    const Place& place = places_[task.place];
    Harvest harvest;
    const auto attempt = [&](const Move& move) {
        const Trip trip = walker.perform(place.state, move);
        if (trip.end == Trip::End::fell) {
            harvest.falls.push_back(fallOf(trip, walker, task.place, move, place.stepsFromSpawn));
        }
        if (trip.end != Trip::End::rest) return trip;
        if (const std::optional<PlaceId> known = places_.find(trip.state)) {
            harvest.known.push_back(*known);
        } else {
            harvest.fresh.push_back({trip.state, task.place, move, place.stepsFromSpawn + trip.steps});
        }
        return trip;
    };
    const uint64_t round = task.escapeTries == 0 ? 0 : 1 + place.escapeTries;
    Repertoire repertoire(course_, options_.crouch, mixBits(options_.seed) ^ (round << 32 | task.place));
    if (task.escapeTries == 0) harvest.rough = repertoire.survey(place.state.position, attempt);
    for (uint32_t i = 0; i < task.escapeTries; ++i) attempt(repertoire.improvise());
    return harvest;
}

void Explorer::take(const Task& task, Harvest& harvest) {
    for (Place& fresh : harvest.fresh) {
        const std::optional<PlaceId> known = places_.find(fresh.state);
        harvest.known.push_back(known ? *known : places_.add(std::move(fresh)));
    }
    for (const PlaceId known : harvest.known) places_.connect(task.place, known);
    for (const Fall& fall : harvest.falls) keep(fall);
    Place& place = places_[task.place];
    place.rough |= harvest.rough;
    place.leadsOut |= !harvest.falls.empty();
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
    if (kind == FindingKind::oneWay && end_ != AuditEnd::complete) return proved;
    for (const Region& region : regions_) {
        const auto isExhausted = [&](PlaceId id) { return id < surveyed_ && triesOwed(region, id) == 0; };
        if (suspicionOf(region) == kind && std::ranges::all_of(region.places, isExhausted)) proved.push_back(region);
    }
    return proved;
}

uint64_t Explorer::stepsTaken() const {
    uint64_t steps = 0;
    for (const Walker& walker : walkers_) steps += walker.stepsTaken();
    return steps;
}

}  // namespace surefoot::audit
