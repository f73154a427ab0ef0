#pragma once

#include "scene/stored_row.hpp"

// Rows that describe themselves. A layout lists the names and types that a `describe` visited, and is stored once. A
// row is the number of its layout, then bare values. Rows of one type have several layouts if their optionals or
// variants differ. The elements of a vector or array are runs of rows, each run with a layout and a count, and then a
// 0.

namespace surefoot::detail {

struct LayoutToken {
    FieldTag tag = FieldTag::end;
    size_t size = 0;  ///< Of a plain value.
    std::string name;
};

class LayoutWriter final : private Fields {
public:
    /// Rows are appended to `buffer`.
    LayoutWriter(std::vector<std::byte>& buffer, ShapeHashes& hashes) : buffer_(buffer), hashes_(hashes) {}

    void write(FunctionRef<void(Fields&)> describeRow);
    /// Those of all the rows so far.
    void writeLayouts(ByteWriter& bytes) const;

private:
    /// The layouts met so far are paths in a tree of tokens, so following one costs a comparison for each token.
    struct Branch {
        LayoutToken token;
        uint32_t parent = 0, firstChild = 0, sibling = 0;
        uint32_t layout = 0;  ///< From 1, if one ends here.
    };
    /// A row, or an element within one.
    struct Row {
        size_t start = 0;
        uint32_t branch = 0;
        uint32_t runLayout = 0;  ///< Of the last run of its elements; 0 if none is open.
        size_t runCountAt = 0;
    };
    enum class Entered : uint8_t { unnamed, named, element };

    void enter(std::string_view name) override;
    void enterElement(size_t index) override;
    void leave() override;
    void plain(Kind kind, void* value, size_t size) override;
    void growing(std::string_view type, void* value, size_t size, size_t used) override;
    size_t choice(size_t value, size_t limit) override;
    void text(std::string& value) override;
    void shape(SharedShape& value) override;

    void follow(FieldTag tag, size_t size = 0, std::string_view name = {});
    /// Ends the innermost row, and puts the number of its layout before it unless that is `current`.
    uint32_t endRow(uint32_t current);
    void endElement();

    std::vector<std::byte>& buffer_;
    ShapeHashes& hashes_;
    std::vector<Branch> branches_{1};
    std::vector<uint32_t> layoutEnds_;
    std::vector<Row> rows_;
    std::vector<Entered> entered_;
    std::vector<std::byte> head_;
};

class LayoutReader final : public RowReader {
public:
    /// Reads the layouts at once.
    LayoutReader(ByteReader& bytes, const ShapesByHash& shapes);

    Status read(RowOf kind, std::string_view name, FunctionRef<void(Fields&)> describeRow) override;

private:
    void readLayout(std::vector<LayoutToken>& tokens);
    void takeRow(uint64_t layout, size_t depth);
    void takeElements(size_t depth);

    ByteReader& bytes_;
    StoredRow row_;
    std::vector<std::vector<LayoutToken>> layouts_;
    size_t tokensLeft_;
};

}  // namespace surefoot::detail
