# The mover's recorded checksum. The simulation's is checked by .ci/check-bits, which also records both anew.
add_executable(mover-bits mover_bits.cpp)
surefoot_configure(mover-bits)
target_link_libraries(mover-bits PRIVATE surefoot::mover)
add_custom_target(test-bits DEPENDS mover-bits)
add_test(NAME bits COMMAND mover-bits ${CMAKE_CURRENT_SOURCE_DIR}/mover.checksum)
