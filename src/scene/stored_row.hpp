#pragma once

#include "scene/field_visitors.hpp"

namespace surefoot::detail {

/// What a row is made of. The numbers are stored, and the first five are those of `Fields::Kind`.
enum class FieldTag : uint8_t {
    boolean,
    signedInteger,
    unsignedInteger,
    real,
    bytes,
    choice,  ///< A length, or which alternative.
    text,
    shape,
    named,    ///< What follows, up to its `end`, belongs to a name.
    element,  ///< The same for an element of an array or vector.
    end,
};

/// One row of a snapshot's bytes, taken apart, so that a `describe` can ask for its fields by name and in any order.
class StoredRow final : private Fields {
public:
    StoredRow(ByteReader& bytes, const ShapesByHash& shapes) : bytes_(bytes), shapes_(shapes) { clear(); }

    // Taking it apart. These read the bytes, and make them fail if they must.

    void clear();
    void open(FieldTag tag, std::string_view name = {});
    void close();
    /// `size` is for plain values. Returns the number that a choice holds.
    uint64_t take(FieldTag tag, size_t size = 0);

    /// Gives each field that `describeRow` visits its stored value, if it has one. Refuses, by its path, a stored field
    /// that is not visited or is of another type.
    Status giveTo(FunctionRef<void(Fields&)> describeRow);

private:
    /// They are in the order of the bytes, so each is followed by those that it holds.
    struct Item {
        FieldTag tag = FieldTag::named;
        bool used = false;
        uint32_t parent = 0;
        uint32_t next = 0;  ///< The first item after those that it holds.
        std::string_view name;
        std::span<const std::byte> value;
        uint64_t number = 0;
    };
    /// An item that is being visited, and where to look for its next name and its next part without one.
    struct Scope {
        uint32_t item = absent, nextNamed = 0, nextOther = 0;
        uint32_t unnamedDepth = 0;  ///< Empty names make no scope.
    };
    static constexpr uint32_t absent = UINT32_MAX;

    void enter(std::string_view name) override;
    void enterElement(size_t index) override;
    void leave() override;
    void plain(Kind kind, void* value, size_t size) override;
    void growing(std::string_view type, void* value, size_t size, size_t used) override;
    size_t choice(size_t value, size_t limit) override;
    void text(std::string& value) override;
    void shape(SharedShape& value) override;

    [[nodiscard]] uint32_t findNamed(Scope& scope, std::string_view name) const;
    /// The next part without a name. Null if there is none, or after refusing one that has another tag.
    Item* use(FieldTag tag);
    void push(uint32_t item);
    void refuse(const Item& item, std::string_view message);
    [[nodiscard]] std::string pathOf(uint32_t index) const;

    ByteReader& bytes_;
    const ShapesByHash& shapes_;
    std::vector<Item> items_;
    uint32_t open_ = 0;
    std::vector<Scope> scopes_;
    Status status_;
};

enum class RowOf : uint8_t { node, settings, state, tracked };

/// Reads the rows of one version of snapshot bytes.
class RowReader {
public:
    /// `name` is that of the component type or tracked data, and starts the field of an error.
    virtual Status read(RowOf kind, std::string_view name, FunctionRef<void(Fields&)> describeRow) = 0;

protected:
    ~RowReader() = default;
};

}  // namespace surefoot::detail
