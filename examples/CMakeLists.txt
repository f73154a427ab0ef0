# Each example is a program that fails if it does not do what it shows, so each is also a test: `./dev test NAME`.
function(surefoot_add_example name library)
  add_executable(example-${name} ${ARGN})
  surefoot_configure(example-${name})
  target_link_libraries(example-${name} PRIVATE ${library})
  if(SUREFOOT_BUILD_TESTS)
    add_custom_target(test-${name} DEPENDS example-${name})
    add_test(NAME ${name} COMMAND example-${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 120)
  endif()
endfunction()

if(SUREFOOT_BUILD_TESTS)
  enable_testing()
endif()

surefoot_add_example(game-loop surefoot::mover game_loop.cpp)
surefoot_add_example(dash-and-wall-jump surefoot::mover dash_and_wall_jump.cpp)
surefoot_add_example(save-and-resume surefoot::surefoot save_and_resume.cpp)
surefoot_add_example(rollback-server surefoot::surefoot rollback_server.cpp)

# The tutorial's own CMakeLists.txt is a user's project. Here the test `docs` runs its programs as the manual does.
add_custom_target(tutorial)
foreach(name step1 step2 step3 step4 step5 step6 jetpack hook)
  add_executable(tutorial-${name} tutorial/${name}.cpp)
  surefoot_configure(tutorial-${name})
  target_compile_options(tutorial-${name} PRIVATE -O0)
  target_link_libraries(tutorial-${name} PRIVATE surefoot::mover)
  set_target_properties(tutorial-${name} PROPERTIES OUTPUT_NAME ${name}
                                                    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/tutorial)
  add_dependencies(tutorial tutorial-${name})
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/Jolt.cmake)
surefoot_add_example(own-jolt surefoot::mover own_jolt/main.cpp own_jolt/jolt_source.cpp)
target_link_libraries(example-own-jolt PRIVATE Jolt::Jolt)

if(UNIX)
  surefoot_add_example(udp-prediction surefoot::mover udp_prediction/main.cpp udp_prediction/link.cpp)
endif()

find_path(ENET_INCLUDE_DIR enet/enet.h)
find_library(ENET_LIBRARY enet PATH_SUFFIXES ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
if(LINUX AND ENET_INCLUDE_DIR AND ENET_LIBRARY)
  # ENet may be the system's while the compiler brings its own C and C++ libraries, which the system's must not hide.
  # So its headers are searched last, and a link to its library keeps its folder off the run path.
  file(CREATE_LINK ${ENET_LIBRARY} ${CMAKE_CURRENT_BINARY_DIR}/libenet.so.7 SYMBOLIC)
  surefoot_add_example(enet-shooter surefoot::surefoot enet_shooter/main.cpp enet_shooter/link.cpp)
  target_compile_options(example-enet-shooter PRIVATE -idirafter${ENET_INCLUDE_DIR})
  target_link_libraries(example-enet-shooter PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/libenet.so.7)
  target_link_options(example-enet-shooter PRIVATE LINKER:--allow-shlib-undefined)
else()
  message(STATUS "ENet was not found, so the example enet-shooter is left out")
endif()

# The viewer's playground is built from the same pieces.
add_library(surefoot-course STATIC course/jointed.cpp course/park.cpp course/pieces.cpp course/playground.cpp
                                   course/surfaces.cpp course/track.cpp)
surefoot_configure(surefoot-course)
target_include_directories(surefoot-course INTERFACE course)
target_link_libraries(surefoot-course PUBLIC surefoot::surefoot)
surefoot_add_example(course surefoot-course course/main.cpp)
