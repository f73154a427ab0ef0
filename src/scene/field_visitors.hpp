#pragma once

#include <map>

#include "scene/shape_bytes.hpp"
#include "surefoot/scene/difference.hpp"
#include "surefoot/scene/storage.hpp"

namespace surefoot::detail {

using ShapesByHash = std::map<uint64_t, SharedShape>;

/// Writes the values of fields without their names, and a shape as its hash. It changes no value.
class FieldWriter final : public Fields {
public:
    /// The shapes that it meets go into `met`, if that is not null.
    FieldWriter(ByteWriter bytes, ShapeHashes& hashes, ShapesByHash* met = nullptr)
        : bytes_(bytes), hashes_(hashes), met_(met) {}

private:
    void plain(Kind kind, void* value, size_t size) override;
    size_t choice(size_t value, size_t limit) override;
    void text(std::string& value) override { bytes_.writeText(value); }
    void shape(SharedShape& value) override;

    ByteWriter bytes_;
    ShapeHashes& hashes_;
    ShapesByHash* met_;
};

/// Lists fields with their paths and values as text. It changes no value.
class FieldLister final : public Fields {
public:
    explicit FieldLister(ShapeHashes& hashes) : hashes_(hashes) {}

    /// The first field that differs; its `node` is left empty.
    [[nodiscard]] std::optional<Difference> differenceFrom(const FieldLister& second) const;

private:
    void enter(std::string_view name) override;
    void enterElement(size_t index) override;
    void leave() override;
    void plain(Kind kind, void* value, size_t size) override;
    size_t choice(size_t value, size_t limit) override;
    void text(std::string& value) override { listed_.emplace_back(path_, "\"" + value + "\""); }
    void shape(SharedShape& value) override;

    ShapeHashes& hashes_;
    std::string path_;
    std::vector<size_t> outerLengths_;
    std::vector<std::pair<std::string, std::string>> listed_;
};

/// Appends the described bytes of `count` rows of plain data from `first` on, in a form that only serves for hashing.
/// It is far quicker than a `FieldWriter` where each row has the same layout.
void appendPlainRows(std::vector<std::byte>& bytes, Column& rows, size_t count, ShapeHashes& hashes, size_t first = 0);

}  // namespace surefoot::detail
