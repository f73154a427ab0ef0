# A game that has made Jolt's targets itself, as adding Jolt's source does, and then adds Surefoot's. It is only configured.
cmake_minimum_required(VERSION 3.25)
project(own-jolt LANGUAGES CXX)

add_library(Jolt INTERFACE)
add_library(Jolt::Jolt ALIAS Jolt)
set(definitions "$<$<CONFIG:Debug>:JPH_DEBUG_RENDERER>")
target_compile_definitions(Jolt INTERFACE ${definitions})
set(CMAKE_DISABLE_FIND_PACKAGE_Jolt ON)

add_subdirectory(${SUREFOOT} surefoot)

get_target_property(definitions_now Jolt INTERFACE_COMPILE_DEFINITIONS)
if(NOT definitions_now STREQUAL definitions)
  message(FATAL_ERROR "Surefoot changed the game's Jolt")
endif()
