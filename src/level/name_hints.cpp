#include "level/name_hints.hpp"

#include "level/names.hpp"

namespace surefoot::level {
namespace {

constexpr std::pair<std::string_view, PartForm> godotSuffixes[] = {
    {"noimp", PartForm::nothing},   {"convcolonly", PartForm::hull}, {"colonly", PartForm::triangles},
    {"rigid", PartForm::prop},      {"convcol", PartForm::hull},     {"col", PartForm::triangles},
    {"navmesh", PartForm::nothing}, {"occonly", PartForm::nothing},  {"vehicle", PartForm::nothing},
    {"wheel", PartForm::nothing}};

/// Godot ignores case, and the number that a modeller gives to a copy. It also takes `$` and the suffix anywhere.
bool hasGodotSuffix(std::string_view name, std::string_view suffix) {
    const std::string stem = lowerCase(name.substr(0, name.find_last_not_of("0123456789 ._") + 1));
    if (stem.find('$' + std::string(suffix)) != std::string::npos) return true;
    if (stem.size() <= suffix.size() || !stem.ends_with(suffix)) return false;
    const char joiner = stem[stem.size() - suffix.size() - 1];
    return joiner == '-' || joiner == '_';
}

std::optional<PartForm> godotFormOf(const PartNames& names) {
    for (const std::string* name : {&names.name, &names.alias}) {
        for (const auto& [suffix, form] : godotSuffixes) {
            if (hasGodotSuffix(*name, suffix)) return form;
        }
    }
    return std::nullopt;
}

/// What follows the prefix of one of Unreal's collision meshes: convex, box, sphere or capsule.
std::optional<std::string_view> afterUnrealPrefix(std::string_view name) {
    const std::string start = lowerCase(name.substr(0, 4));
    if (start == "ucx_" || start == "ubx_" || start == "usp_" || start == "ucp_") return name.substr(4);
    return std::nullopt;
}

/// The name less a last number that follows `_` or `.`, if it has one.
std::optional<std::string_view> withoutNumber(std::string_view name) {
    const size_t joiner = name.find_last_not_of("0123456789");
    if (joiner == name.npos || joiner + 1 == name.size() || (name[joiner] != '_' && name[joiner] != '.')) return {};
    return name.substr(0, joiner);
}

}  // namespace

bool godotSkips(std::string_view name) { return hasGodotSuffix(name, "noimp"); }

NameHints::NameHints(const std::vector<PartNames>& meshes, LevelBuilder& builder)
    : convention_(builder.options().names) {
    if (builder.options().plainMeshes) return;
    std::set<std::string_view> known;
    if (convention_ == NameConvention::unreal) {
        for (const PartNames& mesh : meshes) known.insert({mesh.name, mesh.alias});
    }
    const PartNames *firstGodot = nullptr, *firstUnreal = nullptr;
    for (const PartNames& mesh : meshes) {
        if (const std::optional<PartForm> form = godotFormOf(mesh)) {
            if (firstGodot == nullptr) firstGodot = &mesh;
            marksWhatIsSolid_ = marksWhatIsSolid_ || form != PartForm::nothing;
        }
        std::optional<std::string_view> owner = afterUnrealPrefix(mesh.name);
        if (owner && firstUnreal == nullptr) firstUnreal = &mesh;
        if (!owner || convention_ != NameConvention::unreal) continue;
        while (owner && !known.contains(*owner)) owner = withoutNumber(*owner);
        if (owner && !owner->empty()) {
            replacedByHulls_.emplace(*owner);
        } else {
            builder.note("a collision mesh is named after no mesh, so it is solid and replaces none", mesh.name);
        }
    }
    if (convention_ != NameConvention::none) return;
    if (firstGodot != nullptr) {
        builder.warn("names such as " + excerpt(firstGodot->name) +
                     " have Godot's suffixes, which are not being honoured; --names godot does that");
    }
    if (firstUnreal != nullptr) {
        builder.warn("names such as " + excerpt(firstUnreal->name) +
                     " mark Unreal's collision meshes, which are not being honoured; --names unreal does that");
    }
}

std::optional<PartForm> NameHints::formOf(const PartNames& names) const {
    if (convention_ == NameConvention::godot) {
        const std::optional<PartForm> form = godotFormOf(names);
        return form || !marksWhatIsSolid_ ? form : PartForm::nothing;
    }
    if (convention_ != NameConvention::unreal) return std::nullopt;
    if (afterUnrealPrefix(names.name)) return PartForm::hulls;
    if (replacedByHulls_.contains(names.name) || replacedByHulls_.contains(names.alias)) return PartForm::nothing;
    return std::nullopt;
}

}  // namespace surefoot::level
