#include "surefoot/level/nodes.hpp"

#include "base/checks.hpp"
#include "surefoot/physics/volumes.hpp"

namespace surefoot {
namespace {

/// Makes the nodes of a level under its group, and numbers them as it goes.
class LevelNodeMaker {
public:
    explicit LevelNodeMaker(Node group) : group_(group) {}

    Status addAll(Level level) {
        SUREFOOT_TRY(addEach("parts", level.parts, [&](LevelPart& part) { return addStatic(part); }));
        SUREFOOT_TRY(addEach("triggers", level.triggers, [&](LevelPart& part) { return addStatic(part); }));
        SUREFOOT_TRY(addEach("bodies", level.bodies, [&](LevelBody& body) { return addBody(body); }));
        return addEach("joints", level.joints, [&](const LevelJoint& joint) { return addJoint(joint); });
    }

private:
    static Status addEach(const std::string& field, auto& items, const auto& add) {
        for (size_t i = 0; i < items.size(); ++i) {
            if (const Status added = add(items[i]); !added)
                return added.error().within(field + '[' + std::to_string(i) + ']');
        }
        return {};
    }

    Result<Node> addNode(Node parent, const std::string& name, const Pose& pose,
                         Authority authority = Authority::manual) {
        return parent.createChild({.id = group_.id() + '-' + std::to_string(++count_),
                                   .name = name,
                                   .position = pose.position,
                                   .rotation = pose.rotation,
                                   .authority = authority});
    }

    /// The node stands at the collider's offset.
    static Status addCollider(Node node, LevelPart& part) {
        const Pose frame = std::exchange(part.collider.offset, {});
        if (!part.collider.shape) {
            if (frame != Pose{}) {
                for (Vec3& vertex : part.mesh.vertices) vertex = toLocal(frame, vertex);
            }
            part.collider.shape = shareShape(std::move(part.mesh));
        }
        SUREFOOT_TRY(node.add<Collider>(std::move(part.collider)));
        if (part.volume) SUREFOOT_TRY(node.add<MovementVolume>(*part.volume));
        return {};
    }

    Status addStatic(LevelPart& part) {
        const Result<Node> node = addNode(group_, part.name, part.collider.offset);
        SUREFOOT_TRY(node);
        SUREFOOT_TRY(node->add<RigidBody>({.type = BodyType::fixed}));
        return addCollider(*node, part);
    }

    Status addBody(LevelBody& body) {
        const Authority authority = body.def.type == BodyType::fixed               ? Authority::manual
                                    : body.def.type == BodyType::kinematicPosition ? Authority::kinematic
                                                                                   : Authority::physics;
        const Result<Node> node = addNode(group_, body.name, body.pose, authority);
        SUREFOOT_TRY(node);
        SUREFOOT_TRY(node->add<RigidBody>(body.def));
        bodies_.push_back(*node);
        return addEach("parts", body.parts, [&](LevelPart& part) -> Status {
            const Result<Node> child = addNode(*node, part.name, within(*node, part.collider.offset));
            return child ? addCollider(*child, part) : child.error();
        });
    }

    Status addJoint(const LevelJoint& joint) {
        if (joint.body >= bodies_.size() || joint.connectedBody >= bodies_.size()) {
            return Error{"", "names a body that the level does not have"};
        }
        const Result<Node> node = addNode(bodies_[joint.body], joint.name, within(bodies_[joint.body], joint.pose));
        SUREFOOT_TRY(node);
        JointDef def = joint.def;
        if (joint.connectedBody) {
            def.connected = bodies_[*joint.connectedBody].handle();
        } else {
            // The level's frame is the world's only if its group stands at the origin.
            const Pose place = group_.worldPose();
            if (def.connectedAnchor) def.connectedAnchor = place * *def.connectedAnchor;
            if (def.connectedRotation) def.connectedRotation = place.rotation * *def.connectedRotation;
        }
        SUREFOOT_TRY(node->add<Joint>(def));
        return {};
    }

    static Pose within(Node body, const Pose& pose) {
        if (pose == body.pose()) return {};
        return {toLocal(body.pose(), pose.position), inverse(body.rotation()) * pose.rotation};
    }

    Node group_;
    size_t count_ = 0;
    std::vector<Node> bodies_;
};

}  // namespace

Result<Node> addLevel(Node parent, Level level, const std::string& id) {
    Result<Node> group = parent.createChild({.id = id});
    SUREFOOT_TRY(group);
    const Status added = LevelNodeMaker(*group).addAll(std::move(level));
    if (added) return group;
    group->destroy();
    return added.error();
}

}  // namespace surefoot
