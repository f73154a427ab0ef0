#pragma once

#include <string>
#include <vector>

#include "surefoot/level/level.hpp"
#include "surefoot/mover/settings.hpp"

namespace surefoot::bench {

inline constexpr double stepSeconds = 1.0 / 60;
inline constexpr Box crateShape{{0.5, 0.5, 0.5}};
inline constexpr double crateMass = 20;
inline constexpr MoverSettings runner{.radius = 0.3,
                                      .halfHeight = 0.6,
                                      .moveSpeed = 5,
                                      .stepHeight = 0.4,
                                      .slopeLimit = 0.8726646259971648,
                                      .groundSnapDistance = 0.5};

/// A level and where its characters start: all that both sides of a comparison are given.
struct Workload {
    struct Piece {
        std::shared_ptr<const Shape> shape;
        Pose pose;
    };

    std::string name;
    std::vector<Piece> pieces;
    Bounds arena;  ///< Characters are turned back at its sides, and start again if they fall below it.
    std::vector<Vec3> starts;
    std::vector<Vec3> crates;
    bool solid = false;       ///< Whether characters block each other.
    double planetRadius = 0;  ///< Above 0, gravity pulls towards the origin.
    bool turns = false;       ///< Whether characters turn in every step, as players do.
    Feel feel;
};

/// Rolling hills of `cells` by `cells` squares.
TriangleMesh hills(uint32_t cells, double cellSize, double noise = 0);

/// Half-metre cells, 131 triangles for each character.
Workload terrainWorkload(size_t characters = 1000);
/// The same ground, given as a height field.
Workload heightFieldWorkload();
/// One box, as wide as the terrain.
Workload flatWorkload();
/// As many characters and triangles as on the terrain, on a hilly ball.
Workload planetWorkload();
/// 3,073 boxes: stairs, ramps, walls and kerbs.
Workload townWorkload();
/// The same hills in rough 10 cm cells.
Workload denseWorkload();
enum class Crowding : uint8_t {
    spreadOverHills,  ///< All of the terrain, with 7.7 square metres for each character.
    packedOnHills,    ///< A quarter of it, with 1.8.
    packedOnAFloor,
};
/// 2,000 solid characters and 200 crates.
Workload crowdWorkload(Crowding crowding);
/// `argument` is FILE or FILE:SCALE.
Result<Workload> levelWorkload(const std::string& argument);
/// The level that FILE or FILE:SCALE names, as one mesh.
Result<Level> loadNamedLevel(const std::string& argument);

}  // namespace surefoot::bench
