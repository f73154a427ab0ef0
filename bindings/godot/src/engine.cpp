#include "engine.hpp"

#include <vector>

namespace surefoot::godot {

bool loadInterface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool isComplete = true;
#define SUREFOOT_LOAD(Type, member, name)                                  \
    api.member = reinterpret_cast<GDExtensionInterface##Type>(find(name)); \
    isComplete = isComplete && api.member != nullptr;
    SUREFOOT_ENGINE_FUNCTIONS(SUREFOOT_LOAD)
#undef SUREFOOT_LOAD
    api.library = library;
    return isComplete;
}

void printError(const std::string& message) { api.printError(("Surefoot: " + message).c_str(), "", "surefoot", 0, 0); }

Object Object::singleton(std::string_view name) {
    const StringName itsName(name);
    return {api.singleton(&itsName)};
}

String::String(std::string_view text) : Owned(Unconstructed{}) {
    if (!text.empty()) api.newString(this, text.data(), static_cast<int64_t>(text.size()));
}

std::string String::utf8() const {
    std::string text(static_cast<size_t>(api.stringToUtf8(this, nullptr, 0)), '\0');
    api.stringToUtf8(this, text.data(), static_cast<int64_t>(text.size()));
    return text;
}

StringName::StringName(std::string_view text) : Owned(Unconstructed{}) {
    if (!text.empty()) api.newName(this, text.data(), static_cast<int64_t>(text.size()));
}

std::string Variant::text() const {
    String text;
    api.stringify(this, &text);
    return text.utf8();
}

Variant Variant::callWith(std::string_view method, std::span<const Variant> arguments) const {
    std::vector<const void*> pointers;
    pointers.reserve(arguments.size());
    for (const Variant& argument : arguments) pointers.push_back(&argument);
    const StringName name(method);
    Variant result;
    GDExtensionCallError failure{};
    api.callVariant(const_cast<Variant*>(this), &name, pointers.data(), static_cast<int64_t>(pointers.size()), &result,
                    &failure);
    if (failure.error != GDEXTENSION_CALL_OK) printError("cannot call " + std::string(method) + " on " + text());
    return result;
}

GDExtensionMethodBindPtr findMethod(std::string_view owner, std::string_view name, int64_t hash) {
    const StringName ownerName(owner), methodName(name);
    const GDExtensionMethodBindPtr bind = api.findMethod(&ownerName, &methodName, hash);
    if (bind == nullptr) {
        printError("this Godot lacks " + std::string(owner) + "." + std::string(name));
        ++missingMethods;
    }
    return bind;
}

}  // namespace surefoot::godot
