// Passes a GLFW window's events to the workbench.
#ifndef VIEWER_EVENTS_H
#define VIEWER_EVENTS_H

#include "viewer/workbench/workbench.h"

void events_connect(GLFWwindow *window, workbench *bench);
// Pixels to a point.
float display_scale(GLFWwindow *window);

#endif
