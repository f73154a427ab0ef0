#pragma once

#include "surefoot/document/payload.hpp"
#include "surefoot/scene/node.hpp"

namespace surefoot::detail {

struct SavedTransform {
    Pose pose;
    Vec3 scale{1, 1, 1};
    Vec3 pivot;
    bool matrixAutoUpdate = true;
    std::optional<std::array<double, 16>> localMatrix;

    friend bool operator==(const SavedTransform&, const SavedTransform&) = default;
};

/// What a document says of a node, apart from its components and children.
struct SavedNode {
    std::optional<std::string> id;
    std::string name, type;
    SavedTransform transform;
    Authority authority = Authority::manual;
    bool visible = true, enabled = true;
    double opacity = 1;
    std::vector<std::string> tags;
    json::Value metadata = json::Value::object();
    std::optional<json::Value> data;
};

void nodePayload(Payload& payload, SavedNode& node);
[[nodiscard]] SavedNode captureNode(Node node);
/// Appends a node to `parent`, or to the roots. `saved` has an id.
Result<Node> createNode(Scene& scene, Node parent, SavedNode saved);

// `Node::unknown` is the tree of the node's own unknown keys (see `PayloadSession`), with these members besides.

inline constexpr std::string_view keptInEntries = "entries";      ///< Such a tree for each component type.
inline constexpr std::string_view keptInPayloads = "payloads";    ///< Likewise.
inline constexpr std::string_view keptComponents = "components";  ///< Whole entries of unknown types.

}  // namespace surefoot::detail
