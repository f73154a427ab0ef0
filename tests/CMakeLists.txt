find_package(GTest CONFIG REQUIRED)

# One executable for each folder, named test-FOLDER. A folder with further needs has a `needs.cmake`, which sees the
# executable as ${test}.
set(mover_folders base math geometry mover)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)

foreach(folder ${folders})
  set(test test-${folder})
  add_executable(${test})
  surefoot_configure(${test})
  surefoot_add_folders(${test} ${folder})
  set_target_properties(${test} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${test} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${test} PRIVATE SUREFOOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test bodies take far longer to optimise than to run.
  target_compile_options(${test} PRIVATE -O0)
  if(folder IN_LIST mover_folders)
    target_link_libraries(${test} PRIVATE GTest::gmock_main surefoot::mover)
  else()
    target_link_libraries(${test} PRIVATE GTest::gmock_main surefoot::surefoot)
  endif()
  add_test(NAME ${folder} COMMAND ${test} --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 600)
  include(${folder}/needs.cmake OPTIONAL)
endforeach()

add_subdirectory(bits)
add_subdirectory(compiled)
