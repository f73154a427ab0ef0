# CMakeLists.txt: makes a program of each .cpp file in this folder.
cmake_minimum_required(VERSION 3.25)
project(summit LANGUAGES CXX)

set(SUREFOOT_MOVER_ONLY ON)
add_subdirectory(${SUREFOOT_SOURCE} surefoot)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE surefoot::mover)
  # So that the game's own arithmetic rounds alike on the server and on every client.
  target_compile_options(${name} PRIVATE -ffp-contract=off)
endforeach()
