#include <algorithm>

#include "audit/map_svg.hpp"
#include "audit/page_style.hpp"
#include "audit/storeys.hpp"
#include "audit/wording.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace audit {
namespace {

constexpr size_t mostUnreachedRows = 25;

std::string nodeHtml(const std::string& id, const std::string& name) {
    return "<bdi>" + escaped(name.empty() ? id : name) + "</bdi>";
}

std::string figureHtml(std::string_view style, std::string_view label, const std::string& value) {
    return "<div class=\"" + std::string(style) + "\"><dt>" + std::string(label) + "</dt><dd>" + value + "</dd></div>";
}

std::string summaryHtml(const AuditReport& report) {
    const MoverSettings& body = report.character;
    std::string html = "<p class=\"about\">Played for " + decimal(report.playedSeconds / 3600, 1) + " hours as " +
                       nodeHtml(report.node, "") + " with seed " + std::to_string(report.seed) + ": " +
                       decimal(2 * (body.radius + body.halfHeight)) + " m tall, " + decimal(2 * body.radius) +
                       " m wide, walks at " + decimal(body.moveSpeed) + " m/s, steps " + decimal(body.stepHeight) +
                       " m, jumps " + decimal(body.takeOffSpeed() * body.takeOffSpeed() / (-2 * body.gravity)) +
                       " m, climbs " + decimal(body.slopeLimit * 180 / math::pi, 0) + "°.</p>\n";
    const bool complete = report.end == AuditEnd::complete;
    if (!complete) {
        html +=
            "<p class=\"notice\">The search was cut short, so it does not show that the level is sound. These findings "
            "hold, but there may be more, and floor shown as not reached may be within reach.</p>\n";
    }
    for (const std::string& note : report.notes) html += "<p class=\"notice\">Note: " + escaped(note) + ".</p>\n";
    html += "<dl>";
    for (const auto& [kind, label] : {std::pair{FindingKind::fall, "Falls"},
                                      {FindingKind::trap, "Traps"},
                                      {FindingKind::oneWay, "One-way regions"},
                                      {FindingKind::skip, "Skips"},
                                      {FindingKind::missed, "Marks missed"}}) {
        const auto count = std::ranges::count(report.findings, kind, &Finding::kind);
        if (count == 0 && kind >= FindingKind::skip) continue;
        const std::string figure = complete    ? std::to_string(count)
                                   : count > 0 ? std::to_string(count) + "+"
                                               : "unknown";
        html += figureHtml(count > 0 ? kindName(kind) : "", label, figure);
    }
    html += figureHtml("", "Coverage", decimal(100 * report.coverage(), 1) + "%") +
            figureHtml("", "Floor reached", decimal(report.reachedArea, 0) + " m²");
    if (report.roofArea > 0) html += figureHtml("", "Roofs left out", decimal(report.roofArea, 0) + " m²");
    return html + R"(</dl><p class="legend"><span><i class="reached"></i>reached (paler is higher)</span>)"
                  R"(<span><i class="unreached"></i>not reached</span><span><i class="wall"></i>wall</span>)"
                  R"(<span><i class="spawn"></i>spawn</span><span><i class="fall"></i>fall</span>)"
                  R"(<span><i class="trap"></i>trap</span><span><i class="one-way"></i>one-way</span>)"
                  R"(<span><i class="skip"></i>skip or missed mark</span>)"
                  "<span>Point at a number to see its route.</span></p>\n";
}

const char* findingHeading(FindingKind kind) {
    switch (kind) {
        case FindingKind::fall:
            return "Falls out of the level";
        case FindingKind::trap:
            return "Cannot get out";
        case FindingKind::oneWay:
            return "Cannot get back to the spawn";
        case FindingKind::skip:
            return "Gets where it must not";
        case FindingKind::missed:
            return "Cannot get where it must";
    }
    return "";
}

std::string findingHtml(const AuditReport& report, const Finding& finding, size_t index,
                        const std::vector<std::string>& commands) {
    const std::string number = std::to_string(index + 1);
    const char* remark = index >= report.findings.size() ? " (unconfirmed: something that moves may change this)"
                         : finding.accepted              ? " (accepted)"
                                                         : "";
    const std::string ground = finding.nodeId.empty() ? "" : " on " + nodeHtml(finding.nodeId, finding.nodeName);
    std::string html = "<article class=\"finding " + styleOf(report, finding) + "\" id=\"finding-" + number +
                       "\"><h3><b>" + number + "</b>" + findingHeading(finding.kind) + remark +
                       "</h3><p class=\"quiet\">At " + pointText(finding.position) + ground + ", <bdi>" +
                       escaped(sizeText(finding)) + "</bdi>.</p>";
    for (const std::string& command : commands) html += "<code>" + escaped(command) + "</code>";
    return html + "</article>\n";
}

std::string storeyHtml(const AuditReport& report, size_t storey, const AuditPageOptions& page) {
    std::string html = "<h2>Floor " + std::to_string(storey + 1);
    if (const std::vector<FloorTile>& tiles = report.storeys[storey].tiles; !tiles.empty()) {
        const auto [low, high] = std::ranges::minmax(tiles, {}, [](const FloorTile& tile) { return tile.centre.y; });
        const auto reached = static_cast<double>(std::ranges::count(tiles, true, &FloorTile::reached));
        html += "<small>y from " + decimal(low.centre.y, 1) + " to " + decimal(high.centre.y, 1) + " m, " +
                decimal(100 * reached / static_cast<double>(tiles.size()), 0) + "% reached</small>";
    }
    const std::vector<const Finding*> findings = report.numbered();
    const std::vector<std::string> files = inputFileNames(report);
    std::string list;
    for (size_t i = 0; i < findings.size(); ++i) {
        if (storeyOfCentre(report, findings[i]->position) != storey) continue;
        std::vector<std::string> commands;
        if (!page.playCommand.empty()) commands.push_back(playCommand(page, report, i));
        commands.push_back(reproduceCommand(page, files[i], *findings[i]));
        list += findingHtml(report, *findings[i], i, commands);
    }
    if (list.empty()) list = "<p class=\"quiet\">No finding starts on this floor.</p>";
    return html + "</h2><section class=\"storey\">" + mapSvg(report, storey) + "<div>" + list + "</div></section>\n";
}

std::string unreachedHtml(const AuditReport& report) {
    if (report.unreached.empty()) return "";
    const size_t rows = std::min(report.unreached.size(), mostUnreachedRows);
    std::string html = "<h2>Floor that was not reached<small>the first " + std::to_string(rows) + " of " +
                       std::to_string(report.unreached.size()) +
                       "</small></h2><table><tr><th>Area<th>Position<th>Floor<th>Node\n";
    for (const UnreachedFloor& floor : std::span(report.unreached).first(rows)) {
        html += "<tr><td>" + decimal(floor.area, 1) + " m²<td>" + pointText(floor.position) + "<td>" +
                (floor.roof ? "roof" : std::to_string(storeyAt(report.storeys, floor.position.y) + 1)) + "<td>" +
                nodeHtml(floor.nodeId, floor.nodeName) + '\n';
    }
    return html + "</table>\n";
}

}  // namespace
}  // namespace audit

