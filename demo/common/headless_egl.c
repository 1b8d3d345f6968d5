#include "common/headless.h"

#include <stdlib.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { DEVICE_LIMIT = 16 };

void *headless_loader(const char *name)
{
    GLADapiproc function = (GLADapiproc)eglGetProcAddress(name);
    void *address;
    memcpy(&address, &function, sizeof address);
    return address;
}

static bool start_display(EGLDisplay display)
{
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL);
}

// Mesa's surfaceless platform picks a GPU that Mesa drives by itself. Other vendors' are found as devices.
static EGLDisplay open_display(void)
{
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC ask = (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[DEVICE_LIMIT];
    EGLint count = 0;
    if (list && ask && !getenv("LIBGL_ALWAYS_SOFTWARE")) {
        list(DEVICE_LIMIT, devices, &count);
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = ask(devices[i], EGL_EXTENSIONS);
        if (extensions && !strstr(extensions, "EGL_MESA_device_software")) {
            EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
            if (start_display(display)) {
                return display;
            }
        }
    }
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    return start_display(display) ? display : EGL_NO_DISPLAY;
}

const char *headless_open(headless *context, bool es, const headless *share)
{
    static const EGLint desktop[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    static const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    *context = (headless){.es = es, .display = share ? share->display : open_display()};
    if (context->display == EGL_NO_DISPLAY) {
        return "EGL finds no GL driver (on Debian, install libegl-mesa0 and libgl1-mesa-dri)";
    }
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    context->context = eglCreateContext(context->display, EGL_NO_CONFIG_KHR, share ? share->context : EGL_NO_CONTEXT,
                                        es ? embedded : desktop);
    if (context->context == EGL_NO_CONTEXT || !headless_make_current(context) ||
        !(es ? gladLoadGLES2Context : gladLoadGLContext)(&context->gl, (GLADloadfunc)eglGetProcAddress)) {
        headless_close(context);
        return es ? "the GL driver offers no OpenGL ES 3.0 context" : "the GL driver offers no OpenGL 3.3 context";
    }
    return NULL;
}

bool headless_make_current(const headless *context)
{
    EGLDisplay display = context ? context->display : eglGetCurrentDisplay();
    if (context) {
        eglBindAPI(context->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    }
    return display == EGL_NO_DISPLAY ||
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context ? context->context : EGL_NO_CONTEXT);
}

// The display stays initialised: other contexts may be on it.
void headless_close(headless *context)
{
    if (context->context != EGL_NO_CONTEXT) {
        if (eglGetCurrentContext() == context->context) {
            headless_make_current(NULL);
        }
        eglDestroyContext(context->display, context->context);
    }
    *context = (headless){0};
}
