# g++ copies and clears a struct the size of a character's state with string instructions, which are slow to start.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(quick_copies -mstringop-strategy=libcall)
endif()

add_library(surefoot_mover STATIC)
add_library(surefoot::mover ALIAS surefoot_mover)
surefoot_configure(surefoot_mover)
target_compile_options(surefoot_mover PRIVATE ${quick_copies})
surefoot_add_folders(surefoot_mover base math WITH_SUBFOLDERS geometry mover net)
# The mover calls neither of these. They are objects of their own, so a program links them only if it does.
surefoot_add_folders(surefoot_mover base/threads base/files)
target_include_directories(surefoot_mover PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
# On the web, threads need a page with special headers, so the choice of -pthread is left to the user.
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(surefoot_mover PRIVATE Threads::Threads)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Highway.cmake)
surefoot_use_highway(surefoot_mover geometry/kernels/kernels_vector.cpp geometry/kernels/cast_kernels_vector.cpp)

if(SUREFOOT_MOVER_ONLY)
  return()
endif()

find_package(simdjson CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(surefoot STATIC version.cpp)
add_library(surefoot::surefoot ALIAS surefoot)
surefoot_configure(surefoot)
target_compile_options(surefoot PRIVATE ${quick_copies})
surefoot_add_folders(surefoot base/hashing json scene document motion physics character level simulation replay audit debug
                     multiplayer)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS SUREFOOT_VERSION="${PROJECT_VERSION}")
target_include_directories(surefoot PRIVATE .)
target_include_directories(surefoot SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(surefoot PUBLIC surefoot::mover PRIVATE simdjson::simdjson zstd::libzstd)

# Folders with dependencies of their own.
add_subdirectory(physics/jolt)
add_subdirectory(level)
