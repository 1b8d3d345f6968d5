// Rules of GL 3.3 and GLES 3.0 that Mesa lets a program break, and other drivers do not. A breach fails the test.
#ifndef SUPPORT_STRICT_H
#define SUPPORT_STRICT_H

#include <glad/gl.h>
#include <stddef.h>

// These ask what only desktop GL can tell. The plugin makes the same calls under GLES.
void strict_check_draw(const GladGLContext *gl, GLuint last_vertex, GLsizei instances);
GLuint strict_greatest_index(const GladGLContext *gl, GLsizei count, GLenum type, const void *offset);

// New storage may hold anything, where Mesa's holds zeros. These give all ones, which as a float is a NaN, for free();
// or null where that would take long.
void *strict_rubbish(size_t bytes);
void *strict_rubbish_texels(size_t count, GLenum layout, GLenum type);

#endif
