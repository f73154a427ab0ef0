#include "document/sample_component.hpp"
#include "support/scratch_folder.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Documents, KeepEveryFieldOfANode) {
    const std::string text = withNodes(
        R"({"id":"a","name":"A","type":"game:door","transform":{"position":{"x":1,"y":2,"z":0.1},)"
        R"("rotation":{"x":0,"y":0,"z":0,"w":-1},"scale":{"x":0,"y":-1,"z":1},"pivot":{"x":0,"y":0,"z":3},)"
        R"("matrixAutoUpdate":false,"localMatrix":[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]},)"
        R"("transformAuthority":"network","visible":false,"enabled":false,"opacity":-2,"tags":["z","a"],)"
        R"("metadata":{"k":[{}]},"data":null,"children":[{"id":"b","type":"group","data":{}}]},{"id":"c","type":"scene"})");
    EXPECT_EQ(reformatted(text), text);
    const Scene scene = load(text).value();
    EXPECT_EQ(scene.find("a").position(), (Vec3{1, 2, 0.1}));
    EXPECT_EQ(scene.find("a").authority(), Authority::network);
    EXPECT_EQ(scene.find("b").parent(), scene.find("a"));
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Documents, LeaveOutANodesDefaults) {
    EXPECT_EQ(reformatted(withNodes(R"({"type":"group","id":"a","name":"","visible":true,"opacity":1.0,"tags":[],
        "transform":{"position":{"z":-0,"y":0,"x":0}},"metadata":{},"components":[],"children":[]})")),
              withNodes(R"({"id":"a","type":"group"})"));
    EXPECT_THAT(
        reformatted(withNodes(R"({"type":"g","transform":{"matrixAutoUpdate":false,"scale":{"x":2,"y":2,"z":2}}})")),
        HasSubstr("[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]"));
}

