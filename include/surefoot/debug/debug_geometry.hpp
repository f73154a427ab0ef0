#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "surefoot/mover/settings.hpp"
#include "surefoot/scene/node.hpp"

namespace surefoot {

class Simulation;

/// Red, green and blue in sRGB, and alpha.
using DebugColour = std::array<uint8_t, 4>;

/// Laid out for a vertex buffer.
struct DebugVertex {
    std::array<float, 3> position;  ///< From `DebugOptions::origin`, in metres.
    std::array<float, 3> normal;    ///< Of length 1 in a triangle, and 0 in a line.
    DebugColour colour;
};

/// Lists without indices.
struct DebugGeometry {
    /// Three vertices each, counter-clockwise from outside. Those of a mesh, which has no inside, are turned to face
    /// up: draw both sides, and take the back for a ceiling.
    std::vector<DebugVertex> triangles;
    std::vector<DebugVertex> lines;  ///< Two vertices each.
};

/// The colour of each kind of thing.
struct DebugPalette {
    DebugColour walkable{138, 178, 142, 255};
    DebugColour steep{214, 122, 96, 255};  ///< Beyond the slope limit.
    DebugColour wall{196, 200, 210, 255};  ///< Within 10 degrees of upright, or overhanging.
    DebugColour kinematic{250, 200, 70, 255};
    DebugColour dynamic{222, 150, 84, 255};
    DebugColour sleeping{180, 130, 88, 255};
    DebugColour character{84, 148, 226, 255};
    DebugColour highlighted{236, 72, 104, 255};
    DebugColour visor{36, 42, 58, 255};  ///< Shows which way a character faces.
    DebugColour sensor{190, 90, 240, 255};
    DebugColour contact{255, 40, 40, 255};
    DebugColour groundNormal{20, 60, 255, 255};
    DebugColour slippery{176, 222, 246, 255};  ///< A material with a `traction` below 1.
    DebugColour slow{128, 98, 70, 255};        ///< A material with a `speedScale` below 1.
    DebugColour conveyor{88, 96, 122, 255};
    DebugColour oneWay{96, 206, 196, 255};
    DebugColour water{40, 130, 255, 255};
    DebugColour ladder{255, 150, 30, 255};
    DebugColour gravityZone{255, 90, 200, 255};
    DebugColour joint{20, 20, 24, 255};
};

/// What to draw, and where.
struct DebugOptions {
    /// Taken from every position, since floats are coarse far from 0. Choose a point near the level.
    Vec3 origin;
    /// Static surfaces are coloured for this `MoverSettings::slopeLimit`. With none, they all look like walls.
    std::optional<double> slopeLimit = MoverSettings().slopeLimit;
    bool sensors = true;         ///< As lines.
    bool contacts = false;       ///< Of characters, and of bodies that report events, in the last step.
    bool groundNormals = false;  ///< Under each character that stands.
    NodeId highlighted;          ///< A character to pick out.
    NodeId hidden;               ///< A character to leave out, as in first person. Its lines stay.
    /// Where to draw a node that moves, such as `Simulation::renderMatrix`. Left empty, where the last step put it.
    std::function<Mat4(Node)> matrixOf;
    DebugPalette palette;
};

/// Turns what a simulation collides with into lines and triangles, for any renderer. It changes nothing.
class DebugDrawer {
public:
    DebugDrawer();
    ~DebugDrawer();
    DebugDrawer(DebugDrawer&& other) noexcept;
    DebugDrawer& operator=(DebugDrawer&& other) noexcept;

    /// Replaces `geometry` with the static bodies, and returns true, unless neither they nor their options have
    /// changed since the last call. Finding that out takes time for each collider, but none for their triangles.
    bool drawStill(const Simulation& simulation, const DebugOptions& options, DebugGeometry& geometry);
    /// Replaces `geometry` with all the rest: bodies that can move, characters, sensors and what the options ask for.
    void drawMoving(const Simulation& simulation, const DebugOptions& options, DebugGeometry& geometry);

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

}  // namespace surefoot
