#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/document/payload.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot {

namespace detail {
/// A `SerializerDef` with its type hidden. Calls report through the payload.
struct Serializer {
    std::string type;
    int order;
    std::function<void(Scene&)> registerWith;
    std::function<bool(Node)> isOn;
    std::function<void(Node, Payload&)> save;
    /// Reads a payload, and returns what will add the component or, given `changes`, update it.
    std::function<std::function<Status(Node)>(Payload&, const json::Value* changes)> read;
};
}  // namespace detail

/// How a component type `T` is saved. Its entry in a document is called `T::typeName`. Loading starts from a default
/// `T::Def`, reads the payload into it and calls `Node::add`, so `T::make` is the one place that checks ranges.
template <class T>
struct SerializerDef {
    using Def = typename T::Def;

    /// Names the keys, for reading and writing alike. Required.
    std::function<void(Payload& payload, Def& def)> payload;
    /// The `Def` that would make the component as it is now. Required.
    std::function<Def(T component)> capture;
    /// Gives a component a new `Def` in place, or refuses and changes nothing. `def` has passed `T::make`. It is what
    /// `capture` gave, saved and read again with the keys of the object `changes` replaced. Left empty, an update
    /// removes the component and adds a new one, which forgets whatever is not saved.
    std::function<Status(T component, Def def, const json::Value& changes)> update;
    /// A node's components are written by rising order, then as they were registered. fourJS's own are below 100.
    int order = 1000;
};

/// The component types that documents can hold. Others are kept as text, and not simulated.
class Serializers {
public:
    /// Refuses a second serializer for one type name, and a missing function.
    template <class T>
    Status add(SerializerDef<T> def) {
        if (!def.payload || !def.capture) return Error{std::string(T::typeName), "needs a payload and a capture"};
        const auto how = std::make_shared<const SerializerDef<T>>(std::move(def));
        return add({std::string(T::typeName), how->order, [](Scene& scene) { scene.registerComponent<T>(); },
                    [](Node node) { return node.has<T>(); },
                    [how](Node node, Payload& payload) {
                        auto present = how->capture(*node.get<T>());
                        how->payload(payload, present);
                    },
                    [how](Payload& payload, const json::Value* changes) {
                        typename T::Def read{};
                        how->payload(payload, read);
                        return [how, changes, given = std::move(read)](Node node) mutable {
                            return apply(*how, node, std::move(given), changes);
                        };
                    }});
    }

    // For the library's own use.

    /// Null if there is none.
    [[nodiscard]] const detail::Serializer* find(std::string_view type) const;
    /// In the order in which components are written.
    [[nodiscard]] std::span<const detail::Serializer> entries() const { return entries_; }

private:
    Status add(detail::Serializer entry);

    template <class T>
    static Status apply(const SerializerDef<T>& how, Node node, typename T::Def def, const json::Value* changes) {
        if (changes) {
            if (const auto parts = T::make(def); !parts) return parts.error();
            if (how.update) return how.update(*node.get<T>(), std::move(def), *changes);
            node.remove<T>();
        }
        const Result<T> added = node.add<T>(std::move(def));
        return added ? Status() : Status(added.error());
    }

    std::vector<detail::Serializer> entries_;
};

}  // namespace surefoot
