#pragma once

#include <memory>

#include "surefoot/geometry/geometry_source.hpp"
#include "surefoot/geometry/simd.hpp"
#include "surefoot/mover/settings.hpp"
#include "surefoot/mover/state.hpp"

namespace surefoot {

namespace detail {
class MoverStep;
struct MoverWorkspace;
}  // namespace detail

/// What a character moves among: a `CollisionWorld`, your own `GeometrySource`, or both. It borrows them.
struct Surroundings {
    /// Both are implicit, so that a world or a source can be passed as it is.
    Surroundings(const CollisionWorld& itsWorld, uint64_t itsSelf = 0) : world(&itsWorld), self(itsSelf) {}
    Surroundings(const GeometrySource& itsSource) : source(&itsSource) {}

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
class Mover {
public:
    /// With the default settings.
    Mover();
    /// Refuses what `validate` refuses.
    static Result<Mover> create(const MoverSettings& settings);

    [[nodiscard]] const MoverSettings& settings() const { return settings_; }

    /// Advances `state` by `dt` seconds. The character is first carried and shoved by surfaces that have moved since
    /// its last step, so move platforms first. The same arguments always give the same bits.
    MoverReport step(MoverState& state, const MoverInput& input, const Surroundings& surroundings, double dt,
                     MoverScratch& scratch) const;
    /// Tries to jump now, as `MoverInput::jump` does at the start of a step, and returns whether it did.
    bool jump(MoverState& state) const;

    /// The capsule's present half height, which is less when it crouches.
    [[nodiscard]] double halfHeight(const MoverState& state) const {
        return state.crouched ? settings_.halfHeight * settings_.feel.crouchScale : settings_.halfHeight;
    }
    /// Where to put a first-person camera: the centre of the capsule's upper end, smoothed over stairs and crouches.
    [[nodiscard]] Vec3 eye(const MoverState& state) const;

private:
    friend class detail::MoverStep;
    explicit Mover(const MoverSettings& settings);

    MoverSettings settings_;
    double walkableNormalY_;
    double walkableGradient_;
};

}  // namespace surefoot
