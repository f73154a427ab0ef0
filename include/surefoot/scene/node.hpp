#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/base/function_ref.hpp"
#include "surefoot/base/result.hpp"
#include "surefoot/math/matrix.hpp"
#include "surefoot/scene/storage.hpp"

namespace surefoot {

namespace json {
class Value;
}
class Scene;

/// What a new node starts with.
struct NodeDef {
    std::string id;  ///< Unique in the scene. Left empty, it becomes "node-" and a number.
    std::string name;
    std::string type = "group";  ///< Any word but the empty one; it has no effect on simulation.
    Vec3 position;               ///< In the parent's frame, in metres.
    Quat rotation;
    Authority authority = Authority::manual;
};

/// A handle to a node: cheap to copy, and good for as long as the scene lasts, wherever that is moved. It is false if
/// it names nothing, or the node or its scene is gone; calling anything but `handle` on it then aborts with a message.
/// Use a scene's nodes from one thread at a time. Views of text and values last until the scene next changes.
class Node {
public:
    Node() = default;
    /// For the library's own use: get a node from its scene.
    Node(detail::SceneCore* scene, NodeId handle)
        : anchor_(scene->anchor), tenancy_(anchor_->tenancy.load(std::memory_order_relaxed)), handle_(handle) {}

    explicit operator bool() const {
        return anchor_ != nullptr && anchor_->tenancy.load(std::memory_order_relaxed) == tenancy_ &&
               anchor_->scene->holds(handle_);
    }
    friend bool operator==(const Node&, const Node&) = default;
    /// Plain data that names the node; `Scene::node` turns it back.
    [[nodiscard]] NodeId handle() const { return handle_; }
    [[nodiscard]] Scene& scene() const;

    // What it is called, and what it carries for the application.

    /// Unique in the scene, and never changed.
    [[nodiscard]] const std::string& id() const;
    [[nodiscard]] const std::string& type() const;
    [[nodiscard]] const std::string& name() const;
    void setName(std::string name) const;
    /// This and `opacity` are for renderers, and have no effect on simulation.
    [[nodiscard]] bool visible() const;
    void setVisible(bool visible) const;
    [[nodiscard]] double opacity() const;
    Status setOpacity(double opacity) const;
    [[nodiscard]] std::span<const std::string> tags() const;
    [[nodiscard]] bool hasTag(std::string_view tag) const;
    /// Refuses an empty or repeated tag.
    Status setTags(std::vector<std::string> tags) const;
    /// The application's own object, or null if there is none.
    [[nodiscard]] const json::Value* metadata() const;
    /// The value that belongs to the node's type, or null if there is none.
    [[nodiscard]] const json::Value* data() const;
    void setMetadata(json::Value metadata) const;
    void setData(json::Value data) const;

    // The tree.

    /// False for a root.
    [[nodiscard]] Node parent() const;
    /// False if there is none, as is the next.
    [[nodiscard]] Node firstChild() const;
    [[nodiscard]] Node nextSibling() const;
    [[nodiscard]] std::vector<Node> children() const;
    /// Appends a new child. Refuses an id in use, an empty type and a pose that is not finite.
    Result<Node> createChild(NodeDef def = {}) const;
    /// Appends this node to the children of `parent`, or to the roots given `Node{}`, keeping its local transform.
    /// Its present parent changes nothing. Refuses a cycle and a node of another scene.
    Status setParent(Node parent) const;
    /// Removes the node, its components and its descendants.
    void destroy() const;
    /// The first of this node and its descendants that `matches`, parent first and depth first. `matches` must not
    /// remove or move nodes.
    [[nodiscard]] Node findIf(FunctionRef<bool(Node)> matches) const;
    /// Visits in the same order, under the same rule.
    void traverse(FunctionRef<void(Node)> visit) const;

    // The transform, in the parent's frame and in metres. Setters refuse what is not finite, and raise `version`.

