#pragma once

#include <optional>

#include "support/simulations.hpp"
#include "surefoot/character/character_system.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {

/// A simulation with a floor at y = 0, to which a test adds what it needs.
class Yard : public testing::Test {
protected:
    static constexpr double standingY = 0.91;
    static constexpr double dt = 1.0 / 60;
    static constexpr double eastward = -math::pi / 2;

    Yard() { restart({}); }

    void restart(const SimulationDef& def) {
        simulation.reset();
        simulation = simulationOf("", def);
        simulation->scene().setWarningSink([this](std::string_view said) { warnings.emplace_back(said); });
        floor = addBox({0, -0.5, 0}, {50, 0.5, 50}, {.type = BodyType::fixed});
    }
    [[nodiscard]] Node root() const { return simulation->scene().firstRoot(); }

    Node addBox(const Vec3& centre, const Vec3& half, const RigidBodyDef& body) {
        const Authority authority = body.type == BodyType::kinematicPosition ? Authority::manual : Authority::physics;
        const Node node = *root().createChild({.position = centre, .authority = authority});
        node.add<RigidBody>(body).value();
        node.add<Collider>({.shape = shareShape(Box{half})}).value();
        return node;
    }
    static SweptCharacter addCharacterTo(Node parent, const Vec3& position,
                                         const SweptCharacterDef& def = {.mover = {.moveSpeed = 3}}) {
        return *parent.createChild({.position = position, .authority = Authority::kinematic})->add<SweptCharacter>(def);
    }
    SweptCharacter addCharacter(double x = 0, double z = 0) { return addCharacterTo(root(), {x, standingY, z}); }
    SweptCharacter addSolidCharacter(double x, double z) {
        const SweptCharacter character = addCharacter(x, z);
        character.host().add<RigidBody>({.type = BodyType::kinematicPosition}).value();
        character.host().add<Collider>({.shape = shareShape(Capsule{0.4, 0.5})}).value();
        return character;
    }

    static void head(const SweptCharacter& character, double yaw) {
        character.setYaw(yaw).orAbort();
        character.setMoveIntent(1, 0).orAbort();
    }
    void run(int steps) {
        for (; steps > 0; --steps) {
            simulation->step().orAbort();
            for (const CharacterEvent& event : simulation->characters().events()) events.push_back(event);
        }
    }
    [[nodiscard]] std::vector<CharacterEventKind> eventKinds() const {
        std::vector<CharacterEventKind> kinds(events.size());
        std::ranges::transform(events, kinds.begin(), &CharacterEvent::kind);
        return kinds;
    }
    [[nodiscard]] std::string savedText() const { return *sceneText(simulation->scene(), builtInSerializers()); }

    std::vector<std::string> warnings;
    std::vector<CharacterEvent> events;
    std::optional<Simulation> simulation;
    Node floor;
};

}  // namespace surefoot
