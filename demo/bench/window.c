#include "bench/window.h"

#include <stddef.h>

#define EGL_NO_X11
#include <EGL/egl.h>

enum { CONFIG_LIMIT = 256, CHANNEL_BITS = 8 };

// EGL lists deeper colours first, and among equals those without samples and depth.
static EGLConfig choose_config(const headless *context)
{
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, context->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
        EGL_RED_SIZE,     CHANNEL_BITS,    EGL_ALPHA_SIZE,      CHANNEL_BITS,
        EGL_NONE};
    EGLConfig configs[CONFIG_LIMIT];
    EGLint count = 0;
    eglChooseConfig(context->display, wanted, configs, CONFIG_LIMIT, &count);
    for (EGLint i = 0; i < count; i++) {
        EGLint bits = 0;
        if (eglGetConfigAttrib(context->display, configs[i], EGL_RED_SIZE, &bits) && bits == CHANNEL_BITS) {
            return configs[i];
        }
    }
    return NULL;
}

// Mesa copies the picture at each flush, unless the context was made for the surface's own config.
bool window_open(headless *context, int width, int height)
{
    const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, context->es ? 0 : 3, EGL_NONE};
    EGLConfig config = choose_config(context);
    EGLSurface surface = eglCreatePbufferSurface(context->display, config, size);
    eglDestroyContext(context->display, context->context);
    context->context = eglCreateContext(context->display, config, EGL_NO_CONTEXT, version);
    return surface != EGL_NO_SURFACE && context->context != EGL_NO_CONTEXT &&
           eglMakeCurrent(context->display, surface, surface, context->context);
}
