#include "surefoot/base/result.hpp"

#include <cstdio>
#include <cstdlib>

namespace surefoot {

Error Error::within(std::string_view parent) const {
    Error nested = *this;
    const bool needsDot = !parent.empty() && !field.empty() && field.front() != '[';
    nested.field = std::string(parent).append(needsDot ? "." : "").append(field);
    return nested;
}

Error Error::inFile(std::string_view name) const {
    Error placed = *this;
    if (file.empty()) placed.file = name;
    return placed;
}

std::string Error::describe() const {
    std::string text = file;
    if (line > 0) text.append(file.empty() ? "line " : ":").append(std::to_string(line));
    if (line > 0 && column > 0) text.append(file.empty() ? ", column " : ":").append(std::to_string(column));
    if (!text.empty()) text += ": ";
    if (!field.empty()) text.append(field).append(": ");
    return text + message;
}

void detail::abortOnUncheckedError(const Error& error) {
    std::fprintf(stderr, "surefoot: unchecked error: %s\n", error.describe().c_str());
    std::abort();
}

}  // namespace surefoot
