// What host.c needs from Linux or from Windows. Strings are UTF-8.
#ifndef PACKAGING_PLATFORM_H
#define PACKAGING_PLATFORM_H

#include <stdbool.h>

#ifdef _WIN32
#include <windows.h>
#endif
#include <GL/gl.h>
#include <GL/glext.h>

typedef void (*any_function)(void);

int host_main(int count, char **words);

// Makes a GL context current.
bool context_open(void);

void *library_open(const char *path);
any_function library_find(void *library, const char *name);
void library_close(void *library);

#endif
