#pragma once

#include <array>
#include <memory>

#include "surefoot/geometry/geometry_source.hpp"
#include "surefoot/geometry/simd.hpp"
#include "surefoot/mover/settings.hpp"
#include "surefoot/mover/state.hpp"

namespace surefoot {

class Motor;
class MovementMode;

namespace detail {
class MoverStep;
struct MoverWorkspace;
}  // namespace detail

/// What a character moves among: a `CollisionWorld`, your own `GeometrySource`, or both. It borrows them.
struct Surroundings {
    /// Both are implicit, so that a world or a source can be passed as it is.
    Surroundings(const CollisionWorld& itsWorld, uint64_t itsSelf = 0) : world(&itsWorld), self(itsSelf) {}
    Surroundings(const GeometrySource& itsSource) : source(&itsSource) {}

    /// The material that a state's ground or a contact names, or the default one if there is none.
    [[nodiscard]] const SurfaceMaterial& material(SurfaceId surface, uint32_t index) const;

    const CollisionWorld* world = nullptr;
    const GeometrySource* source = nullptr;
    uint64_t self = 0;  ///< Unless it is 0, surfaces with this `owner` are ignored.
};

/// Working memory for steps, so that they do not allocate. Keep one for each thread; it never affects a result.
/// It grows only if a character is ever near more geometry than any before it.
class MoverScratch {
public:
    explicit MoverScratch(Simd simd = Simd::automatic);
    ~MoverScratch();
    MoverScratch(MoverScratch&& other) noexcept;
    MoverScratch& operator=(MoverScratch&& other) noexcept;

private:
    friend class detail::MoverStep;
    std::unique_ptr<detail::MoverWorkspace> workspace_;
};

/// Moves characters of one kind. It holds only their settings, so any number of characters and threads can share one.
/// The same arguments always give the same bits.
class Mover {
public:
    static constexpr size_t maxModes = 8;

    /// With the default settings.
    Mover();
    /// Refuses what `validate` refuses.
    static Result<Mover> create(const MoverSettings& settings);
    /// The modes are borrowed, and are asked in this order. Refuses more than `maxModes` of them, and states that do
    /// not fit in `MoverState::modeState` together.
    static Result<Mover> create(const MoverSettings& settings, const PushSettings& push,
                                std::span<const MovementMode* const> modes = {});

    [[nodiscard]] const MoverSettings& settings() const { return settings_; }
    [[nodiscard]] const PushSettings& push() const { return push_; }

    /// Advances `state` by `dt` seconds: `ride` and then `walk`, with one report. Move platforms first.
    MoverReport step(MoverState& state, const MoverInput& input, const Surroundings& surroundings, double dt,
                     MoverScratch& scratch) const;
    /// The half of a step in which the character moves by itself, against surfaces where they stand.
    MoverReport walk(MoverState& state, const MoverInput& input, const Surroundings& surroundings, double dt,
                     MoverScratch& scratch) const;
    /// The half in which it is carried and shoved by surfaces that have moved since it last looked. A `Simulation`
    /// calls `walk`, steps its bodies, and calls this.
    MoverReport ride(MoverState& state, const Surroundings& surroundings, double dt, MoverScratch& scratch) const;
    /// As `step`, for a game that owns its velocity: after the ride, `move` does all the moving. See motor.hpp.
    MoverReport drive(MoverState& state, FunctionRef<void(Motor&)> move, const Surroundings& surroundings, double dt,
                      MoverScratch& scratch) const;

    /// Tries to jump now, as `MoverInput::jump` does at the start of a step, and returns whether it did.
    bool jump(MoverState& state) const;
    /// Throws it now, as `MoverInput::launch` does. Refuses a speed that is not finite or is above 1e9 m/s.
    Status launch(MoverState& state, const Vec3& velocity) const;

    /// The capsule's present half height, which is less when it crouches.
    [[nodiscard]] double halfHeight(const MoverState& state) const {
        if (state.resizedHalfHeight > 0) return state.resizedHalfHeight;
        return state.crouched ? settings_.halfHeight * settings_.feel.crouchScale : settings_.halfHeight;
    }
    /// Where to put a first-person camera: the centre of the capsule's upper end, smoothed over stairs and crouches.
    [[nodiscard]] Vec3 eye(const MoverState& state) const;
    /// The point of the ground that bears a grounded character.
    [[nodiscard]] Vec3 groundPoint(const MoverState& state) const;
    /// The bytes of `state` that belong to one of its modes; none for any other. See `StatefulMode::stateIn`.
    [[nodiscard]] std::span<const std::byte> modeState(const MoverState& state, const MovementMode& mode) const;

private:
    friend class detail::MoverStep;
    explicit Mover(const MoverSettings& settings);

    MoverSettings settings_;
    double reach_, slop_, walkableNormalY_, walkableGradient_;
    PushSettings push_;
    size_t modeCount_ = 0;
    bool onlyWalks_ = true;  ///< It has no ability, and no setting that plain walking leaves out.
    bool mayStride_ = true;  ///< Some of its steps may be ones for the fast path.
    uint64_t identity_ = 0;  ///< The same only in copies, so that a cache can tell that nothing has changed.
    std::array<const MovementMode*, maxModes> modes_{};
};

}  // namespace surefoot
