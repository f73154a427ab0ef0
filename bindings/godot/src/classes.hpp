#pragma once

#include <initializer_list>
#include <tuple>
#include <vector>

#include "engine.hpp"

// Makes C++ classes known to Godot. Such a class names itself and its base in `className` and `baseName`, and is
// constructed from the engine's object.

namespace surefoot::godot {

/// A property, an argument or a result, as the inspector and the script compiler see it.
struct Field {
    enum class Hint : uint32_t { none = 0, range = 1, choice = 2 };
    enum class Usage : uint32_t { scriptOnly = 0, saved = 6, enumeration = 65536 + 6 };

    std::string name;
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    std::string className;
    Hint hint = Hint::none;
    std::string hintText;
    Usage usage = Usage::saved;
};

/// A new object of a reference-counted class of ours, as a method's result.
template <class T>
struct Reference {
    static constexpr Type type = Object::type;
    using Class = T;
    Object object;
};

/// Registers the parts of one class.
class ClassRegistry {
public:
    explicit ClassRegistry(const char* className) : className_(className) {}

    /// Starts a section of the inspector, in which properties are shown without `prefix`.
    void group(std::string_view title, std::string_view prefix) const;
    /// With an `index` of 0 or more, that is the accessors' first argument.
    void property(const Field& field, std::string_view setter, std::string_view getter, int64_t index = -1) const;
    void signal(std::string_view name, std::initializer_list<Field> arguments = {}) const;
    void enumeration(std::string_view name, std::span<const std::string> constants) const;

protected:
    struct MethodDef {
        std::string_view name;
        std::vector<Field> fields;  ///< The result, and then the arguments.
        bool isStatic;
        GDExtensionClassMethodCall call;
        GDExtensionClassMethodPtrCall typedCall;
    };
    void addMethod(const MethodDef& method) const;

private:
    const char* className_;
};

/// Checks the number and the types of a dynamic call's arguments.
bool acceptsArguments(std::span<const Type> wanted, std::span<const void* const> given, GDExtensionCallError& failure);
Object constructBase(const char* baseName);
void attachInstance(Object object, const char* className, void* token, void* instance, bool announce);

template <auto Function, class Self, class Result, class... Arguments>
struct Thunks {
    static constexpr bool isStatic = std::is_void_v<Self>;
    static constexpr bool givesReference = requires { typename Result::Class; };
    using Indices = std::index_sequence_for<Arguments...>;

    static Result invoke([[maybe_unused]] void* self, const Arguments&... arguments) {
        if constexpr (isStatic) {
            return Function(arguments...);
        } else {
            return (static_cast<Self*>(self)->*Function)(arguments...);
        }
    }
    static void typedCall(void* /*data*/, void* self, const void* const* arguments, void* result) {
        const auto run = [&]<size_t... I>(std::index_sequence<I...>) {
            return invoke(self, *static_cast<const Arguments*>(arguments[I])...);
        };
        if constexpr (std::is_void_v<Result>) {
            run(Indices{});
        } else if constexpr (givesReference) {
            if (const Object object = run(Indices{}).object) api.setReference(result, object.pointer);
        } else {
            *static_cast<Result*>(result) = run(Indices{});
        }
    }
    static void call(void* /*data*/, void* self, const void* const* arguments, int64_t count, void* result,
                     GDExtensionCallError* failure) {
        constexpr std::array<Type, sizeof...(Arguments)> types{typeOf<Arguments>...};
        if (!acceptsArguments(types, {arguments, static_cast<size_t>(count)}, *failure)) return;
        const auto run = [&]<size_t... I>(std::index_sequence<I...>) {
            return invoke(self, static_cast<const Variant*>(arguments[I])->as<Arguments>()...);
        };
        if constexpr (std::is_void_v<Result>) {
            run(Indices{});
        } else {
            *static_cast<Variant*>(result) = Variant(run(Indices{}));
        }
    }
    static std::vector<Field> fields() {
        std::vector<Field> all{Field{}, Field{.type = typeOf<Arguments>}...};
        if constexpr (!std::is_void_v<Result>) all[0].type = typeOf<Result>;
        if constexpr (givesReference) all[0].className = Result::Class::className;
        return all;
    }
};

template <auto Function, class Self, class Result, class... Arguments>
Thunks<Function, Self, Result, std::decay_t<Arguments>...> thunksOf(Result (Self::*)(Arguments...));
template <auto Function, class Self, class Result, class... Arguments>
Thunks<Function, Self, Result, std::decay_t<Arguments>...> thunksOf(Result (Self::*)(Arguments...) const);
template <auto Function, class Result, class... Arguments>
Thunks<Function, void, Result, std::decay_t<Arguments>...> thunksOf(Result (*)(Arguments...));

template <class T>
class Class : public ClassRegistry {
public:
    /// Registers the class. `info` gives what it has beyond being made and freed.
    explicit Class(GDExtensionClassCreationInfo5 info = {}) : ClassRegistry(T::className) {
        info.is_exposed = 1;
        info.create_instance_func = [](void* /*data*/, GDExtensionBool announce) {
            return make(announce != 0).pointer;
        };
        info.free_instance_func = [](void* /*data*/, void* instance) { delete static_cast<T*>(instance); };
        const StringName name(T::className), base(T::baseName);
        api.registerClass(api.library, &name, &base, &info);
    }

    static Object make(bool announce = true) {
        const Object object = constructBase(T::baseName);
        attachInstance(object, T::className, &token, new T(object), announce);
        return object;
    }
    /// Null if the object is null or of another class.
    static T* instanceOf(Object object) {
        return object ? static_cast<T*>(api.bindingOf(object.pointer, &token, nullptr)) : nullptr;
    }

    template <auto Function>
    void method(std::string_view name, std::initializer_list<const char*> argumentNames = {},
                const char* resultClass = nullptr) const {
        using Calls = decltype(thunksOf<Function>(Function));
        std::vector<Field> fields = Calls::fields();
        for (size_t i = 0; const char* argumentName : argumentNames) fields.at(++i).name = argumentName;
        if (resultClass != nullptr) fields[0].className = resultClass;
        addMethod({name, std::move(fields), Calls::isStatic, Calls::call, Calls::typedCall});
    }

    /// A property with its `set_` and `get_` methods.
    template <auto Setter, auto Getter>
    void accessors(Field field) const {
        field.type = decltype(thunksOf<Getter>(Getter))::fields()[0].type;
        method<Setter>("set_" + field.name, {"value"});
        method<Getter>("get_" + field.name);
        property(field, "set_" + field.name, "get_" + field.name);
    }

private:
    static inline char token = 0;  ///< Its address tells this class's instances from all others.
};

}  // namespace surefoot::godot
