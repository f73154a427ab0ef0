#include "surefoot/debug/debug_geometry.hpp"

#include <map>

#include "debug/sketch.hpp"
#include "geometry/world/surface_store.hpp"
#include "surefoot/character/character_system.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/physics/joint.hpp"
#include "surefoot/physics/volumes.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {
namespace {

using debug::Corner;
using debug::Sketch;

/// A registered collider, as the world has it.
struct PlacedCollider {
    Collider collider;
    RigidBody body;
    const Shape& shape;  ///< Extruded, in a 2D world.
    Pose pose;
    const SurfaceMaterials* materials;

    [[nodiscard]] bool still() const { return body.type() == BodyType::fixed && !collider.def().sensor; }
};

void forEachPlacedCollider(const Simulation& simulation, const auto& visit) {
    const CollisionWorld& surfaces = simulation.world().surfaces();
    simulation.scene().forEach<Collider>([&](Collider collider) {
        const auto id = static_cast<SurfaceId>(collider.host().handle().bits());
        const detail::Surface* surface = surfaces.store().find(id);
        const std::optional<RigidBody> body = collider.body();
        if (surface && body)
            visit(PlacedCollider{collider, *body, *surface->shape, surface->def.pose, surface->materials()});
    });
}

/// All that the still geometry depends on. Holding the shapes keeps others from taking their addresses.
struct StillKey {
    std::vector<std::tuple<std::shared_ptr<const Shape>, std::shared_ptr<const SurfaceMaterials>, Pose>> colliders;
    Vec3 origin;
    std::optional<double> slopeLimit;
    std::array<DebugColour, 7> colours;

    friend bool operator==(const StillKey&, const StillKey&) = default;
};

/// Keeps the models that the last frame used.
template <class Key>
class ModelCache {
public:
    const std::vector<Corner>& find(const Key& key, const Shape& shape, uint32_t segments) {
        if (const auto found = used_.find(key); found != used_.end()) return found->second;
        if (auto kept = earlier_.extract(key)) return used_.insert(std::move(kept)).position->second;
        return used_[key] = debug::modelOf(shape, segments);
    }
    void endFrame() { earlier_ = std::exchange(used_, {}); }

private:
    std::map<Key, std::vector<Corner>> used_, earlier_;
};

using ColliderModels = ModelCache<std::shared_ptr<const Shape>>;
using CapsuleModels = ModelCache<std::tuple<double, double, uint32_t>>;

/// Takes what is fixed to `node` from where it is to where it is drawn.
Pose shiftToDrawn(Node node, const DebugOptions& options) {
    return options.matrixOf ? poseOf(options.matrixOf(node)) * inverse(poseOf(node.worldMatrix())) : Pose();
}

/// Arrows show a second of a volume's current, and where a zone pulls.
void drawSensor(const PlacedCollider& placed, const std::vector<Corner>& model, const Pose& pose,
                const DebugPalette& palette, Sketch& sketch) {
    const Node node = placed.collider.host();
    DebugColour colour = palette.sensor;
    if (const auto zone = node.get<GravityZone>()) {
        colour = palette.gravityZone;
        const Pose& offset = placed.collider.def().offset;
        const Pose frame = pose * inverse(Pose{offset.position, normalized(offset.rotation)});
        const Vec3 corner = model.empty() ? pose.position : pose * model[0].position;
        const bool isRadial = zone->def().pull == GravityPull::centre;
        const Vec3 from = isRadial ? corner : pose.position;
        sketch.arrow(from, from + (isRadial ? normalized(frame.position - from) : rotate(frame.rotation, {0, -1, 0})),
                     colour);
    }
    if (const auto volume = node.get<MovementVolume>()) {
        colour = volume->def().kind == VolumeKind::water ? palette.water : palette.ladder;
        if (volume->def().current != Vec3{}) sketch.arrow(pose.position, pose * volume->def().current, colour);
    }
    sketch.wireframe(model, pose, colour);
}

void drawBodies(const Simulation& simulation, const DebugOptions& options, ColliderModels& models, Sketch& sketch) {
    const DebugPalette& palette = options.palette;
    forEachPlacedCollider(simulation, [&](const PlacedCollider& placed) {
        const ColliderDef& def = placed.collider.def();
        const Node node = placed.collider.host();
        if (placed.still() || (def.sensor ? !options.sensors : node.has<SweptCharacter>())) return;
        const Pose pose = shiftToDrawn(node, options) * placed.pose;
        const std::vector<Corner>& model = models.find(def.shape, placed.shape, def.sensor ? 12 : 32);
        if (def.sensor) return drawSensor(placed, model, pose, palette, sketch);
        const DebugColour loose = placed.body.sleeping() ? palette.sleeping : palette.dynamic;
        sketch.solid(model, pose, placed.body.type() == BodyType::dynamic ? loose : palette.kinematic);
    });
}

void drawCharacters(const Scene& scene, const DebugOptions& options, CapsuleModels& models, Sketch& sketch) {
    const size_t count = scene.components<SweptCharacter>().size() + scene.components<PlaneCharacter>().size();
    const uint32_t segments = count <= 100 ? 20 : count <= 1000 ? 12 : 6;
    const auto drawCapsule = [&](const Capsule& capsule, const Pose& pose, DebugColour colour, uint32_t sides) {
        sketch.solid(models.find({capsule.radius, capsule.halfHeight, sides}, capsule, sides), pose, colour);
    };
    const auto drawFigure = [&](Node node, const Capsule& body, const Vec3& centre, bool isTilted) {
        if (node.handle() == options.hidden) return;
        const bool picked = node.handle() == options.highlighted;
        const Pose drawn = shiftToDrawn(node, options) * Pose{centre, node.worldPose().rotation};
        const Pose upright{drawn.position,
                           isTilted ? drawn.rotation : rotationAbout({0, 1, 0}, headingOf(drawn.rotation))};
        drawCapsule(body, upright, picked ? options.palette.highlighted : options.palette.character,
                    picked ? 32 : segments);
        const Pose face{{0, body.halfHeight, -0.68 * body.radius}, normalized(Quat{0, 0, 1, 1})};
        drawCapsule({0.42 * body.radius, 0.26 * body.radius}, upright * face, options.palette.visor,
                    picked ? 24 : segments / 2);
    };
    scene.forEach<SweptCharacter>([&](SweptCharacter character) {
        const MoverState state = character.moverState();
        const Capsule body{character.mover().settings().radius, character.mover().halfHeight(state)};
        drawFigure(character.host(), body, state.position, state.frame != Quat{});
        if (!options.groundNormals || !state.grounded) return;
        const Vec3 support = state.position - state.up() * body.halfHeight - state.groundNormal * body.radius;
        const Vec3 drawn = shiftToDrawn(character.host(), options) * support;
        sketch.pin(drawn, drawn + state.groundNormal, options.palette.groundNormal);
    });
    // It has no size of its own, and its node is at its feet.
    scene.forEach<PlaneCharacter>([&](PlaneCharacter character) {
        drawFigure(character.host(), {0.4, 0.5}, character.host().worldPose().position + Vec3{0, 0.9, 0}, false);
    });
}

void drawJoints(const Scene& scene, const DebugOptions& options, Sketch& sketch) {
    constexpr double halfAxis = 0.25;
    scene.forEach<Joint>([&](Joint joint) {
        const auto frames = joint.frames();
        if (!frames || joint.broken()) return;
        const JointDef def = joint.def();
        const Pose own = shiftToDrawn(joint.host(), options) * (*frames)[0];
        const Pose other = (def.connected ? shiftToDrawn(scene.node(def.connected), options) : Pose{}) * (*frames)[1];
        sketch.pin(own.position, other.position, options.palette.joint);
        sketch.pin(other.position, own.position, options.palette.joint);
        if (def.type == JointType::hinge || def.type == JointType::slider)
            sketch.line(own * Vec3{-halfAxis, 0, 0}, own * Vec3{halfAxis, 0, 0}, options.palette.joint);
    });
}

void drawContacts(const Simulation& simulation, DebugColour colour, Sketch& sketch) {
    const auto draw = [&](const Vec3& point, const Vec3& normal) { sketch.pin(point, point + normal * 0.5, colour); };
    for (const CharacterContact& each : simulation.characters().contacts()) {
        draw(each.contact.point, each.contact.normal);
    }
    for (const PhysicsEvent& event : simulation.world().events()) {
        for (const ContactPoint& contact : event.contacts) draw(contact.pointOnA, contact.normal);
    }
}

}  // namespace

