#include "document/payload_session.hpp"
#include "document/schema_check.hpp"
#include "support/matchers.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {
namespace {

json::Value jsonInRepository(const std::string& path) {
    return json::parse(readTextFile(SUREFOOT_SOURCE_DIR "/" + path).value()).value();
}

void gatherValues(json::Value& value, std::vector<json::Value*>& all) {
    all.push_back(&value);
    for (json::Value& item : value.items()) gatherValues(item, all);
    for (json::Member& member : value.members()) gatherValues(member.value, all);
}

/// The kept document uses every component and shape. Later releases must read it as it is.
class Version1 : public testing::Test {
protected:
    Result<Scene> load(const json::Value& value) {
        return parseScene(toText(value), builtInSerializers(), {.warnings = [this](std::string_view) { ++warnings; }});
    }

    json::Value document = jsonInRepository("tests/document/every-component.json");
    SchemaCheck schema{jsonInRepository("docs/scene.schema.json")};
    int warnings = 0;
};

TEST_F(Version1, LoadsWithoutAWarningAndSavesTheSameText) {
    for (const json::Value& each : {jsonInRepository("tests/document/version-1.json"), document}) {
        const Result<Scene> scene = load(each);
        ASSERT_TRUE(succeeds(scene));
        EXPECT_EQ(warnings, 0);
        EXPECT_EQ(sceneText(*scene, builtInSerializers()).value(), toText(each));
    }
}

TEST_F(Version1, TheSchemaListsTheKeysOfEveryComponent) {
    const Scene scene = load(document).value();
    for (const detail::Serializer& serializer : builtInSerializers().entries()) {
        const Node host = scene.findIf(serializer.isOn);
        ASSERT_TRUE(host) << "every-component.json has no " << serializer.type;
        std::set<std::string> named, listed;
        detail::PayloadSession session(scene);
        session.read(writeComponent(host, serializer.type, builtInSerializers()).value(), [&](Payload& payload) {
            serializer.read(payload, nullptr);
            named.insert(session.names.begin(), session.names.end());
        });
        for (const json::Member& key : schema.definition(serializer.type)["properties"].members())
            listed.emplace(key.key());
        EXPECT_EQ(listed, named) << "docs/scene.schema.json, " << serializer.type;
    }
}

/// One node at a time, so that each of the many trials is small.
TEST_F(Version1, TheSchemaAcceptsWhateverLoadsAndRefusesWrongTypes) {
    ASSERT_TRUE(schema.accepts(document));
    for (const json::Value& node : document["nodes"].items()[0]["children"].items()) {
        json::Value trial = json::Value::object({{"formatVersion", 1}, {"nodes", json::Value::array({node})}});
        std::vector<json::Value*> values;
        gatherValues(trial, values);
        for (json::Value* value : values) {
            for (json::Value other : std::initializer_list<json::Value>{nullptr, "word", -1, 0, 0.5, true}) {
                std::swap(*value, other);
                const Result<Scene> scene = load(trial);
                const std::string said = scene ? "" : scene.error().message;
                if (scene || said.starts_with("must be a ") || said.starts_with("must be an ")) {
                    EXPECT_EQ(schema.accepts(trial), scene.ok()) << said << " in " << toText(trial);
                }
                std::swap(*value, other);
            }
        }
    }
}

}  // namespace
}  // namespace surefoot
