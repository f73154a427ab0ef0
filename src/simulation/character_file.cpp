#include "surefoot/simulation/character_file.hpp"

#include "base/checks.hpp"
#include "json/messages.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {
namespace {

constexpr int characterFileVersion = 1;

SweptCharacterDef withoutMotion(SweptCharacterDef character) {
    character.yaw = 0;
    character.motion = {};
    return character;
}

Result<SweptCharacterDef> characterInScene(std::string text, const WarningSink& warnings, const std::string& name) {
    const Result<Scene> scene = parseScene(std::move(text), builtInSerializers(), {.warnings = warnings}, name);
    SUREFOOT_TRY(scene);
    Node node = scene->find("hero");
    if (!node || !node.has<SweptCharacter>()) node = scene->findWith<SweptCharacter>();
    if (!node) return Error{"", "is a scene with no swept character"};
    return withoutMotion(node.get<SweptCharacter>()->def());
}

/// The settings are the keys of the component's payload, so its serializer reads them.
Result<SweptCharacterDef> characterInFile(const json::Value& file, std::string_view text) {
    if (!file.isObject()) return json::placed(json::wrongKind(file, "an object"), text, file);
    SUREFOOT_TRY(json::requireVersion(file, characterFileVersion, text));
    for (const json::Member& member : file.members()) {
        if (member.key() == "formatVersion" || member.key() == "character") continue;
        const char* message = "is not a key of a character file, which has formatVersion and character";
        return json::placed({std::string(member.key()), message}, text, member.value);
    }
    if (file.find("character") == nullptr) return json::placed({"character", "is missing"}, text, file);

    const json::Value& settings = file["character"];
    Scene scene;
    const Node node = *scene.createRoot({});
    const SweptCharacter character = *node.add<SweptCharacter>({});
    const Status read = updateComponent(node, SweptCharacter::typeName, settings, builtInSerializers());
    if (read) return withoutMotion(character.def());
    const std::string& field = read.error().field;
    const json::Value* given = settings.find(field.substr(0, field.find_first_of(".[")));
    return json::placed(read.error().within("character"), text, given != nullptr ? *given : settings);
}

}  // namespace

Result<SweptCharacterDef> loadCharacter(const std::string& path, const WarningSink& warnings) {
    const Result<std::string> text = readTextFile(path);
    SUREFOOT_TRY(text);
    const std::string name = inputName(path);
    const Result<json::Value> file = json::parse(*text);
    if (!file) return file.error().inFile(name);
    Result<SweptCharacterDef> character =
        file->find("nodes") != nullptr ? characterInScene(*text, warnings, name) : characterInFile(*file, *text);
    if (!character) return character.error().inFile(name);
    return character;
}

Result<std::string> characterText(const SweptCharacterDef& character) {
    Scene scene;
    const Node node = *scene.createRoot({});
    SUREFOOT_TRY(node.add<SweptCharacter>(withoutMotion(character)));
    Result<json::Value> settings = writeComponent(node, SweptCharacter::typeName, builtInSerializers());
    SUREFOOT_TRY(settings);
    // A document always has these three, even at rest.
    for (const char* key : {"yaw", "verticalVelocity", "grounded"}) settings->erase(key);
    std::string text = "{\"formatVersion\": " + std::to_string(characterFileVersion) + ", \"character\": {";
    for (const json::Member& member : settings->members()) {
        text += &member == settings->members().data() ? "\n  " : ",\n  ";
        text += json::toText(member.key()) + ": " + json::toText(member.value);
    }
    return text + "\n}}\n";
}

}  // namespace surefoot
