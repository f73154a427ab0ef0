// A character in a game's own Jolt world. It climbs stairs, rides a ferry over a gap, and pushes a crate on the far
// side.
#include "jolt_source.hpp"
// Jolt's other headers need its first one, which the above includes.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <surefoot/math/trigonometry.hpp>

namespace {

using namespace surefoot;

constexpr float dt = 1.0F / 60;
/// Characters do not meet the second.
constexpr JPH::ObjectLayer solidLayer = 0, curtainLayer = 1;

/// What any game with Jolt has already.
struct Game {
    Game() {
        layers.MapObjectToBroadPhaseLayer(solidLayer, JPH::BroadPhaseLayer(0));
        layers.MapObjectToBroadPhaseLayer(curtainLayer, JPH::BroadPhaseLayer(0));
        physics.Init(64, 0, 256, 256, layers, everyTree, everyPair);
    }

    JPH::BodyID add(const JPH::Shape* shape, JPH::Vec3 position, JPH::EMotionType type = JPH::EMotionType::Static,
                    JPH::ObjectLayer layer = solidLayer) {
        JPH::BodyCreationSettings body(shape, position, JPH::Quat::sIdentity(), type, layer);
        body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        body.mMassPropertiesOverride.mMass = 20;
        return physics.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::Activate);
    }

    JPH::BroadPhaseLayerInterfaceTable layers{2, 1};
    JPH::ObjectVsBroadPhaseLayerFilter everyTree;
    JPH::ObjectLayerPairFilter everyPair;
    JPH::TempAllocatorMalloc memory;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem physics;
};

/// From x = -5 to 5: a mesh, a curtain across it, and from x = 2 three stairs in one compound.
void addNearSide(Game& game) {
    const JPH::Vec3 a(-5, 0, -3), b(-5, 0, 3), c(5, 0, 3), d(5, 0, -3);
    game.add(JPH::MeshShapeSettings({JPH::Triangle(a, b, c), JPH::Triangle(a, c, d)}).Create().Get(), {0, 0, 0});
    game.add(new JPH::BoxShape({0.1F, 2, 3}), {1, 2, 0}, JPH::EMotionType::Static, curtainLayer);
    JPH::StaticCompoundShapeSettings stairs;
    for (const float stair : {0.0F, 1.0F, 2.0F}) {
        stairs.AddShape({3.5F + stair / 4, 0.1F + 0.2F * stair, 0}, JPH::Quat::sIdentity(),
                        new JPH::BoxShape({1.5F - stair / 4, 0.1F, 3}));
    }
    game.add(stairs.Create().Get(), {0, 0, 0});
}

/// From x = 13 on, as high as the stairs: a slab, with a wedge and a half-buried ball to walk over.
void addFarSide(Game& game) {
    game.add(new JPH::BoxShape({10, 0.3F, 3}), {23, 0.3F, 0});
    const JPH::Array<JPH::Vec3> wedge{{0, 0, -1}, {0, 0, 1}, {1, 0.2F, -1}, {1, 0.2F, 1}, {2, 0, -1}, {2, 0, 1}};
    game.add(JPH::ConvexHullShapeSettings(wedge).Create().Get(), {13.5F, 0.6F, 0});
    game.add(new JPH::SphereShape(1), {16.5F, -0.2F, 0});
}

bool playThrough() {
    Game game;
    addNearSide(game);
    addFarSide(game);
    const JPH::BodyID ferry = game.add(new JPH::BoxShape({1, 0.1F, 1}), {6, 0.5F, 0}, JPH::EMotionType::Kinematic);
    const JPH::BodyID crate = game.add(new JPH::BoxShape({0.5F, 0.5F, 0.5F}), {19, 1.1F, 0}, JPH::EMotionType::Dynamic);
    JPH::BodyInterface& bodies = game.physics.GetBodyInterface();

    JoltSource source(game.physics);
    const Mover mover = *Mover::create({.moveSpeed = 3, .filter = {.mask = 1U << solidLayer}});
    MoverScratch scratch;
    MoverState hero{.position = {0, 1, 0}};

    // Plays until `isDone`, and returns whether that came within ten seconds.
    const auto playUntil = [&](double forward, const auto& isDone) {
        for (int frame = 0; frame < 600 && !isDone(); ++frame) {
            if (game.physics.Update(dt, 1, &game.memory, &game.jobs) != JPH::EPhysicsUpdateError::None) return false;
            const MoverReport report =
                mover.step(hero, {.forward = forward, .yaw = -math::pi / 2}, source, dt, scratch);
            if (report.skipped) return false;
            source.apply(report.impulses);
        }
        return isDone();
    };

    if (!playUntil(1, [&] { return hero.position.x > 6; }) || JoltSource::bodyOf(hero.ground) != ferry) return false;
    std::printf("The hero climbed the stairs, and boarded the ferry at x = %.2f.\n", hero.position.x);

    const double boarded = hero.position.x;
    bodies.SetLinearVelocity(ferry, {2, 0, 0});
    if (!playUntil(0, [&] { return bodies.GetPosition(ferry).GetX() >= 12; })) return false;
    bodies.SetLinearVelocity(ferry, {0, 0, 0});
    const double sailed = bodies.GetPosition(ferry).GetX() - 6, carried = hero.position.x - boarded;
    std::printf("The ferry went %.3f m, and carried the hero %.3f m.\n", sailed, carried);

    double highest = 0;
    const bool crossed = playUntil(1, [&] {
        highest = std::max(highest, mover.groundPoint(hero).y);
        return hero.position.x > 23;
    });
    const double pushed = bodies.GetPosition(crate).GetX() - 19;
    std::printf("The hero walked over bumps %.2f m high, and pushed the crate %.2f m.\n", highest - 0.6, pushed);
    return std::abs(carried - sailed) < 0.001 && crossed && hero.grounded && std::abs(highest - 0.8) < 0.02 &&
           pushed > 4;
}

}  // namespace

int main() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
    const bool succeeded = playThrough();
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
    if (!succeeded) std::fprintf(stderr, "The hero did not do all that it should have.\n");
    return succeeded ? 0 : 1;
}
