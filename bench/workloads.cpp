#include "workloads.hpp"

#include <cstdlib>

#include "base/random.hpp"
#include "surefoot/level/spawn.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot::bench {
namespace {

constexpr double standingHeight = runner.halfHeight + runner.radius + 0.15;

double hillHeight(double x, double z) {
    return 2 * math::sin(0.2 * x) * math::cos(0.17 * z) + 0.5 * math::sin(0.7 * x + 1) * math::sin(0.6 * z);
}

Bounds squareArena(double halfWidth) { return boundsAround({}, {halfWidth - 2, 20, halfWidth - 2}); }

Workload hillWorkload(std::string name, size_t characters, uint32_t cells, double cellSize, double noise) {
    Workload workload{
        std::move(name), {{std::make_shared<Shape>(hills(cells, cellSize, noise))}}, squareArena(cells * cellSize / 2)};
    Random random(1);
    while (workload.starts.size() < characters) {
        const double x = random.between(workload.arena.low.x, workload.arena.high.x);
        const double z = random.between(workload.arena.low.z, workload.arena.high.z);
        workload.starts.push_back({x, hillHeight(x, z) + standingHeight, z});
    }
    return workload;
}

void addBlock(Workload& workload, const Pose& frame, const Vec3& low, const Vec3& high) {
    workload.pieces.push_back({std::make_shared<Shape>(Box{(high - low) * 0.5}), frame * Pose{(low + high) * 0.5}});
}

void addTownLot(Workload& town, const Pose& lot) {
    constexpr double riser = 0.18;
    constexpr double tread = 0.3;
    for (int step = 0; step < 6; ++step) {
        addBlock(town, lot, {-3 + step * tread, 0, -1}, {-3 + (step + 1) * tread, (step + 1) * riser, 1});
    }
    addBlock(town, lot, {-1.2, 0, -1}, {0.6, 6 * riser, 1});
    addBlock(town, lot * Pose{{0.6, 6 * riser, 0}, rotationAbout({0, 0, 1}, -0.42)}, {0, -0.2, -1}, {2.7, 0, 1});
    addBlock(town, lot, {-2.5, 0, 2.4}, {1.5, 2.5, 2.7});
    addBlock(town, lot, {1.5, 0, 1.4}, {1.8, 2.5, 2.7});
    addBlock(town, lot, {-2.5, 0, -2.8}, {-1.7, 0.8, -2});
    addBlock(town, lot, {-0.5, 0, -2.8}, {2.5, 0.15, -2});
}

/// Lets characters run from one spot for a while, so that they start wherever players could be.
std::vector<Vec3> scatterFrom(const Vec3& spawn, const Workload& workload) {
    CollisionWorld world;
    for (const Workload::Piece& piece : workload.pieces) world.add(piece.shape).value();
    const Mover mover = *Mover::create(runner);
    MoverScratch scratch;
    Random random(4);
    std::vector<Vec3> starts(1000, spawn);
    for (Vec3& start : starts) {
        MoverState state{.position = spawn};
        MoverInput input{.forward = 1};
        for (int step = 0; step < 600; ++step) {
            if (step % 40 == 0) input.yaw = random.between(-math::pi, math::pi);
            mover.step(state, input, world, 4 * stepSeconds, scratch);
            if (state.position.y < workload.arena.low.y) state = {.position = start};
            if (state.grounded) start = state.position + Vec3{0, 0.02, 0};
        }
    }
    return starts;
}

}  // namespace

TriangleMesh hills(uint32_t cells, double cellSize, double noise) {
    TriangleMesh mesh;
    Random random(2);
    for (uint32_t column = 0; column <= cells; ++column) {
        for (uint32_t row = 0; row <= cells; ++row) {
            const double x = (column - cells / 2.0) * cellSize;
            const double z = (row - cells / 2.0) * cellSize;
            const auto here = static_cast<uint32_t>(mesh.vertices.size());
            const uint32_t across = here + cells + 1;
            mesh.vertices.push_back({x, hillHeight(x, z) + random.between(-noise, noise), z});
            if (column == cells || row == cells) continue;
            mesh.indices.insert(mesh.indices.end(), {here, here + 1, across, here + 1, across + 1, across});
        }
    }
    return mesh;
}

Workload terrainWorkload(size_t characters) {
    const auto cells = static_cast<uint32_t>(std::lround(256 * std::sqrt(static_cast<double>(characters) / 1000)));
    return hillWorkload("terrain", characters, cells, 0.5, 0);
}

Workload heightFieldWorkload() {
    constexpr uint32_t samples = 257;
    Workload workload = terrainWorkload();
    HeightField field{samples, samples, {}, {128, 1, 128}};
    for (const Vec3& vertex : std::get<TriangleMesh>(*workload.pieces[0].shape).vertices)
        field.heights.push_back(vertex.y);
    workload.name = "height field";
    workload.pieces = {{std::make_shared<Shape>(std::move(field))}};
    return workload;
}

