// Level land whose picture is easy to work out, for the tests of its colours.
#ifndef TERRAIN_PLAIN_H
#define TERRAIN_PLAIN_H

#include <math.h>

#include "base/placement.h"
#include "fixture.h"
#include "support/canvas.h"

// Land at height 0 with no haze, and one white layer without grain.
static inline fixture open_plain(tsz_terrain_layer *white)
{
    tsz_terrain_desc desc = small_desc();
    desc.height = 0;
    desc.haze = desc.patchiness = 0;
    desc.fog_start = 1;
    desc.pixel_error = 0;
    fixture world = fixture_open(&desc);
    tsz_terrain_layer_init(white, sizeof *white);
    white->grain = 0;
    white->height_blend = white->slope_blend = 0;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, white, 1));
    return world;
}

// The colour at a point, seen from an offset.
static inline const uint8_t *color_at(canvas *canvas, const double point[3], const double offset[3])
{
    canvas_look_3d(canvas, (double[]){point[0] + offset[0], point[1] + offset[1], point[2] + offset[2]}, point, 5);
    canvas_render(canvas);
    return canvas_pixel(canvas, canvas->width / 2, canvas->height / 2);
}

// Looks straight down on a square of ground around (x, 0, z), with +x to the right and +z down the picture.
static inline void look_down(canvas *canvas, double x, double z, double width)
{
    const double height = 40 * width;
    canvas_look_3d(canvas, (double[]){x, height, z + 1e-4 * height}, (double[]){x, 0, z},
                   2 * atan(0.5 / 40) / RADIANS_PER_DEGREE);
}

#endif
