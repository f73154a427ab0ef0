# A user's project, built against the unpacked package. Its tests run under wine.
cmake_minimum_required(VERSION 3.25)
project(windows-consumer LANGUAGES C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
enable_testing()

find_package(surefoot 1.1 CONFIG REQUIRED COMPONENTS mover)
find_package(surefoot-c 1.1 CONFIG REQUIRED)
cmake_path(SET source NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(bits ${source}/tests/bits)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror -ffp-contract=off)
add_link_options(-static)

function(add_program name library)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

file(READ ${source}/docs/bindings/windows.md page)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${page}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/first_example.cpp "${CMAKE_MATCH_1}")
add_program(first_example surefoot::mover ${CMAKE_CURRENT_BINARY_DIR}/first_example.cpp)
add_test(NAME first_example COMMAND first_example)
set_tests_properties(first_example PROPERTIES PASS_REGULAR_EXPRESSION "^The hero walked to z = -4\\.0\\.\r?\n$")

add_program(mover_bits surefoot::mover ${bits}/mover_bits.cpp)
add_test(NAME mover COMMAND mover_bits ${bits}/mover.checksum)
add_test(NAME terrain COMMAND mover_bits --terrain ${bits}/terrain.checksum)

add_program(hills surefoot::c ${source}/bindings/c/examples/hills.c)
add_custom_command(TARGET hills POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:surefoot::c> .)
file(STRINGS ${bits}/hills.checksum recorded)
add_test(NAME hills COMMAND hills)
set_tests_properties(hills PROPERTIES PASS_REGULAR_EXPRESSION "^${recorded}\r?\n$")

add_program(system_test surefoot::mover system_test.cpp ${source}/apps/cli/platform_windows.cpp)
target_include_directories(system_test PRIVATE ${source}/apps/cli)
add_test(NAME system COMMAND system_test)
