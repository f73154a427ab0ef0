#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "surefoot/geometry/simd.hpp"
#include "surefoot/mover/fast_paths.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/scene/clock.hpp"
#include "surefoot/scene/scene.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot {

class CharacterSystem;
class MovementMode;
class Serializers;
class Snapshot;
class SnapshotParticipant;
struct Input;

namespace detail {
struct SimulationParts;

template <class T>
struct Tracked {
    T value{};
    friend void describe(Fields& fields, Tracked& tracked) { fields({}, tracked.value); }
};

/// A variable of the application's, with its type hidden.
struct TrackedData {
    std::string name;
    const Column* type;  ///< Empty, and the same for all variables of one type.
    void* variable;
    void (*save)(const void* variable, Column& row);
    void (*restore)(void* variable, const Column& row);
};
}  // namespace detail

/// Those of every built-in component. Copy them to add your own.
[[nodiscard]] const Serializers& builtInSerializers();

/// How a `Simulation` steps.
struct SimulationDef {
    double dt = 1.0 / 60;  ///< Seconds in a step.
    PhysicsSettings physics;
    /// For spawns and other inputs that are spelled as in documents. They are copied. Null for the built-in ones.
    const Serializers* serializers = nullptr;

    // The next three never change a result.

    size_t threads = 1;            ///< Counting the caller's; 0 for one on each processor.
    Executor* executor = nullptr;  ///< Borrowed, and used in place of `threads`.
    Simd simd = Simd::automatic;

    /// The modes that swept characters may ask for by name. They are borrowed, and do change results.
    std::vector<const MovementMode*> modes;
    FastPaths fastPaths = FastPaths::on;  ///< Never changes a result.
};

/// A scene, its physics world and the systems that step them. The same scene and inputs always give the same bits.
/// Use it from one thread at a time. Moving it keeps handles good, and references to its parts.
class Simulation {
public:
    /// Takes the scene, registers each body with the world and binds each swept character to it.
    [[nodiscard]] static Result<Simulation> create(Scene scene, const SimulationDef& def = {});
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    [[nodiscard]] Scene& scene() const;
    [[nodiscard]] PhysicsWorld& world() const;
    /// For the events and contacts of swept characters.
    [[nodiscard]] const CharacterSystem& characters() const;
    /// Add your own systems here.
    [[nodiscard]] Schedule& schedule() const;
    /// Its copy of `SimulationDef::serializers`, good for saving its scene.
    [[nodiscard]] const Serializers& serializers() const;
    /// Takes in bodies, colliders and characters that were added to the scene later, and refuses what `create` would.
    /// The next step takes them in too, but can only warn.
    Status refresh();

    // Stepping.

    /// Runs every system once. Refuses to start from within a step.
    Status step();
    /// How many steps have been taken.
    [[nodiscard]] uint64_t stepNumber() const;
    /// Simulated seconds.
    [[nodiscard]] double time() const;
    /// Seconds in a step.
    [[nodiscard]] double dt() const;

    /// Takes the steps that `elapsed` real seconds make due, and returns how many.
    Result<uint32_t> advance(double elapsed);
    /// Pauses or scales `advance`. Snapshots leave it alone.
    [[nodiscard]] FrameClock& clock() const;
    /// Where to draw a node, in its parent's frame, between the last two steps that `advance` took.
    [[nodiscard]] Pose renderPose(Node node) const;
    /// The same as a world matrix.
    [[nodiscard]] Mat4 renderMatrix(Node node) const;

    // Inputs.

    /// Refuses an unknown node, an action that does not apply to it, and a bad value.
    Status apply(const Input& input);
    /// The node is false if the input named none. To refuse, change nothing and return an error.
    using CommandHandler = std::function<Status(Node node, const json::Value& data)>;
    /// Gives the `input::Command` called `name` its meaning, in place of any earlier one.
    void onCommand(std::string name, CommandHandler handler);

    // Snapshots. None of these is for use within a step.

    /// Of the exact bits of all that a snapshot holds.
    [[nodiscard]] uint64_t checksum() const;
    /// Replaces what `snapshot` held, and uses its memory again.
    Status save(Snapshot& snapshot) const;
    /// Succeeds or changes nothing. The snapshot may be of another simulation with the same `dt`, dimension, tracked
    /// data and participants, whatever its scene.
    Status restore(const Snapshot& snapshot);
    /// Refuses bytes that are damaged, of a later version, or hold a component, data or field that is unknown here.
    /// Take them only from a source that you trust: the solver's part cannot be fully checked.
    [[nodiscard]] Result<Snapshot> readSnapshot(std::span<const std::byte> bytes) const;

    /// Puts a variable of yours in snapshots and checksums; it must outlive the simulation's use. `T` is copyable, and
    /// has a `describe` (see `Fields`) unless it is plain data without padding. Refuses a name in use.
    template <class T>
    Status track(std::string name, T& variable) {
        using Row = detail::ColumnOf<detail::Tracked<T>, true>;
        static const Row type;
        return trackData({std::move(name), &type, &variable,
                          [](const void* from, detail::Column& to) {
                              static_cast<Row&>(to).rows[0].value = *static_cast<const T*>(from);
                          },
                          [](void* to, const detail::Column& from) {
                              *static_cast<T*>(to) = static_cast<const Row&>(from).rows[0].value;
                          }});
    }
    /// The same for state that saves itself. It is borrowed.
    Status addParticipant(std::string name, SnapshotParticipant& participant);

    /// For the library's own use: where the simulation is, however it is moved. It holds null once that has ended.
    [[nodiscard]] std::shared_ptr<Simulation* const> address() const;

private:
    explicit Simulation(std::unique_ptr<detail::SimulationParts> parts);
    Status trackData(detail::TrackedData data);

    std::unique_ptr<detail::SimulationParts> parts_;
};

}  // namespace surefoot
