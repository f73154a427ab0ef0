find_package(CLI11 CONFIG REQUIRED)

# All but `main`, so that the viewer can read the same arguments and speak in the same way.
add_library(surefoot-commands STATIC)
surefoot_configure(surefoot-commands)
surefoot_add_folders(surefoot-commands .)
get_target_property(command_sources surefoot-commands SOURCES)
list(FILTER command_sources EXCLUDE REGEX "/main\\.cpp$")
set_target_properties(surefoot-commands PROPERTIES SOURCES "${command_sources}")
target_include_directories(surefoot-commands INTERFACE .)
target_link_libraries(surefoot-commands PUBLIC surefoot::surefoot PRIVATE CLI11::CLI11)

add_executable(surefoot-cli main.cpp)
surefoot_configure(surefoot-cli)
set_target_properties(surefoot-cli PROPERTIES OUTPUT_NAME surefoot)
target_link_libraries(surefoot-cli PRIVATE surefoot-commands)
# Reading arguments takes no time, and optimising the parser takes much.
if(NOT MSVC)
  set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
