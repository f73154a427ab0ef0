#pragma once

#include "level/gltf_file.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/open_scene.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {

/// A glTF file whose mesh 0 is a cube of 1 m around the origin, to which tests add nodes.
class AuthoredGltf : public Gltf {
protected:
    AuthoredGltf() {
        const TriangleMesh cube = triangulate(Box());
        std::vector<float> corners;
        for (const uint32_t index : cube.indices) {
            const Vec3& corner = cube.vertices[index];
            for (const double each : {corner.x, corner.y, corner.z}) corners.push_back(static_cast<float>(each));
        }
        addVectors(corners);
        keys.erase("scenes");
        keys.erase("nodes");
    }

    void addNode(const std::string& name, const std::string& members) {
        addTo("nodes", R"({"name":")" + name + "\"," + members + '}');
    }
    static std::string khr(const std::string& members) {
        return R"("extensions":{"KHR_physics_rigid_bodies":{)" + members + "}}";
    }
    static std::string omi(const std::string& members) {
        return R"("extensions":{"OMI_physics_body":{)" + members + "}}";
    }
    /// Gives both dialects these shapes, and Khronos's extension the members `more`.
    void setShapes(const std::string& shapes, const std::string& more = "") {
        keys["extensions"] = R"({"KHR_implicit_shapes":{"shapes":[)" + shapes +
                             R"(]},"OMI_physics_shape":{"shapes":[)" + shapes + R"(]},"KHR_physics_rigid_bodies":{)" +
                             more + "}}";
    }

    /// With a hero that walks at 3 m/s.
    static Simulation simulationOfLevel(Level level, const Vec3& spawn = {0, 0.91, 0}) {
        return *Simulation::create(*sceneOfLevel(std::move(level), HeroDef{.spawn = spawn, .moveSpeed = 3}));
    }
    static void runFor(Simulation& simulation, int steps) {
        while (steps-- > 0) simulation.step().orAbort();
    }
    /// Where the hero is after walking towards -Z for three seconds.
    static double zAfterWalking(const Result<Level>& level, double x = 0) {
        Simulation simulation = simulationOfLevel(*level, {x, 0.91, 0});
        simulation.apply({"hero", input::Move{1, 0}}).orAbort();
        runFor(simulation, 180);
        return simulation.scene().find("hero").position().z;
    }

    const std::string asFloor = R"("translation":[0,-0.5,0],"scale":[40,1,40],)";
    const std::string asWall = R"("translation":[0,2,-3],"scale":[10,4,0.2],)";
    const std::string cubeMesh = R"("mesh":0)", unitBox = R"({"type":"box"})";
    const std::string firstShape = R"("collider":{"geometry":{"shape":0}})";
    static constexpr double atTheWall = -2.49, pastTheWall = -9;
};

inline testing::AssertionResult spans(const TriangleMesh& mesh, const Vec3& low, const Vec3& high) {
    const Bounds bounds = Level{{{"", mesh}}}.bounds();
    const testing::AssertionResult lowFits = isNear(bounds.low, low, 1e-6);
    return lowFits ? isNear(bounds.high, high, 1e-6) : lowFits;
}

}  // namespace surefoot
