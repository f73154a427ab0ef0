# The WebAssembly module of the npm package. package.sh configures this with Emscripten's toolchain.
cmake_minimum_required(VERSION 3.25)
project(surefoot_npm LANGUAGES CXX)

add_compile_options(-msimd128)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(SUREFOOT_MOVER_ONLY ON CACHE BOOL "" FORCE)
add_subdirectory(../.. surefoot EXCLUDE_FROM_ALL)
set_target_properties(surefoot_mover surefoot_c_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Emscripten's own way to link would first spend minutes compiling variants of its libraries, and add a JavaScript
# runtime that we have no use for. These are the variants that it ships.
set(system_libraries -lc++-noexcept -lc++abi-debug-noexcept -ldlmalloc-debug -lc-debug -lcompiler_rt -lstubs-debug -lnoexit)

# Links NAME.wasm from the given sources, the mover and the C API.
function(add_module name)
  add_library(${name} OBJECT wasm/host.cpp ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Werror)
  target_link_libraries(${name} PRIVATE surefoot::c_static surefoot::mover)
  add_custom_command(
    OUTPUT ${name}.wasm
    COMMAND ${WASM_LD} -o ${name}.wasm --no-entry --strip-all --stack-first -z stack-size=1048576
            --max-memory=2147418112 --export=__wasm_call_ctors --export=malloc --export=free ${exports}
            $<TARGET_OBJECTS:${name}> $<TARGET_FILE:surefoot_c_static> $<TARGET_FILE:surefoot_mover>
            -L${EMSCRIPTEN_SYSROOT}/lib/wasm32-emscripten ${system_libraries}
    DEPENDS $<TARGET_OBJECTS:${name}> surefoot_c_static surefoot_mover ${PROJECT_BINARY_DIR}/generated/exports.txt
    COMMAND_EXPAND_LISTS)
  add_custom_target(${name}-module ALL DEPENDS ${name}.wasm)
endfunction()

# The same loops as the benchmark runs through the package, but in C++.
add_module(loops bench/loops.cpp)

# tools/generate.js has written these two. The second only checks the layouts that TypeScript has been given.
set(exports @generated/exports.txt)
add_module(surefoot ${PROJECT_BINARY_DIR}/generated/layout.cpp)
