# Gives a target of ours the flags that all our code needs. None of them reaches a consumer.
function(surefoot_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-adds round differently, and compilers choose differently where to use them.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers $<$<BOOL:${SUREFOOT_WERROR}>:-Werror>)
  else()
    # Inlined into a consumer's function at link time, our arithmetic would follow that function's flags.
    target_compile_options(${target} PRIVATE -fno-lto)
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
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
