#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "surefoot/base/function_ref.hpp"
#include "surefoot/geometry/shape.hpp"
#include "surefoot/scene/node_state.hpp"

namespace surefoot {

struct BodyHit;
struct Feel;
struct MoverContact;
struct MoverInput;
struct MoverSettings;
struct MoverState;
struct PushSettings;
struct SurfaceHit;

namespace detail {

/// Names the plain structs that programs save as bytes, and that grow from release to release. Members may only be
/// appended to them, so that the bytes of an earlier release are the start of a later one's.
template <class T>
inline constexpr std::string_view growingStruct = std::is_same_v<T, MoverState>      ? "MoverState"
                                                  : std::is_same_v<T, MoverInput>    ? "MoverInput"
                                                  : std::is_same_v<T, MoverSettings> ? "MoverSettings"
                                                  : std::is_same_v<T, Feel>          ? "Feel"
                                                  : std::is_same_v<T, PushSettings>  ? "PushSettings"
                                                  : std::is_same_v<T, MoverContact>  ? "MoverContact"
                                                  : std::is_same_v<T, SurfaceHit>    ? "SurfaceHit"
                                                  : std::is_same_v<T, BodyHit>       ? "BodyHit"
                                                                                     : "";

/// Leaves out the padding at the end, where a later release may put a member.
template <class T>
size_t sizeOfMembers() {
    struct Extended : T {
        std::byte next;
    } extended{};
    return static_cast<size_t>(&extended.next - reinterpret_cast<std::byte*>(&extended));
}

}  // namespace detail

/// Visits the members of a struct by name. One function beside the struct gives it a checksum that skips padding, a
/// byte form, and differences that are told by field:
///
///     void describe(Fields& fields, Health& health) { fields("points", health.points); }
///
/// A member may be a number, bool, enum, string, `std::shared_ptr<const Shape>`, a struct with a `describe` of its own,
/// or an array, vector, optional or variant of these. A plain struct without one counts as its bytes, padding and all.
///
/// Snapshot bytes are read by name, so fields may be added or reordered later: one that the bytes lack keeps its
/// default.
class Fields {
public:
    /// An empty name puts the members of `value` beside those of the struct that holds it.
    template <class T>
    void operator()(std::string_view name, T& value) {
        enter(name);
        visit(value);
        leave();
    }

    /// For the library's own use. Marks the fields of a public type that may gain more, since snapshots of version 1
    /// do not say which it had.
    virtual void builtIn(std::string_view /*type*/, FunctionRef<void(Fields&)> describeMembers) {
        describeMembers(*this);
    }

protected:
    // For the library's own visitors.

    enum class Kind : uint8_t { boolean, signedInteger, unsignedInteger, real, bytes };

    ~Fields() = default;
    virtual void enter(std::string_view /*name*/) {}
    virtual void enterElement(size_t /*index*/) {}
    virtual void leave() {}
    virtual void plain(Kind kind, void* value, size_t size) = 0;
    /// One of `detail::growingStruct`, whose members take `used` bytes.
    virtual void growing(std::string_view /*type*/, void* value, size_t size, size_t /*used*/) {
        plain(Kind::bytes, value, size);
    }
    /// How many elements follow, or which alternative. A reader answers with another number, at most `limit`.
    virtual size_t choice(size_t value, size_t limit) = 0;
    virtual void text(std::string& value) = 0;
    virtual void shape(std::shared_ptr<const Shape>& value) = 0;

private:
    template <class T>
    void visit(T& value) {
        if constexpr (requires { describe(*this, value); }) {
            describe(*this, value);
        } else if constexpr (!detail::growingStruct<T>.empty()) {
            growing(detail::growingStruct<T>, &value, sizeof value, detail::sizeOfMembers<T>());
        } else if constexpr (!std::is_empty_v<T>) {
            static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>, "Give this type a describe()");
            plain(kindOf<T>(), &value, sizeof value);
        }
    }
    void visit(std::string& value) { text(value); }
    void visit(std::shared_ptr<const Shape>& value) { shape(value); }
    template <class T, size_t Count>
    void visit(std::array<T, Count>& values) {
        visitElements(values);
    }
    template <class T>
    void visit(std::vector<T>& values) {
        const size_t count = choice(values.size(), SIZE_MAX);
        if (count != values.size()) values.resize(count);
        visitElements(values);
    }
    template <class T>
    void visit(std::optional<T>& value) {
        if (choice(value ? 1 : 0, 1) == 0) {
            if (value) value.reset();
        } else {
            visit(value ? *value : value.emplace());
        }
    }
    template <class... Ts>
    void visit(std::variant<Ts...>& value) {
        const size_t chosen = choice(value.index(), sizeof...(Ts) - 1);
        size_t index = 0;
        ((index++ == chosen ? visit(value.index() == chosen ? std::get<Ts>(value) : value.template emplace<Ts>())
                            : void()),
         ...);
    }
    void visitElements(auto& values) {
        for (size_t index = 0; index < values.size(); ++index) {
            enterElement(index);
            visit(values[index]);
            leave();
        }
    }
    template <class T>
    static constexpr Kind kindOf() {
        if (std::is_same_v<T, bool>) return Kind::boolean;
        if (std::is_floating_point_v<T>) return Kind::real;
        if (std::is_signed_v<T>) return Kind::signedInteger;
        return std::is_integral_v<T> || std::is_enum_v<T> ? Kind::unsignedInteger : Kind::bytes;
    }
};

/// For members of these types.
void describe(Fields& fields, Vec2& vector);
void describe(Fields& fields, Vec3& vector);
void describe(Fields& fields, Quat& rotation);
void describe(Fields& fields, Pose& pose);
void describe(Fields& fields, NodeId& node);

}  // namespace surefoot
