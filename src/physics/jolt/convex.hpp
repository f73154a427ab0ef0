#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/ConvexShape.h>

#include "surefoot/base/function_ref.hpp"

namespace surefoot::jolt {

/// Jolt finds contacts between shapes that are up to this far apart.
inline constexpr float contactMargin = 0.02F;

/// A convex shape where it stands.
struct PlacedConvex {
    const JPH::ConvexShape* shape = nullptr;
    JPH::Mat44 transform = JPH::Mat44::sIdentity();  ///< Of its centre of mass.
    JPH::SubShapeID id;

    /// The face, or edge, that looks most nearly along `direction`. Empty where the shape is round.
    [[nodiscard]] JPH::Shape::SupportingFace faceTowards(JPH::Vec3Arg direction) const;
};

/// Finds the furthest points of a convex shape, with its edges sharp.
class SupportPoints {
public:
    explicit SupportPoints(const PlacedConvex& convex, JPH::Vec3Arg scale = JPH::Vec3::sOne())
        : transform_(convex.transform),
          support_(convex.shape->GetSupportFunction(JPH::ConvexShape::ESupportMode::Default, buffer_, scale)) {}
    SupportPoints(const SupportPoints&) = delete;
    SupportPoints& operator=(const SupportPoints&) = delete;

    /// `direction` has length 1.
    [[nodiscard]] JPH::Vec3 along(JPH::Vec3Arg direction) const {
        return transform_ * support_->GetSupport(transform_.Multiply3x3Transposed(direction)) +
               direction * support_->GetConvexRadius();
    }

private:
    JPH::Mat44 transform_;
    JPH::ConvexShape::SupportBuffer buffer_;
    const JPH::ConvexShape::Support* support_;
};

/// Visits the pieces of a dynamic body's shape, whose centre of mass is at `transform`.
void forEachConvex(const JPH::Shape& shape, JPH::Mat44Arg transform, FunctionRef<void(const PlacedConvex&)> visit,
                   const JPH::SubShapeID& id = {});

}  // namespace surefoot::jolt
