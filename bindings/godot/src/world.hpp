#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "conversions.hpp"
#include "watch_list.hpp"

namespace surefoot::godot {

class Body;

/// The arrays of a batch, kept from step to step so that none allocates.
struct Rows {
    std::vector<Body*> bodies;
    std::vector<const sf_mover*> movers;
    std::vector<sf_state> states;
    std::vector<sf_input> inputs;
    std::vector<sf_surface_id> capsules;
    std::vector<sf_report> reports;

    void clear() {
        bodies.clear();
        movers.clear();
        states.clear();
        inputs.clear();
        capsules.clear();
    }
};

/// What the characters of one `World3D` share. The script `scene_mirror.gd` extends it, and fills it with the scene.
class World {
public:
    static constexpr const char *className = "SurefootWorld", *baseName = "RefCounted";
    static void registerClass();

    explicit World(Object self);

    [[nodiscard]] sf_world* surfaces() const { return surfaces_.get(); }
    [[nodiscard]] sf_stepper* stepper() const { return stepper_.get(); }
    [[nodiscard]] Rows& rows() { return rows_; }
    /// The instance id of the node that a surface belongs to, or 0.
    [[nodiscard]] uint64_t nodeOf(sf_surface_id surface) const;
    /// Characters with equal settings share one. Null if the settings are refused.
    [[nodiscard]] std::shared_ptr<const sf_mover> moverFor(const sf_settings& settings);

    void join(Body& body);
    void leave(Body& body);
    /// A character's capsule is a surface only if some character could meet it.
    void noteMask(uint32_t mask);
    [[nodiscard]] bool isLookedFor(uint32_t layer) const { return (layer & masks_) != 0; }

    /// Takes in what has happened to the scene: all of it once in a tick, and otherwise only what was announced.
    void catchUp();
    /// Takes in all of it now, as if one tick had passed.
    void resync();
    void requestRebuild(Object node);

private:
    void catchUpBy(int64_t ticks, WatchList::Changes changes);
    /// Returns false if it is better to read every node.
    bool markNearNodes();

    // For the scripts. Each that gives a text gives why it failed, or nothing.

    String addSurface(int64_t id, Object shape, const Transform3D& pose, Object node, bool moves, int64_t groups,
                      int64_t mask, bool isSensor);
    void removeSurface(int64_t id);
    [[nodiscard]] bool hasSurface(int64_t id) const { return nodes_.contains(id); }
    String moveSurface(int64_t id, const Transform3D& pose);
    String setMotion(int64_t id, const Vector3& linear, const Vector3& angular, const Transform3D& massFrame,
                     double inverseMass, const Vector3& inverseInertia, double seconds);
    String setMaterial(int64_t id, double traction, double speedScale, const Vector3& belt, bool oneWay, bool walkable);
    String setVolume(int64_t id, bool isLadder, const Vector3& current);
    String setGravityZone(int64_t id, bool isPoint, int64_t priority, const Transform3D& frame);
    void setCapsule(Object body, int64_t id, bool isGiven, double radius, double halfHeight, const Vector3& centre,
                    bool isSolid);
    void watch(Object node, int64_t kind, bool followsMoves);
    void glanceAt(Object character, int64_t shapeOwner) { watched_.glanceAt(character, shapeOwner); }
    void forget(Object node);

    Object self_;
    Handle<sf_world, sf_world_destroy> surfaces_;
    Handle<sf_stepper, sf_stepper_destroy> stepper_;
    std::unordered_map<sf_surface_id, uint64_t> nodes_;
    std::map<std::string, std::weak_ptr<const sf_mover>> movers_;  ///< By the bytes of their settings.
    std::vector<Body*> bodies_;
    Rows rows_;
    uint32_t masks_ = 0;
    WatchList watched_;
    std::vector<int64_t> requested_;
    int64_t frame_ = -1;
};

}  // namespace surefoot::godot
