#pragma once

#include <set>

#include "level/builder.hpp"

namespace surefoot::level {

/// Whether Godot would not import a node of this name, nor its descendants.
[[nodiscard]] bool godotSkips(std::string_view name);

/// What the names of a file's meshes say of their collision, by the convention that the options ask for.
class NameHints {
public:
    /// Takes the names of all meshes, since one can change what another means. Warns of a convention that is not asked
    /// for.
    NameHints(const std::vector<PartNames>& meshes, LevelBuilder& builder);

    /// Nothing if the names leave it to the rest of the file.
    [[nodiscard]] std::optional<PartForm> formOf(const PartNames& names) const;

private:
    NameConvention convention_;
    bool marksWhatIsSolid_ = false;
    std::set<std::string, std::less<>> replacedByHulls_;
};

}  // namespace surefoot::level
