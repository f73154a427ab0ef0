#include "world.hpp"

#include <algorithm>

#include "body.hpp"
#include "classes.hpp"
#include "engine_methods.hpp"
#include "shape.hpp"

namespace surefoot::godot {

World::World(Object self) : self_(self) {
    sf_world* surfaces = nullptr;
    sf_stepper* stepper = nullptr;
    // If either is missing, every later call is refused.
    if (sf_world_create(&surfaces) != SF_OK || sf_stepper_create(nullptr, 0, &stepper) != SF_OK)
        printError(sf_last_error());
    surfaces_.reset(surfaces);
    stepper_.reset(stepper);
}

uint64_t World::nodeOf(sf_surface_id surface) const {
    const auto found = nodes_.find(surface);
    return found == nodes_.end() ? 0 : found->second;
}

std::shared_ptr<const sf_mover> World::moverFor(const sf_settings& settings) {
    if (movers_.size() > 2 * bodies_.size()) std::erase_if(movers_, [](auto& each) { return each.second.expired(); });
    std::weak_ptr<const sf_mover>& known = movers_[{reinterpret_cast<const char*>(&settings), sizeof settings}];
    if (auto mover = known.lock()) return mover;
    sf_mover* made = nullptr;
    if (sf_mover_create(&settings, nullptr, 0, &made) != SF_OK) return nullptr;
    const std::shared_ptr<const sf_mover> mover(made, sf_mover_destroy);
    known = mover;
    return mover;
}

void World::join(Body& body) { bodies_.push_back(&body); }

void World::leave(Body& body) {
    std::erase(bodies_, &body);
    nodes_.erase(body.surfaceId());
}

void World::noteMask(uint32_t mask) {
    if ((mask & ~masks_) == 0) return;
    masks_ |= mask;
    for (Body* body : bodies_) body->placeCapsule();
}

void World::catchUp() {
    const int64_t frame = engine().physicsFrames(engine().singleton);
    if (frame != frame_) {
        const auto scope = markNearNodes() ? WatchList::Scope::nearBodies : WatchList::Scope::allBodies;
        catchUpBy(frame_ < 0 ? 1 : frame - frame_, watched_.poll(scope));
    } else if (!requested_.empty()) {
        catchUpBy(0, {});
    }
}

void World::resync() { catchUpBy(1, watched_.poll(WatchList::Scope::everything)); }

bool World::markNearNodes() {
    // Among many characters most things are near one, and the cost of reading all is shared.
    constexpr size_t mostCharacters = 32;
    if (bodies_.size() > mostCharacters) return false;
    std::array<sf_surface_id, 512> found;
    for (const Body* body : bodies_) {
        const sf_bounds region = body->surroundings();
        uint32_t count = 0;
        if (sf_world_list_surfaces(surfaces(), &region, found.data(), found.size(), &count) != SF_OK) return false;
        for (const sf_surface_id id : std::span(found).first(count)) watched_.markNear(Object::withId(nodeOf(id)));
    }
    return true;
}

void World::catchUpBy(int64_t ticks, WatchList::Changes changes) {
    frame_ = engine().physicsFrames(engine().singleton);
    auto& [moved, reshaped] = changes;
    reshaped.insert(reshaped.end(), requested_.begin(), requested_.end());
    requested_.clear();
    std::ranges::sort(reshaped);
    reshaped.erase(std::ranges::unique(reshaped).begin(), reshaped.end());
    Variant(self_).call("_catch_up", PackedInt64Array::copyOf(moved), PackedInt64Array::copyOf(reshaped), ticks);
    for (Body* body : bodies_) body->noticeIfIdle();
}

void World::requestRebuild(Object node) {
    if (node) requested_.push_back(static_cast<int64_t>(node.id()));
}

String World::addSurface(int64_t id, Object shape, const Transform3D& pose, Object node, bool moves, int64_t groups,
                         int64_t mask, bool isSensor) {
    const ShapeObject* itsShape = Class<ShapeObject>::instanceOf(shape);
    if (itsShape == nullptr || !node) return String("it needs a shape and a node");
    const sf_surface surface{.size = sizeof surface,
                             .kind = moves ? uint8_t{SF_SURFACE_MOVING} : uint8_t{SF_SURFACE_FIXED},
                             .sensor = isSensor,
                             .id = static_cast<sf_surface_id>(id),
                             .pose = poseOf(pose),
                             .groups = static_cast<uint32_t>(groups),
                             .mask = static_cast<uint32_t>(mask)};
    const sf_status status = sf_world_add(surfaces(), itsShape->get(), &surface, nullptr);
    if (status == SF_OK) nodes_[surface.id] = node.id();
    return problemOf(status);
}

void World::removeSurface(int64_t id) {
    if (nodes_.erase(id) > 0) sf_world_remove(surfaces(), id);
}

String World::moveSurface(int64_t id, const Transform3D& pose) {
    const sf_pose itsPose = poseOf(pose);
    return problemOf(sf_world_move(surfaces(), id, &itsPose));
}

String World::setMotion(int64_t id, const Vector3& linear, const Vector3& angular, const Transform3D& massFrame,
                        double inverseMass, const Vector3& inverseInertia, double seconds) {
    const sf_pose frame = poseOf(massFrame);
    const sf_motion motion{.size = sizeof motion,
                           .linear_velocity = plain(linear),
                           .angular_velocity = plain(angular),
                           .inverse_mass = inverseMass,
                           .centre = frame.position,
                           .inverse_inertia = plain(inverseInertia),
                           .inertia_axes = frame.rotation};
    return problemOf(sf_world_set_motion(surfaces(), id, &motion, seconds));
}

String World::setMaterial(int64_t id, double traction, double speedScale, const Vector3& belt, bool oneWay,
                          bool walkable) {
    const sf_material material{.size = sizeof material,
                               .one_way = oneWay,
                               .walkable = walkable,
                               .traction = traction,
                               .speed_scale = speedScale,
                               .velocity = plain(belt)};
    return problemOf(sf_world_set_materials(surfaces(), id, &material, 1, nullptr, 0));
}

String World::setVolume(int64_t id, bool isLadder, const Vector3& current) {
    const sf_vec3 itsCurrent = plain(current);
    return problemOf(sf_world_set_volume(surfaces(), id, isLadder ? SF_VOLUME_LADDER : SF_VOLUME_WATER, &itsCurrent));
}

String World::setGravityZone(int64_t id, bool isPoint, int64_t priority, const Transform3D& frame) {
    const sf_pose itsFrame = poseOf(frame);
    return problemOf(sf_world_set_gravity_zone(surfaces(), id, isPoint ? SF_PULL_CENTRE : SF_PULL_DOWN,
                                               static_cast<int32_t>(priority), &itsFrame));
}

void World::setCapsule(Object body, int64_t id, bool isGiven, double radius, double halfHeight, const Vector3& centre,
                       bool isSolid) {
    Body* itsBody = Class<Body>::instanceOf(body);
    if (itsBody == nullptr) return;
    nodes_[id] = body.id();
    itsBody->fit({static_cast<sf_surface_id>(id), isGiven, radius, halfHeight, exact(centre), isSolid});
}

void World::watch(Object node, int64_t kind, bool followsMoves) {
    if (node) watched_.watch(node, static_cast<WatchList::Kind>(kind), followsMoves);
}

void World::forget(Object node) { watched_.forget(node); }

void World::registerClass() {
    const Class<World> world;
    world.enumeration(
        "Watched", std::array<std::string, 7>{"WATCHED_STATIC_BODY", "WATCHED_RIGID_BODY", "WATCHED_OTHER_BODY",
                                              "WATCHED_AREA", "WATCHED_CHARACTER", "WATCHED_CSG", "WATCHED_GRID_MAP"});
    world.method<&World::addSurface>("add_surface",
                                     {"id", "shape", "pose", "node", "moves", "groups", "mask", "is_sensor"});
    world.method<&World::removeSurface>("remove_surface", {"id"});
    world.method<&World::hasSurface>("has_surface", {"id"});
    world.method<&World::moveSurface>("move_surface", {"id", "pose"});
    world.method<&World::setMotion>(
        "set_motion", {"id", "linear", "angular", "mass_frame", "inverse_mass", "inverse_inertia", "seconds"});
    world.method<&World::setMaterial>("set_material", {"id", "traction", "speed_scale", "belt", "one_way", "walkable"});
    world.method<&World::setVolume>("set_volume", {"id", "is_ladder", "current"});
    world.method<&World::setGravityZone>("set_gravity_zone", {"id", "is_point", "priority", "frame"});
    world.method<&World::setCapsule>("set_capsule",
                                     {"body", "id", "is_given", "radius", "half_height", "centre", "is_solid"});
    world.method<&World::watch>("watch", {"node", "kind", "follows_moves"});
    world.method<&World::glanceAt>("glance_at", {"character", "shape_owner"});
    world.method<&World::forget>("forget", {"node"});
    world.method<&World::requestRebuild>("request_rebuild", {"node"});
}

}  // namespace surefoot::godot
