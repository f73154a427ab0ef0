#pragma once

#include "support/matchers.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/motion/systems.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot {

/// A scene with the motion systems and one kinematic node.
class Stage : public testing::Test {
protected:
    Stage() {
        addMotionSystems(schedule);
        addMotionSerializers(serializers).orAbort();
        scene.setWarningSink([this](std::string_view message) { warnings.emplace_back(message); });
    }

    void run(int steps, double dt = 0.25) {
        for (int i = 0; i < steps; ++i) schedule.run({scene, dt}).orAbort();
    }
    std::string payloadOf(std::string_view type) {
        return json::toText(writeComponent(node, type, serializers).value());
    }
    Status update(std::string_view type, const char* changes) {
        return updateComponent(node, type, json::parse(changes).value(), serializers);
    }
    void saveAndLoad() {
        scene = parseScene(sceneText(scene, serializers).value(), serializers).value();
        node = scene.find("it");
    }

    Scene scene;
    Schedule schedule;
    Serializers serializers;
    Node node = scene.createRoot({.id = "it", .authority = Authority::kinematic}).value();
    std::vector<std::string> warnings;
};

}  // namespace surefoot
