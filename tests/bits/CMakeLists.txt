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
