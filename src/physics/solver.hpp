#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "physics/mass.hpp"
#include "physics/solver_joint.hpp"
#include "surefoot/base/executor.hpp"
#include "surefoot/geometry/collision_world.hpp"

namespace surefoot {
namespace detail {
class PackedMesh;
}

/// The solver's speeds are held below these, so that its floats never overflow.
inline constexpr double greatestSpeed = 1e6, greatestSpin = 1e5;

struct SolverSettings {
    bool flat = false;
    bool sleeps = true;
    double sleepSpeed = 0;
    double sleepTime = 0;
};

/// A solid collider.
struct SolverPart {
    std::shared_ptr<const Shape> shape;  ///< 3D.
    Pose offset;
    SurfaceId id = SurfaceId::none;
    CollisionFilter filter;
    double friction = 0;
    double restitution = 0;
    double rollingFriction = 0;
    double spinningFriction = 0;
    std::shared_ptr<const detail::PackedMesh> triangles;  ///< Required of a mesh or height field, in its own frame.
    std::shared_ptr<const SurfaceMaterials> materials;    ///< Valid for the shape, or null.
};

enum class SolverRole : uint8_t { fixed, driven, character, dynamic };

struct SolverBody {
    SolverRole role = SolverRole::fixed;
    Pose pose;
    std::span<const SolverPart> parts;
    bool reportsContacts = false;

    // The rest is for dynamic bodies.
    Vec3 centerOfMass;
    InverseMass inverseMass;
    double linearDamping = 0;
    double angularDamping = 0;
    double gravityScale = 1;
    bool swept = false;
    double predictionDistance = 0;  ///< How far ahead it gets speculative contacts.
};

/// In the world's frame.
struct Velocity {
    Vec3 linear;
    Vec3 angular;

    friend bool operator==(const Velocity&, const Velocity&) = default;
};

struct SolverMotion {
    Pose pose;
    Velocity velocity;  ///< Of the centre of mass.
    bool awake = false;
};

/// One point at which two colliders touched during a step. `a` is the lower id.
struct SolverContact {
    SurfaceId a = SurfaceId::none, b = SurfaceId::none;
    Vec3 pointOnA, pointOnB, normal;
    Vec3 relativeVelocity;
    double separation = 0;
    double impulse = 0;
};

/// Rigid-body dynamics. Bodies are named by slots of the caller's choosing; results depend on the slots, but neither on
/// the order in which bodies were put in nor on how much room the solver has made for itself.
///
/// Between steps, a body that is not dynamic holds no state beyond what `put` and `place` gave it. So the caller may
/// put it in as late as the step that needs it, and `save` leaves it out.
class Solver {
public:
    static constexpr uint32_t slotLimit = 1U << 23;

    /// Refuses if the program has been linked with a build of the solver that does not match ours.
    static Status checkLibrary();

    explicit Solver(const SolverSettings& settings);
    ~Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    /// Makes room at once for the slots below `count`, which `put` would do by stages.
    void reserve(uint32_t count);
    /// Does now what the bodies that were put in would leave for the next step.
    void settle();
    /// Whether the host program has replaced Jolt's allocator since this was made. It may then only be saved and
    /// destroyed, which frees nothing.
    [[nodiscard]] bool stranded() const;

    /// Adds or replaces a body, at rest and asleep.
    void put(uint32_t slot, const SolverBody& body);
    /// Does nothing to an empty slot.
    void remove(uint32_t slot);
    [[nodiscard]] bool holds(uint32_t slot) const;
    /// Moves a body that is not dynamic, at once.
    void place(uint32_t slot, const Pose& pose);

    /// The next step looks for this body's contacts afresh, as it must when the slot has a new shape.
    void forgetContacts(uint32_t slot);
    /// For the next step, the origin of a driven body or character leaves `start` at `velocity`. It is then
    /// placed at `end`.
    void drive(uint32_t slot, const Velocity& velocity, const Pose& start, const Pose& end);
    void wake(uint32_t slot, const Velocity& velocity);
    void sleep(uint32_t slot);
    /// Adds to the gravity of a dynamic body that is awake, for the next step. It may still fall asleep.
    void addGravity(uint32_t slot, const Vec3& acceleration);

    /// False, with no dynamic body changed, if there were more contacts than the solver will ever make room for.
    [[nodiscard]] bool step(double dt, const Vec3& gravity, std::span<SolverJoint> joints, Executor* executor);
    /// The dynamic bodies that were awake at any time in the last step, in rising order.
    [[nodiscard]] std::span<const uint32_t> active() const;
    /// The dynamic bodies that are awake, in no fixed order.
    void forEachAwake(FunctionRef<void(uint32_t slot)> visit) const;
    /// Makes a later `motionOf` quicker.
    void prefetchMotion(uint32_t slot) const;
    [[nodiscard]] SolverMotion motionOf(uint32_t slot) const;
    /// Of the largest ball that fits in the thinnest part of a dynamic body.
    [[nodiscard]] double innerRadiusOf(uint32_t slot) const;
    /// What bodies that report contacts touched in the last step, in a fixed order: by `a`, then by `b`.
    [[nodiscard]] std::span<const SolverContact> contacts() const;

    /// Replaces `bytes` with the remembered contacts and the state of the dynamic bodies in `slots`.
    void save(std::span<const uint32_t> slots, std::vector<std::byte>& bytes) const;
    /// Takes what `save` gave for the same slots, or no bytes for a solver that has never stepped. They are trusted.
    void restore(std::span<const uint32_t> slots, std::span<const std::byte> bytes);

private:
    class Backend;
    std::unique_ptr<Backend> backend_;
};

}  // namespace surefoot
