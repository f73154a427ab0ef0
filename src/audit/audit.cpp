#include "surefoot/audit/audit.hpp"

#include <algorithm>
#include <set>

#include "audit/stage.hpp"
#include "audit/storeys.hpp"
#include "audit/wording.hpp"
#include "base/checks.hpp"
#include "base/parallel.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {
namespace audit {
namespace {

/// A finding that the simulation has yet to confirm.
struct Charge {
    Finding finding;
    Route route;
};

Finding findingOf(const Course& course, const Stage& stage, Suspect suspect, const Route& route) {
    const bool isFall = suspect.kind == FindingKind::fall;
    Finding finding{.kind = suspect.kind,
                    .position = isFall ? route.last.footing : route.last.state.position,
                    .site = isFall || suspect.kind == FindingKind::missed ? suspect.site : route.last.state.position,
                    .spots = std::move(suspect.spots),
                    .area = suspect.area,
                    .steps = route.log.steps.size(),
                    .faultStep = route.faultStep};
    finding.path.reserve(finding.steps);
    for (const Walker::Log::Step& step : route.log.steps) finding.path.push_back(step.position);
    if (const Node ground = stage.nodeOf(route.last.footingSurface)) {
        finding.nodeId = ground.id();
        finding.nodeName = ground.name();
    }
    if (!isFall && !isRegion(suspect.kind)) finding.mark = (*course.zones)[suspect.mark].name;
    if (course.barrier) finding.after = (*course.zones)[*course.barrier].name;
    return finding;
}

/// One audit, from the prepared stage to the report.
class Auditor {
public:
    Auditor(Stage& stage, const AuditOptions& options)
        : stage_(stage), options_(options), course_(stage.course(options)), budget_(options) {}

    Result<AuditReport> run() {
        const std::vector<Solid> solids = stage_.solids();
        if (solids.empty() && course_.platforms->repeating().empty()) {
            return Error{"", "has no level to audit: no collider of a body can touch the character"};
        }
        report_ = {.node = stage_.characterId(),
                   .character = course_.settings(),
                   .spawn = stage_.spawn().position,
                   .seed = options_.seed,
                   .notes = stage_.notes(),
                   .dt = course_.dt,
                   .crouch = options_.crouch,
                   .dropThrough = options_.dropThrough,
                   .largestTrap = options_.largestTrap};
        Status searched = searchAll(solids);
        for (const ZoneId barrier : barriers_) {
            if (searched && budget_.end() == AuditEnd::complete) searched = searchAround(barrier);
        }
        course_.platforms->putBack();
        SUREFOOT_TRY(searched);
        report_.end = budget_.end();
        SUREFOOT_TRY(confirm());
        return std::move(report_);
    }

private:
    Status searchAll(std::span<const Solid> solids) {
        Explorer explorer(course_, options_, budget_);
        SUREFOOT_TRY(explorer.explore(stage_.spawn()));
        course_.platforms->putBack();
        report_.places = explorer.places().size();
        report_.storeys =
            storeysOf(course_, solids, surveyFloor(course_, solids, explorer.places(), options_.executor, report_));
        for (ZoneId id = 0; id < course_.zones->all().size(); ++id) {
            const Zone& zone = (*course_.zones)[id];
            if (zone.after && explorer.visitOf(id)) barriers_.insert(*zone.after);
            if (zone.kind == Zone::Kind::reach && !explorer.visitOf(id) && !explorer.isComplete()) {
                report_.notes.push_back("the search was cut short before it got to " + json::toText(zone.name));
            }
        }
        charge(course_, explorer, gatherSuspects(course_, explorer));
        return {};
    }

    /// Explores again without touching a mark, to see whether those that should follow it can be reached.
    Status searchAround(ZoneId barrier) {
        Course barred = course_;
        barred.barrier = barrier;
        Explorer explorer(barred, options_, budget_);
        SUREFOOT_TRY(explorer.explore(stage_.spawn()));
        charge(barred, explorer, gatherEarlyVisits(barred, explorer));
        return {};
    }

    void charge(const Course& course, const Explorer& explorer, std::vector<Suspect> suspects) {
        report_.playedSeconds += static_cast<double>(explorer.stepsTaken()) * course.dt;
        std::vector<Route> routes(suspects.size());
        Executor* executor = course.platforms->repeating().empty() ? options_.executor : nullptr;
        forEachBatch(executor, suspects.size(), 1, [&](size_t /*worker*/, size_t index, size_t /*end*/) {
            routes[index] = RoutePlanner(course, explorer.places(), stage_.spawn()).plan(suspects[index]);
        });
        for (size_t i = 0; i < suspects.size(); ++i) {
            charges_.push_back({findingOf(course, stage_, std::move(suspects[i]), routes[i]), std::move(routes[i])});
        }
    }

    /// Something that moves, and that the search could not ride, may be the way out of a region.
    [[nodiscard]] bool isDoubtful(const Finding& finding) const {
        const Bounds around = grown(extentOf(finding), 2 * course_.standingHeight());
        return isRegion(finding.kind) && std::ranges::any_of(course_.platforms->irregular(), [&](const Track& track) {
                   return overlaps(track.sweep, around);
               });
    }

    /// Puts each finding in one of the report's two lists.
    Status confirm() {
        std::ranges::stable_sort(charges_, {}, [](const Charge& each) { return each.finding.kind; });
        for (auto& [finding, route] : charges_) {
            const Result<bool> reproduced = stage_.rehearse(route, finding);
            SUREFOOT_TRY(reproduced);
            // A mark that was not reached is a fault whatever becomes of the route towards it.
            const bool holds = finding.kind == FindingKind::missed || (*reproduced && !isDoubtful(finding));
            (holds ? report_.findings : report_.unconfirmed).push_back(std::move(finding));
        }
        return {};
    }

    Stage& stage_;
    const AuditOptions& options_;
    Course course_;
    Budget budget_;
    AuditReport report_;
    std::set<ZoneId> barriers_;
    std::vector<Charge> charges_;
};

}  // namespace
}  // namespace audit

Result<AuditReport> auditLevel(Simulation& simulation, const AuditOptions& options) {
    SUREFOOT_TRY(requireLimit("largestTrap", options.largestTrap));
    SUREFOOT_TRY(requireLimit("timeBudget", options.timeBudget));
    if (const Status valid = validate(options.marks); !valid) return valid.error().within("marks");
    const StandardFloatMode floatMode;
    audit::Stage stage(simulation);
    SUREFOOT_TRY(stage.prepare(options));
    return audit::Auditor(stage, options).run();
}

}  // namespace surefoot
