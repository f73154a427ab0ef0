#pragma once

#include "surefoot/json/value.hpp"
#include "surefoot/scene/scene.hpp"

// The keys and components that a document held and nothing here knows, in a form that is the loader's own. Those of a
// scene are from the document's envelope.

namespace surefoot::detail {

/// A null value if there are none.
[[nodiscard]] const json::Value& unknownKeysOf(Node node);
[[nodiscard]] const json::Value& unknownKeysOf(const Scene& scene);
void setUnknownKeys(Node node, json::Value unknown);
void setUnknownKeys(Scene& scene, json::Value unknown);

}  // namespace surefoot::detail
