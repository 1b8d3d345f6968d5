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

static GLuint attach_texture(const GladGLContext *gl, const headless_target *target, GLenum attachment, GLenum format,
                             GLenum layout, GLenum type)
{
    GLuint texture;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, target->width, target->height, 0, layout, type, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bool headless_target_open(const GladGLContext *gl, headless_target *target, int width, int height, GLenum format)
{
    *target = (headless_target){.width = width, .height = height};
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->color = attach_texture(gl, target, GL_COLOR_ATTACHMENT0, format, GL_RGBA, GL_UNSIGNED_BYTE);
    target->depth = attach_texture(gl, target, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL,
                                   GL_UNSIGNED_INT_24_8);
    gl->Viewport(0, 0, width, height);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        headless_target_close(gl, target);
        return false;
    }
    return true;
}

void headless_target_close(const GladGLContext *gl, headless_target *target)
{
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteTextures(1, &target->color);
    gl->DeleteTextures(1, &target->depth);
    *target = (headless_target){0};
}

void framebuffer_clear(const GladGLContext *gl, const float color[4])
{
    gl->DepthMask(GL_TRUE);
    gl->ClearColor(color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void framebuffer_read(const GladGLContext *gl, int width, int height, uint8_t *rgba)
{
    size_t stride = (size_t)width * 4;
    gl->ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (uint8_t *top = rgba, *bottom = rgba + stride * (size_t)(height - 1); top < bottom;
         top += stride, bottom -= stride) {
        uint8_t held[1024];
        for (size_t at = 0; at < stride; at += sizeof held) {
            size_t size = stride - at < sizeof held ? stride - at : sizeof held;
            memcpy(held, top + at, size);
            memcpy(top + at, bottom + at, size);
            memcpy(bottom + at, held, size);
        }
    }
}
