# Builds the programs of an earlier release, whose source is in RELEASED, against an installed Surefoot.
# .ci/check-released uses it.
cmake_minimum_required(VERSION 3.25)
project(released-programs LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_package(surefoot 1.0 CONFIG REQUIRED COMPONENTS mover surefoot)
find_package(CLI11 CONFIG REQUIRED)

function(add_released name pattern)
  file(GLOB sources ${RELEASED}/${pattern})
  add_executable(${name} ${sources})
  target_compile_options(${name} PRIVATE -ffp-contract=off)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

add_released(game-loop examples/game_loop.cpp surefoot::mover)
add_released(udp-prediction examples/udp_prediction/*.cpp surefoot::mover)
add_released(save-and-resume examples/save_and_resume.cpp surefoot::surefoot)
add_released(rollback-server examples/rollback_server.cpp surefoot::surefoot)
add_released(course examples/course/*.cpp surefoot::surefoot)
add_released(surefoot apps/cli/*.cpp surefoot::surefoot CLI11::CLI11)
