# Three install components: "program" with the manual, "viewer", and "libraries" with all that `find_package` needs.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/surefoot)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME libraries)

# Each library is exported to a file of its own, so that the mover can be found where Jolt cannot.
function(surefoot_install_library target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT ${name}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name}-targets NAMESPACE surefoot:: DESTINATION ${package_folder})
endfunction()

surefoot_install_library(surefoot_mover mover)
if(SUREFOOT_MOVER_ONLY)
  foreach(folder base math geometry mover net)
    install(DIRECTORY include/surefoot/${folder} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/surefoot PATTERN hash.hpp EXCLUDE)
  endforeach()
else()
  surefoot_install_library(surefoot surefoot)
  install(DIRECTORY include/surefoot DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()

write_basic_package_version_file(surefoot-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/surefoot-config.cmake ${PROJECT_BINARY_DIR}/surefoot-config-version.cmake DESTINATION ${package_folder})

function(surefoot_install_program target component)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${target} COMPONENT ${component})
  endif()
endfunction()

surefoot_install_program(surefoot-cli program)
surefoot_install_program(surefoot-viewer viewer)
install(DIRECTORY docs/ TYPE DOC COMPONENT program)
