#pragma once

// The system's library exports all of OpenGL 3.3, so no loader is needed.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
