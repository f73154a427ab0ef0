#pragma once

#include "base/random.hpp"
#include "support/blocks.hpp"

namespace surefoot {

struct KeepDef {
    uint64_t seed = 1;
    int columns = 3, rows = 2, floors = 2;
    bool sound = false;  ///< The same building, with holes too narrow to fall through and pits shallow enough to leave.
    /// Adds a loft that only a ladder reaches, and a vault whose walls are too high to jump, but for a low part.
    bool marked = false;
};

/// A building of square rooms joined by doors and stairs, turned by a random angle, for a capsule 0.8 m wide and 1.8 m
/// tall. Each floor overhangs the last by one room, so that holes upstairs lead out of the level too.
class Keep {
public:
    explicit Keep(const KeepDef& def) : def_(def), random_(def.seed) {
        frame_ = {{random_.between(-50, 50), 0, 0}, rotationAbout({0, 1, 0}, random_.between(0, 6))};
        for (int floor = 0; floor < def.floors; ++floor) {
            level.parts.push_back({"Floor " + std::to_string(floor)});
            for (int column = 0; column < def.columns; ++column) {
                for (int row = 0; row < def.rows; ++row) addChamber(floor, column, row);
            }
            for (Vec3& vertex : level.parts.back().mesh.vertices) vertex = frame_ * vertex;
        }
        for (LevelPart& ladder : level.triggers) ladder.collider.offset = frame_ * ladder.collider.offset;
        spawn = frame_ * Vec3{1, 1, 1};
    }

    Level level;
    Vec3 spawn;
    std::vector<Vec3> holes, pits;  ///< Their middles, at the height of the floor around them.
    Vec3 loft, vault;               ///< Of a marked one: the middles of their floors.

private:
    static constexpr double side = 7, storey = 3;

    /// A wall along `along` from `start`, with a door in its middle if it is between two rooms.
    void addWall(const Vec3& start, const Vec3& along, bool door) {
        const auto piece = [&](double from, double to, double bottom) {
            addBlock(level, start + along * from + Vec3{-0.1, bottom, -0.1},
                     start + along * to + Vec3{0.1, storey, 0.1});
        };
        if (!door) return piece(0, side, 0);
        piece(0, 2.9, 0);
        piece(2.9, 4.1, 2.1);
        piece(4.1, side, 0);
    }

    /// Plants a hole or a pit, and returns the gap to leave in the floor.
    Bounds plant(const Vec3& corner, bool pit) {
        const Vec3 middle = corner + Vec3{random_.between(2.5, 4.5), 0, random_.between(2.8, 4.5)};
        const double width = pit ? random_.between(1, 2.5) : random_.between(0.84, 0.9) - (def_.sound ? 0.2 : 0);
        const double depth = random_.between(1.4, 2) - (def_.sound ? 1.25 : 0);
        const Bounds gap = boundsAround(middle, {width / 2, 0, width / 2});
        if (pit) addRoom(level, gap.low - Vec3{0, depth, 0}, gap.high);
        if (!def_.sound) (pit ? pits : holes).push_back(frame_ * middle);
        return gap;
    }

    /// Both stand in the first room, clear of its doors.
    void addLoftAndVault() {
        const double height = random_.between(2.2, 2.6), ladderX = random_.between(0.6, 1);
        addBlock(level, {0.1, 0, 5.2}, {1.9, height, 6.9});
        // A tower around it keeps those on the loft off the tops of the walls.
        addBlock(level, {-0.1, storey, 3.4}, {0.1, 6, 7.1});
        addBlock(level, {-0.1, storey, 6.9}, {2.1, 6, 7.1});
        addBlock(level, {-0.1, 2.1, 3.4}, {2.1, 6, 3.6});
        addBlock(level, {1.9, 2.1, 3.4}, {2.1, 6, 6.9});
        const Box rungs{{0.4, height / 2, 0.05}};
        level.triggers.push_back({"Ladder",
                                  triangulate(rungs),
                                  {.shape = shareShape(rungs), .offset = {{ladderX, height / 2, 5.15}}, .sensor = true},
                                  MovementVolumeDef{VolumeKind::ladder}});
        loft = frame_ * Vec3{1, height, 6};

        addBlock(level, {4.8, 0, 4.8}, {5, storey, 6.9});
        addBlock(level, {5, 0, 4.8}, {6.9, def_.sound ? storey : random_.between(0.5, 0.7), 5});
        vault = frame_ * Vec3{6, 0, 6};
    }

    void addChamber(int floor, int column, int row) {
        const Vec3 corner{side * (column + floor), storey * floor, side * row};
        addWall(corner, {1, 0, 0}, row > 0);
        addWall(corner, {0, 0, 1}, column > 0);
        if (row + 1 == def_.rows) addWall(corner + Vec3{0, 0, side}, {1, 0, 0}, false);
        if (column + 1 == def_.columns) addWall(corner + Vec3{side, 0, 0}, {0, 0, 1}, false);

        Bounds gap;
        if (row == 0 && column == 1 && floor + 1 < def_.floors) {
            for (int step = 0; step < 15; ++step) {
                addBlock(level, corner + Vec3{1.2 + 0.3 * step, 0, 0},
                         corner + Vec3{1.5 + 0.3 * step, 0.2 * (step + 1), 1.3});
            }
        } else if (row == 0 && column == 0) {
            if (floor == 0 && def_.marked) addLoftAndVault();
            if (floor > 0) gap = {corner + Vec3{1.2, 0, 0}, corner + Vec3{5.7, 0, 1.3}};
        } else if (floor == 0 || column + 1 == def_.columns) {
            gap = plant(corner, (floor + column + row) % 2 == 0);
        } else {
            const Vec3 crate = corner + Vec3{random_.between(0.5, 2), 0, random_.between(0.5, 2)};
            addBlock(level, crate, crate + Vec3{1, random_.between(0.2, 1.2), 1});
        }
        addFloor(level, corner, corner + Vec3{side, 0, side}, gap);
    }

    KeepDef def_;
    Random random_;
    Pose frame_;
};

}  // namespace surefoot
