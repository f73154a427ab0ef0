#include "physics/jolt/start_up.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

namespace surefoot::jolt {
namespace {

/// A host that takes Jolt down lets go of the default material, perhaps with another allocator. This one is never
/// freed.
const JPH::PhysicsMaterial* lastingMaterial() {
    static const JPH::PhysicsMaterial* const material = [] {
        const auto* made = ::new JPH::PhysicsMaterialSimple;
        made->SetEmbedded();
        return made;
    }();
    return material;
}

}  // namespace

void startJolt() {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
#ifndef JPH_DISABLE_CUSTOM_ALLOCATOR
    if (JPH::Allocate == nullptr) JPH::RegisterDefaultAllocator();
#endif
    if (JPH::PhysicsMaterial::sDefault == nullptr) JPH::PhysicsMaterial::sDefault = lastingMaterial();
    // Registering again would undo what the host has changed in the tables of collision functions.
    if (JPH::ShapeFunctions::sGet(JPH::EShapeSubType::Sphere).mConstruct != nullptr) return;
    // Registering needs a factory, but only Jolt's own files use it afterwards.
    JPH::Factory temporary;
    const bool hostHasOne = JPH::Factory::sInstance != nullptr;
    if (!hostHasOne) JPH::Factory::sInstance = &temporary;
    JPH::RegisterTypes();
    if (!hostHasOne) JPH::Factory::sInstance = nullptr;
}

Allocator Allocator::present() {
#ifdef JPH_DISABLE_CUSTOM_ALLOCATOR
    return {};
#else
    return {JPH::Free, JPH::AlignedFree};
#endif
}

}  // namespace surefoot::jolt
