find_package(Jolt CONFIG REQUIRED)

# The packaged target switches on a profiler, a debug renderer and assertions that its binary lacks. A program built
# with them links, then aborts without a message.
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(GENEX_STRIP "${jolt_definitions}" jolt_definitions)
set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${jolt_definitions} JPH_NO_DEBUG)
