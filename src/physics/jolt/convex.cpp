#include "physics/jolt/convex.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include <cassert>

namespace surefoot::jolt {

JPH::Shape::SupportingFace PlacedConvex::faceTowards(JPH::Vec3Arg direction) const {
    JPH::Shape::SupportingFace face;
    shape->GetSupportingFace({}, transform.Multiply3x3Transposed(-direction), JPH::Vec3::sOne(), transform, face);
    return face;
}

void forEachConvex(const JPH::Shape& shape, JPH::Mat44Arg transform, FunctionRef<void(const PlacedConvex&)> visit,
                   const JPH::SubShapeID& id) {
    if (shape.GetType() == JPH::EShapeType::Convex) {
        visit({static_cast<const JPH::ConvexShape*>(&shape), transform, id});
    } else if (shape.GetSubType() == JPH::EShapeSubType::OffsetCenterOfMass) {
        const auto& shifted = static_cast<const JPH::OffsetCenterOfMassShape&>(shape);
        forEachConvex(*shifted.GetInnerShape(), transform.PreTranslated(-shifted.GetOffset()), visit);
    } else if (shape.GetSubType() == JPH::EShapeSubType::RotatedTranslated) {
        const auto& turned = static_cast<const JPH::RotatedTranslatedShape&>(shape);
        forEachConvex(*turned.GetInnerShape(), transform * JPH::Mat44::sRotation(turned.GetRotation()), visit);
    } else if (shape.GetType() == JPH::EShapeType::Compound) {
        const auto& compound = static_cast<const JPH::CompoundShape&>(shape);
        for (JPH::uint index = 0; index < compound.GetNumSubShapes(); ++index) {
            const JPH::CompoundShape::SubShape& piece = compound.GetSubShape(index);
            forEachConvex(*piece.mShape, transform * piece.GetLocalTransformNoScale(JPH::Vec3::sOne()), visit,
                          compound.GetSubShapeIDFromIndex(static_cast<int>(index), {}).GetID());
        }
    } else {
        assert(shape.GetType() == JPH::EShapeType::Empty);
    }
}

}  // namespace surefoot::jolt
