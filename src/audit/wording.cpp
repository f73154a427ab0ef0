#include "audit/wording.hpp"

#include <algorithm>

#include "json/utf8.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {
namespace audit {

std::string decimal(double value, int decimals) {
    double factor = 1;
    while (decimals-- > 0) factor *= 10;
    return json::toText(std::round(value * factor) / factor);
}

std::string pointText(const Vec3& point) {
    return '(' + decimal(point.x) + ", " + decimal(point.y) + ", " + decimal(point.z) + ')';
}

std::string escaped(std::string_view text) {
    std::string html;
    while (!text.empty()) {
        const json::Character character = json::firstCharacter(text);
        if (!character.valid || json::isSurrogate(character.point) || character.point < 0x20) {
            html += "&#xFFFD;";
        } else if (std::string_view("<>&\"'").find(text[0]) != std::string_view::npos) {
            html += "&#" + std::to_string(character.point) + ';';
        } else {
            html += text.substr(0, character.size);
        }
        text.remove_prefix(character.size);
    }
    return html;
}

Bounds extentOf(const Finding& finding) {
    Bounds bounds{finding.site, finding.site};
    for (const Vec3& spot : finding.spots) bounds = merged(bounds, spot);
    return bounds;
}

std::string sizeText(const Finding& finding) {
    if (finding.kind == FindingKind::missed)
        return "which is the nearest that it gets to " + json::toText(finding.mark);
    if (finding.kind == FindingKind::skip) {
        const std::string early = finding.after.empty() ? "" : " before " + json::toText(finding.after);
        return "where it gets to " + json::toText(finding.mark) + early;
    }
    if (finding.kind != FindingKind::fall) return "about " + decimal(finding.area, finding.area < 10 ? 1 : 0) + " m²";
    const Bounds extent = extentOf(finding);
    if (length(extent.high - extent.low) < 0.2) return "at one spot";
    return "edge spans " + decimal(extent.high.x - extent.low.x, 1) + " by " +
           decimal(extent.high.z - extent.low.z, 1) + " m";
}

std::string inputFileName(const Finding& finding, size_t index) {
    return std::string(kindName(finding.kind)) + '-' + std::to_string(index + 1) + ".jsonl";
}

std::string shellWord(std::string_view word) {
    const auto isPlain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '+' && c <= ':') || c == '_' || c == '=';
    };
    if (!word.empty() && std::ranges::all_of(word, isPlain)) return std::string(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + '\'';
}

}  // namespace audit

std::string_view kindName(FindingKind kind) {
    switch (kind) {
        case FindingKind::fall:
            return "fall";
        case FindingKind::trap:
            return "trap";
        case FindingKind::oneWay:
            return "one-way";
        case FindingKind::skip:
            return "skip";
        case FindingKind::missed:
            return "missed";
    }
    return {};
}

std::vector<std::string> inputFileNames(const AuditReport& report) {
    std::vector<std::string> names;
    for (const Finding* finding : report.numbered()) {
        names.push_back(audit::inputFileName(*finding, names.size()));
    }
    return names;
}

std::string Finding::describe() const {
    std::string text = std::string(kindName(kind)) + (kind == FindingKind::missed ? ": it stops at " : " at ");
    text += audit::pointText(position);
    if (!nodeId.empty()) text += " on " + json::toText(nodeName.empty() ? nodeId : nodeName);
    return text + ", " + audit::sizeText(*this) + (accepted ? " (accepted)" : "");
}

}  // namespace surefoot
