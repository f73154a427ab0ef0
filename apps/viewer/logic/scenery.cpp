#include "logic/scenery.hpp"

#include "surefoot/character/swept_character.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::viewer {
namespace {

constexpr DebugColour markerColour{255, 255, 255, 255}, pastColour{255, 60, 110, 255}, futureColour{255, 214, 40, 255},
    findingColour{255, 30, 30, 255};

/// Near the camera, on whole squares of the grid, and rarely changing, since the level is built again when it does.
Vec3 originNear(const Vec3& focus, const Vec3& present) {
    if (length(focus - present) < 1000) return present;
    return {10 * std::round(focus.x / 10), 10 * std::round(focus.y / 10), 10 * std::round(focus.z / 10)};
}

}  // namespace

void Scenery::markLine(const Vec3& from, const Vec3& to, DebugColour colour) {
    for (const Vec3& end : {from - options.origin, to - options.origin}) {
        moving.lines.push_back(
            {{static_cast<float>(end.x), static_cast<float>(end.y), static_cast<float>(end.z)}, {}, colour});
    }
}

void Scenery::markRing(const Vec3& centre, const Vec3& normal, double radius, DebugColour colour) {
    constexpr int sides = 32;
    const Vec3 spoke = normalized(cross(normal, std::abs(normal.x) < 0.9 ? Vec3{1, 0, 0} : Vec3{0, 0, 1})) * radius;
    const auto point = [&](int i) { return centre + rotate(rotationAbout(normal, 2 * math::pi * i / sides), spoke); };
    for (int side = 0; side < sides; ++side) markLine(point(side), point(side + 1), colour);
}

void Scenery::markGround(const Session& session) {
    const std::optional<MoverSettings> settings = session.settings();
    blotRadius = 0;
    if (!settings) return;
    const Vec3 centre = session.matrixOf(session.hero()).column(3);
    const std::array self{session.hero().handle().bits()};
    const auto hit = castRay(session.simulation().world().surfaces(), {centre, {0, -1, 0}},
                             {.filter = settings->filter, .ignoreOwners = self});
    if (!hit || !*hit) return;
    const SurfaceHit& ground = **hit;
    blotCentre = ground.point - options.origin;
    blotRadius = settings->radius;
    if (session.hero().get<SweptCharacter>()->grounded()) return;
    markRing(ground.point + ground.normal * 0.02, ground.normal, settings->radius, markerColour);
    const double gap = ground.distance - settings->halfHeight - settings->radius;
    if (gap > 0) markLine(ground.point, ground.point + Vec3{0, gap, 0}, markerColour);
}

void Scenery::markPath(const Session& session) {
    // Five minutes each way at the usual rate, so that a long session does not slow the frames.
    constexpr size_t mostSteps = 18000;
    const std::span<const Vec3> trail = session.trail();
    const size_t now = session.step();
    for (size_t step = std::max(now, mostSteps) - mostSteps + 1; step < std::min(trail.size(), now + mostSteps);
         ++step) {
        markLine(trail[step - 1], trail[step], step <= now ? pastColour : futureColour);
    }
}

void Scenery::update(const Stage& stage, const Shown& shown, const View& view) {
    const Session& session = stage.session();
    const NodeId hero = session.hero() ? session.hero().handle() : NodeId();
    const double slopeLimit = session.settings().value_or(MoverSettings()).slopeLimit;
    options = {.origin = originNear(view.focus, options.origin),
               .slopeLimit = shown.walkable ? std::optional(slopeLimit) : std::nullopt,
               .sensors = shown.sensors,
               .contacts = shown.contacts,
               .groundNormals = shown.groundNormals,
               .highlighted = hero,
               .hidden = view.inHero ? hero : NodeId(),
               .matrixOf = [&session](Node node) { return session.matrixOf(node); }};
    stillChanged = drawer_.drawStill(session.simulation(), options, still);
    drawer_.drawMoving(session.simulation(), options, moving);

    markGround(session);
    if (shown.path) markPath(session);
    if (const ListedFinding* finding = stage.finding()) {
        for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
            markRing(finding->position, axis, 0.7, findingColour);
        }
    }
}

}  // namespace surefoot::viewer
