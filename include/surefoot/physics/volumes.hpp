#pragma once

#include "surefoot/geometry/volumes.hpp"
#include "surefoot/physics/collider.hpp"

// Each of these needs a convex sensor collider on its own node. Without one the world warns, and it does nothing.

namespace surefoot {

/// For snapshots and checksums; see `Fields`.
void describe(Fields& fields, MovementVolumeDef& def);
void describe(Fields& fields, GravityZoneDef& def);

/// Water or a ladder. It acts on characters whether or not they are solid.
class MovementVolume : public Component<MovementVolume, Nothing, MovementVolumeDef> {
public:
    static constexpr std::string_view typeName = "movement-volume";
    using Component::Component;
    using Def = MovementVolumeDef;
    static Result<Parts> make(const Def& def);

    [[nodiscard]] const Def& def() const { return settings(); }
    /// Refuses what `make` refuses.
    Status configure(const Def& def) const;
};

namespace detail {
/// How the last step found a zone. When that changes, the bodies in it must wake.
struct GravityZoneState {
    Bounds bounds;
    Pose pose;
    CollisionFilter filter;
    GravityZoneDef def;

    friend bool operator==(const GravityZoneState&, const GravityZoneState&) = default;
};
void describe(Fields& fields, GravityZoneState& state);
}  // namespace detail

/// Turns the gravity of the dynamic bodies whose centre of mass is in it, and of characters that take their up from it.
/// It pulls towards its node, or along its node's -Y.
class GravityZone : public Component<GravityZone, detail::GravityZoneState, GravityZoneDef> {
public:
    static constexpr std::string_view typeName = "gravity-zone";
    using Component::Component;
    using Def = GravityZoneDef;
    static Result<Parts> make(const Def& def);

    [[nodiscard]] const Def& def() const { return settings(); }
    /// Refuses what `make` refuses.
    Status configure(const Def& def) const;

private:
    friend class detail::Registry;
};

}  // namespace surefoot
