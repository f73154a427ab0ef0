# The C API. surefoot::c is a shared library that needs only the C library; surefoot::c_static is for linking into
# another binding or a program.
add_library(surefoot_c_objects OBJECT)
surefoot_configure(surefoot_c_objects)
surefoot_add_folders(surefoot_c_objects src)
set_target_properties(surefoot_c_objects PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_definitions(surefoot_c_objects PRIVATE SF_BUILDING SUREFOOT_VERSION="${PROJECT_VERSION}")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # As for the mover: string instructions are slow to start.
  target_compile_options(surefoot_c_objects PRIVATE -mstringop-strategy=libcall)
endif()
target_include_directories(surefoot_c_objects PRIVATE include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(surefoot_c_objects PRIVATE surefoot::mover)

add_library(surefoot_c_static STATIC $<TARGET_OBJECTS:surefoot_c_objects>)
add_library(surefoot::c_static ALIAS surefoot_c_static)
target_compile_definitions(surefoot_c_static INTERFACE SF_STATIC)
target_include_directories(surefoot_c_static INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(surefoot_c_static PRIVATE surefoot::mover)

# To renew the list of settings: ./dev build c-describe && build/bin/c-describe >bindings/settings.json
add_executable(c-describe EXCLUDE_FROM_ALL tools/describe.cpp)
surefoot_configure(c-describe)
target_link_libraries(c-describe PRIVATE surefoot::c_static)

if(EMSCRIPTEN OR SUREFOOT_SANITIZED)
  return()
endif()

add_library(surefoot_c SHARED $<TARGET_OBJECTS:surefoot_c_objects>)
add_library(surefoot::c ALIAS surefoot_c)
set_target_properties(surefoot_c PROPERTIES EXPORT_NAME c SOVERSION 1)
target_include_directories(surefoot_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(surefoot_c PRIVATE surefoot::mover)
if(MINGW)
  set_target_properties(surefoot_c PROPERTIES PREFIX "")
  target_link_options(surefoot_c PRIVATE -static)
elseif(APPLE)
  target_link_options(surefoot_c PRIVATE LINKER:-exported_symbol,_sf_* LINKER:-dead_strip)
elseif(UNIX)
  # Only sf_* is exported, so that our C++ runtime cannot clash with that of the program that loads us.
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(surefoot_c PROPERTIES LINK_DEPENDS ${exports})
  target_link_options(surefoot_c PRIVATE -static-libstdc++ -static-libgcc LINKER:--version-script=${exports}
                                         LINKER:--gc-sections LINKER:--as-needed)
endif()

if(UNIX)
  add_executable(c-cost EXCLUDE_FROM_ALL tools/cost.cpp)
  surefoot_configure(c-cost)
  target_link_libraries(c-cost PRIVATE surefoot::c surefoot::mover)
endif()

if(SUREFOOT_INSTALL)
  include(Install.cmake)
endif()
