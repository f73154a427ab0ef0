#include <algorithm>
#include <set>

#include "base/checks.hpp"
#include "json/messages.hpp"
#include "level/gltf_field.hpp"
#include "surefoot/audit/marks.hpp"
#include "surefoot/base/files.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {
namespace audit {
namespace {

using level::GltfField;

constexpr int marksVersion = 1;
constexpr size_t mostMarksBytes = size_t{1} << 20;

Status requireModest(std::string_view field, const Vec3& value, double most) {
    for (const double each : {value.x, value.y, value.z}) SUREFOOT_TRY(requireWithin(field, each, -most, most));
    return {};
}

Status checkRegion(const MarkRegion& region) {
    if (region.node.empty() == (region.box == Bounds{})) return Error{"", "needs a box or a node, and not both"};
    if (!region.node.empty()) return {};
    SUREFOOT_TRY(requireModest("box", region.box.low, 1e8));
    SUREFOOT_TRY(requireModest("box", region.box.high, 1e8));
    const Vec3 size = region.box.high - region.box.low;
    if (std::min({size.x, size.y, size.z}) < 1e-3) return Error{"box", "must be at least 1 mm wide, high and deep"};
    return {};
}

/// Checks each mark of a file or of an `AuditMarks`, in their order.
class MarkChecker {
public:
    explicit MarkChecker(const AuditMarks& marks) {
        for (const ReachMark& mark : marks.reach) goals_.insert(mark.name);
    }

    Status operator()(const ReachMark& mark) {
        SUREFOOT_TRY(checkName(mark.name));
        if (!mark.after.empty() && (mark.after == mark.name || !goals_.contains(mark.after))) {
            return Error{"after", "must be the name of another mark to reach, but is " + json::toText(mark.after)};
        }
        return checkRegion(mark.region);
    }
    Status operator()(const AvoidMark& mark) {
        SUREFOOT_TRY(checkName(mark.name));
        return checkRegion(mark.region);
    }
    Status operator()(const Teleporter& teleporter) const {
        SUREFOOT_TRY(requireModest("to", teleporter.to, 1e8));
        return checkRegion(teleporter.region);
    }
    Status operator()(const JumpPad& pad) const {
        SUREFOOT_TRY(requireModest("velocity", pad.velocity, 1e4));
        if (pad.velocity == Vec3{}) return Error{"velocity", "must not be zero"};
        return checkRegion(pad.region);
    }
    Status operator()(const LiftMark& lift) const {
        if (lift.node.empty()) return Error{"node", "must name a node"};
        SUREFOOT_TRY(requireModest("travel", lift.travel, 1e4));
        if (lift.travel == Vec3{}) return Error{"travel", "must not be zero"};
        SUREFOOT_TRY(requireWithin("seconds", lift.seconds, 0.01, 50));
        return requireWithin("wait", lift.wait, 0.01, 10);
    }

private:
    Status checkName(const std::string& name) {
        if (name.empty()) return Error{"name", "is needed, for reports to call the mark by"};
        if (!names_.insert(name).second) return Error{"name", "is that of another mark: " + json::toText(name)};
        return {};
    }

    std::set<std::string> goals_, names_;
};

/// Calls `refuse` with the list, the index and the error of the first bad mark, and returns what that does.
Status checkMarks(const AuditMarks& marks, const auto& refuse) {
    MarkChecker check(marks);
    const auto checkList = [&](const char* key, const auto& list) -> Status {
        for (size_t i = 0; i < list.size(); ++i) {
            if (const Status valid = check(list[i]); !valid) return refuse(key, i, valid.error());
        }
        return {};
    };
    SUREFOOT_TRY(checkList("reach", marks.reach));
    SUREFOOT_TRY(checkList("avoid", marks.avoid));
    SUREFOOT_TRY(checkList("teleporters", marks.teleporters));
    SUREFOOT_TRY(checkList("jumpPads", marks.jumpPads));
    return checkList("lifts", marks.lifts);
}

Vec3 requiredVector(const GltfField& field) {
    if (!field.present()) field.refuse("is missing");
    return field.vector();
}

MarkRegion readRegion(const GltfField& field) {
    MarkRegion region{.node = std::string(field["node"].text())};
    if (const GltfField box = field["box"]; box.present()) {
        if (box.size() != 2) box.refuse("must be two opposite corners, as in [[0, 0, 0], [1, 2, 1]]");
        region.box = merged(merged(Bounds{}, box.item(0).vector()), box.item(1).vector());
    }
    return region;
}

/// A mark on a node needs no name of its own.
std::string readMarkName(const GltfField& field) {
    return std::string(field[field["name"].present() ? "name" : "node"].text());
}

AuditMarks readMarks(const GltfField& root) {
    root.requireKeysAmong({"formatVersion", "reach", "avoid", "teleporters", "jumpPads", "lifts"}, "a file of marks");
    const auto forEach = [&](const char* key, const auto& read) {
        const GltfField list = root[key];
        for (size_t i = 0; i < list.size(); ++i) read(list.item(i));
    };
    AuditMarks marks;
    forEach("reach", [&](const GltfField& field) {
        field.requireKeysAmong({"name", "box", "node", "after"}, "a mark to reach");
        marks.reach.push_back({readMarkName(field), readRegion(field), std::string(field["after"].text())});
    });
    forEach("avoid", [&](const GltfField& field) {
        field.requireKeysAmong({"name", "box", "node"}, "a mark to avoid");
        marks.avoid.push_back({readMarkName(field), readRegion(field)});
    });
    forEach("teleporters", [&](const GltfField& field) {
        field.requireKeysAmong({"box", "node", "to"}, "a teleporter");
        marks.teleporters.push_back({readRegion(field), requiredVector(field["to"])});
    });
    forEach("jumpPads", [&](const GltfField& field) {
        field.requireKeysAmong({"box", "node", "velocity"}, "a jump pad");
        marks.jumpPads.push_back({readRegion(field), requiredVector(field["velocity"])});
    });
    forEach("lifts", [&](const GltfField& field) {
        field.requireKeysAmong({"node", "travel", "seconds", "wait"}, "a lift");
        marks.lifts.push_back({std::string(field["node"].text()), requiredVector(field["travel"]),
                               field["seconds"].number(LiftMark().seconds), field["wait"].number(LiftMark().wait)});
    });
    checkMarks(marks, [&](const char* key, size_t index, const Error& error) -> Status {
        const GltfField mark = root[key].item(index);
        (error.field.empty() ? mark : mark[error.field]).refuse(error.message);
    }).orAbort();
    return marks;
}

Result<AuditMarks> parseMarks(std::string_view text) {
    const Result<json::Value> document = json::parse(text);
    SUREFOOT_TRY(document);
    if (document->isObject()) SUREFOOT_TRY(json::requireVersion(*document, marksVersion, text));
    try {
        return readMarks(GltfField(*document));
    } catch (const level::GltfRefusal& refusal) {
        return json::placed(refusal.error, text, *refusal.place);
    }
}

}  // namespace
}  // namespace audit

Status validate(const AuditMarks& marks) {
    return audit::checkMarks(marks, [](const char* key, size_t index, const Error& error) -> Status {
        return error.within(std::string(key) + '[' + std::to_string(index) + ']');
    });
}

Result<AuditMarks> loadMarks(const std::string& path) {
    const Result<std::string> text = readTextFile(path, audit::mostMarksBytes);
    SUREFOOT_TRY(text);
    Result<AuditMarks> marks = audit::parseMarks(*text);
    if (!marks) return marks.error().inFile(inputName(path));
    return marks;
}

}  // namespace surefoot
