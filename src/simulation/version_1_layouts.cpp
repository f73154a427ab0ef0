// The built-in types as release 1.0.0 wrote them into snapshots. This is a record of stored bytes: a change to a type
// or to its `describe` must not be copied here.

#include <initializer_list>

#include "simulation/snapshot_version_1.hpp"

namespace surefoot::detail {
namespace version1 {
namespace {

using Layout = Version1Layout;

/// Fields of one type that follow each other.
struct Group {
    std::initializer_list<std::string_view> names;
    Layout layout;
};

void fields(StoredRow& row, ByteReader& bytes, std::initializer_list<Group> groups) {
    for (const Group& group : groups) {
        for (const std::string_view name : group.names) {
            row.open(FieldTag::named, name);
            group.layout(row, bytes);
            row.close();
        }
    }
}

template <FieldTag Tag, size_t Size = 0>
void value(StoredRow& row, ByteReader& /*bytes*/) {
    row.take(Tag, Size);
}

constexpr Layout flag = value<FieldTag::boolean, 1>, real = value<FieldTag::real, 8>, text = value<FieldTag::text>;
constexpr Layout u8 = value<FieldTag::unsignedInteger, 1>, u32 = value<FieldTag::unsignedInteger, 4>,
                 u64 = value<FieldTag::unsignedInteger, 8>;

void nothing(StoredRow& /*row*/, ByteReader& /*bytes*/) {}

template <Layout... Alternatives>
void oneOf(StoredRow& row, ByteReader& bytes) {
    constexpr std::array alternatives{Alternatives...};
    const uint64_t chosen = row.take(FieldTag::choice);
    if (chosen >= alternatives.size()) return bytes.fail();
    alternatives[chosen](row, bytes);
}

template <Layout Value>
constexpr Layout optional = oneOf<nothing, Value>;

void elements(StoredRow& row, ByteReader& bytes, Layout element, uint64_t count) {
    for (; count > 0 && bytes.ok(); --count) {
        row.open(FieldTag::element);
        element(row, bytes);
        row.close();
    }
}

template <Layout Element, size_t Count>
void array(StoredRow& row, ByteReader& bytes) {
    elements(row, bytes, Element, Count);
}

template <Layout Element>
void list(StoredRow& row, ByteReader& bytes) {
    elements(row, bytes, Element, row.take(FieldTag::choice));
}

// clang-format off
void vec2(StoredRow& row, ByteReader& bytes) { fields(row, bytes, {{{"x", "y"}, real}}); }
void vec3(StoredRow& row, ByteReader& bytes) { fields(row, bytes, {{{"x", "y", "z"}, real}}); }
void quat(StoredRow& row, ByteReader& bytes) { fields(row, bytes, {{{"x", "y", "z", "w"}, real}}); }
void pose(StoredRow& row, ByteReader& bytes) { fields(row, bytes, {{{"position"}, vec3}, {{"rotation"}, quat}}); }
void nodeId(StoredRow& row, ByteReader& bytes) { fields(row, bytes, {{{"index", "generation"}, u32}}); }
constexpr Layout target = oneOf<nothing, vec3, nodeId>;

void node(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"id", "name", "type"}, text}, {{"scale", "pivot"}, vec3},
        {{"localMatrix"}, optional<value<FieldTag::bytes, 128>>}, {{"visible"}, flag}, {{"opacity"}, real},
        {{"tags"}, list<text>}, {{"metadata", "data", "unknown"}, text},
        {{"link", "link", "link", "link", "link"}, u32}, {{"pose"}, pose}, {{"version"}, u32}, {{"authority"}, u8},
        {{"enabled"}, flag}, {{"flags", "unseenBy"}, u8}});
}

void bodyDef(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"type"}, u8}, {{"linearDamping", "angularDamping", "gravityScale"}, real}, {{"ccdMode"}, u8},
        {{"physicsWeight", "animationWeight"}, real}, {{"mass"}, optional<real>}, {{"centerOfMass"}, optional<vec3>},
        {{"ccdPredictionDistance"}, optional<real>}, {{"space"}, u8}, {{"inertiaTensor"}, optional<array<real, 9>>},
        {{"position"}, optional<vec3>}, {{"rotation"}, optional<quat>}, {{"reportEvents"}, flag}});
}

void bodyState(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"pose"}, pose}, {{"linearVelocity", "angularVelocity"}, vec3}, {{"nodeDigest"}, u64}, {{"depth"}, u32},
        {{"authority", "duties"}, u8}, {{"registered", "sleeping", "character", "startUsedUp"}, flag}});
}

void material(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"friction", "restitution", "density"}, real}, {{"rollingFriction", "spinningFriction"}, optional<real>}});
}

void colliderDef(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"shape"}, value<FieldTag::shape>}, {{"offset"}, pose}, {{"sensor"}, flag},
        {{"collisionGroups", "collisionMask"}, u32}, {{"friction", "restitution", "density"}, optional<real>},
        {{"material"}, optional<material>}});
}

void colliderState(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {{{"body"}, nodeId}, {{"placement"}, pose}});
}

void poseTarget(StoredRow& row, ByteReader& bytes) {
    pose(row, bytes);
    fields(row, bytes, {{{"previous"}, pose}});
}

template <Layout Value>
void command(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {{{"to"}, Value}, {{"duration", "elapsed"}, real}, {{"from"}, optional<Value>}});
}

void waypoint(StoredRow& row, ByteReader& bytes) { fields(row, bytes, {{{"time"}, real}, {{"position"}, vec3}}); }

void kinematicSettings(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {{{"waypoints"}, list<waypoint>}, {{"loop"}, flag}});
}

