// The workbench in a GLFW window.
#ifndef VIEWER_WINDOW_H
#define VIEWER_WINDOW_H

#include "viewer/options.h"
#include "viewer/tour/tour.h"

typedef enum window_result { WINDOW_CLOSED, WINDOW_FAILED, WINDOW_NO_DISPLAY } window_result;

// Shows `stop`, or the options' file if that is null, until the user quits. A failure is told on standard error.
window_result window_run(const options *options, const tour_stop *stop);

#endif
