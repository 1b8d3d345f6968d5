// A GL context without a window or a display, and a framebuffer to draw into.
#ifndef COMMON_HEADLESS_H
#define COMMON_HEADLESS_H

#include <stdbool.h>
#include <stdint.h>

#include <glad/gl.h>

typedef struct headless {
    GladGLContext gl;
    bool es;
    void *display;
    void *context;
} headless;

// Makes a GL 3.3 core or a GLES 3.0 context current, on a GPU if there is one. `share` may be null.
// Returns null, or the reason why it failed.
const char *headless_open(headless *context, bool es, const headless *share);
// Null releases the thread's context.
bool headless_make_current(const headless *context);
void headless_close(headless *context);
void *headless_loader(const char *name);

// A colour texture and a depth and stencil texture.
typedef struct headless_target {
    GLuint framebuffer;
    GLuint color;
    GLuint depth;
    int width;
    int height;
} headless_target;

// `format` is GL_RGBA8 or GL_SRGB8_ALPHA8. Leaves the framebuffer bound and the viewport on all of it.
bool headless_target_open(const GladGLContext *gl, headless_target *target, int width, int height, GLenum format);
void headless_target_close(const GladGLContext *gl, headless_target *target);

// Clears the bound framebuffer to a colour with straight alpha, and its depth to 1.
void framebuffer_clear(const GladGLContext *gl, const float color[4]);
// Reads the bound framebuffer as it is, top row first.
void framebuffer_read(const GladGLContext *gl, int width, int height, uint8_t *rgba);

#endif
