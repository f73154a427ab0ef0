#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::fuzz {

/// Gives any bytes to one reader, and checks what is promised of the outcome.
struct Target {
    std::string_view name;
    /// Returns whether the bytes were accepted. It throws `std::logic_error` if a promise is broken.
    bool (*run)(std::string_view bytes);
    /// Good inputs that are made, not kept, since they follow from the code or from other fixtures. It may be null.
    std::vector<std::string> (*madeSeeds)() = nullptr;
};

[[nodiscard]] std::span<const Target> targets();

struct Case {
    std::string name, bytes;
};

/// The made seeds, then the files of fuzz/cases/NAME. One whose name starts with "good-" must be accepted, and any
/// other refused.
[[nodiscard]] std::vector<Case> casesOf(const Target& target);

}  // namespace surefoot::fuzz
