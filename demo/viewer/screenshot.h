// --screenshot: finished frames without a window.
#ifndef VIEWER_SCREENSHOT_H
#define VIEWER_SCREENSHOT_H

#include "viewer/options.h"
#include "viewer/tour/tour.h"

// `show` animates the scene, and may be null. Says what is wrong on standard error.
bool screenshot(tsz_scene *scene, show *show, const options *options);

#endif
