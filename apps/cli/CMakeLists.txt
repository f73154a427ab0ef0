find_package(CLI11 CONFIG REQUIRED)

add_executable(surefoot-cli)
surefoot_configure(surefoot-cli)
surefoot_add_folders(surefoot-cli .)
set_target_properties(surefoot-cli PROPERTIES OUTPUT_NAME surefoot)
target_link_libraries(surefoot-cli PRIVATE surefoot::surefoot CLI11::CLI11)
# Reading arguments takes no time, and optimising the parser takes much.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
