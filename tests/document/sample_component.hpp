#pragma once

#include "support/matchers.hpp"
#include "surefoot/document/document.hpp"

namespace surefoot {

enum class Armour : uint8_t { none, light };

struct Shield {
    double strength = 1;
};

/// A component as a user would write one, with a key of every kind.
struct GuardDef {
    int points = 0;
    Armour armour = Armour::none;
    double limit = infinity;
    std::optional<Shield> shield;
    std::optional<Vec3> post;
    std::optional<NodeId> ward;
    std::optional<std::shared_ptr<const Shape>> shape;
};

inline void describe(Fields& fields, GuardDef& def) { fields("points", def.points); }

struct Guard : Component<Guard, int, GuardDef> {
    static constexpr std::string_view typeName = "guard";
    using Component::Component;
    using Component::settings;
    using Def = GuardDef;

    static Result<Parts> make(const Def& def) {
        if (def.points < 0) return Error{"points", "must be at least 0"};
        return Parts{0, def};
    }
};

inline void guardPayload(Payload& payload, GuardDef& def) {
    payload.required("points", def.points);
    payload.field("armour", def.armour, std::array{"none", "light"});
    payload.unlessDefault("limit", def.limit, infinity);
    payload.optional("shield", def.shield,
                     [](Payload& inner, Shield& shield) { inner.field("strength", shield.strength); });
    payload.exclusive("post", "ward");
    payload.optional("post", def.post);
    payload.optional("ward", def.ward);
    payload.optional("shape", def.shape);
}

class Documents : public testing::Test {
protected:
    Documents() {
        serializers.add<Guard>({guardPayload, [](Guard guard) { return guard.settings(); }}).orAbort();
        options.warnings = [this](std::string_view message) { warnings.emplace_back(message); };
    }

    static std::string withNodes(const std::string& nodes) { return R"({"formatVersion":1,"nodes":[)" + nodes + "]}"; }
    static std::string withGuard(const std::string& payload) {
        return withNodes(R"({"id":"a","type":"group","components":[{"type":"guard","data":)" + payload + "}]}");
    }
    Result<Scene> load(const std::string& text) { return parseScene(text, serializers, options, "scene.json"); }
    std::string saved(const Scene& scene) { return sceneText(scene, serializers, options).value(); }
    std::string reformatted(const std::string& text) {
        const Result<Scene> scene = load(text);
        return scene ? saved(*scene) : scene.error().describe();
    }

    Serializers serializers;
    DocumentOptions options;
    std::vector<std::string> warnings;
};

}  // namespace surefoot
