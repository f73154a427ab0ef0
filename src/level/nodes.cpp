#include "surefoot/level/nodes.hpp"

#include "base/checks.hpp"
#include "surefoot/physics/collider.hpp"

namespace surefoot {
namespace {

Status addPartNode(Node group, LevelPart part, std::string id) {
    const Result<Node> node = group.createChild({.id = std::move(id), .name = std::move(part.name)});
    SUREFOOT_TRY(node);
    SUREFOOT_TRY(node->add<RigidBody>({.type = BodyType::fixed}));
    SUREFOOT_TRY(node->add<Collider>({.shape = shareShape(std::move(part.mesh))}));
    return {};
}

}  // namespace

Result<Node> addLevel(Node parent, Level level, const std::string& id) {
    Result<Node> group = parent.createChild({.id = id});
    SUREFOOT_TRY(group);
    for (size_t i = 0; i < level.parts.size(); ++i) {
        const Status added = addPartNode(*group, std::move(level.parts[i]), group->id() + '-' + std::to_string(i + 1));
        if (added) continue;
        group->destroy();
        return added.error().within("parts[" + std::to_string(i) + ']');
    }
    return group;
}

}  // namespace surefoot