TEST_F(Documents, GenerateIdsAroundThoseGiven) {
    const Scene scene = load(withNodes(R"({"type":"g","children":[{"type":"g"}]},{"id":"node-2","type":"g"},
        {"id":"node-9","type":"g"},{"type":"g"},{"id":"node-99999999999999999999","type":"g"},{"type":"g"})"))
                            .value();
    std::vector<std::string> ids;
    scene.traverse([&](Node node) { ids.push_back(node.id().substr(5)); });
    EXPECT_THAT(ids, ElementsAre("1", "3", "2", "9", "10", "99999999999999999999", "11"));
}

TEST_F(Documents, RefuseABadNodeByPath) {
    const std::pair<const char*, const char*> cases[] = {
        {R"(3)", "document.nodes[0]: must be an object, but is a number"},
        {R"({"id":"a"})", "nodes[0].type: is required"},
        {R"({"typ":"a"})", "perhaps \"typ\""},
        {R"({"type":""})", "nodes[0].type"},
        {R"({"type":"g","id":""})", "nodes[0].id: must not be empty"},
        {R"({"type":"g","id":"a"},{"type":"g","id":"a"})", "nodes[1].id"},
        {R"({"type":"g","opacity":null})", "opacity: must be a number, but is null"},
        {R"({"type":"g","tags":["a","a"]})", "nodes[0].tags"},
        {R"({"type":"g","metadata":[]})", "metadata: must be an object"},
        {R"({"type":"g","data":[{"__proto__":1}]})", "data[0].__proto__"},
        {R"({"type":"g","children":{}})", "children: must be an array"},
        {R"({"type":"g","transformAuthority":"Manual"})", "must be one of manual, animation"},
        {R"({"type":"g","transform":{"localMatrix":[1]}})", "localMatrix: must have 16 entries"},
        {R"({"type":"g","transform":{"scale":{"x":1e999}}})", "document.nodes[0].transform.scale.x: is too large"},
        {R"({"type":"g","components":[{"type":"x"},{"type":"x"}]})", "components[1].type"},
        {"{\"type\":\"g\",\"children\":[\n{\"type\":\"g\",\"transform\":{\"position\":{\"x\":1,\"y\":2}}}]}",
         "scene.json:2:37: document.nodes[0].children[0].transform.position.z: is required"},
    };
    for (const auto& [nodes, expected] : cases) EXPECT_TRUE(refuses(load(withNodes(nodes)), expected)) << nodes;
}

TEST_F(Documents, RefuseABadEnvelope) {
    EXPECT_TRUE(refuses(load("[]"), "document: must be an object"));
    EXPECT_TRUE(refuses(load(R"({"nodes":[]})"), "formatVersion: is required"));
    EXPECT_TRUE(refuses(load(R"({"formatVersion":1})"), "document.nodes: is required"));
    EXPECT_TRUE(
        refuses(load(R"({"formatVersion":2})"), "scene.json:1:18: document.formatVersion: is 2, which is newer"));
    EXPECT_TRUE(refuses(load(R"({"formatVersion":0.5})"), "whole number"));
}

TEST_F(Documents, ObeyTheirLimits) {
    Scene scene;
    Node node = scene.createRoot().value();
    for (int generation = 2; generation <= 511; ++generation) node = node.createChild().value();
    const std::string deepest = saved(scene);
    EXPECT_EQ(load(deepest)->nodeCount(), 511U);
    for (int generation = 512; generation <= 10'000; ++generation) node = node.createChild().value();
    EXPECT_TRUE(refuses(sceneText(scene, serializers), "node \"node-512\" lies deeper than the limit of 1024"));

    options.maxDepth = 1023;
    EXPECT_TRUE(refuses(load(deepest), "limit of 1023"));
    options.maxBytes = 10;
    EXPECT_TRUE(refuses(load(withNodes("")), "scene.json: is larger than the limit of 10 bytes"));
}

TEST_F(Documents, AreNotSavedIfTheyCouldNotBeLoaded) {
    const ScratchFolder folder;
    Scene scene;
    scene.createRoot()->setMetadata(json::Value::object({{"far", infinity}}));
    EXPECT_TRUE(
        refuses(saveScene(folder.path("out.json"), scene, serializers), "nodes[0].metadata.far: must be finite"));
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST_F(Documents, CanBeSavedOverTheirFile) {
    const ScratchFolder folder;
    const std::string path = folder.write("é.json", "\xEF\xBB\xBF{\r\n\"nodes\":[],\"formatVersion\":1}\r\n");
    EXPECT_TRUE(succeeds(saveScene(path, loadScene(path, serializers).value(), serializers)));
    EXPECT_EQ(folder.read("é.json"), withNodes("") + "\n");
}

TEST_F(Documents, AreMigratedInAChain) {
    const std::string old = R"({"formatVersion":0,"roots":[]})";
    EXPECT_TRUE(refuses(load(old), "there is no migration from version 0 to 1"));
    const auto renameRoots = [](json::Value& document, const WarningSink& tell) -> Status {
        document.set("nodes", document["roots"]);
        document.erase("roots");
        tell("roots are now nodes");
        return {};
    };
    ASSERT_TRUE(succeeds(options.migrations.add(0, renameRoots)));
    EXPECT_TRUE(refuses(options.migrations.add(0, renameRoots), "already"));
    EXPECT_EQ(reformatted(old), withNodes(""));
    EXPECT_THAT(warnings, ElementsAre("migration from version 0 to 1: roots are now nodes"));

    ASSERT_TRUE(options.migrations.add(1, [](json::Value& document, const WarningSink&) -> Status {
        document.set("formatVersion", 7);
        return {};
    }));
    EXPECT_TRUE(refuses(options.migrations.run(json::parse(old).value(), options.warnings, 2),
                        "is 7 after the migration from version 1 to 2"));
}

TEST_F(Documents, ReadOneNodeWhollyOrNotAtAll) {
    Scene scene = load(withNodes(R"({"id":"root","type":"scene"})")).value();
    Scene twin = load(withNodes(R"({"id":"root","type":"scene"})")).value();
    const auto spawn = [&](Scene& into, const std::string& text) {
        return readNode(into, into.firstRoot(), json::parse(text).value(), serializers);
    };
    EXPECT_TRUE(refuses(spawn(scene, R"({"type":"g","children":[{"id":"root","type":"g"}]})"), "children[0].id"));
    EXPECT_TRUE(refuses(spawn(scene, R"({"type":"g","components":[{"type":"guard"}]})"), "components[0].data.points"));

    const std::string sound =
        R"({"id":"b","type":"g","components":[{"type":"guard","data":{"points":1,"armour":"none","ward":"root"}}]})";
    const Node made = spawn(scene, sound).value();
    EXPECT_EQ(made.handle(), spawn(twin, sound)->handle());
    EXPECT_EQ(made.parent(), scene.firstRoot());
    EXPECT_EQ(json::toText(writeNode(made, serializers).value()), sound);
}

}  // namespace
}  // namespace surefoot
