target_link_libraries(${test} PRIVATE surefoot::c_static)
