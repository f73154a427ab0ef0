# The install component "c", which is installed only when it is named: cmake --install build --component c
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(only_c COMPONENT c EXCLUDE_FROM_ALL)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/surefoot-c)

install(TARGETS surefoot_c EXPORT surefoot-c-config RUNTIME ${only_c} LIBRARY ${only_c} ARCHIVE ${only_c}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # conda's compiler writes in the path of its own libraries, none of which is needed.
  set(installed "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:surefoot_c>")
  install(CODE "file(RPATH_REMOVE FILE \"${installed}\")" ${only_c})
endif()
install(EXPORT surefoot-c-config NAMESPACE surefoot:: DESTINATION ${package_folder} ${only_c})
write_basic_package_version_file(surefoot-c-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/surefoot-c-config-version.cmake DESTINATION ${package_folder} ${only_c})

file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(surefoot-c.pc.in surefoot-c.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/surefoot-c.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${only_c})

install(FILES include/surefoot.h TYPE INCLUDE ${only_c})
install(FILES ../settings.json ${PROJECT_SOURCE_DIR}/docs/bindings/c.md DESTINATION ${CMAKE_INSTALL_DATADIR}/surefoot-c
        ${only_c})
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/surefoot-c ${only_c})
