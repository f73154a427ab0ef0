# Gives the target Jolt::Jolt: the game's own if it has one, and otherwise the installed package.
# Jolt's package has no version file, so src/physics/jolt/jolt.hpp checks the version.
if(NOT TARGET Jolt::Jolt AND TARGET Jolt)
  add_library(Jolt::Jolt ALIAS Jolt)
elseif(NOT TARGET Jolt::Jolt)
  find_package(Jolt CONFIG REQUIRED)
endif()

get_target_property(jolt_is_imported Jolt::Jolt IMPORTED)
get_target_property(jolt_is_alias Jolt::Jolt ALIASED_TARGET)
if(NOT jolt_is_imported OR jolt_is_alias)
  return()
endif()

# conda-forge's target switches on a profiler, a debug renderer and assertions that its binary lacks. A program built
# with them links, then aborts without a message. Other packages mean what they say, and are left alone.
block()
  if(CMAKE_BUILD_TYPE)
    set(CMAKE_TRY_COMPILE_CONFIGURATION ${CMAKE_BUILD_TYPE})
  endif()
  try_compile(jolt_is_as_described SOURCES ${CMAKE_CURRENT_LIST_DIR}/jolt_features.cpp LINK_LIBRARIES Jolt::Jolt
              CXX_STANDARD 20 NO_CACHE)
  if(NOT jolt_is_as_described)
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(GENEX_STRIP "${definitions}" definitions)
    set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${definitions} JPH_NO_DEBUG)
  endif()
endblock()
