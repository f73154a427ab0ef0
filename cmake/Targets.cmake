# The flags that keep results the same everywhere. Fused multiply-adds round differently, and compilers choose
# differently where to use them.
function(surefoot_keep_arithmetic_exact target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # clang-cl ignores these without the prefix, and its /fp:precise allows fusing.
    target_compile_options(${target} PRIVATE /clang:-fno-fast-math /clang:-ffp-contract=off /clang:-fno-math-errno)
  else()
    # No flag undoes a consumer's /fp:contract, but a pragma does.
    target_compile_options(${target} PRIVATE /fp:precise /FI${CMAKE_CURRENT_FUNCTION_LIST_DIR}/no_contraction.h)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL)
    # Inlined into a consumer's function at link time, our arithmetic would follow that function's flags.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
      target_compile_options(${target} PRIVATE /GL-)
    else()
      target_compile_options(${target} PRIVATE -fno-lto)
    endif()
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  endif()
endfunction()

# Gives a target of ours the flags that all our code needs. None of them reaches a consumer.
function(surefoot_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  surefoot_keep_arithmetic_exact(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    return()
  endif()
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers $<$<BOOL:${SUREFOOT_WERROR}>:-Werror>)
  endif()
  if(NOT WIN32 AND NOT APPLE AND NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows g++ does not align the stack for AVX, yet spills to it with instructions that fault if it is not.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ takes each source of a unity build for a header, and objects to its file-local types.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
endfunction()

# Adds the sources of each folder to a target, with those of its subfolders after WITH_SUBFOLDERS. In a unity build each
# folder that is named is one translation unit.
function(surefoot_add_folders target)
  set(search GLOB)
  foreach(folder ${ARGN})
    if(folder STREQUAL WITH_SUBFOLDERS)
      set(search GLOB_RECURSE)
      continue()
    endif()
    file(${search} sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
