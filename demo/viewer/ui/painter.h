// Draws sketches with GL.
#ifndef VIEWER_UI_PAINTER_H
#define VIEWER_UI_PAINTER_H

#include <glad/gl.h>

#include "viewer/ui/sketch.h"

typedef struct painter {
    const GladGLContext *gl;
    GLuint program;
    GLuint vertex_array;
    GLuint buffers[2]; // A square's corners, and the marks.
    GLuint texture;
} painter;

// Says what is wrong on standard error. The painter's objects go with the context.
bool painter_open(painter *painter, const GladGLContext *gl, bool es);
void painter_draw(painter *painter, const sketch *sketch, int width, int height);

#endif
