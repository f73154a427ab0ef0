#include "physics/rig.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/physics/serializers.hpp"

namespace surefoot {
namespace {

using testing::HasSubstr;
using testing::Not;

Serializers physicsSerializers() {
    Serializers serializers;
    addPhysicsSerializers(serializers).orAbort();
    return serializers;
}

std::string documentWith(const std::string& type, const std::string& payload) {
    return R"({"formatVersion":1,"nodes":[{"id":"n","type":"group","components":[{"type":")" + type + R"(","data":)" +
           payload + "}]}]}";
}

Result<Scene> loadComponent(const std::string& type, const std::string& payload) {
    return parseScene(documentWith(type, payload), physicsSerializers());
}

void expectKept(const std::string& type, const std::string& payload) {
    const Result<Scene> scene = loadComponent(type, payload);
    ASSERT_TRUE(succeeds(scene));
    EXPECT_EQ(*sceneText(*scene, physicsSerializers()), documentWith(type, payload));
}

TEST(BodyDocuments, KeepEveryField) {
    expectKept("pose-target", R"({"position":{"x":1,"y":2,"z":3},"rotation":{"x":0,"y":2,"z":0,"w":2}})");
    expectKept(
        "rigid-body",
        R"({"type":"kinematic-velocity","linearVelocity":{"x":0.1,"y":0,"z":0},"angularVelocity":{"x":0,"y":0.2,"z":0},)"
        R"("linearDamping":0.3,"angularDamping":0.4,"gravityScale":-2,"ccdMode":"speculative","physicsWeight":5,)"
        R"("animationWeight":6,"sleeping":false,"mass":0,"centerOfMass":{"x":0,"y":0,"z":0},"ccdPredictionDistance":1,)"
        R"("space":"local-plane","inertiaTensor":[1,2,3,4,5,6,7,8,9],"position":{"x":0,"y":0,"z":0},)"
        R"("rotation":{"x":0,"y":0,"z":0,"w":1},"reportEvents":true})");
    expectKept("collider",
               R"({"shape":{"type":"cone","radius":0.1,"halfHeight":0.7},"offset":{"position":{"x":1,"y":0,"z":0},)"
               R"("rotation":{"x":0,"y":0,"z":0,"w":-1}},"sensor":true,"collisionGroups":2147483648,"collisionMask":0,)"
               R"("friction":0.5,"restitution":0,"density":1,"material":{"friction":0.2,"restitution":3,"density":0,)"
               R"("rollingFriction":0,"spinningFriction":0.1}})");
}

TEST(BodyDocuments, RefuseByField) {
    EXPECT_TRUE(refuses(loadComponent("rigid-body", "{}"), "type"));
    EXPECT_TRUE(refuses(loadComponent("rigid-body", R"({"type":"dynamic","mass":0})"), "mass"));
    EXPECT_TRUE(refuses(loadComponent("rigid-body", R"({"type":"static","linearDamping":-1})"), "linearDamping"));
    EXPECT_TRUE(refuses(loadComponent("rigid-body", R"({"type":"static","space":"moon"})"), "space"));
    EXPECT_TRUE(refuses(loadComponent("rigid-body", R"({"type":"static","ccdMode":null})"), "ccdMode"));
    EXPECT_TRUE(refuses(loadComponent("rigid-body", R"({"type":"static","ccdPredictionDistance":1})"),
                        "ccdPredictionDistance"));
    EXPECT_TRUE(refuses(loadComponent("rigid-body", R"({"type":"static","inertiaTensor":[1,0,0,0,-1,0,0,0,1]})"),
                        "inertiaTensor[4]"));
    EXPECT_TRUE(refuses(loadComponent("collider", "{}"), "shape"));
    const std::string circle = R"({"shape":{"type":"circle","radius":1},)";
    EXPECT_TRUE(refuses(loadComponent("collider", circle + R"("material":{"density":-1}})"), "material.density"));
    EXPECT_TRUE(refuses(loadComponent("collider", circle + R"("offset":{"position":{"x":0,"y":0,"z":1}}})"),
                        "offset.position.z"));
}

TEST(BodyDocuments, SaveWhereTheBodyIsAndNothingDerived) {
    Rig rig;
    rig.addFloor();
    const RigidBody crate = rig.addCrate({}, {.position = Vec3{4, 2, 0}});
    rig.step(150);
    const std::string text = *sceneText(rig.scene, physicsSerializers());
    EXPECT_THAT(text, HasSubstr(R"("sleeping":true})"));
    EXPECT_THAT(text, Not(HasSubstr("mass")));

    Scene loaded = *parseScene(text, physicsSerializers());
    const Result<PhysicsWorld> world = PhysicsWorld::create(loaded);
    const RigidBody again = *loaded.find(crate.host().id()).get<RigidBody>();
    EXPECT_EQ(again.pose().position, crate.pose().position);
    EXPECT_FALSE(again.sleeping());
}

TEST(BodyDocuments, AnUpdateActsInPlaceAndKeepsTheShape) {
    Rig rig;
    const RigidBody crate = rig.addCrate({});
    const Shape* shape = crate.host().get<Collider>()->def().shape.get();
    const auto update = [&](const char* type, const char* key, double value) {
        return updateComponent(crate.host(), type, json::Value::object({{key, value}}), physicsSerializers());
    };
    rig.step(6);
    ASSERT_TRUE(succeeds(update("collider", "density", 5)));
    ASSERT_TRUE(succeeds(update("rigid-body", "gravityScale", 0)));
    EXPECT_TRUE(refuses(update("collider", "density", 0), "mass"));
    rig.step(6);
    EXPECT_EQ(crate.massProperties().mass, 5);
    EXPECT_EQ(crate.host().get<Collider>()->def().shape.get(), shape);
    EXPECT_NEAR(crate.linearVelocity().y, -0.981, 1e-5);
}

}  // namespace
}  // namespace surefoot
