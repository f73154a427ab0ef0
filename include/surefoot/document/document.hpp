#pragma once

#include <string>
#include <string_view>

#include "surefoot/base/files.hpp"
#include "surefoot/document/migrations.hpp"
#include "surefoot/document/serializers.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {

/// For loading and saving. The defaults suit any real document.
struct DocumentOptions {
    size_t maxBytes = defaultSizeLimit;         ///< Longer text is refused; saving it warns.
    size_t maxDepth = json::defaultDepthLimit;  ///< In JSON levels, of which a generation of nodes takes two.
    WarningSink warnings;                       ///< Also becomes the sink of a loaded scene.
    Migrations migrations;
};

/// Loads a document from a file, or from standard input given "-". An error names the file, line, column and path.
[[nodiscard]] Result<Scene> loadScene(const std::string& path, const Serializers& serializers,
                                      const DocumentOptions& options = {});
/// Loads a document from memory, in any encoding that `decodeText` takes. Messages call it `name`.
[[nodiscard]] Result<Scene> parseScene(std::string text, const Serializers& serializers,
                                       const DocumentOptions& options = {}, std::string_view name = {});

/// The canonical text, without a line end. Refuses what could not be loaded again, such as a tree beyond `maxDepth`.
/// A component without a serializer is not saved, and the scene warns once of its type.
[[nodiscard]] Result<std::string> sceneText(const Scene& scene, const Serializers& serializers,
                                            const DocumentOptions& options = {});
/// Writes that text and a line end through an `OutputFile`.
Status saveScene(const std::string& path, const Scene& scene, const Serializers& serializers,
                 const DocumentOptions& options = {});

// Parts of a scene, spelled as in a document. The paths in errors start at the value given, and warnings go to the
// scene's sink.

/// Appends a node and its descendants to `parent`, or to the roots given `Node{}`. A refusal changes nothing.
Result<Node> readNode(Scene& scene, Node parent, const json::Value& value, const Serializers& serializers);
/// The node and its descendants.
[[nodiscard]] Result<json::Value> writeNode(Node node, const Serializers& serializers);
/// The payload of the node's component called `type`.
[[nodiscard]] Result<json::Value> writeComponent(Node node, std::string_view type, const Serializers& serializers);
/// Replaces some keys of that payload, in the live component: all of them or none. Null restores a key's default, a
/// nested object is replaced whole, and an unknown key is refused.
Status updateComponent(Node node, std::string_view type, const json::Value& changes, const Serializers& serializers);

}  // namespace surefoot
