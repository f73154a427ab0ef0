#pragma once

#include "surefoot/debug/debug_geometry.hpp"

namespace surefoot::debug {

struct Corner {
    Vec3 position, normal;
};

/// The triangles of a shape in its own frame, three corners each. Round sides have smooth normals.
[[nodiscard]] std::vector<Corner> modelOf(const Shape& shape, uint32_t segments);

/// Appends to a `DebugGeometry`, given places in the world.
class Sketch {
public:
    Sketch(DebugGeometry& geometry, const DebugOptions& options) : geometry_(geometry), options_(options) {}

    void line(const Vec3& from, const Vec3& to, DebugColour colour);
    /// A line with a small cross at its start.
    void pin(const Vec3& from, const Vec3& to, DebugColour colour);
    void solid(const std::vector<Corner>& model, const Pose& pose, DebugColour colour);
    void wireframe(const std::vector<Corner>& model, const Pose& pose, DebugColour colour);
    void arrow(const Vec3& from, const Vec3& to, DebugColour colour);
    /// Each face in the colour of its material or its slope. `materials` may be null.
    void terrain(const Shape& shape, const Pose& pose, const SurfaceMaterials* materials);

private:
    [[nodiscard]] DebugVertex vertex(const Vec3& position, const Vec3& normal, DebugColour colour) const;

    DebugGeometry& geometry_;
    const DebugOptions& options_;
};

}  // namespace surefoot::debug
