# The mover's recorded checksums. The simulation's is checked by .ci/check-bits, which also records them all anew.
add_executable(mover-bits mover_bits.cpp)
surefoot_configure(mover-bits)
target_link_libraries(mover-bits PRIVATE surefoot::mover)
add_custom_target(test-bits DEPENDS mover-bits)
add_custom_target(test-linking DEPENDS mover-bits)
add_test(NAME bits COMMAND mover-bits ${CMAKE_CURRENT_SOURCE_DIR}/mover.checksum)
add_test(NAME terrain-bits COMMAND mover-bits --terrain ${CMAKE_CURRENT_SOURCE_DIR}/terrain.checksum)
add_custom_target(test-terrain-bits DEPENDS mover-bits)
add_test(NAME linking COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DPROGRAM=$<TARGET_FILE:mover-bits>
                              -P ${CMAKE_CURRENT_SOURCE_DIR}/links_no_files.cmake)

# The scenario that every binding repeats. It is compiled as C++ here, so that the build needs no C compiler.
set(hills_source ${PROJECT_SOURCE_DIR}/bindings/c/examples/hills.c)
set_source_files_properties(${hills_source} PROPERTIES LANGUAGE CXX)
add_executable(hills-bits ${hills_source})
surefoot_configure(hills-bits)
target_link_libraries(hills-bits PRIVATE surefoot::c_static)
add_custom_target(test-hills-bits DEPENDS hills-bits)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS hills.checksum)
file(STRINGS hills.checksum hills_checksum)
add_test(NAME hills-bits COMMAND hills-bits)
set_tests_properties(hills-bits PROPERTIES PASS_REGULAR_EXPRESSION "^${hills_checksum}\r?\n$")
