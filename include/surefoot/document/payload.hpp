#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "surefoot/geometry/shape.hpp"
#include "surefoot/json/value.hpp"
#include "surefoot/scene/node_state.hpp"

namespace surefoot {

namespace detail {
class PayloadSession;
struct NaturalForm {};
}  // namespace detail

/// One JSON object of a document, being read or written. A single function serves both ways, naming the keys in the
/// order in which they are saved:
///
///     void healthPayload(Payload& payload, HealthDef& def) {
///         payload.required("points", def.points);
///         payload.field("armour", def.armour, std::array{"none", "light", "heavy"});
///         payload.unlessDefault("maxPoints", def.maxPoints, infinity);
///         payload.optional("shield", def.shield, shieldPayload);
///     }
///
/// A value may be a bool, number, integer of up to 32 bits, string, `Vec2`, `Vec3`, `Quat`, `Pose`, `Shape`,
/// `std::shared_ptr<const Shape>` (validated), `NodeId` (saved as the node's id), `json::Value`, or a vector or array
/// of these. An enum needs a `form` that lists its words by value; a struct needs a function like the one above. The
/// form of a vector or array is that of its elements.
///
/// Reading refuses a wrong type by path. A missing key, or null for a number, leaves the value as it is. Keys that are
/// never named are warned of, kept, and written back. The first error stops all further reading. Writing changes
/// nothing.
class Payload {
public:
    Payload(const Payload&) = delete;
    Payload& operator=(const Payload&) = delete;

    /// Always written.
    template <class T, class Form = detail::NaturalForm>
    void field(std::string_view key, T& value, const Form& form = {}) {
        member(key, value, form, Need::optional);
    }
    /// Always written, and refused if missing.
    template <class T, class Form = detail::NaturalForm>
    void required(std::string_view key, T& value, const Form& form = {}) {
        member(key, value, form, Need::required);
    }
    /// Left out while it equals `absent`, which should also be its default.
    template <class T, class Form = detail::NaturalForm>
    void unlessDefault(std::string_view key, T& value, const std::type_identity_t<T>& absent, const Form& form = {}) {
        if (reading() || !(value == absent) || keptWithin(key)) field(key, value, form);
    }
    /// Written when, and only when, it was given.
    template <class T, class Form = detail::NaturalForm>
    void optional(std::string_view key, std::optional<T>& value, const Form& form = {}) {
        if (reading() && findMember(key, Need::optional, isNumeric<T>)) value.emplace();
        if (value) field(key, *value, form);
    }
    /// Written for information, and never read.
    void note(std::string_view key, json::Value value);
    /// Refuses both keys at once, except that an update's key displaces the other. Call it before naming either.
    void exclusive(std::string_view first, std::string_view second);

    [[nodiscard]] bool reading() const { return source_ != nullptr; }
    /// Whether the object being read has the key. False when writing.
    [[nodiscard]] bool has(std::string_view key) const { return reading() && source_->find(key) != nullptr; }
    /// Refuses the document if `status` is a failure. Its field is taken to be within this object.
    void check(const Status& status);
    /// Whether nothing has been refused yet.
    [[nodiscard]] bool ok() const;

private:
    friend class detail::PayloadSession;
    enum class Need : uint8_t { optional, required };
    template <class T>
    static constexpr bool isNumeric = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

    Payload(detail::PayloadSession& session, const json::Value* source, json::Value* target, const json::Value* kept)
        : session_(session), source_(source), target_(target), kept_(kept) {}

    template <class T, class Form>
    void member(std::string_view key, T& value, const Form& form, Need need) {
        const json::Value* source = reading() ? findMember(key, need, isNumeric<T>) : nullptr;
        if (reading() && !source) return;
        Payload inner(session_, source, source ? nullptr : &target_->append(key, {}), keptWithin(key));
        inner.transfer(value, form);
        if (!inner.unknown_.isNull()) keepWithin(key, std::move(inner.unknown_));
    }

    template <class T, class Form>
    void transfer(std::vector<T>& values, const Form& form) {
        if (!beginArray(values.size(), false)) return;
        if (reading()) values.assign(source_->size(), T{});
        transferItems(values, form);
    }
    template <class T, size_t Count, class Form>
    void transfer(std::array<T, Count>& values, const Form& form) {
        if (beginArray(Count, true)) transferItems(values, form);
    }
    template <class T, class Form>
    void transfer(T& value, const Form& form) {
        if constexpr (std::is_enum_v<T>) {
            std::array<std::string_view, std::tuple_size_v<Form>> words;
            std::copy(form.begin(), form.end(), words.begin());
            const size_t chosen = word(static_cast<size_t>(value), words);
            if (reading()) value = static_cast<T>(chosen);
        } else if constexpr (!std::is_same_v<Form, detail::NaturalForm>) {
            if (!beginObject()) return;
            form(*this, value);
            endObject();
        } else if constexpr (isNumeric<T> && !std::is_same_v<T, double>) {
            static_assert(sizeof(T) <= 4, "A document's numbers are doubles, which cannot hold all of these");
            using Limits = std::numeric_limits<T>;
            const double number = ranged(value, Limits::lowest(), (Limits::max)(), Limits::is_integer);
            if (reading()) value = static_cast<T>(number);
        } else {
            natural(value);
        }
    }
    template <class Form>
    void transferItems(auto& values, const Form& form) {
        for (size_t index = 0; index < values.size() && ok(); ++index) {
            Payload item = itemAt(index);
            item.transfer(values[index], form);
            if (!item.unknown_.isNull()) keepAt(index, std::move(item.unknown_));
        }
    }

    void natural(bool& value);
    void natural(double& value);
    void natural(std::string& value);
    void natural(Vec2& value);
    void natural(Vec3& value);
    void natural(Quat& value);
    void natural(Pose& value);
    void natural(Shape& value);
    void natural(std::shared_ptr<const Shape>& value);
    void natural(NodeId& value);
    void natural(json::Value& value);
    double ranged(double value, double low, double high, bool whole);
    size_t word(size_t chosen, std::span<const std::string_view> words);

    bool expect(json::Kind kind);
    bool beginArray(size_t count, bool exact);
    bool beginObject();
    void endObject();
    const json::Value* findMember(std::string_view key, Need need, bool nullIsAbsent);
    Payload itemAt(size_t index);
    [[nodiscard]] const json::Value* keptWithin(std::string_view key) const;
    void keepWithin(std::string_view key, json::Value unknown);
    void keepAt(size_t index, json::Value unknown);

    detail::PayloadSession& session_;
    const json::Value* source_;  ///< When reading.
    json::Value* target_;        ///< When writing.
    const json::Value* kept_;    ///< What an earlier reading did not know, to be written back.
    json::Value unknown_;        ///< What this reading does not know.
    size_t firstName_ = 0;       ///< Where this object's keys start in the session's list.
};

}  // namespace surefoot
