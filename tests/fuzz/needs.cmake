target_link_libraries(${test} PRIVATE surefoot_fuzz_targets)
