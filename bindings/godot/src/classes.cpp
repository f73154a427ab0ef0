#include "classes.hpp"

#include <deque>

#include "engine_methods.hpp"

namespace surefoot::godot {
namespace {

/// Fields in the engine's form, with the texts that they point to.
class FieldInfos {
public:
    explicit FieldInfos(std::span<const Field> fields) {
        for (const Field& field : fields) {
            // A class name on an integer names its enumeration.
            const bool isEnumeration = field.type == typeOf<int64_t> && !field.className.empty();
            infos_.push_back({field.type, &names_.emplace_back(field.name), &names_.emplace_back(field.className),
                              static_cast<uint32_t>(field.hint), &texts_.emplace_back(field.hintText),
                              static_cast<uint32_t>(isEnumeration ? Field::Usage::enumeration : field.usage)});
        }
    }
    GDExtensionPropertyInfo* data() { return infos_.data(); }

private:
    std::deque<StringName> names_;
    std::deque<String> texts_;
    std::vector<GDExtensionPropertyInfo> infos_;
};

}  // namespace

void ClassRegistry::group(std::string_view title, std::string_view prefix) const {
    const StringName owner(className_);
    const String titleText(title), prefixText(prefix);
    api.registerGroup(api.library, &owner, &titleText, &prefixText);
}

void ClassRegistry::property(const Field& field, std::string_view setter, std::string_view getter,
                             int64_t index) const {
    const StringName owner(className_), setterName(setter), getterName(getter);
    api.registerProperty(api.library, &owner, FieldInfos({&field, 1}).data(), &setterName, &getterName, index);
}

void ClassRegistry::signal(std::string_view name, std::initializer_list<Field> arguments) const {
    const StringName owner(className_), signalName(name);
    api.registerSignal(api.library, &owner, &signalName, FieldInfos(arguments).data(), std::ssize(arguments));
}

void ClassRegistry::enumeration(std::string_view name, std::span<const std::string> constants) const {
    const StringName owner(className_), enumerationName(name);
    for (int64_t value = 0; const std::string& constant : constants) {
        const StringName constantName(constant);
        api.registerConstant(api.library, &owner, &enumerationName, &constantName, value++, 0);
    }
}

void ClassRegistry::addMethod(const MethodDef& method) const {
    const StringName owner(className_);
    StringName name(method.name);
    FieldInfos infos(method.fields);
    std::vector metadata(method.fields.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
    const GDExtensionClassMethodInfo info{
        .name = &name,
        .call_func = method.call,
        .ptrcall_func = method.typedCall,
        .method_flags =
            GDEXTENSION_METHOD_FLAG_NORMAL + (method.isStatic ? uint32_t{GDEXTENSION_METHOD_FLAG_STATIC} : 0),
        .has_return_value = method.fields[0].type != GDEXTENSION_VARIANT_TYPE_NIL,
        .return_value_info = infos.data(),
        .argument_count = static_cast<uint32_t>(method.fields.size() - 1),
        .arguments_info = infos.data() + 1,
        .arguments_metadata = metadata.data()};
    api.registerMethod(api.library, &owner, &info);
}

bool acceptsArguments(std::span<const Type> wanted, std::span<const void* const> given, GDExtensionCallError& failure) {
    if (given.size() != wanted.size()) {
        failure = {given.size() < wanted.size() ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                   0, static_cast<int32_t>(wanted.size())};
        return false;
    }
    for (size_t i = 0; i < wanted.size(); ++i) {
        if (api.canConvert(api.typeOfVariant(given[i]), wanted[i]) != 0) continue;
        failure = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, static_cast<int32_t>(i), static_cast<int32_t>(wanted[i])};
        return false;
    }
    return true;
}

Object constructBase(const char* baseName) {
    const StringName base(baseName);
    return {api.constructObject(&base)};
}

void attachInstance(Object object, const char* className, void* token, void* instance, bool announce) {
    static constexpr GDExtensionInstanceBindingCallbacks noCallbacks{};
    constexpr int64_t postInitialize = 0;
    const StringName name(className);
    api.setInstance(object.pointer, &name, instance);
    api.setBinding(object.pointer, token, instance, &noCallbacks);
    if (announce) engine().notify(object, postInitialize, false);
}

}  // namespace surefoot::godot
