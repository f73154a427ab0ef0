#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "surefoot/base/function_ref.hpp"
#include "surefoot/geometry/shape.hpp"
#include "surefoot/geometry/surface_material.hpp"

namespace surefoot {

/// Names a surface of a `CollisionWorld`. Exact ties between surfaces go to the lower id, so two worlds with the same
/// surfaces under the same ids give the same bits, in whatever order they were built.
enum class SurfaceId : uint64_t { none = 0 };

/// Two things interact only if each has a group in the other's mask.
struct CollisionFilter {
    uint32_t groups = UINT32_MAX;
    uint32_t mask = UINT32_MAX;

    [[nodiscard]] bool meets(const CollisionFilter& other) const {
        return (groups & other.mask) != 0 && (other.groups & mask) != 0;
    }
    friend bool operator==(const CollisionFilter&, const CollisionFilter&) = default;
};

/// How a surface is stored, and how characters treat it.
enum class SurfaceKind : uint8_t {
    fixed,      ///< Part of the level: the cheapest to walk on, but each move prepares it afresh.
    moving,     ///< A platform, door or crate: cheap to move. It carries and shoves characters.
    character,  ///< Another character's capsule: it blocks, but is never stepped onto.
};

/// Where a shape stands in a `CollisionWorld`, and what it is.
struct SurfaceDef {
    SurfaceId id = SurfaceId::none;  ///< Left at `none`, the world chooses one above all that it has seen.
    Pose pose;                       ///< In the world's frame.
    SurfaceKind kind = SurfaceKind::fixed;
    CollisionFilter filter;
    bool sensor = false;  ///< Characters pass through a sensor; queries find it on request.
    uint64_t owner = 0;   ///< Yours: say which body or entity this belongs to, so that it can ignore itself.
};

/// How a surface moves, and how hard that is to change. Characters use it to be swept aside however fast the surface
/// is, to land on it and follow it at its own speed, and to exchange impulses with it.
struct SurfaceMotion {
    Vec3 linearVelocity;     ///< Of `centre`, in the world's frame, in m/s.
    Vec3 angularVelocity;    ///< In the world's frame, in rad/s.
    double inverseMass = 0;  ///< In 1/kg. At 0 nothing can push it, as with a lift or a door.
    Vec3 centre;             ///< Of mass, in the surface's frame.
    Vec3 inverseInertia;     ///< About its principal axes, in 1/(kg m²).
    Quat inertiaAxes;        ///< Those axes, in the surface's frame.

    friend bool operator==(const SurfaceMotion&, const SurfaceMotion&) = default;
};

namespace detail {
class SurfaceStore;
}

/// The 3D shapes that characters walk on and that queries find. Any number of threads may read it at once, while none
/// changes it. Adding, removing or moving one surface leaves the triangle trees of all others as they are.
class CollisionWorld {
public:
    CollisionWorld();
    ~CollisionWorld();
    CollisionWorld(CollisionWorld&& other) noexcept;
    CollisionWorld& operator=(CollisionWorld&& other) noexcept;

    /// Refuses an invalid or 2D shape, an id in use, and a surface that reaches more than 1e9 m from the origin.
    Result<SurfaceId> add(Shape shape, const SurfaceDef& surface = {});
    /// The same without a copy, for a shape that something else keeps too.
    Result<SurfaceId> add(std::shared_ptr<const Shape> shape, const SurfaceDef& surface = {});
    /// Returns whether there was such a surface.
    bool remove(SurfaceId id);
    /// Refuses an unknown id, and a pose that `add` would refuse.
    Status move(SurfaceId id, const Pose& pose);
    /// Replaces a surface's materials; null removes them. Refuses an unknown id, and what `validate` refuses. A change
    /// in which faces are one-way or unwalkable prepares the surface afresh.
    Status setMaterials(SurfaceId id, std::shared_ptr<const SurfaceMaterials> materials);
    /// Says how a surface came to its pose in the last `dt` seconds, and how it is going on. That lasts until it is set
    /// again, and never moves the surface. Refuses an unknown or fixed surface, and a bad value by field.
    Status setMotion(SurfaceId id, const SurfaceMotion& motion, double dt);

    /// Null if there is no such surface. The pointer lasts until the next `add` or `remove`.
    [[nodiscard]] const SurfaceDef* find(SurfaceId id) const;
    /// Null if the surface has been given none. The pointer lasts as long as the surface.
    [[nodiscard]] const SurfaceMotion* motionOf(SurfaceId id) const;
    /// The shape that a surface was added with, or null if there is no such surface.
    [[nodiscard]] const Shape* shapeOf(SurfaceId id) const;
    /// The material that a hit, a contact or a character's ground names, or the default one if there is none. The
    /// reference lasts until the surface is removed or given other materials.
    [[nodiscard]] const SurfaceMaterial& material(SurfaceId id, uint32_t index) const;
    /// Calls `visit` for each surface whose bounds touch `region`, in no fixed order.
    void forEachSurface(const Bounds& region, FunctionRef<void(const SurfaceDef&)> visit) const;
    /// Around all surfaces.
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] size_t surfaceCount() const;
    /// Bytes that the trees and their triangles take, without the shapes as they were given.
    [[nodiscard]] size_t memoryUse() const;

    /// For the library's own use.
    [[nodiscard]] const detail::SurfaceStore& store() const { return *store_; }
    [[nodiscard]] detail::SurfaceStore& store() { return *store_; }

private:
    std::unique_ptr<detail::SurfaceStore> store_;
};

}  // namespace surefoot
