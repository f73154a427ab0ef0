include(${PROJECT_SOURCE_DIR}/cmake/Jolt.cmake)

# Compiled apart, so that Jolt's processor flags and definitions reach no other file. The objects become part of the
# main library, which is all that gets installed.
add_library(surefoot_jolt OBJECT)
surefoot_configure(surefoot_jolt)
surefoot_add_folders(surefoot_jolt .)
target_include_directories(surefoot_jolt PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_options(surefoot_jolt PRIVATE $<IF:$<BOOL:${MSVC}>,/GR-,-fno-rtti>)
target_link_libraries(surefoot_jolt PRIVATE Jolt::Jolt)

target_sources(surefoot PRIVATE $<TARGET_OBJECTS:surefoot_jolt>)
target_link_libraries(surefoot INTERFACE $<LINK_ONLY:Jolt::Jolt>)
