include(${PROJECT_SOURCE_DIR}/cmake/Jolt.cmake)

add_executable(surefoot-bench)
surefoot_configure(surefoot-bench)
surefoot_add_folders(surefoot-bench .)
target_include_directories(surefoot-bench PRIVATE . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(surefoot-bench PRIVATE surefoot::surefoot surefoot-bench-rivals)

# Jolt's side of each comparison, apart so that its processor flags do not reach our side.
add_library(surefoot-bench-rivals STATIC)
surefoot_configure(surefoot-bench-rivals)
surefoot_add_folders(surefoot-bench-rivals rivals)
target_include_directories(surefoot-bench-rivals PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_options(surefoot-bench-rivals PRIVATE -fno-rtti)
target_link_libraries(surefoot-bench-rivals PRIVATE Jolt::Jolt surefoot::mover)
