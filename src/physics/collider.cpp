#include "surefoot/physics/collider.hpp"

#include <charconv>

#include "base/checks.hpp"
#include "physics/poses.hpp"
#include "physics/registry.hpp"

namespace surefoot {
namespace {

Status checkMaterial(const Material& material) {
    SUREFOOT_TRY(requireNonNegative("friction", material.friction));
    SUREFOOT_TRY(requireNonNegative("restitution", material.restitution));
    SUREFOOT_TRY(requireNonNegative("density", material.density));
    SUREFOOT_TRY(requireNonNegative("rollingFriction", material.rollingFriction.value_or(0)));
    return requireNonNegative("spinningFriction", material.spinningFriction.value_or(0));
}

Status nestedIn(std::string_view field, const Status& status) {
    return status ? status : Status(status.error().within(field));
}

/// Two hexadecimal digits each. As one text, a large level's indices are quick to hash and to save.
std::string textOfIndices(const std::vector<uint8_t>& indices) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text(2 * indices.size(), '0');
    for (size_t i = 0; i < indices.size(); ++i) {
        text[2 * i] = digits[indices[i] >> 4];
        text[2 * i + 1] = digits[indices[i] & 15];
    }
    return text;
}

std::vector<uint8_t> indicesOfText(std::string_view text) {
    std::vector<uint8_t> indices(text.size() / 2);
    for (size_t i = 0; i < indices.size(); ++i) std::from_chars(&text[2 * i], &text[2 * i] + 2, indices[i], 16);
    return indices;
}

/// Others share the materials, so a visit works on a copy, which replaces them only if a reader has changed it.
void describeSurfaceMaterials(Fields& fields, std::shared_ptr<const SurfaceMaterials>& shared) {
    const SurfaceMaterials none;
    const SurfaceMaterials& given = shared ? *shared : none;
    const std::string givenIndices = textOfIndices(given.indices);
    std::vector<SurfaceMaterial> list = given.list;
    std::string indices = givenIndices;
    fields("surfaceMaterials", list);
    fields("surfaceMaterialIndices", indices);
    if (list == given.list && indices == givenIndices) return;
    shared = list.empty() ? nullptr : shareMaterials(std::move(list), indicesOfText(indices));
}

}  // namespace

static void describeMembers(Fields& fields, Material& material) {
    fields("friction", material.friction);
    fields("restitution", material.restitution);
    fields("density", material.density);
    fields("rollingFriction", material.rollingFriction);
    fields("spinningFriction", material.spinningFriction);
}

void describe(Fields& fields, Material& material) {
    fields.builtIn("Material", [&](Fields& members) { describeMembers(members, material); });
}

void describe(Fields& fields, SurfaceMaterial& material) {
    fields("name", material.name);
    fields("traction", material.traction);
    fields("speedScale", material.speedScale);
    fields("velocity", material.velocity);
    fields("oneWay", material.oneWay);
    fields("walkable", material.walkable);
}

static void describeMembers(Fields& fields, ColliderDef& def) {
    fields("shape", def.shape);
    fields("offset", def.offset);
    fields("sensor", def.sensor);
    fields("collisionGroups", def.filter.groups);
    fields("collisionMask", def.filter.mask);
    fields("friction", def.friction);
    fields("restitution", def.restitution);
    fields("density", def.density);
    fields("material", def.material);
    describeSurfaceMaterials(fields, def.surfaceMaterials);
    fields("detectsCharacters", def.detectsCharacters);
}

void describe(Fields& fields, ColliderDef& def) {
    fields.builtIn("ColliderDef", [&](Fields& members) { describeMembers(members, def); });
}

void detail::describe(Fields& fields, ColliderState& state) {
    fields("body", state.body);
    fields("placement", state.placement);
}

Result<Collider::Parts> Collider::make(ColliderDef def) {
    if (!def.shape) return Error{"shape", "is required"};
    SUREFOOT_TRY(nestedIn("shape", validate(*def.shape)));
    SUREFOOT_TRY(requireFinite("offset", def.offset));
    if (!is3d(*def.shape)) SUREFOOT_TRY(nestedIn("offset", requireInPlane(def.offset)));
    SUREFOOT_TRY(nestedIn("material", checkMaterial(def.material.value_or(Material{}))));
    SUREFOOT_TRY(checkMaterial(materialOf(def)));
    if (def.surfaceMaterials) SUREFOOT_TRY(validate(*def.surfaceMaterials, *def.shape));
    return Parts{{}, std::move(def)};
}

Status Collider::configure(ColliderDef def) const {
    Result<Parts> parts = make(std::move(def));
    if (!parts) return parts.error();
    const std::optional<RigidBody> owner = body();
    std::swap(editSettings(), parts->settings);
    detail::Registry* registry = cache().registry;
    if (!owner) {
        if (registry != nullptr) registry->touch(host().handle());
        return {};
    }
    Status status = registry->revise(*this);
    if (!status) editSettings() = std::move(parts->settings);
    return status;
}

std::optional<RigidBody> Collider::body() const {
    detail::Registry* registry = cache().registry;
    if (registry == nullptr) return std::nullopt;
    registry->settle();
    return state().body ? registry->scene().node(state().body).get<RigidBody>() : std::nullopt;
}

}  // namespace surefoot
