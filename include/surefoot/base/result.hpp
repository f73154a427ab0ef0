#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace surefoot {

/// Why a value from outside was refused. Whatever refused it has changed nothing.
struct Error {
    std::string field;    ///< The setting, or the path in a document, at fault. Empty if there is none.
    std::string message;  ///< What is wrong, such as "must be greater than 0, but is -1".
    std::string file;     ///< Empty if the value did not come from a file.
    size_t line = 0;      ///< Counted from 1; 0 if unknown.
    size_t column = 0;    ///< Counted from 1; 0 if unknown.

    /// The same error, with `parent` put before its field: "radius" within "shape" is "shape.radius".
    [[nodiscard]] Error within(std::string_view parent) const;
    /// The same error, naming `name` as its file unless it names one already.
    [[nodiscard]] Error inFile(std::string_view name) const;
    /// One line for people: "file:line:column: field: message", less the parts that are unknown.
    [[nodiscard]] std::string describe() const;
};

namespace detail {
[[noreturn]] void abortOnUncheckedError(const Error& error);
}

/// A value, or the reason why there is none. Taking the value of a failure prints the error and aborts.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : content_(std::in_place_index<1>, std::move(error)) {}

    [[nodiscard]] bool ok() const { return content_.index() == 0; }
    explicit operator bool() const { return ok(); }

    T& value() & { return *checked(this); }
    const T& value() const& { return *checked(this); }
    T value() && { return std::move(*checked(this)); }
    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(value()); }
    T* operator->() { return checked(this); }
    const T* operator->() const { return checked(this); }

    /// Only for a failure.
    [[nodiscard]] const Error& error() const { return std::get<1>(content_); }

private:
    static auto* checked(auto* self) {
        if (!self->ok()) detail::abortOnUncheckedError(self->error());
        return std::get_if<0>(&self->content_);
    }

    std::variant<T, Error> content_;
};

/// Success, or the reason for a refusal. `return {};` is success.
class [[nodiscard]] Status {
public:
    Status() {}  // Not defaulted: `return {}` would then zero the space of an error on every success.
    Status(Error error) : error_(std::move(error)) {}

    [[nodiscard]] bool ok() const { return !error_; }
    explicit operator bool() const { return ok(); }
    /// Only for a failure.
    [[nodiscard]] const Error& error() const { return *error_; }
    /// For calls that cannot fail unless the program is wrong: on failure, prints the error and aborts.
    void orAbort() const {
        if (error_) detail::abortOnUncheckedError(*error_);
    }

private:
    std::optional<Error> error_;
};

}  // namespace surefoot
