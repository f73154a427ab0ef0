#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// The little of Godot that the addon needs, over the engine's C interface: its values, and calls of its methods.

namespace surefoot::godot {

// clang-format off
#define SUREFOOT_ENGINE_FUNCTIONS(X)                                                                                \
    X(PrintError, printError, "print_error")                                                                        \
    X(VariantDestroy, destroyVariant, "variant_destroy")                                                            \
    X(VariantCall, callVariant, "variant_call")                                                                     \
    X(VariantGetType, typeOfVariant, "variant_get_type")                                                            \
    X(VariantStringify, stringify, "variant_stringify")                                                             \
    X(VariantCanConvertStrict, canConvert, "variant_can_convert_strict")                                            \
    X(VariantGetObjectInstanceId, idInVariant, "variant_get_object_instance_id")                                    \
    X(GetVariantFromTypeConstructor, packerOf, "get_variant_from_type_constructor")                                 \
    X(GetVariantToTypeConstructor, unpackerOf, "get_variant_to_type_constructor")                                   \
    X(VariantGetPtrConstructor, constructorOf, "variant_get_ptr_constructor")                                       \
    X(VariantGetPtrDestructor, destructorOf, "variant_get_ptr_destructor")                                          \
    X(VariantGetPtrBuiltinMethod, builtinMethodOf, "variant_get_ptr_builtin_method")                                \
    X(StringNewWithUtf8CharsAndLen2, newString, "string_new_with_utf8_chars_and_len2")                              \
    X(StringToUtf8Chars, stringToUtf8, "string_to_utf8_chars")                                                      \
    X(StringNameNewWithUtf8CharsAndLen, newName, "string_name_new_with_utf8_chars_and_len")                         \
    X(ArrayOperatorIndexConst, variantAt, "array_operator_index_const")                                             \
    X(PackedByteArrayOperatorIndexConst, byteAt, "packed_byte_array_operator_index_const")                          \
    X(PackedInt32ArrayOperatorIndexConst, int32At, "packed_int32_array_operator_index_const")                       \
    X(PackedInt64ArrayOperatorIndexConst, int64At, "packed_int64_array_operator_index_const")                       \
    X(PackedFloat32ArrayOperatorIndexConst, floatAt, "packed_float32_array_operator_index_const")                   \
    X(PackedFloat64ArrayOperatorIndexConst, doubleAt, "packed_float64_array_operator_index_const")                  \
    X(PackedVector3ArrayOperatorIndexConst, vectorAt, "packed_vector3_array_operator_index_const")                  \
    X(ObjectMethodBindPtrcall, callMethod, "object_method_bind_ptrcall")                                            \
    X(GlobalGetSingleton, singleton, "global_get_singleton")                                                        \
    X(ObjectGetInstanceBinding, bindingOf, "object_get_instance_binding")                                           \
    X(ObjectSetInstanceBinding, setBinding, "object_set_instance_binding")                                          \
    X(ObjectSetInstance, setInstance, "object_set_instance")                                                        \
    X(ObjectGetInstanceFromId, objectWithId, "object_get_instance_from_id")                                         \
    X(ObjectGetInstanceId, idOfObject, "object_get_instance_id")                                                    \
    X(RefSetObject, setReference, "ref_set_object")                                                                 \
    X(ClassdbConstructObject2, constructObject, "classdb_construct_object2")                                        \
    X(ClassdbGetMethodBind, findMethod, "classdb_get_method_bind")                                                  \
    X(ClassdbRegisterExtensionClass5, registerClass, "classdb_register_extension_class5")                           \
    X(ClassdbUnregisterExtensionClass, unregisterClass, "classdb_unregister_extension_class")                       \
    X(ClassdbRegisterExtensionClassMethod, registerMethod, "classdb_register_extension_class_method")               \
    X(ClassdbRegisterExtensionClassSignal, registerSignal, "classdb_register_extension_class_signal")               \
    X(ClassdbRegisterExtensionClassPropertyGroup, registerGroup, "classdb_register_extension_class_property_group") \
    X(ClassdbRegisterExtensionClassPropertyIndexed, registerProperty,                                               \
      "classdb_register_extension_class_property_indexed")                                                          \
    X(ClassdbRegisterExtensionClassIntegerConstant, registerConstant,                                               \
      "classdb_register_extension_class_integer_constant")
// clang-format on

struct Interface {
#define SUREFOOT_DECLARE(Type, member, name) GDExtensionInterface##Type member = nullptr;
    SUREFOOT_ENGINE_FUNCTIONS(SUREFOOT_DECLARE)
#undef SUREFOOT_DECLARE
    GDExtensionClassLibraryPtr library = nullptr;
};
inline Interface api;

/// Returns false if the engine lacks one of the functions.
bool loadInterface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// Shows in the debugger and on the console.
void printError(const std::string& message);

using Type = GDExtensionVariantType;

// These have the layouts of an engine that was built with single precision.

struct Vector2 {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_VECTOR2;
    float x = 0, y = 0;
};
struct Vector3 {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_VECTOR3;
    float x = 0, y = 0, z = 0;
    friend bool operator==(const Vector3&, const Vector3&) = default;
};
struct Vector3i {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_VECTOR3I;
    int32_t x = 0, y = 0, z = 0;
};
struct Quaternion {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_QUATERNION;
    float x = 0, y = 0, z = 0, w = 1;
};
struct Transform3D {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D;
    std::array<Vector3, 3> rows;
    Vector3 origin;
    friend bool operator==(const Transform3D&, const Transform3D&) = default;
};

/// Borrowed, and may be null.
struct Object {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_OBJECT;
    GDExtensionObjectPtr pointer = nullptr;

