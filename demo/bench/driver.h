// What a GL driver's name tells.
#ifndef BENCH_DRIVER_H
#define BENCH_DRIVER_H

#include <stdbool.h>
#include <string.h>

static inline bool driver_is_software(const char *name)
{
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader") ||
           strstr(name, "Software Rasterizer");
}

// Mesa under GALLIUM_NOOP: it does all of its work on GL state, which is about what a host with a GPU pays.
static inline bool driver_is_noop(const char *name)
{
    return strncmp(name, "NOOP", 4) == 0;
}

#endif
