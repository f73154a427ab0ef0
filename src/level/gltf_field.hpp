#pragma once

#include <span>
#include <string>
#include <string_view>

#include "surefoot/base/result.hpp"
#include "surefoot/json/value.hpp"
#include "surefoot/math/vector.hpp"

namespace surefoot::level {

/// Thrown inside the glTF reader and caught at its door. Nearly every line there follows an index that may be wrong,
/// and one forgotten check would read out of bounds.
struct GltfRefusal {
    Error error;
    const json::Value* place = nullptr;
};

/// A value in a glTF document or a file of surfaces or marks, or the absence of one, with its path. Asking for what it
/// is not refuses the file.
class GltfField {
public:
    explicit GltfField(const json::Value& root) : value_(&root), nearest_(&root) {}

    [[nodiscard]] bool present() const { return value_ != nullptr; }
    [[nodiscard]] bool is(json::Kind kind) const { return present() && value_->kind() == kind; }
    [[nodiscard]] const std::string& path() const { return path_; }
    /// Any member of an absent object is absent.
    GltfField operator[](std::string_view key) const;
    [[nodiscard]] GltfField extension(std::string_view name) const { return (*this)["extensions"][name]; }
    [[nodiscard]] std::span<const json::Member> members() const { return as(json::Kind::object).members(); }
    /// An absent array is empty.
    [[nodiscard]] size_t size() const;
    [[nodiscard]] GltfField item(size_t index) const;

    [[nodiscard]] size_t whole() const;
    [[nodiscard]] size_t whole(size_t fallback) const { return present() ? whole() : fallback; }
    /// This field as an index of an item of `list`.
    [[nodiscard]] size_t indexIn(const GltfField& list) const;
    [[nodiscard]] double number() const;
    [[nodiscard]] double number(double fallback) const { return present() ? number() : fallback; }
    /// From an array of three numbers.
    [[nodiscard]] Vec3 vector(const Vec3& fallback = {}) const;
    /// Fills `values` from an array of just that size, unless it is absent.
    void numbers(std::span<double> values) const;
    /// Empty if absent.
    [[nodiscard]] std::string_view text() const;
    /// Which of `words` this text is.
    [[nodiscard]] size_t oneOf(std::initializer_list<std::string_view> words) const;
    [[nodiscard]] bool flag(bool fallback) const;

    /// Refuses any other key of this object, which the message calls `what`.
    void requireKeysAmong(std::initializer_list<std::string_view> known, std::string_view what) const;
    [[noreturn]] void refuse(std::string message) const;
    void require(const Status& status) const;
    template <class T>
    [[nodiscard]] T require(Result<T> result) const {
        if (!result) refuse(result.error().describe());
        return std::move(result).value();
    }

private:
    GltfField(const json::Value* value, const GltfField& parent, std::string path);
    const json::Value& as(json::Kind kind) const;

    const json::Value* value_;
    const json::Value* nearest_;  ///< The value itself, or the closest one around its absence.
    std::string path_;
};

}  // namespace surefoot::level