    /// Null if that object has been freed.
    static Object withId(uint64_t id) { return {api.objectWithId(id)}; }
    static Object singleton(std::string_view name);
    [[nodiscard]] uint64_t id() const { return api.idOfObject(pointer); }
    explicit operator bool() const { return pointer != nullptr; }
};

template <class T>
inline constexpr Type typeOf = T::type;
template <>
inline constexpr Type typeOf<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr Type typeOf<int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr Type typeOf<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;

/// Selects a constructor that leaves it to the engine to construct the value in place.
struct Unconstructed {};

/// A value that the engine constructs and destroys, and that may be moved as bytes.
template <Type ItsType>
class Owned {
public:
    static constexpr Type type = ItsType;

    Owned() {
        static const auto construct = api.constructorOf(type, 0);
        construct(words_.data(), nullptr);
    }
    explicit Owned(Unconstructed /*tag*/) {}
    Owned(Owned&& other) noexcept : Owned() { words_.swap(other.words_); }
    Owned& operator=(Owned&& other) noexcept {
        words_.swap(other.words_);
        return *this;
    }
    ~Owned() {
        static const auto destroy = api.destructorOf(type);
        destroy(words_.data());
    }

private:
    std::array<uintptr_t, type >= GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY ? 2 : 1> words_{};
};

struct String : Owned<GDEXTENSION_VARIANT_TYPE_STRING> {
    using Owned::Owned;
    String() = default;
    explicit String(std::string_view text);
    [[nodiscard]] std::string utf8() const;
};

struct StringName : Owned<GDEXTENSION_VARIANT_TYPE_STRING_NAME> {
    using Owned::Owned;
    StringName() = default;
    explicit StringName(std::string_view text);
};

class Variant {
public:
    Variant() = default;
    /// Implicit, so that arguments can be listed as they are.
    template <class T>
    Variant(const T& value) {
        static const auto pack = api.packerOf(typeOf<T>);
        pack(this, const_cast<T*>(&value));
    }
    Variant(Variant&& other) noexcept { words_.swap(other.words_); }
    Variant& operator=(Variant&& other) noexcept {
        words_.swap(other.words_);
        return *this;
    }
    ~Variant() { api.destroyVariant(this); }

