#include "surefoot/audit/audit.hpp"

#include "audit/stage.hpp"
#include "audit/storeys.hpp"
#include "audit/wording.hpp"
#include "base/checks.hpp"
#include "base/parallel.hpp"

namespace surefoot {
namespace audit {
namespace {

std::vector<Route> planRoutes(const Course& course, const Stage& stage, const Explorer& explorer,
                              const std::vector<Suspect>& suspects, Executor* executor) {
    std::vector<Route> routes(suspects.size());
    forEachBatch(executor, suspects.size(), 1, [&](size_t /*worker*/, size_t index, size_t /*end*/) {
        routes[index] = RoutePlanner(course, explorer.places(), stage.spawn()).plan(suspects[index]);
    });
    return routes;
}

Finding findingOf(const Stage& stage, Suspect suspect, const Route& route) {
    const bool isFall = suspect.kind == FindingKind::fall;
    Finding finding{.kind = suspect.kind,
                    .position = isFall ? route.last.footing : route.last.state.position,
                    .site = isFall ? suspect.fall.brink : route.last.state.position,
                    .spots = std::move(suspect.spots),
                    .area = suspect.area,
                    .steps = route.log.positions.size(),
                    .path = route.log.positions};
    if (const Node ground = stage.nodeOf(route.last.footingSurface)) {
        finding.nodeId = ground.id();
        finding.nodeName = ground.name();
    }
    return finding;
}

/// Puts each finding in one of the report's two lists.
Status confirm(Stage& stage, std::vector<Finding> findings, const std::vector<Route>& routes, AuditReport& report) {
    // A lift may be the way out of a region, but a fall that can be shown is a fall.
    std::vector<Bounds> regions;
    const double reach = 2 * (report.character.radius + report.character.halfHeight);
    for (const Finding& finding : findings) {
        if (finding.kind != FindingKind::fall) regions.push_back(grown(extentOf(finding), reach));
    }
    const Result<std::vector<bool>> visited = stage.findVisited(regions);
    SUREFOOT_TRY(visited);
    for (size_t i = 0, region = 0; i < findings.size(); ++i) {
        const Result<bool> reproduced = stage.rehearse(routes[i], findings[i]);
        SUREFOOT_TRY(reproduced);
        const bool doubted = findings[i].kind != FindingKind::fall && (*visited)[region++];
        (*reproduced && !doubted ? report.findings : report.unconfirmed).push_back(std::move(findings[i]));
    }
    return {};
}

}  // namespace
}  // namespace audit

Result<AuditReport> auditLevel(Simulation& simulation, const AuditOptions& options) {
    using namespace audit;
    SUREFOOT_TRY(requireLimit("largestTrap", options.largestTrap));
    SUREFOOT_TRY(requireLimit("timeBudget", options.timeBudget));
    const StandardFloatMode floatMode;
    Stage stage(simulation);
    SUREFOOT_TRY(stage.prepare(options.node));
    const Course course = stage.course();
    const std::vector<Solid> solids = stage.solids();
    if (solids.empty()) return Error{"", "has no level to audit: no collider of a body can touch the character"};

    Explorer explorer(course, options);
    SUREFOOT_TRY(explorer.explore(stage.spawn()));
    AuditReport report{.node = stage.characterId(),
                       .character = course.settings(),
                       .spawn = stage.spawn().position,
                       .seed = options.seed,
                       .end = explorer.end(),
                       .places = explorer.places().size(),
                       .playedSeconds = static_cast<double>(explorer.stepsTaken()) * course.dt};
    report.storeys =
        storeysOf(course, solids, surveyFloor(course, solids, explorer.places(), options.executor, report));

    std::vector<Suspect> suspects = gatherSuspects(course, explorer);
    const std::vector<Route> routes = planRoutes(course, stage, explorer, suspects, options.executor);
    std::vector<Finding> findings;
    findings.reserve(suspects.size());
    for (size_t i = 0; i < suspects.size(); ++i)
        findings.push_back(findingOf(stage, std::move(suspects[i]), routes[i]));
    SUREFOOT_TRY(confirm(stage, std::move(findings), routes, report));
    return report;
}

}  // namespace surefoot
