// Drawing in tests: a surfaceless context (GLES if TSZ_TEST_GLES is set, else GL), a target and its pixels.
#ifndef SUPPORT_CANVAS_H
#define SUPPORT_CANVAS_H

#include "common/headless.h"
#include "support/check.h"

typedef struct canvas {
    GladGLContext *gl;
    headless_target target; // RGBA8 with depth and stencil
    tsz_scene *scene;
    tsz_renderer *renderer;
    tsz_view view; // change it freely
    int width;
    int height;
    uint8_t *rgba; // premultiplied, top row first, as of the last read
} canvas;

// The process's context, made on first use. Without a driver the test fails.
headless *test_context(void);

// Makes a target and a renderer for a scene, which stays the caller's.
canvas canvas_open(tsz_scene *scene, int width, int height);
void canvas_close(canvas *canvas);

void canvas_look_2d(canvas *canvas, double x, double y, double zoom);
void canvas_look_3d(canvas *canvas, const double eye[3], const double target[3], double fov);

// To the scene's background and the far plane.
void canvas_clear(canvas *canvas);
// Draws the view, and checks the status and that GL has no error.
void canvas_draw(canvas *canvas);
void canvas_read(canvas *canvas);
// All three.
void canvas_render(canvas *canvas);

const uint8_t *canvas_pixel(const canvas *canvas, int x, int y);
// Window depths from 0 to 1, top row first, for free(). It works on GLES too.
float *canvas_read_depth(canvas *canvas);
tsz_renderer_stats canvas_stats(canvas *canvas);
// A copy of the pixels, for free().
uint8_t *canvas_snapshot(const canvas *canvas);
// How many pixels differ from `other` by more than `tolerance` in a channel.
size_t canvas_differences(const canvas *canvas, const uint8_t *other, int tolerance);
// Writes NAME.png to the folder in TSZ_TEST_PICTURES, if that is set.
void canvas_save(const canvas *canvas, const char *name);

// What renderers made by canvas_open see of GL. Limits count from a renderer's first draw, and are enforced.
typedef struct gl_spy {
    int max_texture_size; // 0 for the driver's
    int max_texture_layers;
    int max_renderbuffer_size;
    int max_element_index;
    bool hides_profile; // as some drivers do in a compatibility context
    long framebuffers;  // calls that make some
    long programs;      // that were linked
    long allocations;   // of texture and buffer storage
    long fail_at;       // the value of `allocations` at which GL runs out of memory; 0 for never
    long waits;         // calls that can stall: glGetError, glFinish, glReadPixels, mapping and fences
    bool has_drawn;
    long late_queries; // calls that return a value, made while `has_drawn`
} gl_spy;

extern gl_spy spy;
void *spy_loader(const char *name);

#endif