    [[nodiscard]] Type heldType() const { return api.typeOfVariant(this); }
    template <class T>
    [[nodiscard]] T as() const {
        static const auto unpack = api.unpackerOf(typeOf<T>);
        if constexpr (std::is_same_v<T, Object>) {
            // The variant may have outlived its object.
            return heldType() == Object::type ? Object::withId(api.idInVariant(this)) : Object{};
        } else if constexpr (std::is_trivially_copyable_v<T>) {
            T value{};
            unpack(&value, const_cast<Variant*>(this));
            return value;
        } else {
            T value{Unconstructed{}};
            unpack(&value, const_cast<Variant*>(this));
            return value;
        }
    }
    [[nodiscard]] std::string text() const;

    /// Calls a method by its name, which may be a script's. This is the slow way.
    template <class... Arguments>
    Variant call(std::string_view method, const Arguments&... arguments) const {
        const std::array<Variant, sizeof...(Arguments)> packed{Variant(arguments)...};
        return callWith(method, packed);
    }
    Variant callWith(std::string_view method, std::span<const Variant> arguments) const;

private:
    std::array<uint64_t, 3> words_{};  // Zeros are nil.
};

template <Type ItsType, class Element, auto At>
struct ArrayOf : Owned<ItsType> {
    using Owned<ItsType>::Owned;

    static ArrayOf copyOf(std::span<const Element> elements) {
        static const auto resize = api.builtinMethodOf(ItsType, addressOf(StringName("resize")), 848867239);
        ArrayOf array;
        const auto count = static_cast<int64_t>(elements.size());
        const void* argument = &count;
        int64_t failure = 0;
        resize(&array, &argument, &failure, 1);
        // Nothing shares the new array yet, so it may be written through a view.
        for (size_t i = 0; const Element& element : array.view()) const_cast<Element&>(element) = elements[i++];
        return array;
    }
    [[nodiscard]] std::span<const Element> view() const {
        static const auto size = api.builtinMethodOf(ItsType, addressOf(StringName("size")), 3173160232);
        int64_t count = 0;
        size(const_cast<ArrayOf*>(this), nullptr, &count, 0);
        if (count == 0) return {};
        return {static_cast<const Element*>((api.*At)(this, 0)), static_cast<size_t>(count)};
    }

private:
    static const void* addressOf(const StringName& name) { return &name; }
};
using Array = ArrayOf<GDEXTENSION_VARIANT_TYPE_ARRAY, Variant, &Interface::variantAt>;
using PackedByteArray = ArrayOf<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, uint8_t, &Interface::byteAt>;
using PackedInt32Array = ArrayOf<GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, int32_t, &Interface::int32At>;
using PackedInt64Array = ArrayOf<GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY, int64_t, &Interface::int64At>;
using PackedFloat32Array = ArrayOf<GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, float, &Interface::floatAt>;
using PackedFloat64Array = ArrayOf<GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY, double, &Interface::doubleAt>;
using PackedVector3Array = ArrayOf<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, Vector3, &Interface::vectorAt>;
using PackedStringArray = Owned<GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY>;

/// Names a method that the engine lacks in an error, and counts it in `missingMethods`.
GDExtensionMethodBindPtr findMethod(std::string_view owner, std::string_view name, int64_t hash);
inline int missingMethods = 0;

/// A method of one of the engine's classes, called the quick way. Its hash stands for its signature, and later
/// releases of Godot keep answering to it.
template <class Result, class... Arguments>
class Method {
public:
    Method(std::string_view owner, std::string_view name, int64_t hash) : bind_(findMethod(owner, name, hash)) {}

    Result operator()(Object self, const Arguments&... arguments) const {
        const std::array<const void*, sizeof...(Arguments) + 1> pointers{&arguments...};
        if constexpr (std::is_void_v<Result>) {
            api.callMethod(bind_, self.pointer, pointers.data(), nullptr);
        } else {
            Result result{};
            api.callMethod(bind_, self.pointer, pointers.data(), &result);
            return result;
        }
    }

private:
    GDExtensionMethodBindPtr bind_;
};

}  // namespace surefoot::godot
