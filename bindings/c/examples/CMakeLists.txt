cmake_minimum_required(VERSION 3.16)
project(surefoot-c-examples C)

find_package(surefoot-c 1 CONFIG REQUIRED)

foreach(example walk hills)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE surefoot::c)
endforeach()
