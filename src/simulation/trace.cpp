#include "surefoot/simulation/trace.hpp"

#include "simulation/input_values.hpp"
#include "surefoot/base/hash.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {
namespace {

using detail::appendMember;

void appendFooting(std::string& text, const auto& character) {
    appendMember(text, "grounded", character.grounded());
    appendMember(text, "verticalVelocity", character.verticalVelocity());
}

void appendTracedNode(std::string& text, Node node) {
    const std::optional<PlaneCharacter> plane = node.get<PlaneCharacter>();
    const std::optional<SweptCharacter> swept = node.get<SweptCharacter>();
    std::optional<RigidBody> body = node.get<RigidBody>();
    if (body && body->type() == BodyType::fixed) body.reset();
    if (!plane && !swept && !body) return;
    detail::appendKey(text, node.id());
    text += '{';
    appendMember(text, "position", node.position());
    appendMember(text, "rotation", node.rotation());
    if (plane) appendFooting(text, *plane);
    if (swept && !plane) appendFooting(text, *swept);
    if (body) {
        appendMember(text, "linearVelocity", body->linearVelocity());
        appendMember(text, "angularVelocity", body->angularVelocity());
        appendMember(text, "sleeping", body->sleeping());
    }
    text += '}';
}

}  // namespace

void appendTraceLine(std::string& text, const Simulation& simulation) {
    text.append("{\"step\":").append(std::to_string(simulation.stepNumber()));
    appendMember(text, "checksum", checksumText(simulation.checksum()));
    text += ",\"nodes\":{";
    simulation.scene().traverse([&](Node node) { appendTracedNode(text, node); });
    text += "}}\n";
}

}  // namespace surefoot
