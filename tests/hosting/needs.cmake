include(${PROJECT_SOURCE_DIR}/cmake/Jolt.cmake)
target_link_libraries(${test} PRIVATE Jolt::Jolt)

if(NOT SUREFOOT_SANITIZED)
  add_custom_target(test-beside-own-jolt)
  add_test(NAME beside-own-jolt
           COMMAND ${CMAKE_COMMAND} --fresh -S ${CMAKE_CURRENT_LIST_DIR}/own_jolt -B ${CMAKE_CURRENT_BINARY_DIR}/own_jolt
                   -G ${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DSUREFOOT=${PROJECT_SOURCE_DIR})
endif()
# Jolt's flags differ from those that the shared precompiled header was made with.
set_target_properties(${test} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
