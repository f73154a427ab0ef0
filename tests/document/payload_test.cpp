#include "document/sample_component.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Documents, GiveAPayloadItsDefaults) {
    EXPECT_EQ(reformatted(withGuard(R"({"shield":{"strength":null},"limit":null,"points":3})")),
              withGuard(R"({"points":3,"armour":"none","shield":{"strength":1}})"));
}

TEST_F(Documents, RefuseABadPayloadByPath) {
    const std::pair<const char*, const char*> cases[] = {
        {"[]", "components[0].data: must be an object"},
        {"null", "components[0].data.points: is required (in node \"a\")"},
        {R"({"points":null})", "points: must be a number"},
        {R"({"points":"3"})", "points: must be a number, but is a string"},
        {R"({"points":1.5})", "points: must be a whole number"},
        {R"({"points":3e9})", "points: must be a whole number from -2147483648 to 2147483647"},
        {"{\n\"points\":-1}", "scene.json:2:10: document.nodes[0].components[0].data.points: must be at least 0"},
        {R"({"points":1,"armour":null})", "armour: must be one of none, light, but is null"},
        {R"({"points":1,"post":{"x":1}})", "post.y: is required"},
        {R"({"points":1,"ward":"b"})", "ward: there is no node with the id \"b\""},
        {R"({"points":1,"ward":"a","post":{}})", "ward: cannot be given together with post"},
        {R"({"points":1,"shape":{"type":"egg"}})", "shape.type: must be one of"},
        {R"({"points":1,"shape":{"type":"cone","radius":1}})", "shape.halfHeight: is required"},
        {R"({"points":1,"shape":{"type":"sphere","radius":0}})", "shape.radius: must be greater than 0"},
    };
    for (const auto& [payload, expected] : cases) EXPECT_TRUE(refuses(load(withGuard(payload)), expected)) << payload;
}

TEST_F(Documents, KeepWhatIsUnknownAtEveryLevel) {
    const std::string text =
        R"({"formatVersion":1,"nodes":[{"id":"a","type":"g","transform":{"position":{"x":0,"y":0,"z":0,"u":1},"u":2},)"
        R"("components":[{"type":"guard","data":{"points":1,"armour":"none","shield":{"strength":1,"u":3},)"
        R"("shape":{"type":"polyline","vertices":[{"x":0,"y":0},{"x":1,"y":0,"u":4},{"x":2,"y":0}],"u":5},"u":6},"u":7},)"
        R"({"u":8,"type":"other"}],"children":[{"id":"b","type":"g"}],"u":9}],"u":10})";
    EXPECT_EQ(reformatted(text), text);
    EXPECT_EQ(warnings.size(), 10U);

    const Scene scene = load(text).value();
    ASSERT_TRUE(scene.find("a").setPosition({5, 0, 0}));
    EXPECT_THAT(saved(scene), HasSubstr(R"({"x":5,"y":0,"z":0,"u":1})"));
}

TEST_F(Documents, WriteTheUnknownAfterTheKnownAndWarnOnce) {
    const std::string node =
        R"({"Visibel":0,"type":"g","components":[{"type":"gaurd"},{"type":"guard","data":{"points":1}}]})";
    EXPECT_THAT(reformatted(withNodes(node + "," + node)),
                HasSubstr(R"("armour":"none"}},{"type":"gaurd"}],"Visibel":0},)"));
    EXPECT_THAT(warnings,
                ElementsAre("scene.json:1:40: document.nodes[0].Visibel: unknown key \"Visibel\" is kept, but "
                            "has no effect; the nearest known is \"visible\"",
                            HasSubstr("the nearest known is \"guard\"")));
}

TEST_F(Documents, KeepVeryManyUnknownKeysWithFewWarnings) {
    std::string node = R"({"id":"a","type":"g")";
    for (int i = 0; i < 100'000; ++i) node += ",\"k" + std::to_string(i) + "\":0";
    EXPECT_TRUE(reformatted(withNodes(node + "}")) == withNodes(node + "}"));
    EXPECT_EQ(warnings.size(), 51U);
}

TEST_F(Documents, ResolveAReferenceToALaterNode) {
    const Scene scene =
        load(withNodes(R"({"id":"a","type":"g","components":[{"type":"guard","data":{"points":1,"ward":"b"}}]},
        {"id":"b","type":"g"})"))
            .value();
    EXPECT_EQ(scene.find("a").get<Guard>()->settings().ward, scene.find("b").handle());
}

TEST_F(Documents, UpdateAComponentWhollyOrNotAtAll) {
    const Scene scene =
        load(withGuard(R"({"points":1,"limit":5,"shield":{"u":1},"post":{"x":0,"y":0,"z":0},"u":2})")).value();
    const auto update = [&](const char* changes) {
        return updateComponent(scene.find("a"), "guard", json::parse(changes).value(), serializers);
    };
    const std::string before = saved(scene);
    EXPECT_TRUE(refuses(update(R"({"limit":7,"points":-1})"), "points: must be at least 0"));
    EXPECT_TRUE(refuses(update(R"({"limit":7,"pionts":2})"), "the nearest known is \"points\""));
    EXPECT_TRUE(refuses(update(R"({"limti":null})"), "the nearest known is \"limit\""));
    EXPECT_TRUE(refuses(update("3"), "must be an object"));
    EXPECT_TRUE(refuses(updateComponent(scene.find("a"), "other", {}, serializers), "has no \"other\" component"));
    EXPECT_EQ(saved(scene), before);

    EXPECT_TRUE(succeeds(update(R"({"armour":"light","limit":null,"shield":{"strength":2},"ward":"a"})")));
    EXPECT_EQ(json::toText(writeComponent(scene.find("a"), "guard", serializers).value()),
              R"({"points":1,"armour":"light","shield":{"strength":2},"ward":"a","u":2})");
}

TEST_F(Documents, WarnOnceOfAComponentThatTheyCannotSave) {
    const Scene scene = load(withGuard(R"({"points":1})")).value();
    for (int save = 0; save < 2; ++save)
        EXPECT_EQ(sceneText(scene, {}).value(), withNodes(R"({"id":"a","type":"group"})"));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"guard\" have no serializer")));
}

TEST_F(Documents, TakeOneSerializerForAType) {
    EXPECT_TRUE(refuses(serializers.add<Guard>({guardPayload, [](Guard) { return GuardDef(); }}), "already"));
    EXPECT_TRUE(refuses(Serializers().add<Guard>({}), "needs a payload"));
}

}  // namespace
}  // namespace surefoot
