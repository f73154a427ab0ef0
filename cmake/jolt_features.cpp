// Links only if Jolt's binary has the features that its CMake target switches on.
#include <Jolt/Jolt.h>
#ifdef JPH_DEBUG_RENDERER
#include <Jolt/Renderer/DebugRenderer.h>
#endif

int main() {
    int found = 0;
#ifdef JPH_DEBUG_RENDERER
    found += JPH::DebugRenderer::sInstance != nullptr;
#endif
#ifdef JPH_PROFILE_ENABLED
    found += JPH::Profiler::sInstance != nullptr;
#endif
#ifdef JPH_ENABLE_ASSERTS
    found += JPH::AssertFailed != nullptr;
#endif
    return found;
}
