#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/geometry/queries.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/physics/events.hpp"

namespace surefoot {

class Schedule;
namespace detail {
class WorldCore;
}

/// A 2D world is the XY plane, turning about +Z.
enum class Dimension : uint8_t { three, two };

/// What holds for all the bodies of a world.
struct PhysicsSettings {
    Dimension dimension = Dimension::three;
    Vec3 gravity{0, -9.81, 0};  ///< In m/s².
    bool allowSleep = true;
    double sleepSpeed = 0.01;  ///< Bodies that touch fall asleep together, once all their points average less m/s...
    double sleepTime = 0.5;    ///< ...over this many seconds.
};

/// Which colliders a query may find.
struct BodyQuery {
    CollisionFilter filter;                   ///< The query's own groups and mask.
    std::span<const NodeId> ignoreBodies;     ///< Borrowed.
    std::span<const NodeId> ignoreColliders;  ///< Borrowed.
    bool includeSensors = false;
    /// If set, only colliders for which it is true. It is called in no fixed order, and must change nothing.
    std::function<bool(Collider)> predicate;
    size_t maxHits = SIZE_MAX;  ///< For queries that give a list: how many to keep from its start.
};

/// A `SurfaceHit`, told by nodes.
struct BodyHit {
    NodeId collider;
    NodeId body;
    Vec3 point;
    Vec3 normal;
    double distance = 0;
    uint32_t triangle = noTriangle;
    uint32_t material = 0;  ///< See `PhysicsWorld::material`.
};

/// Simulates all the rigid bodies of one scene, and follows the changes made to it.
class PhysicsWorld {
public:
    /// Registers every body. A refusal names the node and the field. The scene must have no other world, and must
    /// stay where it is for as long as this one lasts.
    static Result<PhysicsWorld> create(Scene& scene, const PhysicsSettings& settings = {});
    ~PhysicsWorld();
    PhysicsWorld(PhysicsWorld&& other) noexcept;
    PhysicsWorld& operator=(PhysicsWorld&& other) noexcept;

    /// Adds the world's step at `priority::physics`, and the bookkeeping around it. Moving the world keeps them good.
    void addSystems(Schedule& schedule);

    /// Takes in the bodies and colliders that were added, and the nodes that were moved, since the last call. Steps,
    /// queries and commands do so themselves, and warn where this refuses. A refused body is left out of the world
    /// until it, its node or one of its colliders changes.
    Status refresh();
    /// Gives the solver the static and kinematic colliders now, as while loading a level, so that the first dynamic
    /// body does not wait for that. It changes no result. Refuses what `refresh` does, and a mismatched build of Jolt.
    Status prepareSolver();

    [[nodiscard]] const PhysicsSettings& settings() const;
    /// In m/s². Wakes all bodies. Refuses more than 1e9, and in a 2D world any z.
    Status setGravity(const Vec3& gravity);
    /// How often a body was held still because its next pose or velocity was not finite or beyond 1e9 m, or all were
    /// because they had too many contacts.
    [[nodiscard]] uint64_t skippedSteps() const;

    /// What the world's last step reported: by kind, then by the handles of A and B. The span lasts until the schedule
    /// next runs or a snapshot is restored.
    [[nodiscard]] std::span<const PhysicsEvent> events() const;

    // These behave as their namesakes for a `CollisionWorld`. In a 2D world they take 2D shapes, and refuse what
    // leaves the plane. Any number of threads may query at once if the scene has not changed since a step or `refresh`.

    Result<std::optional<BodyHit>> castRay(const Ray& ray, const BodyQuery& query = {}) const;
    Status castRayAll(const Ray& ray, std::vector<BodyHit>& hits, const BodyQuery& query = {}) const;
    Result<std::optional<BodyHit>> castShape(const Shape& shape, const Sweep& sweep, const BodyQuery& query = {}) const;
    Status overlapShape(const Shape& shape, const Pose& pose, std::vector<BodyHit>& hits,
                        const BodyQuery& query = {}) const;
    Status overlapPoint(const Vec3& point, std::vector<BodyHit>& hits, const BodyQuery& query = {}) const;
    Status castRays(std::span<const Ray> rays, std::span<std::optional<BodyHit>> hits,
                    std::span<const BodyQuery> queries = {}, Executor* executor = nullptr) const;
    Status castShapes(const Shape& shape, std::span<const Sweep> sweeps, std::span<std::optional<BodyHit>> hits,
                      std::span<const BodyQuery> queries = {}, Executor* executor = nullptr) const;
    /// The material at a hit, or the default one. The reference lasts until that collider changes.
    [[nodiscard]] const SurfaceMaterial& material(const BodyHit& hit) const;

    /// Every registered collider, for a `Mover` of your own. A surface's id is the `bits` of its collider's node, and
    /// its owner those of its body's node. 2D shapes are extruded along Z.
    [[nodiscard]] const CollisionWorld& surfaces() const;
    /// Nothing for an id that is not among `surfaces`.
    [[nodiscard]] std::optional<Collider> colliderOf(SurfaceId id) const;

    /// For the library's own use.
    [[nodiscard]] detail::WorldCore& core() const { return *core_; }

private:
    explicit PhysicsWorld(std::unique_ptr<detail::WorldCore> core);

    std::unique_ptr<detail::WorldCore> core_;
};

}  // namespace surefoot
