#pragma once

#include <span>

#include "surefoot/geometry/shape.hpp"
#include "surefoot/physics/mass.hpp"

namespace surefoot {

/// Of a valid shape at density 1: by volume, or by area if `flat`. Shapes with no inside have no mass.
[[nodiscard]] MassProperties unitMassOf(const Shape& shape, bool flat);
/// The same spread with `factor` times the mass.
[[nodiscard]] MassProperties scaledMass(MassProperties part, double factor);
/// `part` as seen from the frame that `pose` is given in.
[[nodiscard]] MassProperties placedMass(const MassProperties& part, const Pose& pose);
[[nodiscard]] MassProperties combinedMass(std::span<const MassProperties> parts);

/// An inertia tensor is diagonal along these axes.
struct PrincipalInertia {
    Quat axes;
    Vec3 moments;
};

[[nodiscard]] PrincipalInertia principalInertiaOf(const InertiaTensor& tensor);

/// What the solver needs of a dynamic body's mass. All zero for a body that nothing can move.
struct InverseMass {
    double linear = 0;
    Quat axes;
    Vec3 angular;  ///< Along `axes`; 0 where the body cannot be spun.

    /// The change of angular velocity, in the world's frame, of a body that stands at `rotation`.
    [[nodiscard]] Vec3 spinFrom(const Vec3& angularImpulse, const Quat& rotation) const;
};

/// A moment of 0 locks its axis.
[[nodiscard]] InverseMass inverseOf(const MassProperties& properties, bool flat);

}  // namespace surefoot