    [[nodiscard]] Pose pose() const { return state().pose; }
    [[nodiscard]] Vec3 position() const { return state().pose.position; }
    [[nodiscard]] Quat rotation() const { return state().pose.rotation; }
    [[nodiscard]] Vec3 scale() const;
    /// The point that the node turns and scales about.
    [[nodiscard]] Vec3 pivot() const;
    Status setPose(const Pose& pose) const;
    Status setPosition(const Vec3& position) const;
    /// The rotation is kept as given, not normalised.
    Status setRotation(const Quat& rotation) const;
    Status setScale(const Vec3& scale) const;
    Status setPivot(const Vec3& pivot) const;
    /// From the node's own frame to its parent's.
    [[nodiscard]] Mat4 localMatrix() const;
    /// False while the matrix is the caller's own, so that pose, scale and pivot do not feed it.
    [[nodiscard]] bool matrixAutoUpdate() const;
    /// Turning it off keeps the matrix as it is.
    void setMatrixAutoUpdate(bool automatic) const;
    /// Also turns `matrixAutoUpdate` off.
    Status setLocalMatrix(const Mat4& matrix) const;
    /// Rises with every write to the transform, even of an equal value. It is not saved.
    [[nodiscard]] uint32_t version() const { return state().version; }

    // The transform, in the world.

    /// Worked out on demand and cached.
    [[nodiscard]] Mat4 worldMatrix() const;
    /// Rises when the world matrix has to be worked out again.
    [[nodiscard]] uint32_t worldVersion() const;
    /// The parent's world matrix; the identity for a root.
    [[nodiscard]] Mat4 parentMatrix() const;
    /// `pose` taken through the parent's frame. The node's own scale and pivot play no part.
    [[nodiscard]] Pose worldPose() const;
    /// The `pose` that would give this `worldPose`, or nothing if the parent's frame flattens space.
    [[nodiscard]] std::optional<Pose> poseFromWorld(const Pose& world) const;
    /// The `rotation` that turns -Z to a world point. Refuses the node's own position, and a point along `up`.
    [[nodiscard]] Result<Quat> rotationToward(const Vec3& point, const Vec3& up = {0, 1, 0}) const;
    /// Sets that rotation.
    Status lookAt(const Vec3& point, const Vec3& up = {0, 1, 0}) const;

    // Who may move it.

    [[nodiscard]] Authority authority() const { return state().authority; }
    void setAuthority(Authority authority) const;
    /// Motion, character and constraint systems skip a node that is not enabled, though not its children.
    [[nodiscard]] bool enabled() const { return state().enabled; }
    void setEnabled(bool enabled) const;

    // Components: at most one of each type. See `Component`.

    /// Refuses what `T::make` refuses. A second of one type replaces the first, with a warning.
    template <class T>
    Result<T> add(typename T::Def def = {}) const {  // NOLINT(performance-unnecessary-value-param): many are moved
        return T::attachTo(*this, std::move(def));
    }
    template <class T>
    [[nodiscard]] std::optional<T> get() const {
        detail::Table* table = core().findTable(T::componentType());
        if (table == nullptr || table->find(handle_) == detail::Table::noRow) return std::nullopt;
        return T(*this, table);
    }
    template <class T>
    [[nodiscard]] bool has() const {
        return get<T>().has_value();
    }
    /// Returns whether there was one.
    template <class T>
    bool remove() const {
        return core().removeComponent(T::componentType(), handle_);
    }

    /// For the library's own use.
    [[nodiscard]] detail::SceneCore& core() const {
        if (!*this) detail::abortOnStaleHandle("node");
        return *anchor_->scene;
    }

private:
    [[nodiscard]] const NodeState& state() const { return core().states[handle_.index]; }

    const detail::SceneAnchor* anchor_ = nullptr;
    uint64_t tenancy_ = 0;
    NodeId handle_;
};

}  // namespace surefoot
