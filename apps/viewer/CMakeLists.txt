# What the viewer does, apart from windows and drawing.
add_library(surefoot-viewer-logic STATIC)
surefoot_configure(surefoot-viewer-logic)
surefoot_add_folders(surefoot-viewer-logic logic)
target_include_directories(surefoot-viewer-logic PUBLIC .)
target_link_libraries(surefoot-viewer-logic PUBLIC surefoot-commands PRIVATE surefoot-course)

find_package(OpenGL QUIET)
find_package(glfw3 3.4 CONFIG QUIET)
find_package(imgui CONFIG QUIET)
if(NOT (TARGET OpenGL::GL AND glfw3_FOUND AND imgui_FOUND))
  message(STATUS "Leaving out `surefoot play`, which needs OpenGL, GLFW and Dear ImGui")
  return()
endif()

add_executable(surefoot-viewer)
surefoot_configure(surefoot-viewer)
surefoot_add_folders(surefoot-viewer .)
target_link_libraries(surefoot-viewer PRIVATE surefoot-viewer-logic imgui::imgui glfw OpenGL::GL)
