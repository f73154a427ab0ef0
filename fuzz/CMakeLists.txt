# The targets are plain functions, so that any compiler can replay the kept cases (tests/fuzz).
add_library(surefoot_fuzz_targets STATIC)
surefoot_configure(surefoot_fuzz_targets)
surefoot_add_folders(surefoot_fuzz_targets targets)
target_include_directories(surefoot_fuzz_targets PUBLIC . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(surefoot_fuzz_targets PRIVATE SUREFOOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(surefoot_fuzz_targets PRIVATE -O0)
target_link_libraries(surefoot_fuzz_targets PUBLIC surefoot::surefoot)

if(SUREFOOT_FUZZER)
  target_compile_options(surefoot PRIVATE -fsanitize=fuzzer-no-link)
  # Tracing each comparison helps to guess what a reader wants, and only slows geometry down.
  target_compile_options(surefoot_mover PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)

  add_executable(surefoot-fuzz EXCLUDE_FROM_ALL)
  surefoot_configure(surefoot-fuzz)
  surefoot_add_folders(surefoot-fuzz .)
  target_link_libraries(surefoot-fuzz PRIVATE surefoot_fuzz_targets)
  target_link_options(surefoot-fuzz PRIVATE -fsanitize=fuzzer)
endif()
