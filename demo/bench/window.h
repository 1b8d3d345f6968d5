// Engines such as LÖVE draw into a window's framebuffer, which a driver may store and rasterise otherwise than a
// texture. Their opponents get the same kind of framebuffer, without a window: an EGL pbuffer.
#ifndef BENCH_WINDOW_H
#define BENCH_WINDOW_H

#include "common/headless.h"

// Replaces a context that has no objects yet by one whose default framebuffer is that, with 8 bits a channel and no
// depth buffer. The pbuffer lasts as long as the process.
bool window_open(headless *context, int width, int height);

#endif
