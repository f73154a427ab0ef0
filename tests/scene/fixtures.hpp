#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/matchers.hpp"
#include "surefoot/scene/observer.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot {

struct CounterState {
    int count = 0;
};

struct Counter : Component<Counter, CounterState> {
    static constexpr std::string_view typeName = "counter";
    using Component::Component;
    using Component::state;
};

/// A scene with a root, whose warnings and events are written down.
class SceneTest : public testing::Test, private SceneObserver {
protected:
    SceneTest() {
        scene.setWarningSink([this](std::string_view message) { warnings.emplace_back(message); });
        scene.addObserver(*this);
    }

    static Node child(Node parent, std::string id) { return *parent.createChild({.id = std::move(id)}); }

    std::string order() const {
        std::string ids;
        scene.traverse([&](Node node) { ids += node.id() + " "; });
        return ids;
    }

public:
    Scene scene;
    Node root = *scene.createRoot({.id = "root", .type = "scene"});
    std::vector<std::string> warnings, events;

private:
    void nodeAdded(Node node) override { events.push_back("+" + node.id()); }
    void nodeRemoved(Node node) override { events.push_back("-" + node.id()); }
    void nodeChanged(Node node) override { events.push_back("~" + node.id()); }
    void componentAdded(Node host, std::string_view type) override {
        events.push_back("+" + host.id() + "." + std::string(type));
    }
    void componentRemoved(Node host, std::string_view type) override {
        events.push_back("-" + host.id() + "." + std::string(type));
    }
};

}  // namespace surefoot
