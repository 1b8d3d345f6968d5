// Measuring beams in pictures.
#ifndef BEAM_PICTURES_H
#define BEAM_PICTURES_H

#include "helpers.h"
#include "support/canvas.h"

enum { WIDTH = 192, HEIGHT = 128 };

// A test whose state is a stage: a transparent canvas, a plain material and a beam of it, without a path.
typedef struct stage {
    canvas canvas;
    tsz_scene *scene;
    tsz_beam_material material;
    tsz_beam beam;
} stage;

#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, open_stage, close_stage)
int open_stage(void **state);
int close_stage(void **state);

void set_path(stage *stage, const float *xyz, uint32_t count);

// A place in the world as x and y in the picture, in pixels from its top left, and the pixels to a unit there as z.
triple project(const canvas *canvas, triple world);

// Where a strand is, worked out from the queried frames.
triple helix_point(const stage *stage, double distance, uint32_t strand);

// The red in a column of pixels, in pixels of full brightness; `middle`, which may be null, gets its mean y.
double column_light(const canvas *canvas, int x, double *middle);
double total_light(const canvas *canvas);

#endif
