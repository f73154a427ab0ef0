#pragma once

#include "conversions.hpp"

namespace surefoot::godot {

/// A shape for the addon's scripts to hold. Each `make` gives why it failed, or nothing.
class ShapeObject {
public:
    static constexpr const char *className = "SurefootShape", *baseName = "RefCounted";
    static void registerClass();

    explicit ShapeObject(Object /*self*/) {}
    [[nodiscard]] const sf_shape* get() const { return shape_.get(); }

private:
    String makeSphere(double radius);
    String makeBox(const Vector3& half);
    String makeCapsule(double radius, double halfHeight);
    String makeCylinder(double radius, double halfHeight);
    String makeHull(const PackedVector3Array& points);
    String makeMesh(const PackedVector3Array& corners);
    String makeHeightMap(int64_t width, int64_t depth, const PackedFloat32Array& heights, const Transform3D& stretch);

    template <class... Arguments>
    String make(auto create, Arguments... arguments) {
        sf_shape* made = nullptr;
        const sf_status status = create(arguments..., &made);
        shape_.reset(made);
        return problemOf(status);
    }

    Handle<sf_shape, sf_shape_destroy> shape_;
};

}  // namespace surefoot::godot
