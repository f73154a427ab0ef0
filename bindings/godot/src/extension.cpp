#include "body.hpp"
#include "engine_methods.hpp"
#include "shape.hpp"

namespace surefoot::godot {
namespace {

void registerClasses(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    engine();
    if (missingMethods > 0) return;
    ShapeObject::registerClass();
    World::registerClass();
    SlideCollision::registerClass();
    Body::registerClass();
}

void unregisterClasses(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE || missingMethods > 0) return;
    for (const char* name : {Body::className, SlideCollision::className, World::className, ShapeObject::className}) {
        const StringName className(name);
        api.unregisterClass(api.library, &className);
    }
}

}  // namespace

#ifdef _WIN32
#define SUREFOOT_ENTRY __declspec(dllexport)
#else
#define SUREFOOT_ENTRY __attribute__((visibility("default")))
#endif

extern "C" SUREFOOT_ENTRY GDExtensionBool surefootGodotInit(GDExtensionInterfaceGetProcAddress find,
                                                            GDExtensionClassLibraryPtr library,
                                                            GDExtensionInitialization* initialization) {
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, registerClasses, unregisterClasses};
    return loadInterface(find, library);
}

}  // namespace surefoot::godot