struct DebugDrawer::Memory {
    std::optional<StillKey> still;
    ColliderModels colliders;
    CapsuleModels capsules;
};

DebugDrawer::DebugDrawer() : memory_(std::make_unique<Memory>()) {}
DebugDrawer::~DebugDrawer() = default;
DebugDrawer::DebugDrawer(DebugDrawer&& other) noexcept = default;
DebugDrawer& DebugDrawer::operator=(DebugDrawer&& other) noexcept = default;

bool DebugDrawer::drawStill(const Simulation& simulation, const DebugOptions& options, DebugGeometry& geometry) {
    const DebugPalette& palette = options.palette;
    StillKey key{{},
                 options.origin,
                 options.slopeLimit,
                 {palette.walkable, palette.steep, palette.wall, palette.slippery, palette.slow, palette.conveyor,
                  palette.oneWay}};
    forEachPlacedCollider(simulation, [&](const PlacedCollider& placed) {
        const ColliderDef& def = placed.collider.def();
        if (placed.still()) key.colliders.emplace_back(def.shape, def.surfaceMaterials, placed.pose);
    });
    if (memory_->still == key) return false;
    memory_->still = std::move(key);

    geometry.triangles.clear();
    geometry.lines.clear();
    Sketch sketch(geometry, options);
    forEachPlacedCollider(simulation, [&](const PlacedCollider& placed) {
        if (placed.still()) sketch.terrain(placed.shape, placed.pose, placed.materials);
    });
    return true;
}

void DebugDrawer::drawMoving(const Simulation& simulation, const DebugOptions& options, DebugGeometry& geometry) {
    geometry.triangles.clear();
    geometry.lines.clear();
    Sketch sketch(geometry, options);
    drawBodies(simulation, options, memory_->colliders, sketch);
    drawCharacters(simulation.scene(), options, memory_->capsules, sketch);
    drawJoints(simulation.scene(), options, sketch);
    if (options.contacts) drawContacts(simulation, options.palette.contact, sketch);
    memory_->colliders.endFrame();
    memory_->capsules.endFrame();
}

}  // namespace surefoot