Workload flatWorkload() {
    Workload flat{"flat", {}, squareArena(64), terrainWorkload().starts};
    addBlock(flat, {}, {-64, -1, -64}, {64, 0, 64});
    for (Vec3& start : flat.starts) start.y = standingHeight;
    return flat;
}

Workload denseWorkload() { return hillWorkload("dense", 1000, 400, 0.1, 0.01); }

Workload planetWorkload() {
    constexpr uint32_t cells = 104;
    constexpr double radius = 36;
    const auto ground = [](const Vec3& direction) {
        const Vec3 point = normalized(direction) * radius;
        return point + normalized(direction) * hillHeight(point.x + point.y, point.z - point.y) / 2;
    };
    // The six faces of a cube, blown up.
    const TriangleMesh face = hills(cells, 2.0 / cells);
    TriangleMesh ball;
    for (int side = 0; side < 6; ++side) {
        for (const uint32_t index : face.indices)
            ball.indices.push_back(index + static_cast<uint32_t>(ball.vertices.size()));
        for (const Vec3& flat : face.vertices) {
            const std::array<double, 3> corner{flat.x, side < 3 ? 1.0 : -1.0, flat.z};
            ball.vertices.push_back(ground({corner[side % 3], corner[(side + 1) % 3], corner[(side + 2) % 3]}));
        }
    }
    Workload planet{
        "planet", {{std::make_shared<Shape>(std::move(ball))}}, boundsAround({}, Vec3{1, 1, 1} * (2 * radius))};
    planet.planetRadius = radius;
    Random random(1);
    while (planet.starts.size() < 1000) {
        const Vec3 direction{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        planet.starts.push_back(ground(direction) + normalized(direction) * standingHeight);
    }
    return planet;
}

Workload townWorkload() {
    Workload town{"town", {}, squareArena(64)};
    addBlock(town, {}, {-64, -1, -64}, {64, 0, 64});
    Random random(3);
    for (int column = 0; column < 16; ++column) {
        for (int row = 0; row < 16; ++row) {
            const Pose lot{{8.0 * column - 60, 0, 8.0 * row - 60},
                           rotationAbout({0, 1, 0}, random.between(0, 2 * math::pi))};
            addTownLot(town, lot);
            for (const double x : {-2.0, -1.0, 0.0, 0.8}) town.starts.push_back(lot * Vec3{x, standingHeight, 1.7});
        }
    }
    town.starts.resize(1000);
    return town;
}

Workload crowdWorkload(Crowding crowding) {
    const bool isFlat = crowding == Crowding::packedOnAFloor;
    const double spread = crowding == Crowding::spreadOverHills ? 2 : 1;
    const double halfWidth = 32 * spread;
    const char* hilly = spread > 1 ? "crowd, spread on hills" : "crowd, packed on hills";
    Workload crowd{.name = isFlat ? "crowd, packed on a floor" : hilly, .arena = squareArena(halfWidth), .solid = true};
    if (isFlat) {
        addBlock(crowd, {}, {-2 * halfWidth, -1, -2 * halfWidth}, {2 * halfWidth, 0, 2 * halfWidth});
    } else {
        crowd.pieces.push_back({std::make_shared<Shape>(hills(256, 0.5))});
    }
    for (int column = 0; column < 50; ++column) {
        for (int row = 0; row < 44; ++row) {
            const bool isCrate = (column * 3 + row) % 11 == 0;
            const double x = 1.2 * spread * (column - 24.5);
            const double z = 1.35 * spread * (row - 21.5);
            const double floor = isFlat ? 0 : hillHeight(x, z) + 0.2;
            (isCrate ? crowd.crates : crowd.starts)
                .push_back({x, floor + (isCrate ? crateShape.halfExtents.y : standingHeight), z});
        }
    }
    return crowd;
}

Result<Level> loadNamedLevel(const std::string& argument) {
    const size_t colon = argument.rfind(':');
    const std::string path = argument.substr(0, colon);
    const double scale = colon == std::string::npos ? 1 : std::strtod(argument.c_str() + colon + 1, nullptr);
    return loadLevel(path, {.scale = scale, .merge = true});
}

Result<Workload> levelWorkload(const std::string& argument) {
    const std::string path = argument.substr(0, argument.rfind(':'));
    Result<Level> level = loadNamedLevel(argument);
    if (!level) return level.error();
    const Result<Vec3> spawn = findSpawn(*level);
    if (!spawn) return spawn.error().inFile(path);
    Workload workload{path.substr(path.rfind('/') + 1), {}, grown(level->bounds(), 1)};
    for (LevelPart& part : level->parts) workload.pieces.push_back({std::make_shared<Shape>(std::move(part.mesh))});
    workload.starts = scatterFrom(*spawn, workload);
    return workload;
}

}  // namespace surefoot::bench
