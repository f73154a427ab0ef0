#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace surefoot::json {

enum class Kind : uint8_t { null, boolean, number, string, array, object };

class Member;

/// Any JSON, in 16 bytes. Objects keep their keys in order. Strings are UTF-8, in which an unpaired surrogate takes
/// three bytes. Asking for the wrong kind gives false, 0 or something empty, so check the kind of outside data first.
class Value {
public:
    Value() = default;
    Value(std::nullptr_t) {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Value(Number number) : kind_(std::same_as<Number, bool> ? Kind::boolean : Kind::number) {
        content_.number = static_cast<double>(number);
    }
    Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}
    [[nodiscard]] static Value array(std::initializer_list<Value> items = {});
    [[nodiscard]] static Value object(std::initializer_list<Member> members = {});

    Value(const Value& other);
    Value(Value&& other) noexcept { swap(other); }
    Value& operator=(Value other) noexcept {
        swap(other);
        return *this;
    }
    ~Value() {
        if (allocated_) release();
    }

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool isNull() const { return kind_ == Kind::null; }
    [[nodiscard]] bool isBoolean() const { return kind_ == Kind::boolean; }
    [[nodiscard]] bool isNumber() const { return kind_ == Kind::number; }
    [[nodiscard]] bool isString() const { return kind_ == Kind::string; }
    [[nodiscard]] bool isArray() const { return kind_ == Kind::array; }
    [[nodiscard]] bool isObject() const { return kind_ == Kind::object; }

    [[nodiscard]] bool boolean() const { return isBoolean() && content_.number != 0; }
    [[nodiscard]] double number() const { return isNumber() ? content_.number : 0; }
    [[nodiscard]] std::string_view string() const;
    /// An array's items. Adding one invalidates the span.
    [[nodiscard]] std::span<const Value> items() const;
    [[nodiscard]] std::span<Value> items();
    /// An object's members, in order. Adding or erasing one invalidates the span.
    [[nodiscard]] std::span<const Member> members() const;
    [[nodiscard]] std::span<Member> members();
    /// How many items or members there are.
    [[nodiscard]] size_t size() const;

    /// The member called `key`, or nothing. It takes time in proportion to the number of members.
    [[nodiscard]] const Value* find(std::string_view key) const;
    [[nodiscard]] Value* find(std::string_view key);
    /// The member called `key`, or a null.
    [[nodiscard]] const Value& operator[](std::string_view key) const;

    /// Adds to an array, and returns the new item. A value of another kind first becomes an empty array.
    Value& push(Value item);
    /// Replaces or adds a member, and returns it. A value of another kind first becomes an empty object.
    Value& set(std::string_view key, Value value);
    /// Like `set` but in constant time, for a key that is known to be new.
    Value& append(std::string_view key, Value value);
    /// Whether there was such a member.
    bool erase(std::string_view key);
    /// Makes room for `count` items or members in all.
    void reserve(size_t count);

    /// For the library's own use: the byte, from 1, at which the value began in its text; 0 if it was not read.
    [[nodiscard]] uint32_t origin() const { return origin_; }
    void setOrigin(uint32_t origin) { origin_ = origin; }

    /// The order of keys counts, and origins do not.
    friend bool operator==(const Value& a, const Value& b);

private:
    struct Block;
    union Content {
        double number;
        std::array<char, 8> letters;
        Block* block;
    };

    void swap(Value& other) noexcept {
        std::swap(content_, other.content_);
        std::swap(origin_, other.origin_);
        std::swap(kind_, other.kind_);
        std::swap(letterCount_, other.letterCount_);
        std::swap(allocated_, other.allocated_);
    }
    void release() noexcept;
    template <class Element>
    std::span<Element> elements(Kind kind) const;
    template <class Element>
    void grow(size_t capacity);
    template <class Element>
    Element& add(Kind kind, Element element);

    Content content_{};
    uint32_t origin_ = 0;
    Kind kind_ = Kind::null;
    uint8_t letterCount_ = 0;
    bool allocated_ = false;
};

/// One key of an object, with its value.
class Member {
public:
    Member(std::string_view key, Value content) : value(std::move(content)), key_(key) {}

    [[nodiscard]] std::string_view key() const { return key_.string(); }
    friend bool operator==(const Member&, const Member&) = default;

    Value value;

private:
    Value key_;
};

}  // namespace surefoot::json
