# The addon's native library. Godot itself writes the header of its interface.
set(header ${CMAKE_CURRENT_BINARY_DIR}/engine/gdextension_interface.h)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/engine)
add_custom_command(OUTPUT ${header} COMMAND ${SUREFOOT_GODOT} --headless --quiet --dump-gdextension-interface
                   WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/engine VERBATIM)

add_library(surefoot_godot MODULE ${header})
surefoot_configure(surefoot_godot)
surefoot_add_folders(surefoot_godot src)
set_target_properties(surefoot_godot PROPERTIES PREFIX lib CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(surefoot_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/engine)
target_link_libraries(surefoot_godot PRIVATE surefoot::c_static surefoot::mover)
if(MINGW)
  target_link_options(surefoot_godot PRIVATE -static)
elseif(UNIX AND NOT APPLE)
  # Only the entry is exported, so that our C++ runtime cannot clash with the engine's.
  target_link_options(surefoot_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--as-needed
                      LINKER:--no-undefined LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
