// Fills a context's table of GL functions.
#ifndef GL_LOADER_H
#define GL_LOADER_H

#include "gl/device.h"

// Sets `gl`, `es`, `webgl` and `version`. With no `loader`, it uses the window system's library that has a current
// context.
tsz_status gl_load(gl_device *device, tsz_gl_loader_function loader);

#endif
