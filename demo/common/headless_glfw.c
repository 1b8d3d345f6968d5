// The context of headless.h where there is no EGL: that of a window which is never shown.
#include "common/headless.h"

#include <string.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

void *headless_loader(const char *name)
{
    GLFWglproc function = glfwGetProcAddress(name);
    void *address;
    memcpy(&address, &function, sizeof address);
    return address;
}

const char *headless_open(headless *context, bool es, const headless *share)
{
    *context = (headless){.es = es};
    if (glfwInit()) {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
        context->context = glfwCreateWindow(1, 1, "", NULL, share ? share->context : NULL);
    }
    if (!context->context || !headless_make_current(context) ||
        !(es ? gladLoadGLES2Context : gladLoadGLContext)(&context->gl, glfwGetProcAddress)) {
        headless_close(context);
        return es ? "the GL driver offers no OpenGL ES 3.0 context" : "the GL driver offers no OpenGL 3.3 context";
    }
    return NULL;
}

bool headless_make_current(const headless *context)
{
    GLFWwindow *window = context ? context->context : NULL;
    glfwMakeContextCurrent(window);
    return glfwGetCurrentContext() == window;
}

void headless_close(headless *context)
{
    if (context->context) {
        glfwDestroyWindow(context->context);
    }
    *context = (headless){0};
}
