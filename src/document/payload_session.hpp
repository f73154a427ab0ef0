#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "surefoot/document/payload.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {

/// Where the JSON being read came from. Paths and places are worked out from it only when a message needs them.
struct JsonSource {
    const json::Value* root = nullptr;
    std::string_view rootName;
    std::string_view text;  ///< Empty if there is none.
    std::string_view file;

    /// `error`, whose field is within `at`, with its whole path and its place.
    [[nodiscard]] Error locate(const json::Value& at, const Error& error) const;
};

/// Refuses what no document may hold: the key `__proto__`, a number that is not finite, and too many levels.
Status inspect(const JsonSource& source, size_t maxDepth);

/// `text` in quotes for a message, cut short if it is long.
[[nodiscard]] std::string quoted(std::string_view text);

/// What all the payloads of one load or save share.
///
/// What a reading did not know is a tree that mirrors the JSON: {"keys": the unknown members, "within": such a tree for
/// each known member or item that has one}, or null if there is nothing.
class PayloadSession {
public:
    explicit PayloadSession(const Scene& in, JsonSource from = {}) : scene(in), source(from) {}

    /// Reads `object` through `keys`, and returns what they did not name.
    json::Value read(const json::Value& object, FunctionRef<void(Payload&)> keys);
    /// Writes an object through `keys`, followed by what an earlier reading did not know.
    json::Value write(const json::Value& kept, FunctionRef<void(Payload&)> keys);
    /// A member that the caller reads itself. Null if it is missing, or is refused for not being of `kind`.
    static const json::Value* borrow(Payload& payload, std::string_view key, std::optional<json::Kind> kind = {});

    /// Keeps the first refusal. The error's field is within `at`.
    void refuse(const json::Value& at, const Error& error);
    /// Warns that `name` is unknown, once for each name and list of known ones, or refuses it in an update.
    void meetUnknown(const json::Value& at, std::string_view what, std::string_view name,
                     std::span<const std::string> known);
    /// An object to read in place of the `data` that a component's `entry` lacks.
    const json::Value& emptyPayloadOf(const json::Value& entry);
    [[nodiscard]] Node findNode(std::string_view id) const;

    const Scene& scene;
    JsonSource source;
    const Scene* outerScene = nullptr;          ///< Whose ids also count, when `scene` is only a rehearsal for it.
    bool nullIsDefault = true;                  ///< For numbers. Payloads allow it, and nodes do not.
    const json::Value* changes = nullptr;       ///< Those of an update, which also refuses unknown keys.
    std::vector<const json::Value*> displaced;  ///< Members that give way to one of the changes.
    Status status;
    std::vector<std::string> names;  ///< The keys named so far in each open object, innermost last.

private:
    std::set<std::string> warned_;
    json::Value emptyPayload_ = json::Value::object();
    const json::Value* entryWithoutPayload_ = nullptr;
};

/// The known name that is fewest edits from `name`, and that number. Case counts for nothing.
[[nodiscard]] std::pair<std::string_view, size_t> nearestName(std::string_view name,
                                                              std::span<const std::string> known);

}  // namespace surefoot::detail
