#include "platform.h"

#include <dlfcn.h>
#include <stddef.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

bool context_open(void)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    return eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                          eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL));
}

void *library_open(const char *path)
{
    return dlopen(path, RTLD_NOW);
}

any_function library_find(void *library, const char *name)
{
    return (any_function)dlsym(library, name);
}

void library_close(void *library)
{
    dlclose(library);
}

int main(int count, char **words)
{
    return host_main(count, words);
}