std::string reproduceCommand(const AuditPageOptions& page, const std::string& fileName, const Finding& finding) {
    std::string command;
    for (const std::string& word : page.runCommand) command += audit::shellWord(word) + ' ';
    return command + "--inputs " + audit::shellWord(page.inputFolder + fileName) + " --steps " +
           std::to_string(finding.steps);
}

std::string playCommand(const AuditPageOptions& page, const AuditReport& report, size_t index) {
    std::string command;
    for (const std::string& word : page.playCommand) command += audit::shellWord(word) + ' ';
    if (!page.findingsFile.empty()) {
        return command + "--findings " + audit::shellWord(page.findingsFile) + " --finding " +
               std::to_string(index + 1);
    }
    const Finding& finding = *report.numbered()[index];
    return command + "--inputs " + audit::shellWord(page.inputFolder + audit::inputFileName(finding, index)) +
           " --step " + std::to_string(SavedFinding{.faultStep = finding.faultStep}.stepBeforeFault(report.dt));
}

std::string auditHtml(const AuditReport& report, const AuditPageOptions& page) {
    const std::string title = audit::escaped(page.title);
    std::string html =
        "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>Audit of " +
        title + "</title>\n<style>" + std::string(audit::pageStyle) + "</style>\n<h1>Audit of <bdi>" + title +
        "</bdi></h1>\n" + audit::summaryHtml(report);
    for (size_t storey = 0; storey < report.storeys.size(); ++storey) html += audit::storeyHtml(report, storey, page);
    return html + audit::unreachedHtml(report) + "</html>\n";
}

}  // namespace surefoot
