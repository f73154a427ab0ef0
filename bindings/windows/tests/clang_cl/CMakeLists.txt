# Without Microsoft's headers, clang-cl can compile only a file that includes none. That is enough to try our flags on.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_CXX_COMPILER_WORKS ON)
project(clang-cl-flags LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(PROJECT_IS_TOP_LEVEL OFF)
include(../../../../cmake/Targets.cmake)

add_compile_options(/O2 /arch:AVX2 /fp:fast /WX)
add_library(users OBJECT multiply_add.cpp)
add_library(ours OBJECT multiply_add.cpp)
surefoot_keep_arithmetic_exact(ours)