void kinematicState(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"move"}, optional<command<vec3>>}, {{"turn"}, optional<command<quat>>}, {{"pathElapsed"}, optional<real>},
        {{"skippedSteps"}, u64}});
}

void motion(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"linearVelocity", "angularVelocity", "linearAcceleration", "angularAcceleration"}, vec3},
        {{"damping", "angularDamping", "maxSpeed", "maxAngularSpeed"}, real}, {{"skippedSteps"}, u64}});
}

void planeCharacter(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"yaw", "moveSpeed", "gravity", "groundHeight", "jumpSpeed", "verticalVelocity"}, real}, {{"grounded"}, flag},
        {{"maxFallSpeed", "intentForward", "intentRight"}, real}, {{"yawUnwritten"}, flag}, {{"skippedSteps"}, u64}});
}

void firstPersonLook(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"pitch", "minPitch", "maxPitch"}, real}, {{"pitchUnwritten"}, flag}, {{"pitchLimitHits"}, u64}});
}

void orbitRig(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"yaw", "pitch", "distance", "minPitch", "maxPitch", "minDistance", "maxDistance"}, real},
        {{"target"}, target}, {{"pitchLimitHits", "skippedSteps"}, u64}});
}

void spring(StoredRow& row, ByteReader& bytes) { fields(row, bytes, {{{"stiffness", "damping"}, real}}); }

void followRig(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"offset"}, vec3}, {{"frame"}, u8}, {{"spring"}, optional<spring>}, {{"target"}, target},
        {{"springPosition"}, optional<vec3>}, {{"springVelocity"}, vec3}, {{"skippedSteps"}, u64}});
}

void lookAt(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {{{"up"}, vec3}, {{"maxAngularSpeed"}, real}, {{"target"}, target}, {{"skippedSteps"}, u64}});
}

void hold(StoredRow& row, ByteReader& bytes) { fields(row, bytes, {{{"wanted", "placed"}, vec3}, {{"distance"}, real}}); }

void cameraGuard(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"radius", "minDistance", "returnSpeed"}, real}, {{"collisionGroups", "collisionMask"}, u32},
        {{"target"}, target}, {{"hold"}, optional<hold>}, {{"skippedSteps"}, u64}});
}

void sweptSettings(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"radius", "halfHeight", "moveSpeed", "gravity", "jumpSpeed", "maxFallSpeed", "stepHeight", "slopeLimit",
          "skinWidth", "groundSnapDistance"}, real},
        {{"maxSlides", "collisionGroups", "collisionMask"}, u32},
        {{"acceleration", "braking", "airAcceleration", "momentumBraking"}, real}, {{"keepPlatformMomentum"}, flag},
        {{"coyoteTime", "jumpBufferTime", "jumpCut"}, real}, {{"airJumps"}, u32},
        {{"crouchScale", "crouchSpeedScale", "eyeSmoothingTime", "pushMass", "pushImpulseScale"}, real},
        {{"pushDynamics"}, flag}, {{"filterSpelling"}, array<optional<real>, 2>}});
}

void sweptState(StoredRow& row, ByteReader& bytes) {
    fields(row, bytes, {
        {{"yaw", "intentForward", "intentRight"}, real},
        {{"yawUnwritten", "wantsCrouch", "jumpReleased", "jumped", "tookOff"}, flag}, {{"worldPosition"}, vec3},
        {{"verticalVelocity"}, real}, {{"grounded", "wedged", "riding", "crouched", "jumping"}, flag},
        {{"airJumpsUsed"}, u8}, {{"ground"}, u64}, {{"groundNormal"}, vec3}, {{"walkVelocity", "momentum"}, vec2},
        {{"coyoteTimeLeft", "jumpBufferLeft", "eyeLag"}, real}, {{"groundVelocity"}, vec3}, {{"groundPose"}, pose},
        {{"translation"}, vec3}, {{"slideCount", "stepUpCount", "budgetExhaustedSteps", "skippedSteps"}, u64}});
}
// clang-format on

struct ComponentLayouts {
    std::string_view name;
    Layout settings, state;
};

constexpr std::array<ComponentLayouts, 12> components{{
    {"rigid-body", bodyDef, bodyState},
    {"collider", colliderDef, colliderState},
    {"swept-character-controller", sweptSettings, sweptState},
    {"pose-target", nothing, poseTarget},
    {"kinematic-controller", kinematicSettings, kinematicState},
    {"motion", nothing, motion},
    {"character-controller", nothing, planeCharacter},
    {"first-person-look", nothing, firstPersonLook},
    {"orbit-rig", nothing, orbitRig},
    {"follow-rig", nothing, followRig},
    {"look-at-constraint", nothing, lookAt},
    {"camera-guard", nothing, cameraGuard},
}};

}  // namespace
}  // namespace version1

Version1Layout version1Layout(RowOf kind, std::string_view name) {
    if (kind == RowOf::node) return version1::node;
    if (kind == RowOf::tracked) return nullptr;
    for (const auto& component : version1::components) {
        if (component.name == name) return kind == RowOf::settings ? component.settings : component.state;
    }
    return nullptr;
}

Version1Layout version1Layout(std::string_view type) {
    if (type == "RigidBodyDef") return version1::bodyDef;
    if (type == "ColliderDef") return version1::colliderDef;
    return type == "Material" ? version1::material : nullptr;
}

Version1Size version1Size(std::string_view type) {
    if (type == "MoverState") return {208, 208};
    if (type == "MoverInput") return {76, 80};
    if (type == "MoverSettings") return {181, 184};
    if (type == "Feel") return {85, 88};
    if (type == "PushSettings") return {17, 24};
    if (type == "MoverContact") return {56, 56};
    return type == "SurfaceHit" || type == "BodyHit" ? Version1Size{72, 72} : Version1Size{};
}

}  // namespace surefoot::detail
