#pragma once

// The native part of the Python package: levels, scenes and the audit, which the C API does not have. Only that package
// calls it, and has checked the types of its arguments. Options and results that are not arrays travel as JSON.

#include <span>
#include <string>
#include <vector>

#include "surefoot/base/function_ref.hpp"
#include "surefoot/base/result.hpp"
#include "surefoot/base/warnings.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/math/rotation.hpp"

#define SUREFOOT_PYTHON_API extern "C" [[gnu::visibility("default")]]

#define SUREFOOT_PYTHON_TRY(outcome)                                           \
    do {                                                                       \
        if (const auto& checked = (outcome); !checked) return checked.error(); \
    } while (false)

namespace surefoot::python {

/// What Python reads of a reply, and then gives to `freeReply`.
struct ReplyView {
    const char* json = nullptr;  ///< An object with a `value` or an `error`, and `warnings`. Null if memory ran out.
    const char* bytes = nullptr;
    uint64_t byteCount = 0;
};

/// What one call has to say.
struct Reply {
    json::Value value;
    std::string bytes;
    std::vector<std::string> warnings;

    /// Appends an array to `bytes`, and returns where it starts and ends there.
    template <class T>
    json::Value attach(const std::vector<T>& items) {
        const size_t start = bytes.size();
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
        return json::Value::array({start, bytes.size()});
    }
    [[nodiscard]] WarningSink sink() {
        return [this](std::string_view message) { warnings.emplace_back(message); };
    }
};

/// Runs `work`, and lets no exception out. Null means that it succeeded and has nothing to say.
const ReplyView* respond(FunctionRef<Status(Reply&)> work) noexcept;
/// The same for work whose options are the JSON in `text`.
const ReplyView* respond(const char* text, FunctionRef<Status(Reply&, const json::Value&)> work) noexcept;

[[nodiscard]] json::Value toJson(const Vec3& vector);
[[nodiscard]] json::Value toJson(const Pose& pose);
[[nodiscard]] Vec3 vectorFrom(const json::Value& value);
[[nodiscard]] std::vector<std::string> textsFrom(const json::Value& value);

/// An array of what `convert` makes of each item.
json::Value listOf(const auto& items, const auto& convert) {
    json::Value list = json::Value::array();
    for (const auto& item : items) list.push(convert(item));
    return list;
}
json::Value listOf(const auto& items) {
    return listOf(items, [](const auto& item) { return json::Value(item); });
}

}  // namespace surefoot::python
