#include "gl/loader.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

// The plugin links none of these. It looks among those that the host has loaded.
static const struct window_system {
    const char *library;
    const char *current_context;
    const char *find_function; // null where the library exports every function
} window_systems[] = {
#ifdef _WIN32
    {"opengl32.dll", "wglGetCurrentContext", "wglGetProcAddress"},
    {"libEGL.dll", "eglGetCurrentContext", "eglGetProcAddress"},
#elif defined(__APPLE__)
    {"/System/Library/Frameworks/OpenGL.framework/Versions/A/OpenGL", "CGLGetCurrentContext", NULL},
    {"libEGL.dylib", "eglGetCurrentContext", "eglGetProcAddress"},
#else
    {"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"},
    {"libEGL.so", "eglGetCurrentContext", "eglGetProcAddress"},
    {"libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"},
    {"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"},
#endif
};

typedef struct finder {
    tsz_gl_loader_function loader;
    void *library;
    GLADapiproc(GLAD_API_PTR *find_function)(const char *name);
} finder;

// ISO C has no cast between the two kinds of pointer.
static GLADapiproc as_function(void *address)
{
    GLADapiproc function;
    memcpy(&function, &address, sizeof function);
    return function;
}

#ifdef _WIN32
static void *open_if_loaded(const char *name)
{
    HMODULE module = NULL;
    return GetModuleHandleExA(0, name, &module) ? module : NULL;
}

static GLADapiproc find_symbol(void *library, const char *name)
{
    return (GLADapiproc)GetProcAddress(library, name);
}

static void close_library(void *library)
{
    FreeLibrary(library);
}
#else
static void *open_if_loaded(const char *name)
{
    return dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
}

static GLADapiproc find_symbol(void *library, const char *name)
{
    return as_function(dlsym(library, name));
}

static void close_library(void *library)
{
    dlclose(library);
}
#endif

static bool find_window_system(finder *found)
{
    for (size_t i = 0; i < COUNT_OF(window_systems); i++) {
        found->library = open_if_loaded(window_systems[i].library);
        if (!found->library) {
            continue;
        }
        void *(GLAD_API_PTR * current)(void) =
            (void *(GLAD_API_PTR *)(void))find_symbol(found->library, window_systems[i].current_context);
        const char *finder_name = window_systems[i].find_function;
        found->find_function =
            finder_name ? (GLADapiproc(GLAD_API_PTR *)(const char *))find_symbol(found->library, finder_name) : NULL;
        if (current && (found->find_function || !finder_name) && current()) {
            return true;
        }
        close_library(found->library);
    }
    return false;
}

static GLADapiproc find(void *user, const char *name)
{
    const finder *with = user;
    if (with->loader) {
        return as_function(with->loader(name));
    }
    // WGL finds no function of GL 1.1, and some drivers say so with a small number in place of null.
    GLADapiproc function = with->find_function ? with->find_function(name) : NULL;
    return (uintptr_t)function + 1 > 4 ? function : find_symbol(with->library, name);
}

// Gives an extension's functions the places of their desktop twins, so that the guard needs to know only those.
static void merge_es_extensions(GladGLContext *gl)
{
    if (gl->OES_draw_buffers_indexed || gl->EXT_draw_buffers_indexed) {
        bool oes = gl->OES_draw_buffers_indexed;
        gl->Enablei = oes ? gl->EnableiOES : gl->EnableiEXT;
        gl->Disablei = oes ? gl->DisableiOES : gl->DisableiEXT;
        gl->ColorMaski = oes ? gl->ColorMaskiOES : gl->ColorMaskiEXT;
        gl->BlendFuncSeparateiARB = oes ? gl->BlendFuncSeparateiOES : gl->BlendFuncSeparateiEXT;
        gl->BlendEquationiARB = oes ? gl->BlendEquationiOES : gl->BlendEquationiEXT;
        gl->BlendEquationSeparateiARB = oes ? gl->BlendEquationSeparateiOES : gl->BlendEquationSeparateiEXT;
    }
    gl->ViewportIndexedfv = gl->Enablei ? gl->ViewportIndexedfvOES : NULL;
    gl->ClipControl = gl->ClipControlEXT;
}

// WebGL lists the extensions that it could enable, and refuses their state until the host has done so.
static void forget_extensions(GladGLContext *gl)
{
    gl->EXT_clip_cull_distance = gl->EXT_depth_bounds_test = gl->EXT_depth_clamp = gl->EXT_sRGB_write_control = 0;
    gl->EXT_texture_filter_anisotropic = 0;
}

// glad loads the core functions first, and then takes an empty list of extensions for a failure.
static bool load_functions(gl_device *device, finder *with)
{
    if ((device->es ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr)(&device->gl, find, with)) {
        return true;
    }
    GLint extension_count = -1;
    if (device->gl.GetIntegerv) {
        device->gl.GetIntegerv(GL_NUM_EXTENSIONS, &extension_count);
    }
    return extension_count == 0;
}

static tsz_status load_with(gl_device *device, finder *with)
{
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)find(with, "glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) {
        return FAIL(device->owner, TSZ_NO_CONTEXT, NO_CONTEXT_MESSAGE);
    }
    char *rest;
    long major = strtol(version + strcspn(version, "0123456789"), &rest, 10);
    device->version = (int)(10 * major + (*rest == '.' ? strtol(rest + 1, NULL, 10) : 0));
    device->es = strstr(version, "OpenGL ES") == version;
    if (device->version < (device->es ? 30 : 33)) {
        return FAIL(device->owner, TSZ_NO_CONTEXT, "the GL context is too old: it is \"%s\", and tsuzura needs %s",
                    version, device->es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    }
    device->webgl = strstr(version, "WebGL") != NULL;
    if (!load_functions(device, with) || !device->gl.GenSamplers || !device->gl.GenVertexArrays ||
        !device->gl.DrawArraysInstanced) {
        return FAIL(device->owner, TSZ_NO_CONTEXT, "the GL loader does not find the functions of \"%s\"", version);
    }
    if (device->webgl) {
        forget_extensions(&device->gl);
    } else if (device->es) {
        merge_es_extensions(&device->gl);
    }
    return TSZ_OK;
}

tsz_status gl_load(gl_device *device, tsz_gl_loader_function loader)
{
    finder with = {.loader = loader};
    if (!loader && !find_window_system(&with)) {
        return FAIL(device->owner, TSZ_NO_CONTEXT, NO_CONTEXT_MESSAGE);
    }
    tsz_status status = load_with(device, &with);
    if (!loader) {
        close_library(with.library);
    }
    return status;
}
