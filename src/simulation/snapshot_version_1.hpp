#pragma once

#include "scene/stored_row.hpp"

namespace surefoot::detail {

/// Rows of version 1 are bare values. Those of built-in types are named by `version_1_layouts.cpp`. For a program's own
/// types there is only their `describe` to go by, in the order that it has now.
class Version1Reader final : public RowReader, private Fields {
public:
    Version1Reader(ByteReader& bytes, const ShapesByHash& shapes)
        : bytes_(bytes), shapes_(shapes), row_(bytes, shapes) {}

    Status read(RowOf kind, std::string_view name, FunctionRef<void(Fields&)> describeRow) override;
    /// A type of the program's own that has changed shows only later, as nonsense. This adds the suspects' names.
    [[nodiscard]] Error explained(Error error) const;

private:
    void builtIn(std::string_view type, FunctionRef<void(Fields&)> describeMembers) override;
    void plain(Kind kind, void* value, size_t size) override;
    void growing(std::string_view type, void* value, size_t size, size_t used) override;
    size_t choice(size_t value, size_t limit) override;
    void text(std::string& value) override { value = bytes_.readText(); }
    void shape(SharedShape& value) override;

    ByteReader& bytes_;
    const ShapesByHash& shapes_;
    StoredRow row_;
    Status status_;
    std::vector<std::string> ownTypes_;
};

/// Takes one row apart, as release 1.0.0 wrote it.
using Version1Layout = void (*)(StoredRow& row, ByteReader& bytes);

/// Null for a type of the program's own.
[[nodiscard]] Version1Layout version1Layout(RowOf kind, std::string_view name);
/// For the names that `Fields::builtIn` is given. Null for a later type.
[[nodiscard]] Version1Layout version1Layout(std::string_view type);

struct Version1Size {
    size_t members = 0, withPadding = 0;
};
/// For the names of `growingStruct`. Zeros for a later type.
[[nodiscard]] Version1Size version1Size(std::string_view type);

}  // namespace surefoot::detail
