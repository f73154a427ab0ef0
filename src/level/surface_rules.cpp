#include "surefoot/level/surface_rules.hpp"

#include "base/checks.hpp"
#include "json/messages.hpp"
#include "level/gltf_field.hpp"
#include "level/names.hpp"
#include "surefoot/base/files.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {
namespace level {
namespace {

constexpr int surfaceRulesVersion = 1;
/// Each part of a level is tried against every rule.
constexpr size_t mostSurfaceRules = 1000, mostSurfaceRuleBytes = size_t{1} << 20;

SurfaceRule readSurfaceRule(const GltfField& field) {
    SurfaceRule rule{std::string(field["material"].text()), std::string(field["node"].text())};
    if (const GltfField volume = field["volume"]; volume.present()) {
        field.requireKeysAmong({"material", "node", "volume", "current", "depth"}, "a volume");
        const VolumeKind kind = volume.oneOf({"water", "ladder"}) == 0 ? VolumeKind::water : VolumeKind::ladder;
        rule.volume = {kind, field["current"].vector()};
        rule.depth = field["depth"].number(0);
    } else {
        field.requireKeysAmong(
            {"material", "node", "name", "traction", "speedScale", "velocity", "oneWay", "walkable", "solid", "volume"},
            "a surface");
        rule.surface = {.name = cleanName(field["name"].text()),
                        .traction = field["traction"].number(1),
                        .speedScale = field["speedScale"].number(1),
                        .velocity = field["velocity"].vector(),
                        .oneWay = field["oneWay"].flag(false),
                        .walkable = field["walkable"].flag(true)};
        rule.solid = field["solid"].flag(true);
    }
    if (rule.material.empty() && rule.node.empty()) field.refuse("needs a material or a node to match; \"*\" is any");
    if (const Status valid = validate(rule); !valid) field[valid.error().field].refuse(valid.error().message);
    return rule;
}

Result<std::vector<SurfaceRule>> parseSurfaceRules(std::string_view text) {
    const Result<json::Value> document = json::parse(text);
    SUREFOOT_TRY(document);
    if (document->isObject()) SUREFOOT_TRY(json::requireVersion(*document, surfaceRulesVersion, text));
    try {
        const GltfField root(*document);
        root.requireKeysAmong({"formatVersion", "surfaces"}, "a file of surfaces");
        const GltfField list = root["surfaces"];
        if (!list.present()) list.refuse("is missing");
        if (list.size() > mostSurfaceRules) list.refuse("has more than the limit of 1000 rules");
        std::vector<SurfaceRule> rules;
        rules.reserve(list.size());
        for (size_t i = 0; i < list.size(); ++i) rules.push_back(readSurfaceRule(list.item(i)));
        return rules;
    } catch (const GltfRefusal& refusal) {
        return json::placed(refusal.error, text, *refusal.place);
    }
}

}  // namespace
}  // namespace level

Status validate(const SurfaceRule& rule) {
    SUREFOOT_TRY(validate(rule.surface));
    if (rule.volume) SUREFOOT_TRY(validate(*rule.volume));
    return requireWithin("depth", rule.depth, 0, 1e6);
}

Result<std::vector<SurfaceRule>> loadSurfaceRules(const std::string& path) {
    const Result<std::string> text = readTextFile(path, level::mostSurfaceRuleBytes);
    SUREFOOT_TRY(text);
    Result<std::vector<SurfaceRule>> rules = level::parseSurfaceRules(*text);
    if (!rules) return rules.error().inFile(inputName(path));
    return rules;
}

}  // namespace surefoot
