#pragma once

#include "logic/camera.hpp"
#include "logic/stage.hpp"
#include "surefoot/debug/debug_geometry.hpp"

namespace surefoot::viewer {

/// What the player has chosen to see.
struct Shown {
    bool walkable = true, grid = true, shadows = true, sensors = true;
    bool contacts = false, groundNormals = false, path = false;
    bool panel = true;
};

/// The lines and triangles of a frame: the library's, with the hero's path and ground marker, and the finding.
class Scenery {
public:
    void update(const Stage& stage, const Shown& shown, const View& view);

    DebugOptions options;
    DebugGeometry still, moving;
    bool stillChanged = false;
    Vec3 blotCentre;        ///< On the ground under the hero, from the origin.
    double blotRadius = 0;  ///< 0 if there is no such ground.

private:
    void markLine(const Vec3& from, const Vec3& to, DebugColour colour);
    void markRing(const Vec3& centre, const Vec3& normal, double radius, DebugColour colour);
    void markGround(const Session& session);
    void markPath(const Session& session);

    DebugDrawer drawer_;
};

}  // namespace surefoot::viewer
